//! `hanoi convert`

use std::io::Write;
use std::path::{Path, PathBuf};

use clap::Args;
use hanoigraph::grading::{AnswerForm, Attempt, Replay, Step};
use hanoigraph::{Error, Move, Notation, Result, Rules, State, Watch, checked_disks};

use crate::attempts::{Posed, ReadingFlags};
use crate::failure::{Answer, Outcome};
use crate::flags::PuzzleFlags;
use crate::move_writer::{MoveWriter, PartFlags};
use crate::output::Output;
use crate::{input, terminal};

/// The most bytes of states that are read from standard input.
const MAX_STATES_BYTES: usize = 256 << 20;

/// Translate states, or a list of moves, from --notation into another
#[derive(Args)]
#[command(after_help = "\
Examples:
  hanoi convert 221 --into stacks
  hanoi convert --notation sage,integer -n 3 4 --into default
  hanoi convert -n 3 --moves answer.txt --into letters
  hanoi convert --problem pfile3.pddl --moves plan.txt --format json --states")]
pub struct Convert {
    /// The states [default: the start of --problem or --from, else one a line on standard input]
    #[arg(value_name = "STATE", conflicts_with_all = ["skip", "take", "states", "format"])]
    given: Vec<String>,

    /// The convention to write, named as for --notation
    #[arg(long, value_name = "LIST", default_value = "default")]
    into: String,

    /// Translate the attempt in this file (- for standard input), read as `check` reads it
    #[arg(long, value_name = "FILE", conflicts_with = "given")]
    moves: Option<PathBuf>,

    #[command(flatten)]
    part: PartFlags,

    #[command(flatten)]
    puzzle: PuzzleFlags,

    #[command(flatten)]
    reading: ReadingFlags,
}

impl Convert {
    pub fn run(self, out: &mut Output) -> Outcome {
        let into = self.into.parse().map_err(|error: Error| error.at("--into"))?;
        match &self.moves {
            Some(path) => self.convert_moves(path, into, out),
            None => self.convert_states(into, out),
        }
    }

    fn convert_states(&self, into: Notation, out: &mut Output) -> Outcome {
        let (notation, pegs) = (self.puzzle.notation()?, self.puzzle.rules()?.pegs());
        let disks = self.puzzle.disks.map(checked_disks).transpose()?;
        let convert =
            |text: &str| Ok(into.goal(&notation.read_goal(text, pegs, disks)?, pegs) + "\n");
        let converted: Result<String> = if !self.given.is_empty() {
            self.given.iter().map(|state| convert(state)).collect()
        } else if self.puzzle.file.is_given() || self.puzzle.from.is_some() {
            Ok(into.state(&Posed::by(&self.puzzle)?.start, pegs) + "\n")
        } else {
            let text = input::read(Path::new("-"), MAX_STATES_BYTES)?;
            let lines = (1..).zip(text.lines().flat_map(|line| line.split('\r')).map(str::trim));
            let convert = |(number, line): (u64, &str)| {
                convert(&notation.with_zeros(line, disks.unwrap_or(0)))
                    .map_err(|error: Error| error.at(format_args!("line {number}")))
            };
            lines.filter(|(_, line)| !line.is_empty()).map(convert).collect()
        };
        out.write_all(converted?.as_bytes())?;
        Ok(Answer::Done)
    }

    fn convert_moves(&self, path: &Path, into: Notation, out: &mut Output) -> Outcome {
        let (Posed { rules, start, .. }, task) =
            (Posed::by(&self.puzzle)?, self.puzzle.file.task()?);
        let attempt = self.reading.read(path, &self.puzzle, &rules, &start)?;
        if let Some(why) = attempt.unreadable {
            return Err(Error::input(why).at(path.display()).into());
        }
        let moves = match spelled_out(&attempt, &rules, &start)
            .filter(|_| self.part.needs_no_board(task))
        {
            Some(moves) => moves,
            None => {
                self.played(&attempt, &rules, &start).map_err(|error| error.at(path.display()))?
            }
        };
        if attempt.read_from_0 {
            terminal::say("note: the pegs were read as counting from 0");
        }
        MoveWriter::new(out, &self.part, into, rules.pegs()).for_task(task).listed(
            &start,
            &moves,
            &Watch::default(),
        )?;
        let is_whole = matches!(attempt.form, AnswerForm::Complete | AnswerForm::None);
        if !is_whole {
            terminal::say("note: the answer is not complete; these are its moves before the gap");
        }
        Ok(Answer::yes_if(is_whole))
    }

    fn played(&self, attempt: &Attempt, rules: &Rules, start: &State) -> Result<Vec<Move>> {
        let Replay { moves, board, fault, .. } = Replay::new(rules, start, attempt);
        let Some(fault) = fault else { return Ok(moves) };
        let (number, reason) = (moves.len() + 1, fault.reason(&board, self.puzzle.notation()?));
        Err(Error::input(format!(
            "move {number} is illegal ({reason}), and this translation needs the board after it"
        )))
    }
}

/// The moves, legal or not, if each names a disk and two pegs that exist.
fn spelled_out(attempt: &Attempt, rules: &Rules, start: &State) -> Option<Vec<Move>> {
    let exists = |step: &Move| {
        (step.disk as usize) < start.disks() && step.from.max(step.to) <= rules.last_peg()
    };
    let whole = |step: &Step| match *step {
        Step::Between { disk, from, to } => Some(Move { disk: disk?, from, to }).filter(exists),
        _ => None,
    };
    attempt.steps.iter().map(whole).collect()
}
