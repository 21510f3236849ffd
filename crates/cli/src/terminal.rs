//! What a person at a terminal sees on standard error: the problem, progress and a summary.

use std::fmt::Display;
use std::io::{self, IsTerminal, Write};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};

use hanoigraph::{BigUint, Goal, Notation, Optimality, Peg, Problem, Rules, State, Watch};
use indicatif::{ProgressBar, ProgressStyle};

use crate::ranks;

/// The widest that one board is drawn, so that two fit in 80 columns.
const MAX_BOARD_WIDTH: usize = 36;
const MAX_BOARD_HEIGHT: usize = 12;

/// Writes a line to standard error, terminal or not.
pub fn say(line: impl Display) {
    let _ = writeln!(io::stderr(), "{line}");
}

/// Says that a length is only presumed, if it is.
pub fn note_optimality(optimality: Optimality) {
    if optimality == Optimality::Presumed {
        say(
            "note: this is the Frame–Stewart length, presumed shortest but not proved at this size",
        );
    }
}

/// One job, as a person follows it. Where standard error is no terminal, it shows nothing.
pub struct Terminal {
    began: Instant,
    is_shown: bool,
    /// The job's checkpoint and team, if it has either.
    watch: Watch,
}

impl Drop for Terminal {
    fn drop(&mut self) {
        // A team saves in step, which a rank that has failed cannot keep.
        if self.watch.team().is_none()
            && let Err(error) = self.watch.save_answers()
        {
            say(format_args!("warning: {error}"));
        }
    }
}

impl Terminal {
    pub fn new() -> Self {
        let is_shown = io::stderr().is_terminal() && !ranks::is_silent();
        Self { began: Instant::now(), is_shown, watch: Watch::default() }
    }

    /// Gives all the job's work this handle.
    pub fn with(mut self, watch: Watch) -> Self {
        self.watch = watch;
        self
    }

    /// Starts a job by showing its problem as it was understood.
    pub fn for_problem(problem: &Problem, notation: &Notation) -> Self {
        Self::new().showing(problem.rules(), notation, problem.start(), Some(problem.goal()))
    }

    /// Starts a job by showing its one state.
    pub fn for_state(rules: &Rules, state: &State, notation: &Notation) -> Self {
        Self::new().showing(rules, notation, state, None)
    }

    fn showing(
        self,
        rules: &Rules,
        notation: &Notation,
        start: &State,
        goal: Option<&Goal>,
    ) -> Self {
        if !self.is_shown {
            return self;
        }
        let (pegs, disks) = (counted(rules.pegs(), "peg"), counted(start.disks(), "disk"));
        say(format_args!("{pegs}, {disks}, rules {}", notation.rules(rules)));
        let draw = |places: &[Option<Peg>]| board(places, rules.pegs(), notation);
        let (left, right) =
            (draw(&Goal::from(start)), goal.map(|goal| draw(goal)).unwrap_or_default());
        for (row, left) in left.iter().enumerate() {
            let arrow = if goal.is_some() && row + 2 == (right.len()) { "→" } else { " " };
            say(format!("  {left}  {arrow}  {}", right.get(row).map_or("", String::as_str))
                .trim_end());
        }
        self
    }

    /// Runs work that may be slow, with a progress bar from its second second on.
    pub fn watching<T>(&self, work: impl FnOnce(&Watch) -> T) -> T {
        let watch = &self.watch;
        if !self.is_shown {
            return work(watch);
        }
        std::thread::scope(|scope| {
            let (_running, ended) = mpsc::channel::<()>();
            scope.spawn(move || show_progress(watch, self.began, &ended));
            work(watch)
        })
    }

    /// Like [`Terminal::watching`], for work that streams results: a bar would garble them if
    /// they go to the terminal too.
    pub fn streaming<T>(&self, work: impl FnOnce(&Watch) -> T) -> T {
        if io::stdout().is_terminal() { work(&self.watch) } else { self.watching(work) }
    }

    /// Ends the job with one line, below its results.
    pub fn summary(&self, out: &mut impl Write, line: impl FnOnce() -> String) -> io::Result<()> {
        if self.is_shown {
            out.flush()?;
            say(format_args!("{} ({:.2} s)", line(), self.began.elapsed().as_secs_f64()));
        }
        Ok(())
    }

    /// Whether a person sees standard error.
    pub fn is_shown(&self) -> bool {
        self.is_shown
    }
}

fn show_progress(watch: &Watch, began: Instant, ended: &mpsc::Receiver<()>) {
    let is_running = |millis| {
        ended.recv_timeout(Duration::from_millis(millis)) == Err(RecvTimeoutError::Timeout)
    };
    if !is_running(1000u64.saturating_sub(began.elapsed().as_millis() as u64).max(100)) {
        return;
    }
    let bar = ProgressBar::no_length().with_elapsed(began.elapsed());
    loop {
        let progress = watch.progress();
        let template = match progress.total {
            Some(_) => "{spinner} {elapsed} [{bar:30}] {human_pos} of {human_len} {msg}",
            None if progress.unit.is_empty() => "{spinner} {elapsed}",
            None => "{spinner} {elapsed} {human_pos} {msg}",
        };
        bar.set_style(
            ProgressStyle::with_template(template)
                .expect("the template is valid")
                .progress_chars("=> "),
        );
        bar.update(|state| {
            state.set_len(progress.total.unwrap_or(u64::MAX));
            state.set_pos(progress.done);
        });
        bar.set_message(progress.unit);
        bar.tick();
        if !is_running(100) {
            return bar.finish_and_clear();
        }
    }
}

/// A board as rows of equal width: disks as bars while they fit, then as numbers, then not at all.
fn board(places: &[Option<Peg>], pegs: usize, notation: &Notation) -> Vec<String> {
    let disks = places.len();
    let as_bars = pegs * (2 * disks + 2) <= MAX_BOARD_WIDTH;
    let width = if as_bars { 2 * disks + 2 } else { 3 };
    if pegs * width > MAX_BOARD_WIDTH || disks > 99 {
        return Vec::new();
    }
    let cell = |peg: usize, height: usize| {
        let stack: Vec<usize> =
            (1..=disks).rev().filter(|disk| places[disk - 1] == Some(peg as Peg)).collect();
        let text = match stack.get(height) {
            Some(_) if height + 1 == MAX_BOARD_HEIGHT && stack.len() > MAX_BOARD_HEIGHT => {
                "⋮".to_owned()
            }
            Some(disk) if as_bars => "▄".repeat(2 * disk + 1),
            Some(disk) => disk.to_string(),
            None => "│".to_owned(),
        };
        if as_bars { format!("{text:^width$}") } else { format!("{text:>2} ") }
    };
    let row = |height| (0..pegs).map(|peg| cell(peg, height)).collect();
    let name = |peg| {
        if as_bars {
            format!("{:─^width$}", notation.peg(peg))
        } else {
            format!("{:─>2}─", notation.peg(peg))
        }
    };
    (0..disks.clamp(1, MAX_BOARD_HEIGHT))
        .rev()
        .map(row)
        .chain([(0..pegs as Peg).map(name).collect()])
        .collect()
}

/// `1 move`, `1,023 moves`, or for a huge number `about 1.8e19 moves`.
pub fn counted(count: impl Into<BigUint>, noun: &str) -> String {
    let count = count.into();
    match u64::try_from(&count) {
        Ok(1) => format!("1 {noun}"),
        Ok(small) => format!("{} {noun}s", indicatif::HumanCount(small)),
        Err(_) => {
            let digits = count.to_string();
            format!("about {}.{}e{} {noun}s", &digits[..1], &digits[1..3], digits.len() - 1)
        }
    }
}
