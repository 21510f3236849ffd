//! How a command ends.

use std::io;

use hanoigraph::Error;

use crate::terminal;

/// A command's answer, as its exit status.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Answer {
    Done = 0,
    No = 1,
}

impl Answer {
    pub fn yes_if(is_yes: bool) -> Self {
        if is_yes { Self::Done } else { Self::No }
    }
}

/// Why a command has no answer. A file that cannot be read is an [`Error::Input`].
#[derive(Debug)]
pub enum Failure {
    Library(Error),
    Write(io::Error),
}

pub type Outcome<T = Answer> = Result<T, Failure>;

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self::Library(error)
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Self::Write(error)
    }
}

impl Failure {
    /// Says where in the input the failure arose, if it arose there.
    pub fn at(self, place: impl std::fmt::Display) -> Self {
        match self {
            Self::Library(error) => error.at(place).into(),
            other => other,
        }
    }

    /// Prints the message, and gives the exit status.
    pub fn report(self) -> u8 {
        let (message, status) = match self {
            // Whoever closed the pipe has all that they wanted.
            Self::Write(error) if error.kind() == io::ErrorKind::BrokenPipe => return 0,
            Self::Library(Error::Cancelled) => {
                terminal::say("stopped; the same command goes on from the checkpoint");
                return 130;
            }
            Self::Write(error) => (format!("cannot write the output: {error}"), 2),
            Self::Library(error) => (error.to_string(), if error.is_too_large() { 3 } else { 2 }),
        };
        terminal::say(format_args!("error: {message}"));
        status
    }
}
