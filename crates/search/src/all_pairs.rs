//! Eccentricities and distances over all pairs of states.
//!
//! One sweep searches from 512 states at once, one in each bit of a vector. Only one state of
//! each symmetry class is a source, and only while the bounds leave it in question.

use borsh::{BorshDeserialize, BorshSerialize};
use fearless_simd::{Simd, dispatch, prelude::*, u64x8};
use hanoigraph_puzzle::{Result, Space, Symmetries};
use rayon::prelude::*;

use crate::checkpoint::{Method, Run, Setup, put, take};
use crate::{Adjacency, Resources, Subject, Watch};

const LANES: usize = 512;

/// States that one task of a sweep takes.
const CHUNK: usize = 1 << 10;

/// Below this many states, threads cost more than they save.
const MIN_PARALLEL_STATES: usize = 1 << 15;

/// What to find out.
#[derive(Clone, Copy, Debug, Default)]
pub struct Wanted {
    /// The greatest eccentricity.
    pub diameter: bool,
    /// The least eccentricity, and the states that have it.
    pub centre: bool,
    /// The number of ordered pairs at each distance.
    pub pairs: bool,
}

impl Wanted {
    /// The subject under which a checkpoint holds the survey of a graph.
    pub fn subject(self, space: &Space) -> Subject {
        let question = format!(
            "survey {}",
            u8::from(self.diameter) | u8::from(self.centre) << 1 | u8::from(self.pairs) << 2
        );
        Subject::new(&question, space.rules(), &vec![0; space.disks()], &[])
    }
}

/// What was found. A part that was not wanted holds no meaningful value.
#[derive(Clone, Debug, Default, BorshSerialize, BorshDeserialize)]
pub struct Survey {
    /// The greatest eccentricity; `None` is infinite.
    pub diameter: Option<u32>,
    /// The least eccentricity; `None` is infinite.
    pub radius: Option<u32>,
    /// The numbers of the states with that eccentricity, in rising order.
    pub centre: Vec<u64>,
    /// The number of ordered pairs at each distance from 0.
    pub pairs: Vec<u64>,
}

/// One bit for each source.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(align(64))]
struct Lanes([u64; 8]);

/// A symmetry class of states, and bounds on their eccentricity.
#[derive(Clone, Copy, BorshSerialize, BorshDeserialize)]
struct Class {
    least: u32,
    size: u32,
    lower: u32,
    upper: u32,
}

const INFINITE: u32 = u32::MAX;

/// Surveys a whole graph.
pub fn survey(
    space: &Space,
    wanted: Wanted,
    resources: &Resources,
    watch: &Watch,
) -> Result<Survey> {
    let _memory =
        resources.reserve(space.states().saturating_mul(2 * size_of::<Lanes>() as u64 + 40))?;
    let run = Run::new(watch, Some(wanted.subject(space)), Setup::of(Method::AllPairs));
    let sweeper = Sweeper {
        into: Adjacency::new(
            &Space::new(&space.rules().reversed(), space.disks())?,
            resources,
            watch,
        )?,
        resources,
        watch,
    };
    let (mut classes, class_of) = classes(space, watch)?;
    let is_two_way = space.rules().is_two_way() && space.rules().connects_all_states(space.disks());
    let mut reached = [0, 1].map(|_| vec![Lanes::default(); class_of.len()]);
    let (mut survey, mut first) = (Survey::default(), 0);
    if let Some(mut input) = run.saved()? {
        (first, survey.pairs, classes) = take(&mut input)?;
    }
    for round in first.. {
        let diameter = classes.iter().map(|class| class.lower).max().unwrap_or(0);
        let radius = classes.iter().map(|class| class.upper).min().unwrap_or(0);
        let is_open = |&at: &usize| {
            let Class { lower, upper, .. } = classes[at];
            let may_matter =
                wanted.diameter && upper > diameter || wanted.centre && lower <= radius;
            if wanted.pairs { at >= round * LANES } else { lower < upper && may_matter }
        };
        let open: Vec<usize> = (0..classes.len()).filter(is_open).collect();
        watch.report("states", (classes.len() - open.len()) as u64, Some(classes.len() as u64))?;
        if open.is_empty() {
            (survey.diameter, survey.radius) =
                [diameter, radius].map(|e| (e != INFINITE).then_some(e)).into();
            let is_central = |state: &u64| {
                Some(classes[class_of[*state as usize] as usize].upper) == survey.radius
            };
            survey.centre = (0..space.states()).filter(is_central).collect();
            break;
        }
        // Sources far apart settle the most of their neighbours.
        let stride = if wanted.pairs { 1 } else { open.len().div_ceil(LANES) };
        let chosen: Vec<usize> = open.into_iter().step_by(stride).take(LANES).collect();
        let sources: Vec<Class> = chosen.iter().map(|&at| classes[at]).collect();
        let sweep = sweeper.sweep(&sources, &mut reached, wanted.pairs)?;
        survey.pairs.resize(survey.pairs.len().max(sweep.pairs.len()), 0);
        survey.pairs.iter_mut().zip(sweep.pairs).for_each(|(total, pairs)| *total += pairs);
        for (&at, &eccentricity) in chosen.iter().zip(&sweep.eccentricities) {
            (classes[at].lower, classes[at].upper) = (eccentricity, eccentricity);
        }
        if is_two_way && !wanted.pairs {
            for (&class, &farthest) in class_of.iter().zip(&sweep.farthest_source) {
                let class = &mut classes[class as usize];
                class.lower = class.lower.max(farthest);
            }
        }
        if !wanted.pairs {
            spread_bounds(&mut classes, chosen, &class_of, &sweeper.into, is_two_way);
        }
        run.offer(|out| put(out, &(round + 1, &survey.pairs, &classes)))?;
    }
    Ok(survey)
}

/// The classes, in the order of their least states, and the class of each state.
fn classes(space: &Space, watch: &Watch) -> Result<(Vec<Class>, Vec<u32>)> {
    let group = Symmetries::fixing(space.rules(), []);
    let (mut classes, mut class_of, mut pegs) = (Vec::new(), Vec::<u32>::new(), Vec::new());
    for state in 0..space.states() {
        watch.check()?;
        pegs.clear();
        pegs.extend(space.pegs(state));
        let (element, size) = group.least_image(pegs.iter().rev().copied());
        pegs.iter_mut().for_each(|peg| *peg = group.elements()[element][usize::from(*peg)]);
        class_of.push(class_of.get(space.index(&pegs) as usize).copied().unwrap_or_else(|| {
            classes.push(Class {
                least: state as u32,
                size: size as u32,
                lower: 0,
                upper: INFINITE,
            });
            classes.len() as u32 - 1
        }));
    }
    Ok((classes, class_of))
}

/// A state's eccentricity is at most one more than that of a state that it can move to.
fn spread_bounds(
    classes: &mut [Class],
    changed: Vec<usize>,
    class_of: &[u32],
    into: &Adjacency,
    is_two_way: bool,
) {
    let mut queue = std::collections::VecDeque::from(changed);
    while let Some(at) = queue.pop_front() {
        let Class { least, lower, upper, .. } = classes[at];
        for &state in into.targets(least as usize) {
            let other = class_of[state as usize] as usize;
            let class = &mut classes[other];
            let known = (class.lower, class.upper);
            class.upper = class.upper.min(upper.saturating_add(1));
            if is_two_way {
                class.lower = class.lower.max(lower.saturating_sub(1));
            }
            if known != (class.lower, class.upper) {
                queue.push_back(other);
            }
        }
    }
}

struct Sweeper<'a> {
    /// The states that can move to each state.
    into: Adjacency,
    resources: &'a Resources,
    watch: &'a Watch,
}

struct Sweep {
    eccentricities: Vec<u32>,
    /// For each state, the greatest finite distance from a source.
    farthest_source: Vec<u32>,
    /// Pairs at each distance, with each source standing for its class.
    pairs: Vec<u64>,
}

/// What one layer added.
#[derive(Clone, Copy, Default)]
struct Layer {
    grown: Lanes,
    pairs: u64,
}

impl Sweeper<'_> {
    fn sweep(
        &self,
        sources: &[Class],
        reached: &mut [Vec<Lanes>; 2],
        count_pairs: bool,
    ) -> Result<Sweep> {
        let states = self.into.states();
        reached.iter_mut().for_each(|lanes| lanes.fill(Lanes::default()));
        let (mut all, mut by_size) =
            (Lanes::default(), std::collections::BTreeMap::<u32, Lanes>::new());
        for (lane, source) in sources.iter().enumerate() {
            for lanes in [
                &mut reached[0][source.least as usize],
                &mut all,
                by_size.entry(source.size).or_default(),
            ] {
                lanes.0[lane / 64] |= 1 << (lane % 64);
            }
        }
        let weights: Vec<(u32, Lanes)> = by_size.into_iter().filter(|_| count_pairs).collect();
        let mut sweep = Sweep {
            eccentricities: vec![0; sources.len()],
            farthest_source: vec![0; states],
            pairs: vec![sources.iter().map(|source| u64::from(source.size)).sum()],
        };
        let has = |lanes: &Lanes, lane: usize| lanes.0[lane / 64] >> (lane % 64) & 1 == 1;
        for distance in 1.. {
            self.watch.check()?;
            let [before, after] = reached;
            let step = |(chunk, (after, farthest)): (usize, (&mut [Lanes], &mut [u32]))| {
                let task = Task { first: chunk * CHUNK, before, all, weights: &weights, distance };
                dispatch!(self.resources.level(), simd => task.run(simd, &self.into, after, farthest))
            };
            let merge = |a: Layer, b: Layer| Layer {
                grown: Lanes(std::array::from_fn(|word| a.grown.0[word] | b.grown.0[word])),
                pairs: a.pairs + b.pairs,
            };
            let farthest = &mut sweep.farthest_source;
            let layer = if states < MIN_PARALLEL_STATES {
                step((0, (after, farthest)))
            } else {
                let chunks = after.par_chunks_mut(CHUNK).zip(farthest.par_chunks_mut(CHUNK));
                self.resources
                    .install(|| chunks.enumerate().map(step).reduce(Layer::default, merge))
            };
            reached.swap(0, 1);
            if layer.grown == Lanes::default() {
                break;
            }
            sweep.pairs.push(layer.pairs);
            (0..sources.len())
                .filter(|&lane| has(&layer.grown, lane))
                .for_each(|lane| sweep.eccentricities[lane] = distance);
        }
        let everywhere = reached[0]
            .iter()
            .fold(all, |a, b| Lanes(std::array::from_fn(|word| a.0[word] & b.0[word])));
        (0..sources.len())
            .filter(|&lane| !has(&everywhere, lane))
            .for_each(|lane| sweep.eccentricities[lane] = INFINITE);
        Ok(sweep)
    }
}

/// One layer of a sweep, for a run of states.
struct Task<'a> {
    first: usize,
    before: &'a [Lanes],
    all: Lanes,
    weights: &'a [(u32, Lanes)],
    distance: u32,
}

impl Task<'_> {
    #[inline(always)]
    fn run<S: Simd>(
        &self,
        simd: S,
        into: &Adjacency,
        after: &mut [Lanes],
        farthest: &mut [u32],
    ) -> Layer {
        let (all, none) = (u64x8::load_array(simd, self.all.0), u64x8::splat(simd, 0));
        let (mut grown, mut pairs) = (none, none);
        for ((state, after), farthest) in (self.first..).zip(after).zip(farthest) {
            let old = u64x8::load_array(simd, self.before[state].0);
            let mut new = old;
            if old.simd_eq(all).any_false() {
                for &other in into.targets(state) {
                    new |= u64x8::load_array(simd, self.before[other as usize].0);
                }
                let fresh = new ^ old;
                grown |= fresh;
                *farthest = if fresh.simd_eq(none).any_false() { self.distance } else { *farthest };
                for (size, lanes) in self.weights {
                    pairs +=
                        (fresh & u64x8::load_array(simd, lanes.0)).count_ones() * u64::from(*size);
                }
            }
            after.0 = new.to_array();
        }
        Layer { grown: Lanes(grown.to_array()), pairs: pairs.reduce_sum() }
    }
}
