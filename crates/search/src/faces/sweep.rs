//! A search of every block, which hands each on as soon as it is finished.

use hanoigraph_puzzle::Space;

use super::label::Label;
use super::quad::Inside;
use super::wave::{FaceWave, Finished};
use super::{Engine, Stop};
use crate::two_ends::{Aim, End, Wave};

/// Calls `take` with the blocks that finish at each step. The rules must connect all states.
pub(super) fn sweep<L: Label>(
    engine: Engine<'_>,
    end: &End,
    inside: &Inside<L>,
    mut take: impl FnMut(Vec<Finished<L>>) -> Result<(), Stop>,
) -> Result<(), Stop> {
    let states = Space::new(&end.blocks.rules, end.blocks.small + end.blocks.large)?.states();
    let mut wave = FaceWave::new(end.clone(), inside.clone(), engine.resources);
    wave.seed(end.origin.keys(&end.blocks))?;
    let mut done = 0;
    while wave.time().is_some() {
        engine.watch.report("states", done, Some(states))?;
        wave.visit_due(Aim::Everywhere, engine.watch)?;
        let finished = wave.take_finished(false)?;
        done += finished.iter().map(|block| end.blocks.class_size(block.key)).sum::<u64>()
            << (2 * end.blocks.small);
        take(finished)?;
    }
    // A block is never finished while one of its labels has overflowed.
    if done == states { Ok(()) } else { Err(Stop::TooNarrow) }
}
