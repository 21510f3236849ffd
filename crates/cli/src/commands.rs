//! One module for each command.

mod batch;
mod census;
mod check;
mod convert;
mod count;
mod distance;
mod draw;
mod eccentricity;
mod explore;
mod export;
mod frame_stewart;
mod generate;
mod graph;
mod help_files;
mod solve;
mod state;
mod tour;

use clap::Subcommand;

use crate::failure::Outcome;
use crate::output::Output;

#[derive(Subcommand)]
pub enum Command {
    Solve(solve::Solve),
    Distance(distance::Distance),
    Count(count::Count),
    Census(census::Census),
    Eccentricity(eccentricity::Eccentricity),
    Graph(graph::Graph),
    State(state::State),
    FrameStewart(frame_stewart::FrameStewart),
    Tour(tour::Tour),
    #[command(subcommand)]
    Draw(draw::Draw),
    Export(export::Export),
    Check(check::Check),
    Convert(convert::Convert),
    Generate(generate::Generate),
    Explore(explore::Explore),
    Completions(help_files::Completions),
    Man(help_files::Man),
}

impl Command {
    /// Whether several ranks can share its searches.
    #[cfg(feature = "mpi")]
    pub fn is_shared(&self) -> bool {
        let puzzle = match self {
            // Only the first rank gets standard input.
            Self::Distance(command) if command.batch != Some("-".into()) => &command.puzzle,
            Self::Census(command) if !command.states => &command.puzzle,
            Self::Eccentricity(command) => &command.puzzle,
            _ => return false,
        };
        puzzle.rules().is_ok_and(|rules| rules.pegs() == 4)
    }

    pub fn run(self, out: &mut Output) -> Outcome {
        match self {
            Self::Solve(command) => command.run(out),
            Self::Distance(command) => command.run(out),
            Self::Count(command) => command.run(out),
            Self::Census(command) => command.run(out),
            Self::Eccentricity(command) => command.run(out),
            Self::Graph(command) => command.run(out),
            Self::State(command) => command.run(out),
            Self::FrameStewart(command) => command.run(out),
            Self::Tour(command) => command.run(out),
            Self::Draw(command) => command.run(out),
            Self::Export(command) => command.run(out),
            Self::Check(command) => command.run(out),
            Self::Convert(command) => command.run(out),
            Self::Generate(command) => command.run(out),
            Self::Explore(command) => command.run(out),
            Self::Completions(command) => command.run(out),
            Self::Man(command) => command.run(out),
        }
    }
}
