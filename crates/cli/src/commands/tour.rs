//! `hanoi tour`

use clap::Args;
use hanoigraph::{Error, Preset, Problem, Result, Rules};

use crate::failure::{Answer, Outcome};
use crate::flags::PuzzleFlags;
use crate::move_writer::{MoveWriter, PartFlags};
use crate::output::Output;
use crate::terminal::{Terminal, counted};

/// Give the grand tour: three pegs in a row, from end to end, through every state once
#[derive(Args)]
#[command(mut_arg("rules", |rules| rules.default_value("linear")), after_help = "\
Examples:
  hanoi tour -n 3 --states
  hanoi tour -n 40 --skip 3^39 --take 5")]
pub struct Tour {
    #[command(flatten)]
    part: PartFlags,

    #[command(flatten)]
    puzzle: PuzzleFlags,
}

impl Tour {
    pub fn run(self, out: &mut Output) -> Outcome {
        let (problem, notation) = (tour_problem(&self.puzzle)?, self.puzzle.notation()?);
        let terminal = Terminal::for_problem(&problem, &notation);
        let tour = terminal.watching(|watch| hanoigraph::tour(problem.disks(), watch))?;
        terminal.streaming(|watch| {
            MoveWriter::new(out, &self.part, notation, 3).one(Some(&tour), watch)
        })?;
        terminal.summary(out, || counted(tour.length().clone(), "move"))?;
        Ok(Answer::Done)
    }
}

/// The problem that the flags describe, which must be the grand tour's.
pub fn tour_problem(puzzle: &PuzzleFlags) -> Result<Problem> {
    let problem = puzzle.problem()?;
    if problem != Problem::towers(Rules::preset(Preset::Linear, 3)?, problem.disks())? {
        return Err(Error::input(
            "the grand tour goes from the first to the last of three pegs in a row; \
             give only --disks, or use `hanoi solve --rules linear`",
        ));
    }
    Ok(problem)
}
