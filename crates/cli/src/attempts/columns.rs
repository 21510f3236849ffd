//! Which columns of a batch hold each row's problem and attempt.

use std::borrow::Cow;
use std::path::Path;

use clap::Args;
use hanoigraph::grading::{Attempt, Reader};
use hanoigraph::{Description, Error, Result, checked_disks};

use super::{Posed, ReadingFlags};
use crate::flags::{self, PuzzleFlags};
use crate::rows::{Fields, Row, Rows};

const ANSWER: &[&str] = &["answer", "response", "model_answer", "attempt", "states", "moves"];
const FROM: &[&str] = &["from", "start", "start_state", "initial_state", "start_peg", "source_peg"];
const TO: &[&str] = &["to", "goal", "target", "goal_state", "goal_peg", "target_peg"];
const DISKS: &[&str] = &["disks", "num_disks", "n_disks"];
const PEGS: &[&str] = &["pegs", "num_pegs", "n_pegs"];
const RULES: &[&str] = &["rules"];

/// The names of a batch's columns. Where a row has no such cell, the puzzle's flag applies.
#[derive(Args, Clone, Debug)]
#[command(next_help_heading = "Columns of a batch (in JSONL, a.b is a field of a field)")]
pub struct ColumnFlags {
    /// The attempt [default: answer, response, model_answer, attempt, states or moves]
    #[arg(long, value_name = "NAME")]
    answer_column: Option<String>,

    /// The start [default: from, start, start_state, initial_state, start_peg or source_peg]
    #[arg(long, value_name = "NAME")]
    from_column: Option<String>,

    /// The goal [default: to, goal, target, goal_state, goal_peg or target_peg]
    #[arg(long, value_name = "NAME")]
    to_column: Option<String>,

    /// The number of disks [default: disks, num_disks or n_disks]
    #[arg(long, value_name = "NAME")]
    disks_column: Option<String>,

    /// The number of pegs [default: pegs, num_pegs or n_pegs]
    #[arg(long, value_name = "NAME")]
    pegs_column: Option<String>,

    /// The rules [default: rules]
    #[arg(long, value_name = "NAME")]
    rules_column: Option<String>,
}

/// Reads the problem and the attempt in each row.
pub struct Batch<'a> {
    /// The names that the answer, start, goal, disks, pegs and rules may have, in order of choice.
    names: [Vec<&'a str>; 6],
    /// Those that were named by flags.
    named: Vec<&'a str>,
    /// Whether the start and goal columns have been seen to hold states rather than single pegs.
    holds_states: [bool; 2],
    puzzle: &'a PuzzleFlags,
    reader: Reader<'a>,
}

impl ColumnFlags {
    /// Opens a batch.
    pub fn open<'a>(
        &'a self,
        path: &Path,
        reading: &ReadingFlags,
        puzzle: &'a PuzzleFlags,
    ) -> Result<(Rows, Batch<'a>)> {
        let flags = [
            &self.answer_column,
            &self.from_column,
            &self.to_column,
            &self.disks_column,
            &self.pegs_column,
            &self.rules_column,
        ];
        let usual = [ANSWER, FROM, TO, DISKS, PEGS, RULES];
        let names: [Vec<&str>; 6] = std::array::from_fn(|at| {
            flags[at].as_deref().map_or(usual[at].to_vec(), |name| vec![name])
        });
        let named = flags.iter().filter_map(|name| name.as_deref()).collect();
        let (reader, text) = (reading.reader(puzzle)?, crate::input::open(path)?);
        let rows =
            Rows::new(Box::new(text), &names[0]).map_err(|error| error.at(path.display()))?;
        Ok((rows, Batch { names, named, holds_states: [false; 2], puzzle, reader }))
    }
}

impl Batch<'_> {
    /// Checks that the first rows have an answer column, and each column that a flag names.
    pub fn check_columns(&self, rows: &[Row], header: &[String], others: &[String]) -> Result<()> {
        let fields = || rows.iter().filter_map(|row| row.fields(header).ok());
        let Some(first) = fields().next() else { return Ok(()) };
        let named = self.named.iter().copied().chain(others.iter().map(String::as_str));
        let wanted = named.map(|name| vec![name]).chain([self.names[0].clone()]);
        for names in wanted {
            if !fields().any(|fields| names.iter().any(|name| fields.get(name).is_some())) {
                let (names, known) =
                    (names.join(" or "), first.names().collect::<Vec<_>>().join(", "));
                return Err(Error::input(format!(
                    "no column is named {names}; the columns are {known}. --answer-column and its like name others"
                )));
            }
        }
        Ok(())
    }

    /// Looks ahead at the start and goal columns. In one of states, a spreadsheet's `2` is `0002`;
    /// in one of pegs, it is the tower on peg 2.
    pub fn survey(&mut self, rows: &[Row], header: &[String]) {
        for fields in
            rows.iter().filter(|_| !header.is_empty()).filter_map(|row| row.fields(header).ok())
        {
            let is_state =
                |at: usize| self.cell(&fields, at).is_some_and(|cell| cell.trim().len() > 1);
            self.holds_states =
                [self.holds_states[0] || is_state(1), self.holds_states[1] || is_state(2)];
            if self.holds_states == [true; 2] {
                break;
            }
        }
    }

    fn cell<'r>(&self, fields: &Fields<'r>, at: usize) -> Option<Cow<'r, str>> {
        self.names[at]
            .iter()
            .find_map(|name| fields.get(name))
            .filter(|cell| !cell.trim().is_empty())
    }

    /// The name of the column that holds a row's attempt.
    pub fn answer_name(&self, fields: &Fields) -> Option<&str> {
        self.names[0].iter().copied().find(|name| fields.get(name).is_some())
    }

    /// A row's problem.
    pub fn posed(&self, fields: &Fields) -> Result<Posed> {
        let (puzzle, notation) = (self.puzzle, self.reader.notation);
        if puzzle.file.is_given() {
            return Posed::by(puzzle);
        }
        let [from, to, disks, pegs, rules] = [1, 2, 3, 4, 5].map(|at| self.cell(fields, at));
        let count = |cell: Option<Cow<str>>, what: &str| {
            let number = |cell: &str| {
                cell.parse().or_else(|_| flags::size(cell.strip_suffix(".0").unwrap_or(cell)))
            };
            cell.map(|cell| number(cell.trim()).map_err(|fix| Error::input(fix).at(what)))
                .transpose()
        };
        let (disks, pegs) =
            (count(disks, "disks")?.or(puzzle.disks), count(pegs, "pegs")?.unwrap_or(puzzle.pegs));
        let rules = notation.read_rules(
            rules.as_deref().unwrap_or(&puzzle.rules),
            pegs.try_into().unwrap_or(usize::MAX),
        )?;
        let size = checked_disks(disks.unwrap_or(0))?;
        let [from, to] =
            [(&from, &puzzle.from, 0), (&to, &puzzle.to, 1)].map(|(cell, flag, at)| match cell {
                Some(cell) if self.holds_states[at] => Some(notation.with_zeros(cell.trim(), size)),
                Some(cell) => Some(Cow::Borrowed(&**cell)),
                None => flag.as_deref().map(Cow::Borrowed),
            });
        for (end, at, what) in [(&from, 1, "start"), (&to, 2, "goal")] {
            if end.is_none() && self.names[at].iter().any(|name| fields.get(name).is_some()) {
                return Err(Error::input(format!("the {what} is blank; fill it in")));
            }
        }
        let description = Description { notation, disks, from: from.as_deref(), to: to.as_deref() };
        Ok(description.problem(&rules)?.into())
    }

    /// A row's attempt.
    pub fn attempt(&self, fields: &Fields, posed: &Posed) -> Attempt {
        self.reader.read(&self.cell(fields, 0).unwrap_or_default(), &posed.rules, &posed.start)
    }
}
