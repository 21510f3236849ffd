//! `hanoi draw graph`

use std::path::PathBuf;

use clap::Args;
use hanoigraph::drawing::{Options, Overlay, Picture, Show};

use super::{PictureFlags, StateFlags, one_of};
use crate::attempts::{ColumnFlags, ReadingFlags};
use crate::failure::{Answer, Outcome};
use crate::flags::{PuzzleFlags, SearchFlags};
use crate::output::Output;
use crate::problem_file::Ties;
use crate::terminal::Terminal;

/// Draw the game graph: a point for each state and a line for each move
#[derive(Args)]
#[command(after_help = "\
Examples:
  hanoi draw graph -n 4 -o graph.svg
  hanoi draw graph --from 112 --to 221 -o route.pdf
  hanoi draw graph -p 4 -n 3 --show outer -o outer.png
  hanoi draw graph -n 4 --attempt answer.txt --show solution -o attempt.svg
  hanoi draw graph -n 4 --heat trials.csv -o heat.png
  hanoi draw graph -p 4 --sheet 1-6 --theme dark -o sheet.png
  hanoi draw graph -p 4 -n 4 -o model.glb")]
pub struct Graph {
    /// Comma list of overlays: a shortest solution, all of them, their middles, the route along the
    /// outer edge, or each state's distance from --from [default: solution, given --from or --to]
    #[arg(long, value_name = "LIST", value_delimiter = ',', value_parser = one_of::<Show>(Show::NAMES), ignore_case = true, conflicts_with = "sheet")]
    show: Vec<Show>,

    /// Overlay the attempt in this file, read as `check` reads it; repeat the flag for more
    #[arg(long, value_name = "FILE", conflicts_with = "sheet")]
    attempt: Vec<PathBuf>,

    /// Overlay the attempts in a CSV or JSONL file as a heat map, read as `check --batch` reads
    /// them; --disks picks the rows of one size
    #[arg(long, visible_alias = "attempts", value_name = "FILE", conflicts_with_all = ["sheet", "attempt", "show"])]
    heat: Option<PathBuf>,

    /// Degrees to walk round a graph of four or more pegs [default: 18 on four, else 0]
    #[arg(long, value_name = "DEGREES", allow_negative_numbers = true)]
    turn: Option<f64>,

    /// Degrees to look down on a graph of four or more pegs [default: 21 on four, else 0]
    #[arg(long, value_name = "DEGREES", allow_negative_numbers = true)]
    tilt: Option<f64>,

    #[command(flatten)]
    states: StateFlags,

    #[command(flatten)]
    picture: PictureFlags,

    #[command(flatten)]
    puzzle: PuzzleFlags,

    #[command(flatten)]
    search: SearchFlags,

    #[command(flatten)]
    reading: ReadingFlags,

    #[command(flatten)]
    columns: ColumnFlags,
}

impl Graph {
    pub fn run(mut self, out: &mut Output) -> Outcome {
        let options = Options { turn: self.turn, tilt: self.tilt, ..self.states.options() };
        let target = self.picture.target(&self.puzzle, options)?;
        if let Some(sizes) = self.states.sheet() {
            return target.draw(
                &Picture::Graphs(self.puzzle.rules()?, sizes),
                &Terminal::new(),
                out,
            );
        }
        if let Some(path) = &self.heat {
            let picture = super::attempts::heat(path, &self.columns, &self.reading, &self.puzzle)?;
            return target.draw(&picture, &Terminal::new(), out);
        }
        let has_ends =
            self.puzzle.from.is_some() || self.puzzle.to.is_some() || self.puzzle.file.is_given();
        if self.show.is_empty() && self.attempt.is_empty() && has_ends {
            self.show.push(Show::Solution);
        }
        let problem = self
            .puzzle
            .problem_within(&self.search, Ties::refused_if(self.show.contains(&Show::All)))?;
        let solver = self.search.solver(problem.rules())?;
        let terminal = match self.show[..] {
            [] => Terminal::new(),
            [Show::Distance] => {
                Terminal::for_state(problem.rules(), problem.start(), &target.options.notation)
            }
            _ => Terminal::for_problem(&problem, &target.options.notation),
        };
        let mut overlay =
            terminal.watching(|watch| Overlay::ask(&solver, &problem, &self.show, watch))?;
        super::attempts::add_routes(
            &mut overlay,
            &self.attempt,
            &problem,
            &self.reading,
            &self.puzzle,
        )?;
        let answer = Answer::yes_if(!overlay.is_unreachable);
        target.draw(
            &Picture::Graph(problem.rules().clone(), problem.disks(), overlay),
            &terminal,
            out,
        )?;
        Ok(answer)
    }
}
