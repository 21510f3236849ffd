//! Breadth-first search on bitmaps, for any number of pegs up to 32.
//!
//! A tile is a block held as one bit for each state. Moves of the small disks are shifts and masks
//! over the whole tile (`shape`); moves of the large ones send a face of it to a neighbour. Only
//! tiles on the frontier are touched (`step`), so cost follows the ball searched.

mod guide;
mod layer;
mod shape;
mod step;
mod wave;

use std::ops::ControlFlow;

use hanoigraph_puzzle::{Error, Peg, Problem, Result, Rules, Space, Symmetries};

use crate::blocks::{self, Blocks};
use crate::checkpoint::{Method, Run, put, take};
use crate::farthest::Gatherer;
use crate::origin::Origin;
use crate::two_ends::{self, Aim, End, Wave};
use crate::{Farthest, Found, Guide, Patterns, Resources, Subject, Tuning, Watch};
use layer::Layer;
use wave::TileWave;

/// The most disks whose states number at most `states`, but at least one.
pub fn disks_within(pegs: usize, states: usize) -> usize {
    states.ilog(pegs).max(1) as usize
}

/// The most disks within a tile.
pub fn max_small_disks(pegs: usize) -> usize {
    disks_within(pegs, u16::MAX.into())
}

/// Whether the engine can hold this many disks, `small` of them within a tile.
pub fn can_hold(pegs: usize, disks: usize, small: usize) -> bool {
    pegs <= blocks::MAX_PEGS && disks - small <= Blocks::max_large(pegs)
}

/// Searches from both ends of a problem whose largest disk is out of place.
pub fn search(
    problem: &Problem,
    tuning: Tuning,
    patterns: &Patterns,
    resources: &Resources,
    watch: &Watch,
) -> Result<Found> {
    let subject = tuning.subject(problem);
    let tuning = tuning.resuming(Method::Tiles, watch.inherited(subject.as_ref()));
    let ends = End::both(problem, tuning, patterns, resources, watch)?;
    let wave = |end: usize| Ok(TileWave::new(ends[end].clone(), resources.threads(), resources));
    let run = Run::new(watch, subject, tuning.setup(Method::Tiles, resources));
    two_ends::search(&ends, wave, None, tuning, run, watch)
}

/// The distances from every state to a goal.
pub fn chart(
    rules: &Rules,
    goal: &[Option<Peg>],
    small: usize,
    resources: &Resources,
    watch: &Watch,
) -> Result<Box<dyn Guide>> {
    let group = resources.symmetries(rules, goal.iter().flatten().copied());
    let end = End::alone(
        Blocks::new(&rules.reversed(), goal.len(), small, group),
        Origin::goal(goal, rules.pegs()),
    );
    two_ends::chart(TileWave::new(end.clone(), resources.threads(), resources), &end, watch)?
        .into_guide()
}

/// A search of everything that one state can reach.
pub struct Sweep<'a> {
    /// The rules.
    pub rules: &'a Rules,
    /// The state.
    pub start: &'a [Peg],
    /// The disks within a tile.
    pub small: usize,
    /// The threads and memory.
    pub resources: &'a Resources,
    /// Progress and cancellation.
    pub watch: &'a Watch,
}

impl Sweep<'_> {
    /// Calls `visit` with each layer and the number of states reached with it, and gives the
    /// number in each layer. A sweep with a subject uses symmetry and threads, and can be saved.
    fn run(
        &self,
        subject: Option<Subject>,
        mut visit: impl FnMut(&Blocks, &[&Layer], u64) -> Result<ControlFlow<()>>,
    ) -> Result<Vec<u64>> {
        let Self { rules, start, resources, watch, .. } = *self;
        let tuning =
            Tuning::sweep(self.small).resuming(Method::Tiles, watch.inherited(subject.as_ref()));
        let (blocks, threads) = match subject {
            Some(_) => {
                (Blocks::around(rules, start, tuning.small_disks, resources), resources.threads())
            }
            None => (Blocks::new(rules, start.len(), self.small, Symmetries::trivial(rules)), 1),
        };
        let end = End::alone(blocks.clone(), Origin::state(start));
        let (keys, total) = (
            end.origin.keys(&blocks),
            Space::new(rules, start.len()).ok().map(|space| space.states()),
        );
        let (mut wave, mut census) = (TileWave::new(end, threads, resources), Vec::new());
        let run = Run::new(watch, subject, tuning.setup(Method::Tiles, resources));
        if let Some(mut input) = run.saved()? {
            census = take(&mut input)?;
            wave.load(&mut input)?;
        } else {
            wave.seed(keys)?;
        }
        let (mut reached, memory) =
            (census.iter().sum(), resources.reserve(8 * census.len() as u64)?);
        while wave.time().is_some() {
            wave.advance(Aim::Everywhere, watch)?;
            let layers = wave.newest();
            let states: u64 = layers.iter().map(|layer| layer.states).sum();
            reached += states;
            watch.report("states", reached, total)?;
            if states > 0 {
                memory.push(&mut census, states)?;
                if visit(&blocks, &layers, reached)?.is_break() {
                    break;
                }
            }
            run.offer(|out| put(out, &census).and_then(|()| wave.save(out)))?;
        }
        Ok(census)
    }

    /// The number of states at each distance.
    pub fn census(&self) -> Result<Vec<u64>> {
        self.run(Some(Subject::census(self.rules, self.start)), |_, _, _| {
            Ok(ControlFlow::Continue(()))
        })
    }

    /// The farthest states; `None` if some cannot be reached.
    pub fn farthest(&self, keeps_all: bool) -> Result<Option<Farthest>> {
        let Ok(space) = Space::new(self.rules, self.start.len()) else {
            return Err(Error::limit("an eccentricity needs a graph of fewer than 2^64 states"));
        };
        let mut gatherer = Gatherer::new(keeps_all, self.resources);
        let subject = Subject::farthest(self.rules, self.start, keeps_all);
        let census = self.run(Some(subject), |blocks, layers, reached| {
            if reached < space.states() {
                return Ok(ControlFlow::Continue(()));
            }
            for layer in layers {
                layer.each_state().try_for_each(|(key, small)| {
                    gatherer.offer(blocks, key, small, layer.distance)
                })?;
            }
            Ok(ControlFlow::Break(()))
        })?;
        Ok((census.iter().sum::<u64>() == space.states()).then(|| gatherer.finish(None)))
    }

    /// Calls `visit` with each state and its distance, nearest first, in an order that is fixed.
    pub fn for_each(&self, visit: &mut dyn FnMut(&[Peg], u64) -> ControlFlow<()>) -> Result<()> {
        let mut state = Vec::new();
        self.run(None, |blocks, layers, _| {
            Ok(layers.iter().try_for_each(|layer| {
                layer.each_state().try_for_each(|(key, small)| {
                    state.clear();
                    state.extend(blocks.state(key, small));
                    visit(&state, layer.distance)
                })
            }))
        })?;
        Ok(())
    }
}

/// Writes each state's distance from the nearest origin, if it is below 255, at its number.
pub(crate) fn label_bytes(
    rules: &Rules,
    origins: &[Origin],
    labels: &mut [u8],
    resources: &Resources,
    watch: &Watch,
) -> Result<()> {
    let Some(first) = origins.first() else { return Ok(()) };
    let (disks, pegs) = (first.allowed.len(), rules.pegs());
    let blocks =
        Blocks::new(rules, disks, disks_within(pegs, 4096).min(disks), Symmetries::trivial(rules));
    let mut wave =
        TileWave::new(End::alone(blocks.clone(), first.clone()), resources.threads(), resources);
    origins.iter().try_for_each(|origin| wave.seed_from(origin, origin.keys(&blocks)))?;
    let tile_states = pegs.pow(blocks.small as u32);
    while wave.time().is_some_and(|time| time < u8::MAX.into()) {
        wave.advance(Aim::Everywhere, watch)?;
        for layer in wave.newest() {
            for (key, bits) in layer.tiles() {
                let first =
                    blocks.pegs(key).rfold(0, |number, peg| number * pegs + usize::from(peg))
                        * tile_states;
                shape::ones(bits).for_each(|small| labels[first + small] = layer.distance as u8);
            }
        }
    }
    Ok(())
}
