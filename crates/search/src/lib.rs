//! The search engines, over one memory budget and one progress-and-cancel handle.
//!
//! | Engine | Suits |
//! | --- | --- |
//! | [`faces`] | four pegs |
//! | [`tiles`] | five to about ten pegs, and sweeps on any number |
//! | [`sparse`] | short solutions, at any size |
//! | [`all_pairs`] | diameter, radius and mean distance |
//! | [`plain`] | checking the others |

mod adjacency;
pub mod all_pairs;
mod blocks;
mod checkpoint;
pub mod faces;
mod farthest;
mod origin;
pub mod plain;
mod pool;
mod potential;
mod resources;
mod scratch;
pub mod sparse;
mod spill;
mod team;
pub mod tiles;
mod two_ends;
mod watch;

use std::sync::{Mutex, MutexGuard, PoisonError};

pub use adjacency::Adjacency;
pub use blocks::sweep_blocks;
pub use checkpoint::{Checkpoint, Subject};
pub use farthest::Farthest;
use hanoigraph_puzzle::{Peg, Result};
pub use potential::Patterns;
pub use resources::{MAX_THREADS, Reservation, Resources, Variation};
pub use team::Team;
pub use two_ends::{Found, Tuning};
pub use watch::{Progress, Watch};

/// What a finished search knows of the way to its goal.
pub trait Guide: Send {
    /// The length of a way from a state to the goal, if one of at most `most` moves is known.
    ///
    /// The guide to a problem knows a shortest way from every state on a shortest solution, so
    /// following it from the start gives exactly those solutions. A chart knows one from every
    /// state, and gives its length.
    fn length_within(&mut self, state: &[Peg], most: u64, watch: &Watch) -> Result<Option<u64>>;
}

/// Locks a mutex. A panic on another thread is on its way to the caller, so poison adds nothing.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// The numbers of the bits that are set, lowest first.
#[inline(always)]
fn ones(mut bits: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let bit = (bits != 0).then(|| bits.trailing_zeros() as usize);
        bits &= bits.wrapping_sub(1);
        bit
    })
}
