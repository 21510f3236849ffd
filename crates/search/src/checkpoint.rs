//! A folder in which a long job keeps its progress.
//!
//! A job is a series of searches. Its checkpoint holds the answers of those that have ended and
//! the state of the one that runs. `file` keeps it safe, and `run` is what an engine sees of it.

mod file;
mod run;

use std::collections::BTreeMap;
use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::time::{Duration, Instant};

use borsh::{BorshDeserialize, BorshSerialize};
use hanoigraph_puzzle::{Error, Peg, Problem, Result, Rules};
use sysinfo::{Pid, Process, ProcessRefreshKind, ProcessesToUpdate, System};

use crate::team::{pack, share};
use crate::{Team, lock};
pub(crate) use file::{Input, Output};
pub(crate) use run::{Run, put, take};

const FILE: &str = "checkpoint";
const DRAFT: &str = "checkpoint.draft";
const LOCK: &str = "lock";

/// By default, saves are this far apart, or [`DEFAULT_SHARE`] times as far as the last one took.
const DEFAULT_INTERVAL: Duration = Duration::from_secs(60);
const DEFAULT_SHARE: u32 = 50;

/// They are also this far apart for each byte in memory, which bounds the cost of the first one.
const DEFAULT_NANOS_A_BYTE: u64 = 40;

/// Says what a search is to find, whatever its engine.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, BorshSerialize, BorshDeserialize)]
pub struct Subject(Vec<u8>);

impl Subject {
    /// A question, such as `census`, about the graph of these rules, a start and a goal.
    pub(crate) fn new(question: &str, rules: &Rules, start: &[Peg], goal: &[Option<Peg>]) -> Self {
        let arcs: Option<Vec<_>> = (!rules.is_complete()).then(|| rules.arcs().collect());
        Self(pack(&(question, rules.pegs() as u32, arcs, start, goal)))
    }

    /// The length of a problem's shortest solutions.
    pub fn of(problem: &Problem) -> Self {
        Self::new("distance", problem.rules(), problem.start(), problem.goal())
    }

    /// The census from a state.
    pub fn census(rules: &Rules, start: &[Peg]) -> Self {
        Self::new("census", rules, start, &[])
    }

    /// The farthest states from a state: all of them, or the first.
    pub fn farthest(rules: &Rules, start: &[Peg], keeps_all: bool) -> Self {
        Self::new(if keeps_all { "farthest" } else { "eccentricity" }, rules, start, &[])
    }
}

/// An engine, as a checkpoint numbers it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, BorshSerialize, BorshDeserialize)]
pub(crate) enum Method {
    Faces,
    Tiles,
    Sparse,
    AllPairs,
}

/// What a search must share with a saved state to go on from it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, BorshSerialize, BorshDeserialize)]
pub(crate) struct Setup {
    pub method: Method,
    pub small_disks: u8,
    pub pattern_disks: u8,
    pub label_bytes: u8,
    pub keeps_floors: bool,
    pub uses_symmetry: bool,
}

impl Setup {
    /// The set-up of an engine that has nothing to tune.
    pub fn of(method: Method) -> Self {
        Self {
            method,
            small_disks: 0,
            pattern_disks: 0,
            label_bytes: 0,
            keeps_floors: false,
            uses_symmetry: false,
        }
    }
}

/// The start of a checkpoint's body. The running search's state follows it.
#[derive(Debug, Default, BorshSerialize, BorshDeserialize)]
struct Head {
    job: String,
    /// The number of saves so far, by which the processes of a team find the latest common one.
    generation: u64,
    answers: BTreeMap<Subject, Vec<u8>>,
    running: Option<(Subject, Setup)>,
}

#[derive(Debug)]
struct Ledger {
    /// As in the file, but for answers found since.
    head: Head,
    has_unsaved_answers: bool,
    /// Whether the file's running search is from before the folder was opened.
    is_inherited: bool,
    /// The time of the last save, and the earliest for the next.
    saved: Instant,
    due: Instant,
}

/// A folder that one job holds for its checkpoint, and for the blocks that outgrow its memory.
///
/// Give it to the job with [`Watch::with_checkpoint`](crate::Watch::with_checkpoint).
#[derive(Debug)]
pub struct Checkpoint {
    folder: PathBuf,
    every: Option<Duration>,
    warn: fn(&Error),
    ledger: Mutex<Ledger>,
    _lock: File,
}

impl Checkpoint {
    /// Opens a folder for the job with this name, making it if need be.
    ///
    /// It is refused, and left as it was, if its checkpoint is damaged or has another name, or if
    /// another process holds it. `every` is the time between saves; by default that is a minute,
    /// or longer where saving would take over a few percent of the run. A periodic save that fails goes to
    /// `warn`, and the job goes on. Each process of a team needs a folder of its own.
    pub fn open(
        folder: &Path,
        job: &str,
        every: Option<Duration>,
        warn: fn(&Error),
        team: Option<&dyn Team>,
    ) -> Result<Self> {
        let failed = |error: io::Error| unusable(folder, &error);
        let read = |name: &str| {
            let path = folder.join(name);
            if !path.try_exists().map_err(failed)? {
                return Ok(Head { job: job.into(), ..Head::default() });
            }
            file::check(&path)?;
            let head: Head = take(&mut file::body(&path).map_err(failed)?)?;
            if head.job != job {
                return Err(Error::input(format!(
                    "{} belongs to another problem ({}), not to this one ({job}); name another folder",
                    path.display(),
                    head.job
                )));
            }
            Ok(head)
        };
        if folder.is_file() {
            return Err(Error::input(format!("{} is a file; name a folder", folder.display())));
        }
        fs::create_dir_all(folder).map_err(failed)?;
        let was_used = folder.join(LOCK).exists();
        if !was_used {
            read(FILE)?;
        }
        let held =
            File::options().create(true).append(true).open(folder.join(LOCK)).map_err(failed)?;
        held.try_lock().map_err(|error| match error {
            TryLockError::WouldBlock => Error::input(format!(
                "another run is using {}; stop it, or name another folder",
                folder.display()
            )),
            TryLockError::Error(error) => failed(error),
        })?;

        let mut head = read(FILE)?;
        let latest = share(team, head.generation).into_iter().max().unwrap_or(0);
        if head.generation < latest {
            // No process promotes its draft until all have written theirs.
            head = read(DRAFT)?;
            if head.generation != latest {
                return Err(Error::input(format!(
                    "{} lacks the checkpoint that the other ranks have; name another folder",
                    folder.display()
                )));
            }
            file::promote(&folder.join(DRAFT), &folder.join(FILE)).map_err(failed)?;
        }
        let saved = Instant::now();
        let due = saved + every.unwrap_or(DEFAULT_INTERVAL);
        let ledger = Ledger { head, has_unsaved_answers: false, is_inherited: true, saved, due };
        let checkpoint =
            Self { folder: folder.into(), every, warn, ledger: ledger.into(), _lock: held };
        if latest == 0 {
            checkpoint.save(team, None, |_| Ok(()))?;
        }
        Ok(checkpoint)
    }

    /// The folder.
    pub fn folder(&self) -> &Path {
        &self.folder
    }

    fn is_due(&self) -> bool {
        let (mut ledger, now) = (lock(&self.ledger), Instant::now());
        if self.every.is_none() && now >= ledger.due {
            let wait = Duration::from_nanos(resident_bytes() * DEFAULT_NANOS_A_BYTE);
            ledger.due = ledger.due.max(ledger.saved + wait);
        }
        now >= ledger.due
    }

    /// The set-up of the search of this subject that an earlier run left unfinished.
    pub(crate) fn inherited(&self, subject: &Subject) -> Option<Setup> {
        let ledger = lock(&self.ledger);
        let running = ledger.head.running.as_ref().filter(|_| ledger.is_inherited);
        running.filter(|running| running.0 == *subject).map(|running| running.1)
    }

    /// The saved state of the running search.
    fn state(&self) -> Result<Input> {
        let mut input =
            file::body(&self.folder.join(FILE)).map_err(|error| unusable(&self.folder, &error))?;
        take::<Head>(&mut input)?;
        Ok(input)
    }

    /// Replaces the checkpoint, in all processes of a team or in none.
    fn save(
        &self,
        team: Option<&dyn Team>,
        running: Option<(Subject, Setup)>,
        state: impl FnOnce(&mut Output) -> io::Result<()>,
    ) -> Result<()> {
        let (mut ledger, began, draft) =
            (lock(&self.ledger), Instant::now(), self.folder.join(DRAFT));
        let Head { job, generation, answers, .. } = &ledger.head;
        let written = file::write(&draft, |out| {
            put(out, &(job, generation + 1, answers, &running))?;
            state(out)
        });
        let outcome = match share(team, written.is_ok()).contains(&false) {
            true => written
                .and_then(|()| fs::remove_file(&draft))
                .and(Err(io::Error::other("another rank could not write its part"))),
            false => file::promote(&draft, &self.folder.join(FILE)),
        };
        let default = DEFAULT_INTERVAL.max(began.elapsed() * DEFAULT_SHARE);
        ledger.saved = Instant::now();
        ledger.due = ledger.saved + self.every.unwrap_or(default);
        outcome.map_err(|error| unusable(&self.folder, &error))?;
        (ledger.head.generation, ledger.head.running) = (ledger.head.generation + 1, running);
        (ledger.has_unsaved_answers, ledger.is_inherited) = (false, false);
        Ok(())
    }

    pub(crate) fn answer(&self, subject: &Subject) -> Option<Vec<u8>> {
        lock(&self.ledger).head.answers.get(subject).cloned()
    }

    /// Keeps an answer. It is saved at once if that frees the search's state, or if a save is due.
    pub(crate) fn record(&self, team: Option<&dyn Team>, subject: Subject, answer: Vec<u8>) {
        let mut ledger = lock(&self.ledger);
        let frees_state = ledger.head.running.as_ref().is_some_and(|running| running.0 == subject);
        ledger.head.answers.insert(subject, answer);
        ledger.has_unsaved_answers = true;
        drop(ledger);
        if share(team, frees_state || self.is_due()).contains(&true) {
            self.save_answers(team).unwrap_or_else(|error| (self.warn)(&error));
        }
    }

    /// Saves the answers found since the last save, unless that would drop an unfinished search.
    pub(crate) fn save_answers(&self, team: Option<&dyn Team>) -> Result<()> {
        let ledger = lock(&self.ledger);
        let Head { running, answers, .. } = &ledger.head;
        let is_needed = ledger.has_unsaved_answers
            && running.as_ref().is_none_or(|running| answers.contains_key(&running.0));
        drop(ledger);
        if is_needed { self.save(team, None, |_| Ok(())) } else { Ok(()) }
    }
}

fn resident_bytes() -> u64 {
    let (mut system, own) = (System::new(), Pid::from_u32(std::process::id()));
    let memory = ProcessRefreshKind::nothing().with_memory();
    system.refresh_processes_specifics(ProcessesToUpdate::Some(&[own]), false, memory);
    system.process(own).map_or(0, Process::memory)
}

/// The error for a folder that cannot be read or written.
pub(crate) fn unusable(folder: &Path, error: &io::Error) -> Error {
    let message = format!("cannot use the checkpoint folder {}: {error}", folder.display());
    match error.kind() {
        io::ErrorKind::StorageFull | io::ErrorKind::QuotaExceeded | io::ErrorKind::FileTooLarge => {
            Error::limit(message)
        }
        _ => Error::input(message),
    }
}
