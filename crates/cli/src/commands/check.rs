//! `hanoi check`

mod batch;
mod groups;
mod report;

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use clap::Args;
use hanoigraph::grading::{Detail, Grader};
use hanoigraph::{Error, Problem};

use crate::attempts::{ColumnFlags, Posed, ReadingFlags};
use crate::failure::{Answer, Outcome};
use crate::flags::{Format, PuzzleFlags, SearchFlags};
use crate::output::Output;
use crate::terminal::{self, Terminal};

/// Grade an attempt: moves, states, a plan, or a model's whole response
///
/// The verdict is optimal, solved, unfinished, illegal or unreadable. Of several drafts the last
/// counts. An answer that is cut off, elided or a program is graded on the moves before the gap.
#[derive(Args)]
#[command(after_help = "\
Examples:
  hanoi check -n 3 answer.txt
  hanoi solve -p 4 -n 6 | hanoi check -p 4 -n 6 --format json
  hanoi check --problem pfile8.pddl plan.txt
  hanoi check --batch answers.jsonl --answer-column response --notation from-0 --by model")]
pub struct Check {
    /// The attempt [default: standard input]
    file: Option<PathBuf>,

    /// Grade a CSV or JSONL file with one attempt a row, and write the rows back with the measures
    #[arg(long, value_name = "FILE", num_args = 0..=1)]
    batch: Option<Option<PathBuf>>,

    /// In place of the rows, give a summary for each value of these columns
    #[arg(long, value_name = "COLUMNS", value_delimiter = ',', requires = "batch")]
    by: Vec<String>,

    /// Write the summary to this file, and the rows as usual
    #[arg(long, value_name = "FILE", requires = "batch")]
    summary: Option<PathBuf>,

    /// Say of each legal move whether it went closer, sideways or farther, and what was best
    #[arg(long, visible_alias = "per-move")]
    each_move: bool,

    /// Check legality and the goal alone, with no search; a shortest solution is then only solved
    #[arg(long, conflicts_with = "each_move")]
    no_distances: bool,

    /// Form of the result; in a batch, json is one object a line [default: text, or the batch's own]
    #[arg(long, value_enum, ignore_case = true)]
    format: Option<Format>,

    #[command(flatten)]
    puzzle: PuzzleFlags,

    #[command(flatten)]
    reading: ReadingFlags,

    #[command(flatten)]
    columns: ColumnFlags,

    #[command(flatten)]
    search: SearchFlags,
}

impl Check {
    pub fn run(self, out: &mut Output) -> Outcome {
        let path = match (&self.file, self.batch.as_ref().and_then(Option::as_ref)) {
            (Some(_), Some(_)) => {
                return Err(
                    Error::input("give one file: an attempt, or a batch after --batch").into()
                );
            }
            (None, None) if io::stdin().is_terminal() => {
                terminal::say("type or paste the attempt, and end it with Ctrl-D");
                Path::new("-")
            }
            (file, batch) => file.as_ref().or(batch).map_or(Path::new("-"), PathBuf::as_path),
        };
        if self.batch.is_some() {
            return batch::run(&self, path, out);
        }
        let (Posed { rules, start, goals }, notation) =
            (Posed::by(&self.puzzle)?, self.puzzle.notation()?);
        let solver = self.search.solver(&rules)?;
        let terminal = match &goals[..] {
            [goal] => Terminal::for_problem(
                &Problem::new(rules.clone(), start.clone(), goal.clone())?,
                &notation,
            ),
            _ => Terminal::for_state(&rules, &start, &notation),
        };
        let attempt = self.reading.read(path, &self.puzzle, &rules, &start)?;
        let mut grader = Grader::new(notation, self.detail());
        let grade = terminal
            .watching(|watch| grader.grade_towards(&solver, &start, &goals, &attempt, watch))?;
        match self.format.unwrap_or_default() {
            Format::Text => {
                grade.optimality.into_iter().for_each(terminal::note_optimality);
                report::text(&grade, notation, rules.pegs(), start.disks(), out)?;
            }
            Format::Json => out.json(&grade)?,
            Format::Csv => report::csv(&grade, out)?,
        }
        Ok(Answer::yes_if(grade.verdict.is_solved()))
    }

    fn detail(&self) -> Detail {
        match (self.each_move, self.no_distances) {
            (true, _) => Detail::EachMove,
            (_, true) => Detail::Legality,
            _ => Detail::Totals,
        }
    }
}
