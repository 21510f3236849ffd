//! A problem file, once read.

use hanoigraph_puzzle::{Error, Goal, Problem, Result, Rules, State};

use crate::{Domain, Names, asp, pddl};

/// The largest problem or domain file that is read.
pub const MAX_FILE_BYTES: usize = 64 << 20;

/// A language of problem files.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Language {
    /// The Planning Domain Definition Language.
    Pddl,
    /// The facts of the answer set programming competitions.
    Asp,
}

impl Language {
    /// The language of a problem file: PDDL if it has a `(define`, and otherwise ASP.
    pub fn of(text: &str) -> Self {
        let opens_definition = |rest: &str| {
            rest.trim_start().get(..6).is_some_and(|word| word.eq_ignore_ascii_case("define"))
        };
        if text.split('(').skip(1).any(opens_definition) { Self::Pddl } else { Self::Asp }
    }
}

/// The puzzle in a problem file.
#[derive(Clone, Debug)]
pub struct Task {
    /// The file's language.
    pub language: Language,
    /// The rules, which are always complete.
    pub rules: Rules,
    /// The start.
    pub start: State,
    /// The ways to meet the file's goal: at least one, and no state meets two.
    ///
    /// A goal such as `(on d1 d2)` names no peg, and so stands for one [`Goal`] on each.
    pub goals: Vec<Goal>,
    /// The file's own names.
    pub names: Names,
}

impl Task {
    /// Reads a problem in either language. A PDDL problem's domain defaults to the classical one.
    pub fn read(text: &str, domain: Option<&Domain>) -> Result<Self> {
        check_size(text)?;
        match (Language::of(text), domain) {
            (Language::Asp, _) => asp::read(text),
            (Language::Pddl, Some(domain)) => pddl::read(text, domain),
            (Language::Pddl, None) => pddl::read(text, &Domain::read(crate::CLASSICAL_DOMAIN)?),
        }
    }

    /// One problem for each of the goals. The nearest of them is the file's problem.
    pub fn problems(&self) -> Result<Vec<Problem>> {
        let problem =
            |goal: &Goal| Problem::new(self.rules.clone(), self.start.clone(), goal.clone());
        self.goals.iter().map(problem).collect()
    }
}

pub(crate) fn check_size(text: &str) -> Result<()> {
    if text.len() > MAX_FILE_BYTES {
        let limit = MAX_FILE_BYTES >> 20;
        return Err(Error::limit(format!("the file is too large: the limit is {limit} MiB")));
    }
    Ok(())
}
