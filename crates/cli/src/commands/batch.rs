//! `hanoi distance --batch`

use std::fmt::Write as _;
use std::io::{self, BufWriter, Read, Seek, Write};
use std::path::Path;

use csv::StringRecord;
use hanoigraph::exact::Exact;
use hanoigraph::{
    Description, Distance, Error, Notation, PegNames, Problem, Result, Solver, Watch,
};

use crate::failure::{Answer, Outcome};
use crate::flags::Format;
use crate::input;
use crate::output::Output;
use crate::table::{Table, inert};
use crate::terminal::{Terminal, counted};

/// Rows are read this far ahead of the search, so that a bad one does not come after hours of it.
const READ_AHEAD_BYTES: usize = 1 << 20;

/// Results wait in memory up to this size, and beyond it in a temporary file.
const HELD_BYTES: usize = 1 << 20;

const ADDED: [&str; 2] = ["optimality", "distance"];

pub struct Batch<'a> {
    pub solver: &'a Solver,
    pub notation: Notation,
    pub disks: Option<u64>,
    pub prove: bool,
    pub format: Format,
}

impl Batch<'_> {
    /// Answers every row. Nothing is written unless all of them are answered.
    pub fn run(&self, path: &Path, terminal: &Terminal, out: &mut Output) -> Outcome {
        let mut held = tempfile::spooled_tempfile(HELD_BYTES);
        let text = input::open(path)?;
        let rows = terminal
            .watching(|watch| self.answer(text, &mut held, watch))
            .map_err(|failure| failure.at(path.display()))?;
        held.rewind()?;
        io::copy(&mut held, out)?;
        terminal.summary(out, || counted(rows, "row"))?;
        Ok(Answer::Done)
    }

    fn answer(&self, text: impl Read, out: impl Write, watch: &Watch) -> Outcome<u64> {
        let mut table = Table::new(text, &["from", "to"])?;
        let ends = ["from", "to"].map(|name| table.column(name).expect("the column is required"));
        let mut writer = RowWriter::new(out, table.header(), self.format)?;
        let (mut cells, mut problems) = (Vec::<StringRecord>::new(), Vec::new());
        let (mut done, mut is_last, row_watch) = (0, false, watch.silent());
        while !is_last {
            let mut bytes = 0;
            while bytes < READ_AHEAD_BYTES && !is_last {
                cells.resize_with(cells.len().max(problems.len() + 1), StringRecord::new);
                let row = &mut cells[problems.len()];
                match table.read(row)? {
                    Some(line) => problems
                        .push((line, self.problem(ends.map(|end| &row[end])).map_err(on(line))?)),
                    None => is_last = true,
                }
                bytes += 400 + 4 * row.as_slice().len();
            }
            let total = is_last.then_some(done + problems.len() as u64);
            for ((line, problem), row) in problems.drain(..).zip(&cells) {
                watch.report("rows", done, total)?;
                let distance = match self.prove {
                    true => self.solver.prove(&problem, &row_watch),
                    false => self.solver.distance(&problem, &row_watch),
                };
                writer.write(row, &distance.map_err(on(line))?)?;
                done += 1;
            }
        }
        writer.finish()?;
        Ok(done)
    }

    fn problem(&self, [from, to]: [&str; 2]) -> Result<Problem> {
        if self.disks != Some(0) && (from.trim().is_empty() || to.trim().is_empty()) {
            return Err(Error::input("a state is missing; fill in both from and to"));
        }
        let rules = self.solver.rules();
        if let (Some(disks), PegNames::From0) = (self.disks, self.notation.names) {
            // A spreadsheet turns 0002 into 2, which must not pass for the tower on peg 2.
            let (pegs, disks) = (rules.pegs(), Some(hanoigraph::checked_disks(disks)?));
            let (start, goal) = (
                self.notation.read_state(from, pegs, disks)?,
                self.notation.read_goal(to, pegs, disks)?,
            );
            return Problem::new(rules.clone(), start, goal);
        }
        Description { notation: self.notation, disks: self.disks, from: Some(from), to: Some(to) }
            .problem(rules)
    }
}

fn on(line: u64) -> impl Fn(Error) -> Error {
    move |error| error.at(format_args!("line {line}"))
}

/// The rows with their answers, as CSV or as a JSON array of objects.
enum RowWriter<W: Write> {
    Csv { out: Box<csv::Writer<W>>, number: String },
    Json { out: BufWriter<W>, keys: Vec<String>, is_first: bool },
}

impl<W: Write> RowWriter<W> {
    fn new(out: W, header: &[String], format: Format) -> io::Result<Self> {
        let rename = |name: &String| match name.to_ascii_lowercase() {
            known if known == "from" || known == "to" => known,
            taken if ADDED.contains(&taken.as_str()) => {
                let longer = |name: &String| Some(format!("input_{name}"));
                let mut names = std::iter::successors(longer(&taken), longer);
                names.find(|name| !header.contains(name)).expect("the names never end")
            }
            _ => name.clone(),
        };
        let keys: Vec<String> = header.iter().map(rename).collect();
        if format == Format::Json {
            let mut out = BufWriter::new(out);
            out.write_all(b"[")?;
            return Ok(Self::Json { out, keys, is_first: true });
        }
        let mut out = Box::new(csv::WriterBuilder::new().buffer_capacity(1 << 16).from_writer(out));
        keys.iter().try_for_each(|key| out.write_field(&*inert(key)))?;
        out.write_record(ADDED)?;
        Ok(Self::Csv { out, number: String::new() })
    }

    fn write(&mut self, row: &StringRecord, distance: &Distance) -> io::Result<()> {
        match self {
            Self::Csv { out, number } => {
                row.iter().try_for_each(|cell| out.write_field(&*inert(cell.trim_ascii())))?;
                number.clear();
                match distance.length.as_ref().map(u64::try_from) {
                    Some(Ok(small)) => number.push_str(itoa::Buffer::new().format(small)),
                    _ => write!(number, "{distance}").map_err(io::Error::other)?,
                }
                Ok(out.write_record([distance.optimality.name(), number])?)
            }
            Self::Json { out, keys, is_first } => {
                out.write_all(if std::mem::take(is_first) { b"\n{" } else { b",\n{" })?;
                for (key, cell) in keys.iter().zip(row) {
                    write!(
                        out,
                        "{}:{},",
                        serde_json::to_string(key)?,
                        serde_json::to_string(cell.trim_ascii())?
                    )?;
                }
                let length = serde_json::to_string(&distance.length.as_ref().map(Exact))?;
                write!(out, "\"optimality\":\"{}\",\"distance\":{length}}}", distance.optimality)
            }
        }
    }

    fn finish(self) -> io::Result<()> {
        match self {
            Self::Csv { mut out, .. } => out.flush(),
            Self::Json { mut out, .. } => out.write_all(b"\n]\n").and_then(|()| out.flush()),
        }
    }
}
