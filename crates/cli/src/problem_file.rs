//! Taking the puzzle from a PDDL or ASP file.

use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use clap::Args;
use hanoigraph::planning::{Domain, Language, MAX_FILE_BYTES, Task};
use hanoigraph::{Error, Problem, Result};

use crate::flags::SearchFlags;
use crate::input;
use crate::terminal::Terminal;

#[derive(Args, Clone, Debug)]
pub struct ProblemFile {
    /// Take the puzzle from a PDDL or ASP file
    #[arg(long, value_name = "FILE", conflicts_with_all = ["pegs", "disks", "from", "to", "rules"])]
    problem: Option<PathBuf>,

    /// The PDDL problem's domain [default: the domain.pddl beside it, else the classical domain]
    #[arg(long, value_name = "FILE", requires = "problem")]
    domain: Option<PathBuf>,

    /// The file is read once, since it may be a pipe.
    #[arg(skip)]
    task: OnceLock<Result<Task>>,
}

impl ProblemFile {
    pub fn is_given(&self) -> bool {
        self.problem.is_some()
    }

    /// The puzzle in the file, if a file is given.
    pub fn task(&self) -> Result<Option<&Task>> {
        let Some(path) = &self.problem else { return Ok(None) };
        self.task.get_or_init(|| self.read(path)).as_ref().map(Some).map_err(Error::clone)
    }

    fn read(&self, path: &Path) -> Result<Task> {
        let text = input::read(path, MAX_FILE_BYTES)?;
        let beside = Some(path.with_file_name("domain.pddl"))
            .filter(|file| path.is_file() && file.is_file());
        let domain =
            self.domain.clone().or(beside).filter(|_| Language::of(&text) == Language::Pddl);
        let domain = domain.map(|path| {
            Domain::read(&input::read(&path, MAX_FILE_BYTES)?)
                .map_err(|error| error.at(path.display()))
        });
        Task::read(&text, domain.transpose()?.as_ref()).map_err(|error| error.at(path.display()))
    }
}

/// What to do if several ways to meet a file's goal are equally near.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Ties {
    /// Any of them gives a right answer.
    Any,
    /// The answer is about all the shortest solutions, and one way has only some of them.
    Refused,
}

impl Ties {
    pub fn refused_if(is_about_all: bool) -> Self {
        if is_about_all { Self::Refused } else { Self::Any }
    }
}

/// The problem of reaching the nearest state that meets a file's goal.
pub fn nearest(task: &Task, search: &SearchFlags, ties: Ties) -> Result<Problem> {
    let mut goal = &task.goals[0];
    if task.goals.len() > 1 {
        let solver = search.solver(&task.rules)?;
        let (distance, goals) =
            Terminal::new().watching(|watch| solver.nearest(&task.start, &task.goals, watch))?;
        if ties == Ties::Refused && goals.len() > 1 && distance.length.is_some() {
            return Err(Error::input(format!(
                "the goal can be met in {} equally near ways, and this needs one; say in the goal where more of the disks end",
                goals.len()
            )));
        }
        goal = goals[0];
    }
    Problem::new(task.rules.clone(), task.start.clone(), goal.clone())
}
