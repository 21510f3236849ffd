//! `hanoi check --batch`

use std::collections::HashMap;
use std::io::{self, Seek, Write};
use std::path::Path;
use std::sync::{Arc, Mutex, PoisonError};

use hanoigraph::grading::{Attempt, Detail, Grade, Grader, Summary};
use hanoigraph::{Error, Notation, Problem, Resources, Rules, Solver, Watch};
use rayon::prelude::*;

use super::Check;
use super::groups::Groups;
use super::report::{MOVE_COLUMNS, move_cells};
use crate::attempts::{Batch, Posed};
use crate::failure::{Answer, Failure, Outcome};
use crate::flags::Format;
use crate::output::Output;
use crate::rows::{Fields, Row, Rows, write_csv};
use crate::save;
use crate::terminal::{Terminal, counted};

/// Results wait in memory up to this size, and beyond it in a temporary file.
const HELD_BYTES: usize = 64 << 20;

/// Rows with at most this many states, or three pegs, are graded side by side. A larger search
/// has the threads and the memory to itself.
const LIGHT_STATES: u64 = 20_000;

/// Grades every row. Nothing is written unless every row's problem can be read.
pub fn run(check: &Check, path: &Path, out: &mut Output) -> Outcome {
    let terminal = Terminal::new();
    check.summary.as_deref().map(save::check).transpose()?;
    if check
        .summary
        .as_ref()
        .and_then(|file| file.canonicalize().ok())
        .is_some_and(|file| path.canonicalize().is_ok_and(|path| path == file))
    {
        return Err(
            Error::input("--summary would replace the batch itself; name another file").into()
        );
    }
    let (mut rows, batch) = check.columns.open(path, &check.reading, &check.puzzle)?;
    let header = rows.header().to_vec();
    let is_csv = check.format.map_or(!header.is_empty(), |format| format != Format::Json);
    let mut job = Job {
        check,
        batch,
        header,
        is_csv,
        has_rows: check.by.is_empty() || check.summary.is_some(),
        added: added_names(check.each_move, is_csv)?,
        kept: Vec::new(),
        notation: check.puzzle.notation()?,
        resources: check.search.resources()?,
        solvers: Mutex::default(),
    };
    let mut held = tempfile::spooled_tempfile(HELD_BYTES);
    let outcome = terminal.watching(|watch| job.grade_all(&mut rows, &mut held, watch));
    let (total, groups) = outcome.map_err(|failure| failure.at(path.display()))?;
    if let Some(file) = &check.summary {
        let is_csv = !save::extension(file).to_ascii_lowercase().starts_with("json");
        save::save(file, |file| groups.write(&check.by, is_csv, file))?;
    }
    if job.has_rows {
        held.rewind()?;
        io::copy(&mut held, out)?;
    } else {
        groups.write(&check.by, check.format != Some(Format::Json), out)?;
    }
    let Summary { attempts, optimal, solved, unfinished, illegal, unreadable, .. } = total;
    terminal.summary(out, || {
        let rows = counted(attempts, "row");
        format!("{rows}: {optimal} optimal, {solved} solved, {unfinished} unfinished, {illegal} illegal, {unreadable} unreadable")
    })?;
    Ok(Answer::Done)
}

/// The names of the cells that are added to a row, which are those of any grade.
fn added_names(each_move: bool, is_csv: bool) -> Outcome<Vec<String>> {
    if each_move && is_csv {
        return Ok(MOVE_COLUMNS.map(str::to_owned).into());
    }
    let problem = Problem::towers(Rules::complete(3)?, 0)?;
    let solver = Solver::new(problem.rules().clone(), Resources::new(Some(1), None)?);
    let mut grader = Grader::new(
        Notation::default(),
        if each_move { Detail::EachMove } else { Detail::Legality },
    );
    let grade = grader.grade(&solver, &problem, &Attempt::default(), &Watch::default())?;
    Ok(Fields::with(&grade, |fields| Ok(fields.names().map(str::to_owned).collect()))?)
}

struct Job<'a> {
    check: &'a Check,
    batch: Batch<'a>,
    header: Vec<String>,
    is_csv: bool,
    has_rows: bool,
    added: Vec<String>,
    /// The input's columns in CSV output, once the first row has shown them.
    kept: Vec<String>,
    notation: Notation,
    resources: Resources,
    solvers: Mutex<HashMap<Rules, Arc<Solver>>>,
}

/// A graded row, and its values of the summary's columns.
struct Graded {
    grade: Grade,
    group: Vec<String>,
}

/// The output of some rows, up to one that needs a large search, if one does.
struct Part<'a> {
    written: Vec<u8>,
    graded: Vec<Graded>,
    heavy: Option<&'a Row>,
}

impl Job<'_> {
    fn grade_all(
        &mut self,
        rows: &mut Rows,
        out: &mut impl Write,
        watch: &Watch,
    ) -> Outcome<(Summary, Groups)> {
        let (mut total, mut groups) = (Summary::default(), Groups::default());
        let (mut grader, row_watch) = (self.grader(), watch.silent());
        let mut run = rows.next_run()?;
        self.batch.check_columns(&run, &self.header, &self.check.by)?;
        self.write_header(run.first(), out)?;
        while !run.is_empty() {
            self.batch.survey(&run, &self.header);
            let share = run.len().div_ceil(4 * self.resources.threads());
            let light = || {
                run.par_chunks(share)
                    .map(|rows| self.grade_rows(rows, None, &row_watch))
                    .collect::<Vec<_>>()
            };
            let (parts, next) = self.resources.install(|| rayon::join(light, || rows.next_run()));
            let mut take = |part: Part| {
                for Graded { grade, group } in part.graded {
                    total.add(&grade);
                    groups.add(group, &grade);
                }
                watch.report("rows", total.attempts, None)?;
                Ok::<_, Failure>(out.write_all(&part.written)?)
            };
            for part in parts.into_iter().collect::<Outcome<Vec<_>>>()?.into_iter().flatten() {
                let heavy = part.heavy.map(std::slice::from_ref);
                take(part)?;
                self.grade_rows(heavy.unwrap_or_default(), Some(&mut grader), &row_watch)?
                    .into_iter()
                    .try_for_each(&mut take)?;
            }
            run = next?;
        }
        Ok((total, groups))
    }

    fn grader(&self) -> Grader {
        Grader::new(self.notation, self.check.detail())
    }

    fn write_header(&mut self, first: Option<&Row>, out: &mut impl Write) -> Outcome<()> {
        if !self.is_csv {
            return Ok(());
        }
        let blank = self.header.iter().map(|_| "").collect();
        let fields = first
            .map(|row| row.fields(&self.header).map_err(|error| row.blame(error)))
            .transpose()?;
        let fields = self.own_cells(fields.unwrap_or_else(|| Fields::of_csv(&self.header, &blank)));
        let kept: Vec<String> = fields.names().map(str::to_owned).collect();
        let mut out = csv::Writer::from_writer(out);
        write_csv(&mut out, kept.iter().chain(&self.added))?;
        self.kept = kept;
        Ok(out.flush()?)
    }

    /// The cells of a row that are written back. A row for each move does not repeat the attempt.
    fn own_cells<'r>(&self, mut fields: Fields<'r>) -> Fields<'r> {
        if self.is_csv
            && self.check.each_move
            && let Some(name) = self.batch.answer_name(&fields)
        {
            fields.remove(name);
        }
        fields.make_room(&self.added);
        fields
    }

    /// Grades rows. Without the batch's own grader, those that need a large search are put off.
    fn grade_rows<'r>(
        &self,
        rows: &'r [Row],
        shared: Option<&mut Grader>,
        watch: &Watch,
    ) -> Outcome<Vec<Part<'r>>> {
        let (is_shared, mut own) = (shared.is_some(), self.grader());
        let grader = shared.unwrap_or(&mut own);
        let (mut parts, mut graded, mut json) = (Vec::new(), Vec::new(), Vec::new());
        let (mut csv, mut solver) = (csv::Writer::from_writer(Vec::new()), None::<Arc<Solver>>);
        for (at, row) in rows.iter().enumerate() {
            let fields = row.fields(&self.header).map_err(|error| row.blame(error))?;
            let posed = self.batch.posed(&fields).map_err(|error| row.blame(error))?;
            let is_put_off = !is_shared && !self.check.no_distances && !is_light(&posed);
            if !is_put_off {
                solver.take_if(|solver| *solver.rules() != posed.rules);
                let solver = solver.get_or_insert_with(|| self.solver(&posed.rules));
                let attempt = self.batch.attempt(&fields, &posed);
                let mut grade =
                    grader.grade_towards(solver, &posed.start, &posed.goals, &attempt, watch)?;
                let value = |name: &String| fields.get(name).unwrap_or_default().trim().to_owned();
                let group = self.check.by.iter().map(value).collect();
                match (self.has_rows, self.is_csv) {
                    (true, true) => self
                        .write_row(&self.own_cells(fields), &grade, &mut csv)
                        .map_err(|failure| failure.at(format_args!("line {}", row.line)))?,
                    (true, false) => self.own_cells(fields).write_json(&grade, &mut json)?,
                    (false, _) => {}
                }
                grade.each_move = None;
                graded.push(Graded { grade, group });
            }
            if is_put_off || at + 1 == rows.len() {
                let table = std::mem::replace(&mut csv, csv::Writer::from_writer(Vec::new()));
                let written = if self.is_csv {
                    table.into_inner().map_err(|error| error.into_error())?
                } else {
                    std::mem::take(&mut json)
                };
                parts.push(Part {
                    written,
                    graded: std::mem::take(&mut graded),
                    heavy: is_put_off.then_some(row),
                });
            }
        }
        Ok(parts)
    }

    fn write_row(
        &self,
        fields: &Fields,
        grade: &Grade,
        out: &mut csv::Writer<Vec<u8>>,
    ) -> Outcome<()> {
        let own: Vec<_> = if fields.names().eq(&self.kept) {
            fields.texts().collect()
        } else if let Some(name) =
            fields.names().find(|name| !self.kept.iter().any(|kept| kept == name))
        {
            return Err(Error::input(format!(
                "the first row has no field {name}, so CSV has no column for it; use --format json"
            ))
            .into());
        } else {
            self.kept.iter().map(|name| fields.get(name).unwrap_or_default()).collect()
        };
        match &grade.each_move {
            Some(moves) => moves.iter().map(move_cells).try_for_each(|cells| {
                write_csv(
                    out,
                    own.iter().map(|cell| &**cell).chain(cells.iter().map(String::as_str)),
                )
            })?,
            None => Fields::with(grade, |added| {
                write_csv(out, own.iter().map(|cell| (&**cell).into()).chain(added.texts()))
            })?,
        }
        Ok(())
    }

    fn solver(&self, rules: &Rules) -> Arc<Solver> {
        let mut solvers = self.solvers.lock().unwrap_or_else(PoisonError::into_inner);
        let new = || Arc::new(Solver::new(rules.clone(), self.resources.clone()));
        solvers.entry(rules.clone()).or_insert_with(new).clone()
    }
}

fn is_light(posed: &Posed) -> bool {
    let states = (posed.rules.pegs() as u64).checked_pow(posed.start.disks() as u32);
    posed.rules.pegs() <= 3 || states.is_some_and(|states| states <= LIGHT_STATES)
}
