//! Searching from both ends, with either engine.

use hanoigraph_puzzle::{Error, Problem, Result, Symmetries};

use crate::blocks::{Blocks, Key};
use crate::origin::Origin;
use crate::potential::{Patterns, Potential};
use crate::{Guide, Resources, Watch};

/// A goal that spans more blocks than this is recognised when reached, and not searched from.
const MAX_GOAL_BLOCKS: u64 = 1 << 10;

/// What a wave looks out for as it advances.
pub(crate) enum Aim<'a, W> {
    /// Nothing: it covers all that it can reach.
    Everywhere,
    /// The wave from the other end.
    Meeting(&'a W),
    /// It keeps to blocks where the other wave allows a solution of this length.
    Corridor(&'a W, u64),
}

impl<W> Clone for Aim<'_, W> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<W> Copy for Aim<'_, W> {}

/// A search from one end, which settles blocks in the order of distance plus potential.
pub(crate) trait Wave: Sized {
    /// Starts the search in these blocks of its origin.
    fn seed(&mut self, keys: Vec<Key>) -> Result<()>;

    /// Every entry into a block before this time has been dealt with; `None` once all have.
    fn time(&self) -> Option<i64>;

    /// The work done so far, in units of about a microsecond.
    fn work(&self) -> u64;

    /// Moves time on, and gives the length of the best solution seen on the way.
    fn advance(&mut self, aim: Aim<'_, Self>, watch: &Watch) -> Result<Option<u64>>;

    /// The blocks of another wave's origin that this one has reached.
    fn reached_of(&self, origin: &Origin) -> Vec<Key>;

    /// Makes the wave keep its distances, where it would otherwise keep lower bounds only.
    fn keep_distances(&mut self);

    /// What a wave from the goal that kept its distances knows.
    fn into_guide(self) -> Result<Box<dyn Guide>>;
}

/// How to search a problem.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tuning {
    /// The disks within a block. Must be fewer than those in play.
    pub small_disks: usize,
    /// The disks in a pattern database; 0 searches without.
    pub pattern_disks: usize,
    /// Give up after about this many microseconds' worth of work.
    pub max_work: u64,
    /// Whether to get a [`Guide`] as well as the length.
    pub wants_guide: bool,
}

/// The end of a search.
pub enum Found {
    /// The length of a shortest solution, and the guide if it was wanted.
    Length(u64, Option<Box<dyn Guide>>),
    /// The goal cannot be reached.
    Unreachable,
    /// The work allowed ran out.
    GaveUp,
}

/// One end of a search: the blocks under the rules as seen from there, and where it starts.
#[derive(Clone)]
pub(crate) struct End {
    pub blocks: Blocks,
    pub origin: Origin,
    pub potential: Potential,
}

impl End {
    /// An end for a search of the whole graph.
    pub fn alone(blocks: Blocks, origin: Origin) -> Self {
        Self { blocks, origin, potential: Potential::default() }
    }

    /// The start and the goal of a problem whose largest disk is out of place.
    pub fn both(
        problem: &Problem,
        tuning: Tuning,
        patterns: &Patterns,
        resources: &Resources,
        watch: &Watch,
    ) -> Result<[Self; 2]> {
        let (rules, start, goal) = (problem.rules(), problem.start(), problem.goal());
        let group = Symmetries::fixing(rules, start.iter().chain(goal.iter().flatten()).copied());
        let blocks = Blocks::new(rules, problem.disks(), tuning.small_disks, group);
        let crossing = start.last().copied().zip(goal.last().copied().flatten());
        let crossing =
            crossing.ok_or_else(|| Error::input("the largest disk must be out of place"))?;
        let potential =
            Potential::new(&blocks, crossing, tuning.pattern_disks, patterns, resources, watch)?;
        let backward = Self {
            blocks: blocks.reversed(),
            origin: Origin::goal(goal, rules.pegs()),
            potential: potential.negated(),
        };
        Ok([Self { blocks, origin: Origin::state(start), potential }, backward])
    }
}

/// Searches between two ends. `wave` makes an unseeded wave for the end with this index.
pub(crate) fn search<W: Wave>(
    ends: &[End; 2],
    wave: impl Fn(usize) -> Result<W>,
    tuning: Tuning,
    watch: &Watch,
) -> Result<Found> {
    let (mut forward, mut backward) = (wave(0)?, wave(1)?);
    forward.seed(ends[0].origin.keys(&ends[0].blocks))?;
    let is_two_ended = ends[1].origin.block_count(&ends[1].blocks) <= MAX_GOAL_BLOCKS;
    if is_two_ended {
        backward.seed(ends[1].origin.keys(&ends[1].blocks))?;
    }

    let mut best: Option<u64> = None;
    while let (Some(ahead), Some(behind)) =
        (forward.time(), if is_two_ended { backward.time() } else { Some(0) })
    {
        // A step between blocks takes at most two units of time, so by now the two waves have
        // shared a block of every shorter solution.
        if best.is_some_and(|best| ahead + behind >= best as i64 + 2) {
            break;
        }
        if forward.work() + backward.work() > tuning.max_work {
            return Ok(Found::GaveUp);
        }
        watch.report("moves ruled out", (ahead + behind - 2).max(0) as u64, best)?;
        let seen = if is_two_ended && backward.work() < forward.work() {
            backward.advance(Aim::Meeting(&forward), watch)?
        } else {
            forward.advance(Aim::Meeting(&backward), watch)?
        };
        best = best.into_iter().chain(seen).min();
    }
    let Some(length) = best else { return Ok(Found::Unreachable) };
    if !tuning.wants_guide {
        return Ok(Found::Length(length, None));
    }

    // Each wave knows half of the way, and of most blocks only a lower bound. So the forward wave
    // goes on through what the backward one allows, and a new one comes back through all of that.
    follow(&mut forward, &backward, length, watch)?;
    drop(backward);
    let mut back = wave(1)?;
    back.keep_distances();
    back.seed(if is_two_ended {
        ends[1].origin.keys(&ends[1].blocks)
    } else {
        forward.reached_of(&ends[1].origin)
    })?;
    follow(&mut back, &forward, length, watch)?;
    drop(forward);
    Ok(Found::Length(length, Some(back.into_guide()?)))
}

fn follow<W: Wave>(wave: &mut W, other: &W, length: u64, watch: &Watch) -> Result<()> {
    while wave.time().is_some() {
        wave.advance(Aim::Corridor(other, length), watch)?;
    }
    Ok(())
}

/// The distances from every state to a goal.
pub(crate) fn chart<W: Wave>(mut wave: W, end: &End, watch: &Watch) -> Result<Box<dyn Guide>> {
    wave.keep_distances();
    wave.seed(end.origin.keys(&end.blocks))?;
    while let Some(time) = wave.time() {
        watch.report("moves searched", time as u64, None)?;
        wave.advance(Aim::Everywhere, watch)?;
    }
    wave.into_guide()
}
