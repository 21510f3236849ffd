//! The flags of a command that may run for hours, and what they set going.

use std::ops::Deref;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use clap::Args;
use hanoigraph::{
    Checkpoint, Error, Notation, Problem, Resources, Result, Rules, Solver, State, Variation, Watch,
};
use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::flag;

use crate::flags::SearchFlags;
use crate::{ranks, terminal};

#[derive(Args, Clone, Debug)]
pub struct LongRunFlags {
    #[command(flatten)]
    search: SearchFlags,

    /// Save progress in this folder and resume from it; on four pegs, what outgrows --memory goes
    /// there too
    #[arg(long, value_name = "DIR", help_heading = "Long runs")]
    checkpoint: Option<PathBuf>,

    /// Time between saves [default: 60, or more for a search that is slow to save]
    #[arg(long, value_name = "SECONDS", requires = "checkpoint", value_parser = seconds)]
    #[arg(allow_negative_numbers = true, help_heading = "Long runs")]
    checkpoint_every: Option<Duration>,

    /// To confirm an answer: search in blocks of this many small disks
    #[arg(long, value_name = "K", value_parser = clap::value_parser!(u8).range(1..=14))]
    #[arg(help_heading = "Long runs")]
    block_disks: Option<u8>,

    /// To confirm an answer: make no use of symmetry
    #[arg(long, help_heading = "Long runs")]
    no_symmetry: bool,
}

fn seconds(text: &str) -> Result<Duration, String> {
    const MOST: f64 = 1e9;
    let seconds = text.parse().ok().filter(|seconds| (0.0..=MOST).contains(seconds));
    seconds
        .map(Duration::from_secs_f64)
        .ok_or_else(|| "give seconds, such as 600 or 0.5".to_owned())
}

impl Deref for LongRunFlags {
    type Target = SearchFlags;

    fn deref(&self) -> &SearchFlags {
        &self.search
    }
}

impl LongRunFlags {
    pub fn resources(&self) -> Result<Resources> {
        let share = ranks::get().map(|ranks| Resources::default().budget() / ranks.on_this_machine);
        let block_disks = self.block_disks.map(usize::from);
        let variation = Variation { block_disks, no_symmetry: self.no_symmetry };
        Ok(Resources::new(self.threads, self.memory.or(share))?.with_variation(variation))
    }

    pub fn solver(&self, rules: &Rules) -> Result<Solver> {
        Ok(Solver::new(rules.clone(), self.resources()?))
    }

    /// The handle for a question about a problem.
    pub fn watch_problem(&self, question: &str, problem: &Problem) -> Result<Watch> {
        let (text, pegs) = (Notation::default(), problem.rules().pegs());
        self.watch(problem.rules(), || {
            let (from, to) = (text.state(problem.start(), pegs), text.goal(problem.goal(), pegs));
            format!("{question} from {from} to {to}")
        })
    }

    /// The handle for a question about one state.
    pub fn watch_state(&self, question: &str, rules: &Rules, state: &State) -> Result<Watch> {
        self.watch(rules, || {
            format!("{question} from {}", Notation::default().state(state, rules.pegs()))
        })
    }

    /// The handle for a job under one set of rules.
    pub fn watch(&self, rules: &Rules, job: impl FnOnce() -> String) -> Result<Watch> {
        self.watch_job(|| {
            format!("{}, {} pegs, rules {}", job(), rules.pegs(), Notation::default().rules(rules))
        })
    }

    /// The handle for a job. Its name is stored in checkpoints, so it must not change.
    pub fn watch_job(&self, job: impl FnOnce() -> String) -> Result<Watch> {
        let team = ranks::get().map(|ranks| ranks.team.clone());
        let watch = team.into_iter().fold(Watch::default(), Watch::with_team);
        let Some(mut folder) = self.checkpoint.clone() else { return Ok(watch) };
        let mut job = job();
        job.extend(self.block_disks.map(|disks| format!(", --block-disks {disks}")));
        job.extend(self.no_symmetry.then_some(", --no-symmetry"));
        if let Some(team) = watch.team() {
            job += &format!(", {} ranks", team.size());
            // Rank 0 has the folder itself, so that a run with other ranks or none is refused.
            folder.extend((team.rank() > 0).then(|| format!("rank-{}", team.rank())));
        }
        let warn =
            |error: &Error| terminal::say(format_args!("warning: no new checkpoint: {error}"));
        let checkpoint =
            Checkpoint::open(&folder, &job, self.checkpoint_every, warn, watch.team())?;
        let watch = watch.with_checkpoint(checkpoint);
        cancel_on_signal(watch.aside()).map_err(|error| Error::limit(error.to_string()))?;
        Ok(watch)
    }
}

/// The first Ctrl-C or SIGTERM lets the job save before it stops, and the second stops it at once.
fn cancel_on_signal(watch: Watch) -> std::io::Result<()> {
    let has_come = Arc::new(AtomicBool::new(false));
    for signal in [SIGINT, SIGTERM] {
        flag::register_conditional_default(signal, has_come.clone())?;
        flag::register(signal, has_come.clone())?;
    }
    std::thread::Builder::new().spawn(move || {
        while !has_come.load(Relaxed) {
            std::thread::sleep(Duration::from_millis(10));
        }
        watch.cancel();
    })?;
    Ok(())
}
