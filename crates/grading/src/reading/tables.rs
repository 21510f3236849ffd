//! Tables of moves or states, whose header says what each column means.

use hanoigraph_notation::{Form, Notation};
use hanoigraph_puzzle::{Peg, State};

use super::Setting;
use super::tokens::number;
use crate::Step;

/// Longer lines are not taken for headers.
const LONGEST_HEADER: usize = 1000;

/// The same for headers that name only one of a move's pegs.
const LONGEST_SHORT_HEADER: usize = 40;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Column {
    /// The move's number.
    Number,
    Disk,
    From,
    To,
    State,
    /// The disks on one peg, bottom to top.
    Stack,
    Other,
}

/// The columns of a table.
#[derive(Clone, Debug)]
pub(super) struct Table {
    separator: u8,
    columns: Vec<Column>,
    has_boards: bool,
}

impl Table {
    /// The table of moves that this line is the header of.
    pub(super) fn of_moves(line: &str, pegs: usize) -> Option<Self> {
        // A file's header may name a disk and one peg. Its rows are then not two pegs.
        let is_data = |table: &Self| {
            b",;\t".contains(&table.separator)
                && !table.columns.contains(&Column::Other)
                && table.columns.iter().any(|column| matches!(column, Column::From | Column::To))
        };
        let is_short = line.len() <= LONGEST_SHORT_HEADER;
        let mut table = Self::with(line, &[Column::From, Column::To])
            .or_else(|| is_short.then(|| Self::with(line, &[Column::Disk]))?.filter(is_data))?;
        table.has_boards =
            table.columns.iter().filter(|&&column| column == Column::Stack).count() == pegs;
        Some(table)
    }

    /// The table of states, and of no moves, that this line is the header of.
    pub(super) fn of_states(line: &str) -> Option<Self> {
        Self::with(line, &[Column::State]).filter(|table| !table.columns.contains(&Column::From))
    }

    fn with(line: &str, needed: &[Column]) -> Option<Self> {
        (line.len() <= LONGEST_HEADER && !line.contains('[')).then_some(())?;
        [b',', b';', b'\t', b'|', b' ']
            .into_iter()
            .filter(|sign| line.as_bytes().contains(sign))
            .find_map(|separator| {
                // Prose has spaces too, so with them every column must be known.
                let known = |column: Column| {
                    (separator != b' ' || column != Column::Other).then_some(column)
                };
                let columns: Vec<Column> =
                    cells(line, separator).map(column).map(known).collect::<Option<_>>()?;
                let is_once =
                    |need: &Column| columns.iter().filter(|&column| column == need).count() == 1;
                let is_header = needed.iter().all(is_once) && columns.len() > 1;
                is_header.then_some(Self { separator, columns, has_boards: false })
            })
    }

    /// Whether it is set in Markdown, as prose is, rather than as data.
    pub(super) fn is_markdown(&self) -> bool {
        self.separator == b'|'
    }

    /// Whether a line is meant as one of its rows.
    pub(super) fn has_row(&self, line: &str) -> bool {
        let is_short =
            |cell: &str| cell.len() == 1 || cell.bytes().all(|byte| byte.is_ascii_digit());
        line.as_bytes().contains(&self.separator)
            && line.bytes().any(|byte| byte.is_ascii_alphanumeric())
            && (line.bytes().filter(|&byte| byte == self.separator).count() + 1
                == self.columns.len()
                && !line.contains(", ")
                && self.separator != b' '
                || cells(line, self.separator).next().is_some_and(is_short))
    }

    /// The move in a row, whether its pegs are bare numbers, and whether it is numbered 1.
    #[inline]
    pub(super) fn step(&self, line: &str, setting: &Setting) -> Option<(Step, bool, bool)> {
        step(cells(line, self.separator).zip(self.columns.iter().copied()), setting).filter(|row| {
            !matches!(row.0, Step::To { .. }) || !self.columns.contains(&Column::From)
        })
    }

    /// The board in a row, if the table tracks it: `None` inside if it is no state.
    #[inline]
    pub(super) fn board(&self, line: &str, setting: &Setting) -> Option<Option<State>> {
        self.has_boards.then(|| {
            let cells = cells(line, self.separator).chain(std::iter::repeat("")).zip(&self.columns);
            let stacks = cells.filter(|pair| *pair.1 == Column::Stack);
            let text: String = stacks
                .flat_map(|(cell, _)| ["[", cell.trim_matches(['[', ']', '-']), "]"])
                .collect();
            let notation = Notation { form: Form::Stacks, ..Notation::default() };
            notation.read_state(&text, setting.pegs, Some(setting.start.disks())).ok()
        })
    }

    /// The cell of a row that holds the state.
    pub(super) fn state<'a>(&self, line: &'a str) -> Option<&'a str> {
        let mut cells = cells(line, self.separator).zip(&self.columns);
        cells.find(|pair| *pair.1 == Column::State).map(|pair| pair.0)
    }
}

/// The move in an object such as `{"step": 1, "to": 3, "from": 1}`, and whether its pegs are bare
/// numbers.
pub(super) fn keyed(line: &str, setting: &Setting) -> Option<(Step, bool)> {
    let inner = line.strip_prefix('{')?.trim_end_matches(',').strip_suffix('}')?;
    (!inner.contains('{')).then_some(())?;
    let pairs = inner.split(',').filter_map(|pair| pair.split_once(':'));
    let cells = pairs.map(|(key, value)| (value.trim_matches([' ', '\t', '"', '\'']), column(key)));
    step(cells, setting).map(|(step, is_bare, _)| (step, is_bare))
}

#[inline]
fn step<'a>(
    cells: impl Iterator<Item = (&'a str, Column)>,
    setting: &Setting,
) -> Option<(Step, bool, bool)> {
    let (mut disk, mut from, mut to) = (None, None, None);
    let mut is_first = false;
    for (cell, column) in cells {
        match column {
            Column::Disk => disk = Some(whole(cell).or_else(|| whole(name(cell)))?.wrapping_sub(1)),
            Column::Number => is_first = cell == "1",
            Column::From => from = Some(peg(cell, setting)?),
            Column::To => to = Some(peg(cell, setting)?),
            _ => {}
        }
    }
    let to = to?;
    let Some(from) = from else {
        return Some((Step::To { disk: disk?, to: to.0 }, false, is_first));
    };
    Some((Step::Between { disk, from: from.0, to: to.0 }, from.1 && to.1, is_first))
}

/// The cells of a line, without quotation marks or spaces around them.
#[inline]
fn cells(line: &str, separator: u8) -> impl Iterator<Item = &str> {
    let mut rest = Some(line);
    std::iter::from_fn(move || {
        let text = if separator == b' ' { rest?.trim_ascii() } else { rest? };
        let mut is_quoted = false;
        let end = text.bytes().position(|byte| {
            is_quoted ^= byte == b'"';
            byte == separator && !is_quoted
        });
        rest = end.map(|end| &text[end + 1..]);
        let cell = &text[..end.unwrap_or(text.len())];
        let is_trimmed = cell.bytes().all(|byte| byte.is_ascii_digit());
        Some(if is_trimmed { cell } else { cell.trim_matches([' ', '\t', '"', '*', '`']) })
    })
}

fn column(cell: &str) -> Column {
    let mut name = cell.to_ascii_lowercase();
    name.retain(|c| c.is_ascii_alphanumeric());
    let stem =
        ["peg", "rod", "tower"].iter().find_map(|word| name.strip_suffix(word)).unwrap_or(&name);
    match stem {
        "disk" | "disc" | "diskid" | "discid" | "disknumber" | "diskmoved" => Column::Disk,
        "from" | "source" | "src" | "origin" => Column::From,
        "to" | "target" | "destination" | "dest" | "dst" => Column::To,
        "move" | "moveid" | "step" => Column::Number,
        "state" => Column::State,
        _ if name
            .strip_prefix("peg")
            .is_some_and(|peg| peg.len() == 1 && peg != "s" || whole(peg).is_some()) =>
        {
            Column::Stack
        }
        _ => Column::Other,
    }
}

#[inline]
fn whole(cell: &str) -> Option<u32> {
    let (value, length) = number(cell.as_bytes());
    (length > 0 && matches!(&cell.as_bytes()[length..], b"" | b".0")).then_some(value)
}

/// The name in a cell such as `Peg 2` or `disk1`.
fn name(cell: &str) -> &str {
    let after = |word: &&str| {
        cell.split_at_checked(word.len()).filter(|pair| pair.0.eq_ignore_ascii_case(word))
    };
    ["peg", "rod", "tower", "disk", "disc"]
        .iter()
        .find_map(after)
        .map_or(cell, |pair| pair.1.trim_start())
}

#[inline]
fn peg(cell: &str, setting: &Setting) -> Option<(Peg, bool)> {
    if let Some(number) = whole(cell) {
        return Some((setting.peg(number), true));
    }
    let letter = |byte: u8| Peg::from(byte & 31);
    let peg = match *name(cell).as_bytes() {
        [only] if only.is_ascii_alphabetic() => letter(only) - 1,
        [high @ b'A'..=b'Z', low @ b'A'..=b'Z'] => 26 * letter(high) + letter(low) - 1,
        [b'-', b'0'..=b'9'] => setting.peg(u32::MAX),
        _ => setting.peg(whole(name(cell))?),
    };
    Some((peg, false))
}
