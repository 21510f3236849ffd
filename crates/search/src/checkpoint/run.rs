//! One search's use of a checkpoint.

use std::io;

use borsh::{BorshDeserialize, BorshSerialize};
use hanoigraph_puzzle::{Error, Result};

use super::{Checkpoint, Input, Method, Output, Setup, Subject};
use crate::Watch;
use crate::team::share;

/// A search that can be saved and resumed. While it lives, cancelling waits for its next offer.
pub(crate) struct Run<'a> {
    watch: &'a Watch,
    saving: Option<(&'a Checkpoint, Subject, Setup)>,
}

impl<'a> Run<'a> {
    /// A run that saves if the job has a checkpoint, and if the search has a subject. In a team,
    /// only the face engine keeps in step with the others, so only it can save.
    pub fn new(watch: &'a Watch, subject: Option<Subject>, setup: Setup) -> Self {
        let checkpoint =
            watch.checkpoint().filter(|_| watch.team().is_none() || setup.method == Method::Faces);
        let saving =
            checkpoint.zip(subject).map(|(checkpoint, subject)| (checkpoint, subject, setup));
        watch.defer_cancelling(saving.is_some().into());
        Self { watch, saving }
    }

    /// Fails if the job has been cancelled, unless there is a save to wait for.
    #[inline]
    pub fn check(&self) -> Result<()> {
        self.watch.check()
    }

    /// The state that an earlier run of this search saved.
    pub fn saved(&self) -> Result<Option<Input>> {
        let is_own = |saving: &&(&Checkpoint, Subject, Setup)| {
            saving.0.inherited(&saving.1) == Some(saving.2)
        };
        self.saving.as_ref().filter(is_own).map(|saving| saving.0.state()).transpose()
    }

    /// Saves the search's state if it is time to, or if the job has been cancelled.
    pub fn offer(&self, state: impl FnOnce(&mut Output) -> io::Result<()>) -> Result<()> {
        let Some((checkpoint, subject, setup)) = &self.saving else { return Ok(()) };
        let votes = share(self.watch.team(), (checkpoint.is_due(), self.watch.is_cancelled()));
        let is_cancelled = votes.iter().any(|vote| vote.1);
        if is_cancelled || votes.iter().any(|vote| vote.0) {
            let saved = checkpoint.save(self.watch.team(), Some((subject.clone(), *setup)), state);
            if is_cancelled {
                return saved.and(Err(Error::Cancelled));
            }
            saved.unwrap_or_else(|error| (checkpoint.warn)(&error));
        }
        Ok(())
    }
}

impl Drop for Run<'_> {
    fn drop(&mut self) {
        self.watch.defer_cancelling(-i32::from(self.saving.is_some()));
    }
}

/// Writes a part of a state.
pub(crate) fn put(out: &mut Output, value: &impl BorshSerialize) -> io::Result<()> {
    value.serialize(out)
}

/// Reads a part of a state.
pub(crate) fn take<T: BorshDeserialize>(input: &mut Input) -> Result<T> {
    T::deserialize_reader(input)
        .map_err(|error| Error::input(format!("the checkpoint cannot be read: {error}")))
}
