//! Text as outlines of the embedded font, so that it looks the same on every machine.

use std::sync::LazyLock;

use hanoigraph_puzzle::{Error, Result};
use ttf_parser::{Face, GlyphId, OutlineBuilder};

use crate::scene::{Pen, Point};

static FACE: LazyLock<Face<'static>> = LazyLock::new(|| {
    Face::parse(include_bytes!("../font/Inter-Medium-subset.otf"), 0).expect("the font is sound")
});

/// The height of a capital or a digit, as a share of the text's size.
const CAP_HEIGHT: f32 = 0.727;

/// Refuses text that has a character which the font lacks.
pub fn check(text: &str) -> Result<()> {
    match text.chars().find(|&letter| glyph(letter).is_none()) {
        None => Ok(()),
        Some(letter) => Err(Error::input(format!(
            "the font has no {letter:?}; it covers Latin, Greek, Cyrillic and common signs"
        ))),
    }
}

fn glyph(letter: char) -> Option<GlyphId> {
    let is_space =
        matches!(letter, '\t' | '\n' | '\r') || letter.is_whitespace() && letter > '\u{9f}';
    FACE.glyph_index(if is_space { ' ' } else { letter })
        .filter(|_| is_space || !letter.is_control())
}

/// Each glyph of a text of size 1 with where it starts, and the width of the whole.
fn set(text: &str) -> (Vec<(GlyphId, f32)>, f32) {
    let kerning = FACE.tables().kern.and_then(|table| table.subtables.into_iter().next());
    let em = f32::from(FACE.units_per_em());
    let mut glyphs: Vec<(GlyphId, f32)> = Vec::new();
    let mut width = 0.0;
    for next in text.chars().filter_map(glyph) {
        let kern = glyphs.last().and_then(|last| kerning.as_ref()?.glyphs_kerning(last.0, next));
        width += f32::from(kern.unwrap_or(0)) / em;
        glyphs.push((next, width));
        width += f32::from(FACE.glyph_hor_advance(next).unwrap_or(0)) / em;
    }
    (glyphs, width)
}

/// Each glyph of a text that is centred on a point, with where its baseline starts.
pub fn place(text: &str, centre: Point, size: f32) -> impl Iterator<Item = (GlyphId, Point)> {
    let (glyphs, width) = set(text);
    let origin = move |x: f32| centre + Point::new(x - width / 2.0, CAP_HEIGHT / 2.0) * size;
    glyphs.into_iter().map(move |(glyph, x)| (glyph, origin(x)))
}

/// The width of a text of size 1.
pub fn width(text: &str) -> f32 {
    set(text).1
}

/// Traces a glyph whose baseline starts at `origin`.
pub fn trace(glyph: GlyphId, origin: Point, size: f32, pen: &mut impl Pen) {
    let scale = size / f32::from(FACE.units_per_em());
    FACE.outline_glyph(glyph, &mut Placed { origin, scale, pen });
}

struct Placed<'a, P> {
    origin: Point,
    scale: f32,
    pen: &'a mut P,
}

impl<P> Placed<'_, P> {
    fn at(&self, x: f32, y: f32) -> Point {
        self.origin + Point::new(x, -y) * self.scale
    }
}

impl<P: Pen> OutlineBuilder for Placed<'_, P> {
    fn move_to(&mut self, x: f32, y: f32) {
        self.pen.start(self.at(x, y));
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.pen.line(self.at(x, y));
    }

    fn quad_to(&mut self, _: f32, _: f32, _: f32, _: f32) {
        unreachable!("a CFF font has only cubic curves");
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        self.pen.curve([self.at(x1, y1), self.at(x2, y2), self.at(x, y)]);
    }

    fn close(&mut self) {
        self.pen.close();
    }
}
