//! The search engines, over one memory budget and one progress-and-cancel handle.

mod adjacency;
pub mod all_pairs;
pub mod plain;
mod resources;
mod watch;

use std::sync::{Mutex, MutexGuard, PoisonError};

pub use adjacency::Adjacency;
use hanoigraph_puzzle::{Peg, Result};
pub use resources::{MAX_THREADS, Reservation, Resources};
pub use watch::{Progress, Watch};

/// What a finished search knows of the way to its goal.
pub trait Guide: Send {
    /// Whether the goal lies within `moves` of a state.
    ///
    /// The answer is never wrongly yes. It is right for every state on a shortest solution of the
    /// problem that was searched, so following it from the start gives exactly those solutions.
    fn is_within(&mut self, state: &[Peg], moves: u64, watch: &Watch) -> Result<bool>;
}

/// Locks a mutex. A panic on another thread is on its way to the caller, so poison adds nothing.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
