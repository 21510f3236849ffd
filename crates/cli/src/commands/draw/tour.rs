//! `hanoi draw tour`

use clap::Args;
use hanoigraph::drawing::Picture;

use super::{MotionFlags, PictureFlags, StateFlags};
use crate::commands::tour::tour_problem;
use crate::failure::Outcome;
use crate::flags::PuzzleFlags;
use crate::output::Output;
use crate::terminal::Terminal;

/// Draw the grand tour: one curve through every state of the triangle, coloured by progress
#[derive(Args)]
#[command(mut_arg("rules", |rules| rules.default_value("linear")), after_help = "\
Examples:
  hanoi draw tour -n 8 --size 2000 -o tour.png
  hanoi draw tour -n 5 -o tour.gif
  hanoi draw tour --sheet 3,4,7,8 -o tours.pdf")]
pub struct Tour {
    #[command(flatten)]
    states: StateFlags,

    #[command(flatten)]
    motion: MotionFlags,

    #[command(flatten)]
    picture: PictureFlags,

    #[command(flatten)]
    puzzle: PuzzleFlags,
}

impl Tour {
    pub fn run(mut self, out: &mut Output) -> Outcome {
        let target =
            self.picture.target(&self.puzzle, self.motion.options(self.states.options()))?;
        let sheet = self.states.sheet();
        if sheet.is_some() {
            // A sheet names its own sizes; any will do to check the pegs and the rules.
            self.puzzle.disks = Some(1);
        }
        let disks = tour_problem(&self.puzzle)?.disks();
        target.draw(&sheet.map_or(Picture::Tour(disks), Picture::Tours), &Terminal::new(), out)
    }
}
