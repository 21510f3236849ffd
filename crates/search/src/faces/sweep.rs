//! A search of every block, which hands each on as soon as it is finished.

use std::io;

use hanoigraph_puzzle::{Result, Space};

use super::label::Label;
use super::quad::Inside;
use super::store::Store;
use super::wave::{FaceWave, Finished};
use super::{Engine, Stop};
use crate::checkpoint::{Input, Output, Run, put, take};
use crate::team::share;
use crate::two_ends::{Aim, End, Wave};

/// What is made of the finished blocks.
pub(super) trait Harvest<L> {
    /// The most blocks to take at once. No save can come in between.
    fn most(&self) -> usize;
    fn take(&mut self, finished: Vec<Finished<L>>, store: &Store<L>) -> Result<(), Stop>;
    fn save(&self, store: &Store<L>, out: &mut Output) -> io::Result<()>;
    fn load(&mut self, store: &Store<L>, input: &mut Input) -> Result<()>;
}

/// Gives `harvest` every block of this process, and returns where their labels are kept. The rules
/// must connect all states.
pub(super) fn sweep<L: Label>(
    engine: Engine<'_>,
    end: &End,
    inside: &Inside<L>,
    run: Run<'_>,
    harvest: &mut impl Harvest<L>,
) -> Result<Store<L>, Stop> {
    let states = Space::new(&end.blocks.rules, end.blocks.small + end.blocks.large)?.states();
    let mut wave = FaceWave::new(engine, end.clone(), inside.clone()).shared(engine.watch, None);
    let mut own = 0;
    if let Some(mut input) = run.saved()? {
        own = take(&mut input)?;
        wave.load(&mut input)?;
        harvest.load(&wave.store, &mut input)?;
    } else {
        wave.seed(end.origin.keys(&end.blocks))?;
    }
    loop {
        let finished = wave.take_finished(harvest.most())?;
        let blocks: u64 = finished.iter().map(|block| end.blocks.class_size(block.key)).sum();
        own += blocks << (2 * end.blocks.small);
        let is_too_narrow = match harvest.take(finished, &wave.store) {
            Err(Stop::Failed(error)) => return Err(error.into()),
            outcome => outcome.is_err(),
        };
        let all = share(engine.watch.team(), (own, is_too_narrow, wave.has_finished()));
        let (done, is_behind) =
            (all.iter().map(|part| part.0).sum(), all.iter().any(|part| part.2));
        if all.iter().any(|part| part.1) {
            return Err(Stop::TooNarrow);
        }
        if !is_behind && wave.time().is_none() {
            // A block is never finished while one of its labels has overflowed.
            return if done == states { Ok(wave.store) } else { Err(Stop::TooNarrow) };
        }
        engine.watch.report("states", done, Some(states))?;
        if !is_behind {
            wave.visit_due(Aim::Everywhere, engine.watch)?;
        }
        run.offer(|out| {
            put(out, &own)?;
            wave.save(out)?;
            harvest.save(&wave.store, out)
        })?;
    }
}
