//! How a picture should look.

use std::ops::RangeInclusive;

use hanoigraph_notation::Notation;
use hanoigraph_puzzle::{Error, Result};
use serde::{Deserialize, Serialize};

use crate::choice::choice;
use crate::{Theme, font};

/// The widths that a picture may have, in pixels.
pub const SIZES: RangeInclusive<u32> = 100..=16_000;

const LONGEST_TITLE: usize = 200;
const SECONDS: RangeInclusive<f32> = 0.1..=600.0;

choice! {
    /// How states are labelled.
    #[derive(Default)]
    Labels, "a kind of label" {
        /// Digits, if they can be read without overlapping.
        #[default]
        Auto = "auto",
        /// The state in the notation, however small it must be.
        Digits = "digits",
        /// A tiny board, however small it must be.
        Boards = "boards",
        /// No labels.
        None = "none",
    }
}

/// The look of a picture. Each kind of picture uses the options that apply to it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Options {
    /// The width in pixels, within [`SIZES`]. The height follows from the picture.
    pub size: u32,
    /// A light or a dark background.
    pub theme: Theme,
    /// A line of text above the picture.
    pub title: Option<String>,
    /// Whether to explain the colours below the picture.
    pub legend: bool,
    /// How the states of a graph or a tour are labelled.
    pub labels: Labels,
    /// Degrees that the viewer walks round a graph of four or more pegs.
    pub turn: Option<f64>,
    /// Degrees that the viewer looks down on a graph of four or more pegs.
    pub tilt: Option<f64>,
    /// Whether a tour or a walk moves. A GIF of either always does.
    pub animate: bool,
    /// How long an animation takes; by default that depends on its moves.
    pub seconds: Option<f32>,
    /// Whether a census has a logarithmic axis.
    pub log: bool,
    /// How states and pegs are written.
    #[serde(skip)]
    pub notation: Notation,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            size: 1200,
            theme: Theme::default(),
            title: None,
            legend: true,
            labels: Labels::default(),
            turn: None,
            tilt: None,
            animate: false,
            seconds: None,
            log: false,
            notation: Notation::default(),
        }
    }
}

impl Options {
    /// Checks each option on its own, so that a bad one can be refused before any search.
    pub fn check(&self) -> Result<()> {
        let (least, most) = SIZES.into_inner();
        if self.size < least {
            return Err(Error::input(format!("the smallest --size is {least} pixels")));
        }
        if self.size > most {
            return Err(Error::limit(format!("the largest --size is {most} pixels")));
        }
        if self.turn.into_iter().chain(self.tilt).any(|angle| !angle.is_finite()) {
            return Err(Error::input("--turn and --tilt must be numbers of degrees"));
        }
        if self.seconds.is_some_and(|seconds| !SECONDS.contains(&seconds)) {
            let (least, most) = SECONDS.into_inner();
            return Err(Error::input(format!("--seconds must be from {least} to {most}")));
        }
        let title = self.title.as_deref().unwrap_or_default();
        if title.chars().count() > LONGEST_TITLE {
            return Err(Error::limit(format!("a title may have {LONGEST_TITLE} characters")));
        }
        font::check(title).map_err(|error| error.at("the title"))
    }

    /// The size of ordinary text, from which margins follow too.
    pub(crate) fn em(&self) -> f32 {
        let size = self.size as f32;
        (size / 60.0).max((size / 32.0).min(12.0))
    }
}
