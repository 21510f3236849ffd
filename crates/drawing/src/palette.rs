//! The colours. Neighbours differ in lightness as well as hue, so that they stay apart for
//! colour-blind readers and in grey print.

use std::fmt;

use hanoigraph_puzzle::Peg;
use serde::{Serialize, Serializer};

use crate::choice::choice;

choice! {
    /// The background, and the colours that suit it.
    #[derive(Default)]
    Theme, "a theme" {
        /// White, for print.
        #[default]
        Light = "light",
        /// Nearly black, for slides.
        Dark = "dark",
    }
}

/// Red, green and blue in sRGB. It is displayed and serialised as `#rrggbb`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Color(pub [u8; 3]);

impl Color {
    const fn hex(code: u32) -> Self {
        let [_, red, green, blue] = code.to_be_bytes();
        Self([red, green, blue])
    }

    /// The colour that is `share` of the way to `other`.
    pub fn mix(self, other: Self, share: f32) -> Self {
        Self(std::array::from_fn(|i| {
            (f32::from(self.0[i]) * (1.0 - share) + f32::from(other.0[i]) * share).round() as u8
        }))
    }

    /// Black or white, whichever reads better on this colour.
    pub fn contrast(self) -> Self {
        let [red, green, blue] = self.0.map(f32::from);
        Self::hex(if 0.3 * red + 0.59 * green + 0.11 * blue > 145.0 { 0x14161c } else { 0xffffff })
    }
}

impl fmt::Display for Color {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [red, green, blue] = self.0;
        write!(out, "#{red:02x}{green:02x}{blue:02x}")
    }
}

impl Serialize for Color {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

/// The colours of one theme.
#[derive(Clone, Debug, Serialize)]
pub struct Palette {
    /// The background.
    pub paper: Color,
    /// Text, and the best route.
    pub ink: Color,
    /// The moves of the largest disk, which link the copies.
    pub link: Color,
    /// A copy, by the peg of the largest disk. More pegs go round again.
    pub pegs: [Color; 8],
    /// Evenly spaced stops of the scale for distance, progress and the size of a disk.
    pub ramp: [Color; 6],
}

const fn colors<const N: usize>(codes: [u32; N]) -> [Color; N] {
    let mut colors = [Color([0; 3]); N];
    let mut i = 0;
    while i < N {
        colors[i] = Color::hex(codes[i]);
        i += 1;
    }
    colors
}

const LIGHT: Palette = Palette {
    paper: Color::hex(0xffffff),
    ink: Color::hex(0x1b1e27),
    link: Color::hex(0x5b1a78),
    pegs: colors([0xdc4a2c, 0x1c64b8, 0x2bb08c, 0xf0ae1c, 0x62bdee, 0xdb7fb4, 0x7d5a2b, 0x8b919c]),
    ramp: colors([0x1d2a7c, 0x622fa5, 0xb0318f, 0xe2555a, 0xf38c28, 0xecc122]),
};

const DARK: Palette = Palette {
    paper: Color::hex(0x11131a),
    ink: Color::hex(0xf2f3f7),
    link: Color::hex(0xe2c4ff),
    pegs: colors([0xf76a4d, 0x3b7fe0, 0x3fcfa6, 0xffc93d, 0x8ad6ff, 0xee8fc6, 0xb08850, 0x9aa1ae]),
    ramp: colors([0x4a5ce0, 0x9659e8, 0xe257ad, 0xff7b62, 0xffb347, 0xfff08a]),
};

impl Theme {
    /// The theme's colours.
    pub fn palette(self) -> &'static Palette {
        match self {
            Self::Light => &LIGHT,
            Self::Dark => &DARK,
        }
    }
}

impl Palette {
    /// The colour of the copy whose largest disk is on this peg.
    pub fn peg(&self, peg: Peg) -> Color {
        self.pegs[usize::from(peg) % self.pegs.len()]
    }

    /// The colour that is `share` of the way along the scale.
    pub fn scale(&self, share: f32) -> Color {
        let place = share.clamp(0.0, 1.0) * (self.ramp.len() - 1) as f32;
        let stop = (place as usize).min(self.ramp.len() - 2);
        self.ramp[stop].mix(self.ramp[stop + 1], place - stop as f32)
    }

    /// The colour of a disk, by its size among `disks`.
    pub fn disk(&self, disk: usize, disks: usize) -> Color {
        self.scale(1.0 - disk as f32 / (disks.max(2) - 1) as f32)
    }

    /// The grey that is `strength` of the way from paper to ink.
    pub fn grey(&self, strength: f32) -> Color {
        self.paper.mix(self.ink, strength)
    }
}
