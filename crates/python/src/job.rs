//! Slow work: without the GIL, with progress, and stopped by Ctrl-C.

use std::sync::{Mutex, mpsc};
use std::time::Duration;

use hanoigraph::{Progress, Result, Watch};
use pyo3::prelude::*;

use crate::failure::{Outcome, guarded};

/// How often signals are handled and progress is reported.
const POLL: Duration = Duration::from_millis(50);

/// How long a cancelled job is given to return its memory before it is left to end by itself.
const GRACE: Duration = Duration::from_millis(200);

/// The stack of a main thread on Linux, which is what the command's jobs have.
const STACK_BYTES: usize = 8 << 20;

/// False, True for a line on standard error, or a function of the unit, count done and total.
pub type Reporter<'a, 'py> = &'a Bound<'py, PyAny>;

/// The [`Reporter`] of a call that shows no progress.
pub fn unreported(py: Python<'_>) -> Bound<'_, PyAny> {
    py.None().into_bound(py)
}

/// Runs `work` on a thread of its own, since only Python's main thread can handle signals.
pub fn run<T: Send + 'static>(
    progress: Reporter<'_, '_>,
    work: impl FnOnce(&Watch) -> Result<T> + Send + 'static,
) -> Outcome<T> {
    let py = progress.py();
    let (watch, (sender, receiver)) = (Watch::default(), mpsc::channel());
    let (handle, receiver) = (watch.clone(), Mutex::new(receiver));
    std::thread::Builder::new()
        .stack_size(STACK_BYTES)
        .spawn(move || drop(sender.send(guarded(|| work(&handle)))))?;
    let wait = |time| py.detach(|| receiver.lock().ok()?.recv_timeout(time).ok());
    if let Some(outcome) = wait(POLL) {
        return outcome;
    }
    let follow = |report: Option<&Bound<'_, PyAny>>| loop {
        py.check_signals()?;
        let Progress { unit, done, total } = watch.progress();
        report.map(|report| report.call1((unit, done, total))).transpose()?;
        if let Some(outcome) = wait(POLL) {
            return Ok(outcome);
        }
    };
    let followed = with_report(progress, follow);
    if followed.is_err() {
        watch.cancel();
        wait(GRACE);
    }
    followed?
}

/// Like [`run`], but work that is known to be quick is spared the cost of a thread.
#[inline]
pub fn run_unless_quick<T: Send + 'static>(
    is_quick: bool,
    progress: Reporter<'_, '_>,
    work: impl FnOnce(&Watch) -> Result<T> + Send + 'static,
) -> Outcome<T> {
    thread_local!(static UNWATCHED: Watch = Watch::default().silent());
    if is_quick { guarded(|| UNWATCHED.with(work)) } else { run(progress, work) }
}

/// Calls `follow` with the function that a [`Reporter`] stands for.
fn with_report<T>(
    progress: Reporter<'_, '_>,
    follow: impl FnOnce(Option<&Bound<'_, PyAny>>) -> PyResult<T>,
) -> PyResult<T> {
    if progress.is_callable() {
        return follow(Some(progress));
    }
    if !progress.is_truthy()? {
        return follow(None);
    }
    let line = progress.py().import("hanoigraph._progress")?.call_method0("Line")?;
    let outcome = follow(Some(&line));
    line.call_method0("clear").and(outcome)
}
