//! CSV files as spreadsheets save them, and as spreadsheets will open them.

use std::borrow::Cow;
use std::io::{self, BufRead, BufReader, Cursor, Read};

use csv::{ReaderBuilder, StringRecord};
use hanoigraph::{Error, Result};

use crate::input::unreadable;

/// The header must be within this many bytes of the start, below any title lines.
const HEAD_BYTES: u64 = 1 << 16;

/// The longest row, in bytes.
pub const MAX_ROW_BYTES: u64 = 64 << 20;

/// The rows below a header that names the required columns.
///
/// The separator is whichever of comma, semicolon, tab and bar makes such a header. Letter case
/// and spaces in the header, lines above it and blank rows do not matter.
pub struct Table<R> {
    reader: csv::Reader<Lines<io::Chain<Cursor<Vec<u8>>, R>>>,
    header: Vec<String>,
}

impl<R: Read> Table<R> {
    /// Finds the header in UTF-8 text.
    pub fn new(mut text: R, required: &[&str]) -> Result<Self> {
        let mut head = Vec::new();
        (&mut text).take(HEAD_BYTES).read_to_end(&mut head).map_err(|error| unreadable(&error))?;
        let builder = |separator: u8| {
            let mut builder = ReaderBuilder::new();
            builder.delimiter(separator).has_headers(false).flexible(true);
            builder
        };
        let is_header = |row: &csv::ByteRecord| {
            required
                .iter()
                .all(|name| row.iter().any(|cell| is_named(&String::from_utf8_lossy(cell), name)))
        };
        let candidates = b",;\t|".iter().filter_map(|&separator| {
            let rows = builder(separator).from_reader(&*head).into_byte_records();
            Some((rows.map_while(|row| row.ok()).position(|row| is_header(&row))?, separator))
        });
        let (titles, separator) = candidates.min().ok_or_else(|| {
            let names = required.join(",");
            Error::input(format!(
                "no header row names the columns {names}; start the file with the line {names}"
            ))
        })?;

        let reader = builder(separator).from_reader(Lines::new(Cursor::new(head).chain(text)));
        let mut table = Self { reader, header: Vec::new() };
        let header = table.reader.byte_records().nth(titles).expect("the header was just seen");
        let header = header.map_err(|error| unreadable(&error))?;
        table.header =
            header.iter().map(|cell| String::from_utf8_lossy(cell).trim().to_owned()).collect();
        while table.header.pop_if(|name| name.is_empty()).is_some() {}
        match required
            .iter()
            .find(|name| table.header.iter().filter(|cell| is_named(cell, name)).count() > 1)
        {
            Some(name) => Err(Error::input(format!("two columns are named {name}; rename one"))),
            None => Ok(table),
        }
    }

    /// The names of the columns.
    pub fn header(&self) -> &[String] {
        &self.header
    }

    /// The place of a column.
    pub fn column(&self, name: &str) -> Option<usize> {
        self.header.iter().position(|cell| is_named(cell, name))
    }

    /// Reads the next row that is not blank, with one cell for each column, and gives its line.
    pub fn read(&mut self, row: &mut StringRecord) -> Result<Option<u64>> {
        loop {
            self.reader.get_mut().begin_row();
            let outcome = self.reader.read_record(row);
            let line = self.reader.get_ref().row_line;
            let at_line = |error: Error| error.at(format_args!("line {line}"));
            if self.reader.get_ref().row_bytes > MAX_ROW_BYTES {
                return Err(at_line(Error::limit(format!(
                    "a row has at most {} MiB",
                    MAX_ROW_BYTES >> 20
                ))));
            }
            let is_blank = |cell: &str| cell.trim().is_empty();
            match outcome {
                Err(error) if error.is_io_error() => return Err(unreadable(&error)),
                Err(_) => {
                    return Err(at_line(Error::input(
                        "this is not UTF-8 text; save the file as CSV UTF-8",
                    )));
                }
                Ok(false) => return Ok(None),
                Ok(true) if row.iter().all(is_blank) => continue,
                Ok(true) => {}
            }
            let columns = self.header.len();
            if row.len() > columns && !row.iter().skip(columns).all(is_blank) {
                return Err(at_line(Error::input(format!(
                    "{} cells under {columns} headings; name every column, and put quotes round a cell that holds the separator",
                    row.len()
                ))));
            }
            row.truncate(columns);
            (row.len()..columns).for_each(|_| row.push_field(""));
            return Ok(Some(line));
        }
    }
}

/// Hands text on one line at a time, and so knows the line on which each row begins.
///
/// The position that `csv` gives a row is that of any empty lines before it.
struct Lines<R> {
    text: BufReader<R>,
    ended: u64,
    is_after_return: bool,
    row_line: u64,
    row_bytes: u64,
}

impl<R: Read> Lines<R> {
    fn new(text: R) -> Self {
        Self {
            text: BufReader::with_capacity(1 << 16, text),
            ended: 0,
            is_after_return: false,
            row_line: 0,
            row_bytes: 0,
        }
    }

    fn begin_row(&mut self) {
        self.row_bytes = 0;
    }
}

impl<R: Read> Read for Lines<R> {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        let text = self.text.fill_buf()?;
        let text = &text[..text.len().min(out.len())];
        let is_break = |byte: &u8| matches!(byte, b'\n' | b'\r');
        let line = text.split_inclusive(is_break).next().unwrap_or_default();
        if self.row_bytes > MAX_ROW_BYTES || line.is_empty() {
            return Ok(0);
        }
        if self.row_bytes == 0 {
            self.row_line = self.ended + 1;
        }
        if self.row_bytes > 0 || !is_break(&line[0]) {
            self.row_bytes += line.len() as u64;
        }
        self.ended += u64::from(
            line.last().is_some_and(is_break) && !(self.is_after_return && line == b"\n"),
        );
        self.is_after_return = line.ends_with(b"\r");
        let length = line.len();
        out[..length].copy_from_slice(line);
        self.text.consume(length);
        Ok(length)
    }
}

fn is_named(cell: &str, name: &str) -> bool {
    cell.trim().trim_matches('"').eq_ignore_ascii_case(name)
}

/// A user's text as a cell that a spreadsheet will not run as a formula. Numbers are unchanged.
pub fn inert(cell: &str) -> Cow<'_, str> {
    let could_run = cell.trim_start_matches(' ').starts_with(['=', '+', '-', '@', '\t', '\r']);
    let is_number = || cell.trim().replacen(',', ".", 1).parse::<f64>().is_ok_and(f64::is_finite);
    if could_run && !is_number() { format!("'{cell}").into() } else { cell.into() }
}
