//! Solutions as text, JSON or CSV, streamed in constant memory.

use std::io::{self, Write};

use clap::{Args, ValueEnum};
use hanoigraph::planning::{Dialect, Language, PlanWriter, Task};
use hanoigraph::{BigUint, Board, Move, Notation, PegNames, Rules, Solution, State, Watch};

use crate::failure::Outcome;
use crate::flags::{self, Format};
use crate::output::csv_state;

/// Bytes gathered between writes and progress reports.
const BUFFER_BYTES: usize = 1 << 16;
const CACHED_MOVES: usize = 1 << 12;

/// Which part of a solution to give, and how.
#[derive(Args, Clone, Debug)]
pub struct PartFlags {
    /// Begin after this many moves, at once if a formula gives the solution (10^18 is fine)
    #[arg(long, value_name = "K", default_value = "0", value_parser = flags::whole_number, allow_negative_numbers = true)]
    skip: BigUint,

    /// Stop after this many moves
    #[arg(long, value_name = "M", value_parser = flags::size, allow_negative_numbers = true)]
    take: Option<u64>,

    /// Give states in place of moves: the one after K moves, and the one after each move taken
    #[arg(long)]
    states: bool,

    /// Form of the result [default: text, or with --problem a plan in that file's language]
    #[arg(long, value_enum, ignore_case = true)]
    format: Option<MoveFormat>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
enum MoveFormat {
    /// disk 1: 1 -> 3
    Text,
    /// [disk, from, to]
    Json,
    /// move,disk,from,to
    Csv,
    /// (move d1 d2 peg3)
    Pddl,
    /// put(time from 0, onto, disk)
    Asp,
    /// put(onto, disk, time from 1)
    Potassco,
}

impl PartFlags {
    /// The form of the document. A plan is text.
    pub fn format(&self) -> Format {
        match self.format {
            Some(MoveFormat::Json) => Format::Json,
            Some(MoveFormat::Csv) => Format::Csv,
            _ => Format::Text,
        }
    }

    /// How to write the moves as a plan, if they are to be one.
    fn dialect(&self, language: Option<Language>) -> Option<Dialect> {
        match (self.format, language) {
            _ if self.states => None,
            (Some(MoveFormat::Pddl), _) | (None, Some(Language::Pddl)) => Some(Dialect::Pddl),
            (Some(MoveFormat::Asp), _) | (None, Some(Language::Asp)) => Some(Dialect::Asp),
            (Some(MoveFormat::Potassco), _) => Some(Dialect::Potassco),
            _ => None,
        }
    }

    /// Whether moves are written as they are, without being played.
    pub fn needs_no_board(&self, task: Option<&Task>) -> bool {
        !self.states && self.dialect(task.map(|task| task.language)).is_none()
    }
}

/// A move's text, padded so that copying it takes one fixed-size store.
#[derive(Clone, Copy, Default)]
struct Cached {
    /// One more than the move's number among all moves, or 0.
    number: u64,
    bytes: [u8; 32],
    length: u8,
}

/// Writes the moves or states of solutions.
pub struct MoveWriter<'a, W> {
    out: &'a mut W,
    flags: &'a PartFlags,
    notation: Notation,
    pegs: usize,
    task: Option<&'a Task>,
    buffer: Vec<u8>,
    /// Recent moves, each in the one place that it may have.
    cache: Box<[Cached; CACHED_MOVES]>,
}

impl<'a, W: Write> MoveWriter<'a, W> {
    pub fn new(out: &'a mut W, flags: &'a PartFlags, notation: Notation, pegs: usize) -> Self {
        let cache = Box::new([Cached::default(); CACHED_MOVES]);
        Self {
            out,
            flags,
            notation,
            pegs,
            task: None,
            buffer: Vec::with_capacity(2 * BUFFER_BYTES),
            cache,
        }
    }

    /// Answers in the language and the names of a problem file, unless the flags ask otherwise.
    pub fn for_task(self, task: Option<&'a Task>) -> Self {
        Self { task, ..self }
    }

    /// Writes moves that are no solution as a whole document.
    pub fn listed(mut self, start: &State, moves: &[Move], watch: &Watch) -> Outcome<()> {
        match self.flags.format() {
            Format::Text => {}
            Format::Json => write!(
                self.buffer,
                "{{\"{}\":[",
                if self.flags.states { "states" } else { "moves" }
            )?,
            Format::Csv => self.csv_head("")?,
        }
        let skip = usize::try_from(&self.flags.skip).unwrap_or(usize::MAX).min(moves.len());
        let mut state = start.clone();
        moves[..skip].iter().for_each(|&step| state.apply(step));
        self.walk((state, moves[skip..].iter().copied()), &skip.into(), None, "", watch)?;
        self.end()
    }

    /// Writes one solution as a whole document, or that there is none.
    pub fn one(mut self, solution: Option<&Solution>, watch: &Watch) -> Outcome<()> {
        match self.flags.format() {
            Format::Text if solution.is_none() => writeln!(self.buffer, "unreachable")?,
            Format::Text => {}
            Format::Json => {
                self.json_head(solution)?;
                write!(
                    self.buffer,
                    "\"{}\":[",
                    if self.flags.states { "states" } else { "moves" }
                )?;
            }
            Format::Csv => self.csv_head("")?,
        }
        if let Some(solution) = solution {
            self.part(solution, "", watch)?;
        }
        self.end()
    }

    /// Writes `count` solutions as a whole document.
    pub fn all(
        mut self,
        solutions: impl Iterator<Item = Solution>,
        count: &BigUint,
        watch: &Watch,
    ) -> Outcome<()> {
        let (mut solutions, format) = (solutions.peekable(), self.flags.format());
        match format {
            Format::Text if solutions.peek().is_none() => writeln!(self.buffer, "unreachable")?,
            Format::Text => {}
            Format::Json => {
                self.json_head(solutions.peek())?;
                write!(self.buffer, "\"count\":{count},\"solutions\":[")?;
            }
            Format::Csv => self.csv_head("solution,")?,
        }
        let (before, between, after) = match format {
            Format::Text => ("", "\n", ""),
            Format::Json => ("[", ",\n[", "]"),
            Format::Csv => ("", "", ""),
        };
        for (number, solution) in (1u64..).zip(solutions) {
            self.buffer.extend(if number == 1 { before } else { between }.bytes());
            self.part(&solution, &format!("{number},"), &watch.silent())?;
            self.buffer.extend(after.bytes());
            self.drain_if_full()?;
            watch.report("solutions", number, count.try_into().ok())?;
        }
        self.end()
    }

    fn json_head(&mut self, solution: Option<&Solution>) -> io::Result<()> {
        let length = solution.map_or("null".to_owned(), |solution| solution.length().to_string());
        let optimality = solution.map_or(hanoigraph::Optimality::Proved, Solution::optimality);
        write!(self.buffer, "{{\"length\":{length},\"optimality\":\"{optimality}\",")
    }

    fn csv_head(&mut self, first: &str) -> io::Result<()> {
        writeln!(
            self.buffer,
            "{first}move,{}",
            if self.flags.states { "state" } else { "disk,from,to" }
        )
    }

    fn end(mut self) -> Outcome<()> {
        if self.flags.format() == Format::Json {
            self.buffer.extend(b"]}\n");
        }
        Ok(self.out.write_all(&self.buffer)?)
    }

    #[inline(always)]
    fn drain_if_full(&mut self) -> io::Result<bool> {
        let is_full = self.buffer.len() >= BUFFER_BYTES;
        if is_full {
            self.out.write_all(&self.buffer)?;
            self.buffer.clear();
        }
        Ok(is_full)
    }

    /// Writes the chosen part of a solution. CSV rows begin with `row_start`.
    fn part(&mut self, solution: &Solution, row_start: &str, watch: &Watch) -> Outcome<()> {
        let skip = (&self.flags.skip).min(solution.length());
        let total =
            u64::try_from(solution.length() - skip).ok().into_iter().chain(self.flags.take).min();
        self.walk(solution.after(skip)?, skip, total, row_start, watch)
    }

    /// Writes the moves that follow a state, which `skip` moves have led to.
    fn walk(
        &mut self,
        (mut state, moves): (State, impl Iterator<Item = Move>),
        skip: &BigUint,
        total: Option<u64>,
        row_start: &str,
        watch: &Watch,
    ) -> Outcome<()> {
        let (format, take) = (self.flags.format(), self.flags.take);
        if let Some(dialect) = self.flags.dialect(self.task.map(|task| task.language)) {
            let names = dialect.names(self.task, self.pegs, state.disks());
            let board = Board::new(&Rules::complete(self.pegs)?, &state);
            let (mut plan, mut line) =
                (PlanWriter::new(&names, dialect, board, skip.clone()), String::new());
            for (done, step) in (0..take.unwrap_or(u64::MAX)).zip(moves) {
                line.clear();
                plan.push(step, &mut line);
                self.buffer.extend_from_slice(line.as_bytes());
                if self.drain_if_full()? {
                    watch.report("moves", done, total)?;
                }
            }
            return Ok(());
        }
        if format == Format::Text && !self.flags.states {
            return self.lines(moves, total, watch);
        }
        let (mut number, mut text) = (skip.to_string().into_bytes(), String::new());
        let mut is_first = true;
        let mut begin_item = |buffer: &mut Vec<u8>, number: &[u8]| match format {
            Format::Text => {}
            Format::Json => buffer.extend((!std::mem::take(&mut is_first)).then_some(b',')),
            Format::Csv => [row_start.as_bytes(), number, b","]
                .iter()
                .for_each(|part| buffer.extend_from_slice(part)),
        };
        if self.flags.states {
            begin_item(&mut self.buffer, &number);
            self.push_state(&state, &mut text)?;
        }
        for (done, step) in (0..take.unwrap_or(u64::MAX)).zip(moves) {
            if format == Format::Csv {
                increment(&mut number);
            }
            begin_item(&mut self.buffer, &number);
            if self.flags.states {
                state.apply(step);
                self.push_state(&state, &mut text)?;
            } else {
                self.push_move(step);
            }
            if self.drain_if_full()? {
                watch.report("moves", done, total)?;
            }
        }
        Ok(())
    }

    /// Writes moves as text. The usual case gets a loop of its own, which stays in registers.
    #[inline(never)]
    fn lines(
        &mut self,
        mut moves: impl Iterator<Item = Move>,
        total: Option<u64>,
        watch: &Watch,
    ) -> Outcome<()> {
        for done in 0..self.flags.take.unwrap_or(u64::MAX) {
            let Some(step) = moves.next() else { break };
            self.push_move(step);
            if self.drain_if_full()? {
                watch.report("moves", done, total)?;
            }
        }
        Ok(())
    }

    fn push_state(&mut self, state: &[u16], text: &mut String) -> io::Result<()> {
        text.clear();
        self.notation.push_state(state, self.pegs, text);
        match self.flags.format() {
            Format::Text => writeln!(self.buffer, "{text}"),
            Format::Json => write!(self.buffer, "\"{text}\""),
            Format::Csv => writeln!(self.buffer, "{}", csv_state(text)),
        }
    }

    #[inline(always)]
    fn push_move(&mut self, step: Move) {
        let [disk, from, to] = [step.disk, step.from.into(), step.to.into()].map(u64::from);
        let number = (disk * self.pegs as u64 + from) * self.pegs as u64 + to + 1;
        let cached = &self.cache[number as usize % CACHED_MOVES];
        if cached.number != number {
            return self.push_new_move(step.disk, [step.from, step.to], number);
        }
        let end = self.buffer.len() + usize::from(cached.length);
        self.buffer.extend_from_slice(&cached.bytes);
        self.buffer.truncate(end);
    }

    #[cold]
    fn push_new_move(&mut self, disk: u32, [from, to]: [u16; 2], number: u64) {
        let text = self.move_text(Move { disk, from, to });
        self.buffer.extend(text.bytes());
        let cached = &mut self.cache[number as usize % CACHED_MOVES];
        if let Some(bytes) = cached.bytes.get_mut(..text.len()) {
            bytes.copy_from_slice(text.as_bytes());
            (cached.number, cached.length) = (number, text.len() as u8);
        }
    }

    fn move_text(&self, step: Move) -> String {
        let (disk, from, to) =
            (step.disk + 1, self.notation.peg(step.from), self.notation.peg(step.to));
        match self.flags.format() {
            Format::Text => self.notation.step(step) + "\n",
            Format::Json if self.notation.names == PegNames::Letters => {
                format!("[{disk},\"{from}\",\"{to}\"]")
            }
            Format::Json => format!("[{disk},{from},{to}]"),
            Format::Csv => format!("{disk},{from},{to}\n"),
        }
    }
}

/// Adds one to a number held as its decimal digits.
#[inline]
fn increment(digits: &mut Vec<u8>) {
    for digit in digits.iter_mut().rev() {
        if *digit < b'9' {
            return *digit += 1;
        }
        *digit = b'0';
    }
    digits.insert(0, b'1');
}
