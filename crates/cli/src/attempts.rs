//! Attempts from files: one to a file, or one to each row of a batch.

mod columns;

use std::path::Path;

use clap::{Args, ValueEnum};
use hanoigraph::grading::{Attempt, Listing, Reader};
use hanoigraph::{Goal, Problem, Result, Rules, State};

use crate::flags::PuzzleFlags;
use crate::input;
pub use columns::{Batch, ColumnFlags};

/// The largest file of one attempt.
const MAX_ATTEMPT_BYTES: usize = 1 << 30;

/// How attempts are read.
#[derive(Args, Clone, Debug)]
#[command(next_help_heading = "Attempts")]
pub struct ReadingFlags {
    /// Of several drafts, take the last complete one rather than the last
    #[arg(long)]
    last_complete: bool,

    /// What an attempt lists, where 3,1,1 could be either [default: told from the text]
    #[arg(long, value_enum, value_name = "WHAT", ignore_case = true)]
    read_as: Option<ReadAs>,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
enum ReadAs {
    Moves,
    States,
}

impl ReadingFlags {
    /// The reader for the rows of a batch, which all have one convention.
    pub fn reader<'a>(&self, puzzle: &'a PuzzleFlags) -> Result<Reader<'a>> {
        let listing = match self.read_as {
            Some(ReadAs::Moves) => Listing::Moves,
            Some(ReadAs::States) => Listing::States,
            None => Listing::Either,
        };
        let (notation, names) = (puzzle.notation()?, puzzle.file.task()?.map(|task| &task.names));
        Ok(Reader {
            notation,
            may_count_from_0: false,
            last_complete: self.last_complete,
            listing,
            names,
        })
    }

    /// The one attempt in a file.
    pub fn read(
        &self,
        path: &Path,
        puzzle: &PuzzleFlags,
        rules: &Rules,
        start: &State,
    ) -> Result<Attempt> {
        let reader = Reader { may_count_from_0: puzzle.notation.is_none(), ..self.reader(puzzle)? };
        let text = input::read(path, MAX_ATTEMPT_BYTES)?;
        Ok(reader.read(&text, rules, start))
    }
}

/// What an attempt is made at. Only a problem file gives more than one goal.
pub struct Posed {
    pub rules: Rules,
    pub start: State,
    pub goals: Vec<Goal>,
}

impl Posed {
    pub fn by(puzzle: &PuzzleFlags) -> Result<Self> {
        Ok(match puzzle.file.task()? {
            Some(task) => Self {
                rules: task.rules.clone(),
                start: task.start.clone(),
                goals: task.goals.clone(),
            },
            None => puzzle.problem()?.into(),
        })
    }
}

impl From<Problem> for Posed {
    fn from(problem: Problem) -> Self {
        Self {
            rules: problem.rules().clone(),
            start: problem.start().clone(),
            goals: vec![problem.goal().clone()],
        }
    }
}
