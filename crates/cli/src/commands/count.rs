//! `hanoi count`

use std::io::Write;

use clap::Args;
use hanoigraph::{BigUint, Notation, Optimality, Problem, Result, Solutions, Solver, exact};
use serde::Serialize;

use crate::failure::{Answer, Outcome};
use crate::flags::{Format, PuzzleFlags};
use crate::long_run::LongRunFlags;
use crate::output::{Output, csv_state};
use crate::problem_file::Ties;
use crate::terminal::{Terminal, counted};

/// Count the shortest solutions
///
/// From tower to tower under complete rules the largest disk moves once, halfway. The state just
/// before that move is the solution's middle. A state is regular if each disk that rests on
/// another rests on the next larger one: 12234 is, and 12324 is not.
#[derive(Args)]
#[command(after_help = "\
Examples:
  hanoi count -p 4 -n 7
  hanoi count -p 4 -n 4 --middles
  hanoi count --from 112 --to 221 --by-largest")]
pub struct Count {
    /// Only solutions whose middle is regular
    #[arg(long)]
    regular: bool,

    /// List the middles, whether each is regular, and how many solutions pass through it
    #[arg(long)]
    middles: bool,

    /// Split the count by how often the largest disk moves
    #[arg(long, conflicts_with = "middles")]
    by_largest: bool,

    /// Form of the result
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    format: Format,

    #[command(flatten)]
    puzzle: PuzzleFlags,

    #[command(flatten)]
    search: LongRunFlags,
}

#[derive(Serialize)]
struct Total {
    #[serde(serialize_with = "exact::integer")]
    count: BigUint,
    #[serde(serialize_with = "exact::optional")]
    length: Option<BigUint>,
    optimality: Optimality,
    #[serde(skip_serializing_if = "Option::is_none")]
    by_largest: Option<Vec<Share>>,
}

#[derive(Serialize)]
struct Share {
    largest_moves: usize,
    #[serde(serialize_with = "exact::integer")]
    count: BigUint,
}

impl Count {
    pub fn run(self, out: &mut Output) -> Outcome {
        let (problem, notation) =
            (self.puzzle.problem_within(&self.search, Ties::Refused)?, self.puzzle.notation()?);
        let solver = self.search.solver(problem.rules())?;
        let terminal = Terminal::for_problem(&problem, &notation)
            .with(self.search.watch_problem("solutions", &problem)?);
        if self.middles {
            return self.list_middles(&solver, &problem, notation, &terminal, out);
        }
        let solutions = solutions(&solver, &problem, self.regular, &terminal)?;
        let shares = match solutions.as_ref().filter(|_| self.by_largest) {
            Some(all) => terminal.watching(|watch| all.by_largest_moves(watch))?,
            None => Default::default(),
        };
        let shares =
            shares.into_iter().map(|(largest_moves, count)| Share { largest_moves, count });
        let total = Total {
            count: solutions.as_ref().map_or(BigUint::ZERO, |all| all.count().clone()),
            length: solutions.as_ref().map(|all| all.length().clone()),
            optimality: Optimality::Proved,
            by_largest: self.by_largest.then(|| shares.collect()),
        };
        match (self.format, &total.by_largest) {
            (Format::Json, _) => out.json(&total)?,
            (Format::Text, None) => writeln!(out, "{}", total.count)?,
            (Format::Csv, None) => writeln!(out, "count\n{}", total.count)?,
            (Format::Text, Some(shares)) => shares.iter().try_for_each(|share| {
                writeln!(
                    out,
                    "{} with {} of the largest disk",
                    share.count,
                    counted(share.largest_moves, "move")
                )
            })?,
            (Format::Csv, Some(shares)) => {
                writeln!(out, "largest_moves,count")?;
                shares.iter().try_for_each(|share| {
                    writeln!(out, "{},{}", share.largest_moves, share.count)
                })?;
            }
        }
        terminal.summary(out, || summary(solutions.as_ref()))?;
        Ok(Answer::yes_if(solutions.is_some()))
    }

    fn list_middles(
        &self,
        solver: &Solver,
        problem: &Problem,
        notation: Notation,
        terminal: &Terminal,
        out: &mut Output,
    ) -> Outcome {
        let found = terminal.watching(|watch| solver.middles(problem, watch))?;
        let mut found = found.written(|state| notation.state(state, solver.rules().pegs()));
        let (optimal, regular) =
            (found.middles.len(), found.middles.iter().filter(|middle| middle.regular).count());
        found.middles.retain(|middle| middle.regular || !self.regular);
        match self.format {
            Format::Json => out.json(&found)?,
            Format::Text => found.middles.iter().try_for_each(|middle| {
                let kind = if middle.regular { "regular" } else { "irregular" };
                writeln!(out, "{}  {kind:9}  {}", middle.state, middle.solutions)
            })?,
            Format::Csv => {
                writeln!(out, "state,regular,solutions")?;
                for middle in &found.middles {
                    writeln!(
                        out,
                        "{},{},{}",
                        csv_state(&middle.state),
                        middle.regular,
                        middle.solutions
                    )?;
                }
            }
        }
        let candidates = counted(found.candidates, "candidate middle");
        terminal.summary(out, || {
            format!("of {candidates}, optimal: {optimal}; optimal and regular: {regular}")
        })?;
        Ok(Answer::yes_if(optimal > 0))
    }
}

/// All the shortest solutions, or the regular ones.
pub fn solutions(
    solver: &Solver,
    problem: &Problem,
    regular: bool,
    terminal: &Terminal,
) -> Result<Option<Solutions>> {
    terminal.watching(|watch| {
        if regular {
            solver.regular_solutions(problem, watch)
        } else {
            solver.solutions(problem, watch)
        }
    })
}

/// The summary of a job that found all solutions.
pub fn summary(solutions: Option<&Solutions>) -> String {
    match solutions {
        Some(all) => format!(
            "{} of {}",
            counted(all.count().clone(), "solution"),
            counted(all.length().clone(), "move")
        ),
        None => super::solve::summary(None, Optimality::Proved),
    }
}
