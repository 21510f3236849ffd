//! The rows of a file that is either CSV or JSONL.

mod fields;

use std::io::{BufRead, BufReader, Cursor, Read};

use csv::StringRecord;
use hanoigraph::{Error, Result};

use crate::input::unreadable;
use crate::table::{MAX_ROW_BYTES, Table};
pub use fields::{Fields, write_csv};

/// Rows are handed on in runs of about this many bytes.
const RUN_BYTES: usize = 2 << 20;

/// The first row must be within this many bytes of the start, below any title lines.
const HEAD_BYTES: u64 = 1 << 16;

/// The most lines of title above the first row of JSONL.
const TITLE_LINES: usize = 3;

/// A file of rows.
pub enum Rows {
    Csv(Box<Table<Box<dyn Read + Send>>>),
    Jsonl { text: BufReader<Box<dyn Read + Send>>, line: u64, titles: u64 },
}

/// A row, not yet taken apart.
pub struct Row {
    pub line: u64,
    content: Content,
}

enum Content {
    Csv(StringRecord),
    Json(String),
}

impl Rows {
    /// Opens JSONL, or CSV whose header has one of these names.
    pub fn new(mut text: Box<dyn Read + Send>, names: &[&str]) -> Result<Self> {
        let mut head = Vec::new();
        (&mut text).take(HEAD_BYTES).read_to_end(&mut head).map_err(|error| unreadable(&error))?;
        let lines = (0..).zip(head.split(|&byte| byte == b'\n').map(<[u8]>::trim_ascii));
        let mut filled =
            lines.filter(|(_, line)| !line.is_empty()).take(TITLE_LINES + 1).peekable();
        if filled.peek().is_some_and(|(_, line)| line.starts_with(b"[")) {
            return Err(Error::input(
                "this is one JSON array; give one object a line, as jq -c '.[]' does",
            ));
        }
        // A CSV cell may hold a line of JSON, but only after a quotation mark.
        let first = filled.find(|(_, line)| line.starts_with(b"{") || line.contains(&b'"'));
        let titles = first.filter(|(_, line)| line.starts_with(b"{")).map(|(titles, _)| titles);
        let titles = titles.or(head.trim_ascii().is_empty().then_some(0));
        let name = names.iter().find(|name| Table::new(&*head, &[name]).is_ok());
        let text: Box<dyn Read + Send> = Box::new(Cursor::new(head).chain(text));
        match (titles, name) {
            (Some(titles), _) => {
                Ok(Self::Jsonl { text: BufReader::with_capacity(1 << 16, text), line: 0, titles })
            }
            (None, Some(name)) => Ok(Self::Csv(Box::new(Table::new(text, &[name])?))),
            (None, None) => Err(Error::input(format!(
                "no header row has one column named {}; name the attempts' column with --answer-column",
                names.join(" or ")
            ))),
        }
    }

    /// The names of a CSV file's columns; none for JSONL.
    pub fn header(&self) -> &[String] {
        match self {
            Self::Csv(table) => table.header(),
            Self::Jsonl { .. } => &[],
        }
    }

    /// The next rows; none at the end.
    pub fn next_run(&mut self) -> Result<Vec<Row>> {
        let (mut run, mut bytes) = (Vec::new(), 0);
        while bytes < RUN_BYTES
            && let Some(row) = self.next_row()?
        {
            bytes += 100
                + match &row.content {
                    Content::Csv(cells) => cells.as_slice().len(),
                    Content::Json(text) => text.len(),
                };
            run.push(row);
        }
        Ok(run)
    }

    fn next_row(&mut self) -> Result<Option<Row>> {
        match self {
            Self::Csv(table) => {
                let mut cells = StringRecord::with_capacity(256, table.header().len());
                Ok(table.read(&mut cells)?.map(|line| Row { line, content: Content::Csv(cells) }))
            }
            Self::Jsonl { text, line, titles } => loop {
                let mut bytes = Vec::new();
                *line += 1;
                let length = text
                    .take(MAX_ROW_BYTES)
                    .read_until(b'\n', &mut bytes)
                    .map_err(|error| unreadable(&error))?;
                if length as u64 == MAX_ROW_BYTES {
                    return Err(Error::limit(format!(
                        "line {line}: a row has at most {} MiB",
                        MAX_ROW_BYTES >> 20
                    )));
                }
                if length == 0 {
                    return Ok(None);
                }
                if line > titles && !bytes.trim_ascii().is_empty() {
                    let text = String::from_utf8(bytes).map_err(|_| {
                        Error::input(format!("line {line}: this is not UTF-8 text"))
                    })?;
                    return Ok(Some(Row { line: *line, content: Content::Json(text) }));
                }
            },
        }
    }
}

impl Row {
    /// The row's cells under their names.
    pub fn fields<'a>(&'a self, header: &'a [String]) -> Result<Fields<'a>> {
        match &self.content {
            Content::Csv(cells) => Ok(Fields::of_csv(header, cells)),
            Content::Json(text) => Fields::of_json(text),
        }
    }

    /// Says that an error arose in this row.
    pub fn blame(&self, error: Error) -> Error {
        error.at(format_args!("line {}", self.line))
    }
}
