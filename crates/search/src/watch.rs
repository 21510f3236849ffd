//! The handle through which a caller follows, stops, saves and shares out a long job.

use std::sync::atomic::{AtomicBool, AtomicI32, Ordering::Relaxed};
use std::sync::{Arc, Mutex};

use borsh::{BorshDeserialize, BorshSerialize};
use hanoigraph_puzzle::{Error, Result};

use crate::checkpoint::Setup;
use crate::team::{pack, unpack};
use crate::{Checkpoint, Reservation, Subject, Team};

/// What a kept answer takes besides its own bytes: its subject and its place in the map.
const ANSWER_BYTES: u64 = 400;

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
    checkpoint: Option<Arc<Checkpoint>>,
    team: Option<Arc<dyn Team>>,
}

#[derive(Debug, Default)]
struct Shared {
    is_cancelled: AtomicBool,
    /// The searches that must save before they stop.
    deferring: AtomicI32,
    progress: Mutex<Progress>,
}

impl Watch {
    /// Makes the job save its progress to a checkpoint, and go on from what that holds.
    pub fn with_checkpoint(self, checkpoint: Checkpoint) -> Self {
        Self { checkpoint: Some(Arc::new(checkpoint)), ..self }
    }

    /// Makes the job share its searches with other processes.
    pub fn with_team(self, team: Arc<dyn Team>) -> Self {
        Self { team: Some(team), ..self }
    }

    /// The job's checkpoint.
    pub fn checkpoint(&self) -> Option<&Checkpoint> {
        self.checkpoint.as_deref()
    }

    /// The job's team.
    pub fn team(&self) -> Option<&dyn Team> {
        self.team.as_deref()
    }

    pub(crate) fn shared_team(&self) -> Option<Arc<dyn Team>> {
        self.team.clone()
    }

    /// Makes the job return [`Error::Cancelled`] within a fraction of a second, or with a
    /// checkpoint once it has saved.
    pub fn cancel(&self) {
        self.shared.is_cancelled.store(true, Relaxed);
    }

    #[inline]
    pub(crate) fn is_cancelled(&self) -> bool {
        self.shared.is_cancelled.load(Relaxed)
    }

    pub(crate) fn defer_cancelling(&self, more_searches: i32) {
        self.shared.deferring.fetch_add(more_searches, Relaxed);
    }

    /// Fails if the job has been cancelled.
    #[inline]
    pub fn check(&self) -> Result<()> {
        let must_stop = self.is_cancelled() && self.shared.deferring.load(Relaxed) == 0;
        if must_stop { Err(Error::Cancelled) } else { Ok(()) }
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

    /// A handle for a part of the job, whose reports are dropped.
    pub fn silent(&self) -> Self {
        Self { is_silent: true, ..self.clone() }
    }

    /// A handle for a short errand, which shares nothing with the job but cancellation.
    pub fn aside(&self) -> Self {
        Self { shared: self.shared.clone(), is_silent: true, checkpoint: None, team: None }
    }

    /// The answer that the checkpoint holds on a subject, or else the one that `search` finds,
    /// which it then holds at a charge to `memory`.
    pub fn remembered<T: BorshSerialize + BorshDeserialize>(
        &self,
        subject: impl FnOnce() -> Subject,
        memory: &Reservation,
        search: impl FnOnce() -> Result<T>,
    ) -> Result<T> {
        let Some(checkpoint) = self.checkpoint() else { return search() };
        let subject = subject();
        let (answer, bytes) = match checkpoint.answer(&subject) {
            Some(bytes) => (unpack(&bytes), bytes.len()),
            None => {
                let answer = search()?;
                let packed = pack(&answer);
                let bytes = packed.len();
                checkpoint.record(self.team(), subject, packed);
                (answer, bytes)
            }
        };
        memory.grow(ANSWER_BYTES + bytes as u64).map(|()| answer)
    }

    /// Saves the answers found since the last save. Call it when the job ends or is cancelled.
    pub fn save_answers(&self) -> Result<()> {
        self.checkpoint().map_or(Ok(()), |checkpoint| checkpoint.save_answers(self.team()))
    }

    /// The set-up of the search of this subject that an earlier run left unfinished.
    pub(crate) fn inherited(&self, subject: Option<&Subject>) -> Option<Setup> {
        self.checkpoint()?.inherited(subject?)
    }
}
