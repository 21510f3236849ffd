//! `hanoi draw board`

use clap::Args;
use hanoigraph::BigUint;
use hanoigraph::drawing::{Format, Options, Picture};

use super::{MotionFlags, PictureFlags};
use crate::failure::{Answer, Outcome};
use crate::flags::{PuzzleFlags, SearchFlags, size, whole_number};
use crate::output::Output;
use crate::problem_file::Ties;
use crate::terminal::{self, Terminal};

/// Draw a state, or a shortest solution as a strip of boards or as disks that move
///
/// A still picture with --from and no --to, --skip or --take shows that one state.
#[derive(Args)]
#[command(after_help = "\
Examples:
  hanoi draw board --from 12231 -o state.svg
  hanoi draw board -n 3 -o strip.pdf
  hanoi draw board -p 4 -n 6 -o solution.gif
  hanoi draw board -n 20 --skip 1000 --take 11 -o part.png")]
pub struct Board {
    /// Leave out the first K moves
    #[arg(long, value_name = "K", value_parser = whole_number)]
    skip: Option<BigUint>,

    /// Show at most M moves
    #[arg(long, value_name = "M", value_parser = size)]
    take: Option<u64>,

    #[command(flatten)]
    motion: MotionFlags,

    #[command(flatten)]
    picture: PictureFlags,

    #[command(flatten)]
    puzzle: PuzzleFlags,

    #[command(flatten)]
    search: SearchFlags,
}

impl Board {
    pub fn run(self, out: &mut Output) -> Outcome {
        let target = self.picture.target(&self.puzzle, self.motion.options(Options::default()))?;
        let (problem, notation) =
            (self.puzzle.problem_within(&self.search, Ties::Any)?, &target.options.notation);
        let (rules, start) = (problem.rules(), problem.start());
        let has_moves = self.puzzle.from.is_none()
            || self.puzzle.to.is_some()
            || self.skip.is_some()
            || self.take.is_some();
        if !has_moves && !target.options.animate && target.format != Format::Gif {
            let terminal = Terminal::for_state(rules, start, notation);
            return target.draw(&Picture::Board(rules.clone(), start.clone()), &terminal, out);
        }
        let (solver, terminal) =
            (self.search.solver(rules)?, Terminal::for_problem(&problem, notation));
        let skip = self.skip.unwrap_or_default();
        let take = self.take.map(|take| take.try_into().unwrap_or(usize::MAX));
        match terminal.watching(|watch| Picture::solution(&solver, &problem, &skip, take, watch))? {
            Some(picture) => target.draw(&picture, &terminal, out),
            None => {
                terminal::say("no moves lead to the goal, so nothing was drawn");
                Ok(Answer::No)
            }
        }
    }
}
