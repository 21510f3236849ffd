//! `hanoi distance`

use std::io::Write;
use std::path::PathBuf;

use clap::Args;

use super::batch::Batch;
use crate::failure::{Answer, Outcome};
use crate::flags::{Format, PuzzleFlags};
use crate::long_run::LongRunFlags;
use crate::output::Output;
use crate::problem_file::Ties;
use crate::terminal::{self, Terminal};

/// Give the length of a shortest solution
#[derive(Args)]
#[command(after_help = "\
Examples:
  hanoi distance --from 112 --to 221
  hanoi distance -p 4 -n 12 --rules linear
  hanoi distance -p 5 -n 12 --prove
  hanoi distance -p 4 --batch pairs.csv")]
pub struct Distance {
    /// Read a CSV with from and to columns (- for standard input), and write it back with
    /// optimality and distance
    #[arg(long, value_name = "FILE", conflicts_with_all = ["from", "to", "problem"])]
    pub(super) batch: Option<PathBuf>,

    /// Use search alone, never a formula
    #[arg(long)]
    prove: bool,

    /// Form of the result
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    format: Format,

    #[command(flatten)]
    pub(super) puzzle: PuzzleFlags,

    #[command(flatten)]
    search: LongRunFlags,
}

impl Distance {
    pub fn run(self, out: &mut Output) -> Outcome {
        let notation = self.puzzle.notation()?;
        if let Some(path) = &self.batch {
            let solver = &self.search.solver(&self.puzzle.rules()?)?;
            let (disks, prove, format) = (self.puzzle.disks, self.prove, self.format);
            let job = || format!("distances in {}", path.file_name().unwrap_or_default().display());
            let terminal = Terminal::new().with(self.search.watch(solver.rules(), job)?);
            return Batch { solver, notation, disks, prove, format }.run(path, &terminal, out);
        }
        let problem = self.puzzle.problem_within(&self.search, Ties::Any)?;
        let solver = self.search.solver(problem.rules())?;
        let terminal = Terminal::for_problem(&problem, &notation)
            .with(self.search.watch_problem("distance", &problem)?);
        let distance = terminal.watching(|watch| {
            if self.prove {
                solver.prove(&problem, watch)
            } else {
                solver.distance(&problem, watch)
            }
        })?;
        match self.format {
            Format::Text => {
                terminal::note_optimality(distance.optimality);
                writeln!(out, "{distance}")?;
            }
            Format::Json => out.json(&distance)?,
            Format::Csv => {
                writeln!(out, "optimality,distance\n{},{distance}", distance.optimality)?
            }
        }
        terminal.summary(out, || {
            super::solve::summary(distance.length.as_ref(), distance.optimality)
        })?;
        Ok(Answer::yes_if(distance.length.is_some()))
    }
}
