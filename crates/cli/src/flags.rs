//! The flags that all commands share.

use clap::{Args, ValueEnum};
use hanoigraph::{
    BigUint, Description, Error, Notation, Problem, Resources, Result, Rules, Solver, State,
};

use crate::problem_file::{ProblemFile, Ties, nearest};

/// What a formula needs for each disk: copies of the states, and the digits of its answer.
const BYTES_A_DISK: u64 = 16;

/// The puzzle, described in the same way to every command.
#[derive(Args, Clone, Debug)]
#[command(next_help_heading = "Puzzle")]
pub struct PuzzleFlags {
    /// Number of pegs
    #[arg(short, long, default_value = "3", value_name = "P", value_parser = size, allow_negative_numbers = true)]
    pub pegs: u64,

    /// Number of disks; alone, it means the tower on the first peg to the tower on the last
    #[arg(short = 'n', long, value_name = "N", value_parser = size, allow_negative_numbers = true)]
    pub disks: Option<u64>,

    /// Start: the peg of each disk, smallest first, such as 221; with --disks, one peg means its tower
    #[arg(long, value_name = "STATE")]
    pub from: Option<String>,

    /// Goal, written like --from; '?' leaves a disk free, as in '??4'
    #[arg(long, value_name = "STATE")]
    pub to: Option<String>,

    /// Allowed moves: complete, linear, cyclic, star, or arcs such as '1>2,2>3,3>1'
    #[arg(long, default_value = "complete")]
    pub rules: String,

    /// Convention for every state and peg: a comma list of largest-first, from-0, letters, stacks
    /// and integer, or one of sage, pebl, gym, textarena, pddl and asp
    #[arg(long, value_name = "LIST")]
    pub notation: Option<String>,

    #[command(flatten)]
    pub file: ProblemFile,
}

impl PuzzleFlags {
    pub fn notation(&self) -> Result<Notation> {
        self.notation.as_deref().unwrap_or_default().parse()
    }

    pub fn rules(&self) -> Result<Rules> {
        if let Some(task) = self.file.task()? {
            return Ok(task.rules.clone());
        }
        self.notation()?.read_rules(&self.rules, self.pegs.try_into().unwrap_or(usize::MAX))
    }

    /// The problem, for a command that has no flags for searching.
    pub fn problem(&self) -> Result<Problem> {
        self.problem_within(&SearchFlags::default(), Ties::Any)
    }

    /// The problem. A file's goal that can be met in several ways takes a search for the nearest.
    pub fn problem_within(&self, search: &SearchFlags, ties: Ties) -> Result<Problem> {
        if let Some(task) = self.file.task()? {
            return nearest(task, search, ties);
        }
        if let Some(disks) = self.disks.filter(|_| search.memory.is_some()) {
            search.resources()?.reserve(hanoigraph::checked_disks(disks)? as u64 * BYTES_A_DISK)?;
        }
        let (from, to) = (self.from.as_deref(), self.to.as_deref());
        Description { notation: self.notation()?, disks: self.disks, from, to }
            .problem(&self.rules()?)
    }

    /// The rules and the start, for a command that has no goal.
    pub fn start(&self) -> Result<(Rules, State)> {
        if self.to.is_some() {
            return Err(Error::input(
                "this command has no goal; name its state with --from, not --to",
            ));
        }
        if let Some(task) = self.file.task()? {
            return Ok((task.rules.clone(), task.start.clone()));
        }
        let problem = self.problem()?;
        Ok((problem.rules().clone(), problem.start().clone()))
    }
}

/// What a search may use.
#[derive(Args, Clone, Debug, Default)]
#[command(next_help_heading = "Search")]
pub struct SearchFlags {
    /// Number of threads [default: every core]
    #[arg(long, value_name = "N")]
    pub threads: Option<usize>,

    /// Peak memory to stay under, such as 2GiB [default: three quarters of what is free]
    #[arg(long, value_name = "SIZE", value_parser = bytes)]
    pub memory: Option<u64>,
}

impl SearchFlags {
    pub fn resources(&self) -> Result<Resources> {
        Resources::new(self.threads, self.memory)
    }

    pub fn solver(&self, rules: &Rules) -> Result<Solver> {
        Ok(Solver::new(rules.clone(), self.resources()?))
    }
}

/// The form of a result.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, ValueEnum)]
pub enum Format {
    #[default]
    Text,
    Json,
    Csv,
}

/// Reads a whole number of any size: `1000000`, `1_000_000`, `1,000,000`, `1e6` or `10^6`.
pub fn whole_number(text: &str) -> Result<BigUint, String> {
    const MAX_POWER_BITS: u64 = 1 << 24;
    let plain = |text: &str| {
        let is_grouped = text.split(',').skip(1).all(|group| group.len() == 3);
        let number = text.replace(',', "").parse::<BigUint>().ok().filter(|_| is_grouped);
        number.ok_or_else(|| "give a whole number from 0, such as 20 or 10^18".to_owned())
    };
    let power = |base: BigUint, exponent: &str| match u32::try_from(plain(exponent)?) {
        Ok(exponent) if base.bits() * u64::from(exponent) <= MAX_POWER_BITS => {
            Ok(base.pow(exponent))
        }
        _ => Err("the power is too large".to_owned()),
    };
    match (text.split_once('^'), text.split_once(['e', 'E'])) {
        (Some((base, exponent)), _) => power(plain(base)?, exponent),
        (_, Some((factor, exponent))) => Ok(plain(factor)? * power(10u8.into(), exponent)?),
        _ => plain(text),
    }
}

/// Reads a count. One that is too large for a word is left for its own limit to refuse.
pub fn size(text: &str) -> Result<u64, String> {
    Ok(whole_number(text)?.try_into().unwrap_or(u64::MAX))
}

fn bytes(text: &str) -> Result<u64, String> {
    parse_size::parse_size(text).map_err(|_| "give a size such as 512MiB or 2GiB".to_owned())
}
