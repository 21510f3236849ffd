//! Searching from both ends, with either engine.

use std::io;

use hanoigraph_puzzle::{Error, Peg, Problem, Result};

use crate::blocks::{Blocks, Key};
use crate::checkpoint::{Input, Method, Output, Run, Setup, put, take};
use crate::origin::Origin;
use crate::potential::{Patterns, Potential};
use crate::{Guide, Resources, Subject, Watch};

/// A goal that spans more blocks than this is recognised when reached, and not searched from.
const MAX_GOAL_BLOCKS: u64 = 1 << 10;

/// What a wave looks out for as it advances.
pub(crate) enum Aim<'a, W> {
    /// Nothing: it covers all that it can reach.
    Everywhere,
    /// The wave from the other end.
    Meeting(&'a W),
    /// Its own image under this renaming of the pegs, which is the wave from the other end.
    Mirror(&'a [Peg]),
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

    /// Writes all that [`Wave::load`] needs.
    fn save(&self, out: &mut Output) -> io::Result<()>;

    /// Makes an unseeded wave the one that was saved.
    fn load(&mut self, input: &mut Input) -> Result<()>;

    /// What a wave from the goal that kept its distances knows.
    fn into_guide(self) -> Result<Box<dyn Guide>>;
}

/// How to search a problem.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tuning {
    /// The disks within a block. Must be fewer than those in play.
    pub small_disks: usize,
    /// The disks in a pattern database; 0 searches without. On faces under complete rules, it may
    /// go on from the large disks to all but one of the small.
    pub pattern_disks: usize,
    /// Give up after about this many microseconds' worth of work.
    pub max_work: u64,
    /// Whether to get a [`Guide`] as well as the length.
    pub wants_guide: bool,
}

impl Tuning {
    /// The subject under which a search is saved; `None` for one that is only a short try.
    pub(crate) fn subject(self, problem: &Problem) -> Option<Subject> {
        (self.max_work == u64::MAX).then(|| Subject::of(problem))
    }

    pub(crate) fn setup(self, method: Method, resources: &Resources) -> Setup {
        Setup {
            small_disks: self.small_disks as u8,
            pattern_disks: self.pattern_disks as u8,
            uses_symmetry: resources.uses_symmetry(),
            ..Setup::of(method)
        }
    }

    /// With the sizes of an earlier run's search by this engine, if that is to be resumed.
    pub(crate) fn resuming(self, method: Method, saved: Option<Setup>) -> Self {
        saved.filter(|saved| saved.method == method).map_or(self, |saved| Self {
            small_disks: saved.small_disks.into(),
            pattern_disks: saved.pattern_disks.into(),
            ..self
        })
    }

    /// The tuning of a sweep with blocks of this many disks.
    pub(crate) fn sweep(small_disks: usize) -> Self {
        Self { small_disks, pattern_disks: 0, max_work: u64::MAX, wants_guide: false }
    }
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
        let group = resources.symmetries(rules, start.iter().chain(goal.iter().flatten()).copied());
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

/// Searches between two ends. `wave` makes an unseeded wave for the end with this index. With a
/// `mirror`, which must swap the ends and reverse the rules, the first wave stands for both.
pub(crate) fn search<W: Wave>(
    ends: &[End; 2],
    wave: impl Fn(usize) -> Result<W>,
    mirror: Option<&[Peg]>,
    tuning: Tuning,
    run: Run<'_>,
    watch: &Watch,
) -> Result<Found> {
    let (mut forward, mut backward, mut best) = (wave(0)?, wave(1)?, None::<u64>);
    let is_two_ended =
        mirror.is_none() && ends[1].origin.block_count(&ends[1].blocks) <= MAX_GOAL_BLOCKS;
    if let Some(mut input) = run.saved()? {
        best = take(&mut input)?;
        forward.load(&mut input)?;
        backward.load(&mut input)?;
    } else {
        forward.seed(ends[0].origin.keys(&ends[0].blocks))?;
        if is_two_ended {
            backward.seed(ends[1].origin.keys(&ends[1].blocks))?;
        }
    }

    while let Some(ahead) = forward.time() {
        let behind = if is_two_ended { backward.time() } else { Some(mirror.map_or(0, |_| ahead)) };
        let Some(behind) = behind else { break };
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
            forward.advance(mirror.map_or(Aim::Meeting(&backward), Aim::Mirror), watch)?
        };
        best = best.into_iter().chain(seen).min();
        run.offer(|out| {
            put(out, &best)?;
            forward.save(out)?;
            backward.save(out)
        })?;
    }
    drop(run);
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

/// Runs an unseeded wave over all that it can reach, and keeps the distances.
pub(crate) fn chart<W: Wave>(mut wave: W, end: &End, watch: &Watch) -> Result<W> {
    wave.keep_distances();
    wave.seed(end.origin.keys(&end.blocks))?;
    while let Some(time) = wave.time() {
        watch.report("moves searched", time as u64, None)?;
        wave.advance(Aim::Everywhere, watch)?;
    }
    Ok(wave)
}
