//! The Towers of Hanoi itself: rules, states, moves and symmetries.
//!
//! Pegs and disks are indices from 0 here, and disk 0 is the smallest. The numbers that people
//! read and write belong to `hanoigraph-notation`.

mod board;
mod error;
mod goal;
mod problem;
mod rules;
mod space;
mod state;
mod symmetry;

pub use board::{Board, Illegal, Move};
pub use error::{Error, Result};
pub use goal::Goal;
pub use problem::Problem;
pub use rules::{Preset, Rules};
pub use space::Space;
pub use state::State;
pub use symmetry::{MAX_PERMUTED, Symmetries};

/// A peg, counted from 0.
pub type Peg = u16;

/// The most pegs that a puzzle may have.
pub const MAX_PEGS: usize = 10_000;

/// The most disks that a puzzle may have.
pub const MAX_DISKS: usize = 10_000_000;

/// Passes a number of disks that is within [`MAX_DISKS`].
pub fn checked_disks(disks: u64) -> Result<usize> {
    if disks > MAX_DISKS as u64 {
        return Err(Error::limit(format!("too many disks: the limit is {MAX_DISKS}")));
    }
    Ok(disks as usize)
}
