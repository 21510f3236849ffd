//! The length of a shortest solution, and how sure it is.

use std::fmt;

use num_bigint::BigUint;
use serde::Serialize;

use crate::exact;

/// How sure it is that no shorter solution exists.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Optimality {
    /// By a theorem or by exhaustive search.
    Proved,
    /// Frame–Stewart on five or more pegs, at a size that no theorem or search covers.
    Presumed,
}

impl Optimality {
    /// `proved` or `presumed`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Proved => "proved",
            Self::Presumed => "presumed",
        }
    }
}

impl fmt::Display for Optimality {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.pad(self.name())
    }
}

/// The length of a shortest solution.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Distance {
    /// The number of moves; `None` if the goal cannot be reached.
    #[serde(rename = "distance", serialize_with = "exact::optional")]
    pub length: Option<BigUint>,
    /// How sure that is.
    pub optimality: Optimality,
}

impl Distance {
    pub(crate) fn proved(length: Option<impl Into<BigUint>>) -> Self {
        Self { length: length.map(Into::into), optimality: Optimality::Proved }
    }
}

impl fmt::Display for Distance {
    /// The number, or `unreachable`.
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.length {
            Some(length) => length.fmt(out),
            None => out.pad("unreachable"),
        }
    }
}
