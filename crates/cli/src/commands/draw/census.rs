//! `hanoi draw census`

use clap::Args;
use hanoigraph::drawing::{Options, Picture};

use super::PictureFlags;
use crate::failure::Outcome;
use crate::flags::PuzzleFlags;
use crate::long_run::LongRunFlags;
use crate::output::Output;
use crate::terminal::Terminal;

/// Plot the number of states at each distance from a state
#[derive(Args)]
#[command(after_help = "\
Examples:
  hanoi draw census -p 4 -n 10 -o census.pdf
  hanoi draw census --from 213312 --log -o census.svg")]
pub struct Census {
    /// Use a logarithmic axis for the states
    #[arg(long)]
    log: bool,

    #[command(flatten)]
    picture: PictureFlags,

    #[command(flatten)]
    puzzle: PuzzleFlags,

    #[command(flatten)]
    search: LongRunFlags,
}

impl Census {
    pub fn run(self, out: &mut Output) -> Outcome {
        let target =
            self.picture.target(&self.puzzle, Options { log: self.log, ..Options::default() })?;
        let (rules, start) = self.puzzle.start()?;
        let solver = self.search.solver(&rules)?;
        let terminal = Terminal::for_state(&rules, &start, &target.options.notation)
            .with(self.search.watch_state("census", &rules, &start)?);
        let census = terminal.watching(|watch| solver.census(&start, watch))?;
        target.draw(&Picture::from(&census), &terminal, out)
    }
}
