//! The handle through which a caller follows and stops a long job.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex};

use hanoigraph_puzzle::{Error, Result};

/// How far a job has come.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Progress {
    /// What is being counted, such as `states`; empty before the first report.
    pub unit: &'static str,
    /// How many are done.
    pub done: u64,
    /// How many there will be, if that is known.
    pub total: Option<u64>,
}

/// Progress out of a job and cancellation into it. Clones share both, so another thread can
/// poll and cancel.
#[derive(Clone, Debug, Default)]
pub struct Watch {
    shared: Arc<Shared>,
    /// Set on the handle of a part of a job, whose progress would hide that of the whole.
    is_silent: bool,
}

#[derive(Debug, Default)]
struct Shared {
    is_cancelled: AtomicBool,
    progress: Mutex<Progress>,
}

impl Watch {
    /// Makes the job return [`Error::Cancelled`] within a fraction of a second.
    pub fn cancel(&self) {
        self.shared.is_cancelled.store(true, Relaxed);
    }

    /// Fails if the job has been cancelled.
    #[inline]
    pub fn check(&self) -> Result<()> {
        if self.shared.is_cancelled.load(Relaxed) { Err(Error::Cancelled) } else { Ok(()) }
    }

    /// Records progress, and fails if the job has been cancelled.
    pub fn report(&self, unit: &'static str, done: u64, total: Option<u64>) -> Result<()> {
        if !self.is_silent {
            *crate::lock(&self.shared.progress) = Progress { unit, done, total };
        }
        self.check()
    }

    /// The latest report.
    pub fn progress(&self) -> Progress {
        *crate::lock(&self.shared.progress)
    }

    /// A handle for a part of the job: it shares cancellation, and its reports are dropped.
    pub fn silent(&self) -> Self {
        Self { shared: self.shared.clone(), is_silent: true }
    }
}
