//! `hanoi export`

use std::path::PathBuf;

use clap::Args;
use hanoigraph::drawing::{self, ExportFormat};

use super::draw::one_of;
use crate::failure::{Answer, Outcome};
use crate::flags::PuzzleFlags;
use crate::output::Output;
use crate::save;

/// Write the whole graph for other tools
#[derive(Args)]
#[command(after_help = "\
Examples:
  hanoi export -p 4 -n 10 > edges.txt
  hanoi export -p 4 -n 3 -o graph.graphml
  hanoi export -p 5 -n 3 --format csv")]
pub struct Export {
    /// Two states a line, Graphviz DOT, GraphML, node-link JSON, or each state's coordinates as CSV
    /// [default: the file's extension, or edges]
    #[arg(long, value_parser = one_of::<ExportFormat>(ExportFormat::NAMES), ignore_case = true)]
    format: Option<ExportFormat>,

    /// File to write [default: standard output]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,

    #[command(flatten)]
    puzzle: PuzzleFlags,
}

impl Export {
    pub fn run(self, out: &mut Output) -> Outcome {
        let (problem, notation) = (self.puzzle.problem()?, self.puzzle.notation()?);
        let extension = self.output.as_deref().map(save::extension).unwrap_or_default();
        let format = self.format.map_or_else(|| ExportFormat::for_extension(&extension), Ok)?;
        let export = drawing::Export::new(problem.rules(), problem.disks(), format, notation)?;
        match &self.output {
            None => export.write(out)?,
            Some(path) => {
                save::check(path)?;
                save::save(path, |file| export.write(file))?;
            }
        }
        Ok(Answer::Done)
    }
}
