//! `hanoi generate`

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use clap::{Args, ValueEnum};
use hanoigraph::generation::{Generated, Generator, Record, Wanted};
use hanoigraph::planning::{CLASSICAL_DOMAIN, write_asp, write_pddl};
use hanoigraph::{BigUint, Error, Result};
use serde::Serialize;

use crate::failure::{Answer, Outcome};
use crate::flags::{PuzzleFlags, SearchFlags, size, whole_number};
use crate::output::Output;
use crate::rows::{Fields, write_csv};
use crate::terminal::{Terminal, counted};

/// Make seeded problems, each with its true optimum
///
/// Start and goal are uniformly random, unless --from or --to fixes one. A seed gives the same
/// problems on every machine.
#[derive(Args)]
#[command(mut_arg("problem", |arg| arg.hide(true)), mut_arg("domain", |arg| arg.hide(true)), after_help = "\
Examples:
  hanoi generate -n 5 --count 100 --seed 7
  hanoi generate -n 4 --distance 9 --unique --count 12 --format csv
  hanoi generate -n 6 --largest-moves 2
  hanoi generate -p 4 -n 8 --count 20 --format pddl -o benchmarks")]
pub struct Generate {
    /// Number of problems
    #[arg(long, value_name = "K", default_value = "1", value_parser = size)]
    count: u64,

    /// The seed
    #[arg(long, value_name = "S", default_value_t = 0)]
    seed: u64,

    /// Only problems whose shortest solutions have exactly this many moves
    #[arg(long, value_name = "D", value_parser = whole_number)]
    distance: Option<BigUint>,

    /// Only problems with one shortest solution
    #[arg(long)]
    unique: bool,

    /// Only problems in which the largest disk must move at least this often, such as 2
    #[arg(long, value_name = "K", default_value_t = 0, hide_default_value = true)]
    largest_moves: usize,

    /// Form of the problems
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    format: ProblemFormat,

    /// For pddl and asp: the folder for one file a problem, and domain.pddl. Standard output then
    /// lists the problems as JSONL
    #[arg(short, long, value_name = "FOLDER")]
    output: Option<PathBuf>,

    #[command(flatten)]
    puzzle: PuzzleFlags,

    #[command(flatten)]
    search: SearchFlags,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, ValueEnum)]
enum ProblemFormat {
    #[default]
    #[value(alias = "json")]
    Jsonl,
    Csv,
    Pddl,
    Asp,
}

#[derive(Serialize)]
struct Filed {
    file: String,
    #[serde(flatten)]
    record: Record,
}

impl Generate {
    pub fn run(self, out: &mut Output) -> Outcome {
        self.check()?;
        let (problem, notation) = (self.puzzle.problem()?, self.puzzle.notation()?);
        let goal = problem.goal().state().ok_or_else(|| {
            Error::input("a generated problem's goal has no '?'; name every disk's peg")
        })?;
        let wanted = Wanted {
            disks: problem.disks(),
            start: self.puzzle.from.as_ref().map(|_| problem.start().clone()),
            goal: self.puzzle.to.as_ref().map(|_| goal),
            distance: self.distance.clone(),
            unique: self.unique,
            largest_moves: self.largest_moves,
        };
        let solver = self.search.solver(problem.rules())?;
        let generator = Generator::new(&solver, wanted, self.seed)?;
        let terminal = Terminal::new();
        terminal.streaming(|watch| {
            for id in 1..=self.count {
                watch.report("problems", id - 1, Some(self.count))?;
                let generated = generator.problem(id, &watch.silent())?;
                self.write(&generated, generated.record(notation), out)?;
            }
            Outcome::Ok(())
        })?;
        terminal.summary(out, || counted(self.count, "problem"))?;
        Ok(Answer::Done)
    }

    fn check(&self) -> Result<()> {
        let has_files = matches!(self.format, ProblemFormat::Pddl | ProblemFormat::Asp);
        Err(Error::input(match () {
            () if self.puzzle.file.is_given() => {
                "generate makes problems, and reads none; give --disks in place of --problem"
            }
            () if has_files && self.count > 1 && self.output.is_none() => {
                "each of these problems is a file; name a folder with -o"
            }
            () if !has_files && self.output.is_some() => {
                "-o names a folder for --format pddl or asp; send other formats to a file with >"
            }
            () => return Ok(()),
        }))
    }

    fn write(&self, generated: &Generated, record: Record, out: &mut Output) -> Outcome<()> {
        let name =
            format!("hanoi-{}x{}-s{}-{:03}", record.pegs, record.disks, self.seed, record.id);
        let (length, optimality) = (&generated.distance, record.optimality);
        let (extension, text) = match self.format {
            ProblemFormat::Jsonl => return Ok(out.json(&record)?),
            ProblemFormat::Csv => return Ok(write_row(&record, out)?),
            ProblemFormat::Pddl => (
                "pddl",
                format!("; optimal length: {length} ({optimality})\n")
                    + &write_pddl(&generated.problem, &name)?,
            ),
            ProblemFormat::Asp => {
                let steps = record.optimal_length.as_ref().and_then(|steps| steps.try_into().ok());
                ("asp", write_asp(&generated.problem, steps.unwrap_or(u64::MAX))?)
            }
        };
        let Some(folder) = &self.output else { return Ok(out.write_all(text.as_bytes())?) };
        if record.id == 1 {
            fs::create_dir_all(folder)?;
            if self.format == ProblemFormat::Pddl {
                create(&folder.join("domain.pddl"), CLASSICAL_DOMAIN)?;
            }
        }
        let path = folder.join(format!("{name}.{extension}"));
        create(&path, &text)?;
        Ok(out.json(&Filed { file: path.display().to_string(), record })?)
    }
}

fn write_row(record: &Record, out: &mut Output) -> io::Result<()> {
    let mut row = csv::Writer::from_writer(Vec::new());
    Fields::with(record, |fields| {
        if record.id == 1 {
            write_csv(&mut row, fields.names())?;
        }
        write_csv(&mut row, fields.texts())
    })?;
    row.flush()?;
    out.write_all(row.get_ref())
}

/// Writes a file, but never over one that holds something else.
fn create(path: &Path, text: &str) -> Outcome<()> {
    match fs::read(path) {
        Ok(old) if old == text.as_bytes() => Ok(()),
        Ok(_) => {
            Err(Error::input("a different file has this name; remove it, or name another folder")
                .at(path.display())
                .into())
        }
        Err(_) => Ok(File::create_new(path)?.write_all(text.as_bytes())?),
    }
}
