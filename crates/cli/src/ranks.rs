//! The other processes of this job, when `mpirun` has started several.

#[cfg(feature = "mpi")]
pub mod mpi;

use std::sync::{Arc, OnceLock};

use hanoigraph::Team;

pub struct Ranks {
    pub team: Arc<dyn Team>,
    /// How many of them share this machine's memory.
    pub on_this_machine: u64,
}

static RANKS: OnceLock<Ranks> = OnceLock::new();

/// The ranks that share the command's searches.
pub fn get() -> Option<&'static Ranks> {
    RANKS.get()
}

/// Whether another rank writes the results.
pub fn is_silent() -> bool {
    get().is_some_and(|ranks| ranks.team.rank() > 0)
}
