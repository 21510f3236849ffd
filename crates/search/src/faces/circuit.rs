//! A fixed sequence of minima that fills in a block from its faces.
//!
//! Rank the states: a block's faces first, then the faces of its parts, and so on down. A state's
//! distance is the least, over a few states of higher rank, of theirs plus a known length. Those
//! few are the ones with a shortest way to it that no other state of higher rank is on. The
//! sequence is the same for every block, so each lane of a vector takes a block of its own.
//!
//! Each size of block has a *level*: a vector for each state on its parts' faces. Were they kept at
//! their states' numbers, they would crowd into a few sets of the cache.

use fearless_simd::{Simd, prelude::*};
use hanoigraph_puzzle::{Result, Rules, Space};

use super::Engine;
use super::geometry::{self, Face};
use super::label::{Label, load, splat, store};
use crate::scratch::Scratch;
use crate::{Adjacency, ones};

/// A level of up to this many disks holds all its states, by number.
pub(super) const WHOLE_DISKS: usize = 4;

/// How to fill in the faces of a block's parts.
struct Stage<L> {
    /// The states in its level, in rising order.
    states: Vec<usize>,
    /// The place there of each state on the block's own faces, in rising order.
    inlets: Vec<u16>,
    /// The place of each state in order of rank, and where its inputs end.
    outputs: Vec<(u32, u32)>,
    /// The place of a state of higher rank, and the distance from it.
    inputs: Vec<(u16, L)>,
}

/// The stages for blocks of 1, 2, … disks, up to eight.
pub(super) struct Circuit<L>(Vec<Stage<L>>);

/// The numbers of the states on the faces of a block, face by face.
pub(super) fn face_states(faces: &[Face], disks: usize) -> impl Iterator<Item = usize> {
    faces.iter().flat_map(move |face| (0..1 << disks).map(move |entry| face.state(entry, disks)))
}

impl<L: Label> Circuit<L> {
    pub fn new(engine: Engine<'_>, rules: &Rules, disks: usize) -> Result<Self> {
        (1..=disks).map(|disks| Stage::new(engine, rules, disks)).collect::<Result<_>>().map(Self)
    }

    /// The number of vectors in a level.
    pub fn len(&self, disks: usize) -> usize {
        self.0[disks - 1].states.len()
    }

    /// Where a level holds a state.
    pub fn place(&self, disks: usize, state: usize) -> usize {
        self.0[disks - 1].place(state)
    }

    /// Copies the faces of one part, of `disks` disks, from the level above into its own.
    #[inline(always)]
    pub fn enter(&self, disks: usize, part: usize, above: &[L], level: &mut [L]) {
        let inlets = &self.0[disks - 1].inlets;
        for (from, &to) in (part * inlets.len()..).zip(inlets) {
            L::piece_mut(level, to.into()).copy_from_slice(L::piece(above, from));
        }
    }

    /// Fills in the faces of the parts of one block, whose level `values` is.
    #[inline(always)]
    pub fn run<S: Simd>(&self, simd: S, disks: usize, values: &mut [L]) {
        let (stage, mut start) = (&self.0[disks - 1], 0);
        for &(state, end) in &stage.outputs {
            let mut least = splat(simd, L::NONE);
            for &(input, length) in &stage.inputs[start..end as usize] {
                least =
                    least.min(load(simd, values, input.into()).saturating_add(splat(simd, length)));
            }
            store::<S, L>(least, values, state as usize);
            start = end as usize;
        }
    }
}

impl<L: Label> Stage<L> {
    fn place(&self, state: usize) -> usize {
        self.states.binary_search(&state).expect("the level holds the state")
    }

    fn new(engine: Engine<'_>, rules: &Rules, disks: usize) -> Result<Self> {
        let faces = geometry::faces(rules);
        let into =
            Adjacency::new(&Space::new(&rules.reversed(), disks)?, engine.resources, engine.watch)?;
        let mut ranks = vec![u32::MAX; into.states()];
        face_states(&faces, disks).for_each(|state| ranks[state] = 0);
        let mut states: Vec<usize> = face_states(&faces, disks - 1)
            .flat_map(|state| (0..4).map(move |peg| peg << (2 * disks - 2) | state))
            .collect();
        states.sort_unstable();
        states.dedup();
        let (outer, inner): (Vec<usize>, Vec<usize>) =
            states.iter().partition(|&&state| ranks[state] == 0);
        inner.iter().zip(1..).for_each(|(&state, rank)| ranks[state] = rank);
        let lists = engine.resources.map(
            inner.chunks(u64::BITS as usize).collect(),
            disks > 5,
            &Scratch::default(),
            |marks, states| engine.watch.check().map(|()| inputs_of(states, &into, &ranks, marks)),
        )?;
        if disks <= WHOLE_DISKS {
            states = (0..into.states()).collect();
        }
        let mut stage =
            Self { states, inlets: Vec::new(), outputs: Vec::new(), inputs: Vec::new() };
        stage.inlets = outer.into_iter().map(|state| stage.place(state) as u16).collect();
        let mut places = vec![0; into.states()];
        stage.states.iter().zip(0..).for_each(|(&state, place)| places[state] = place);
        for (state, list) in inner.into_iter().zip(lists.into_iter().flatten()) {
            let input =
                |(input, length): (u32, u32)| (places[input as usize], L::of(length.into()));
            stage.inputs.extend(list.into_iter().map(input));
            stage.outputs.push((places[state].into(), stage.inputs.len() as u32));
        }
        Ok(stage)
    }
}

/// What the searches know of a state, with a bit for each search.
#[derive(Clone, Copy, Default)]
struct Mark {
    reached: u64,
    /// It is in the next layer.
    next: u64,
    /// A state of higher rank lies on a shortest way from it.
    covered: u64,
}

/// Searches back from each of up to 64 states of consecutive ranks, until every shortest way to it
/// has met a state of higher rank. Gives those states and their distances.
fn inputs_of(
    targets: &[usize],
    into: &Adjacency,
    ranks: &[u32],
    marks: &mut Vec<Mark>,
) -> Vec<Vec<(u32, u32)>> {
    marks.clear();
    marks.resize(into.states(), Mark::default());
    targets.iter().enumerate().for_each(|(bit, &target)| marks[target].next = 1 << bit);
    let mut next: Vec<u32> = targets.iter().map(|&target| target as u32).collect();
    let (mut inputs, mut layer) = (vec![Vec::new(); targets.len()], Vec::new());
    for distance in 0.. {
        let mut unfinished = 0;
        layer.clear();
        for state in next.drain(..) {
            let mark = &mut marks[state as usize];
            let here = std::mem::take(&mut mark.next);
            let first_outranked = ranks[state as usize].saturating_sub(ranks[targets[0]] - 1);
            let outranked = u64::MAX.unbounded_shl(first_outranked);
            let uncovered = here & !mark.covered;
            ones(uncovered & outranked).for_each(|bit| inputs[bit].push((state, distance)));
            mark.reached |= here;
            unfinished |= uncovered & !outranked;
            layer.push((state, here, uncovered & !outranked));
        }
        if unfinished == 0 {
            break;
        }
        for &(state, here, open) in &layer {
            for &other in into.targets(state as usize) {
                let mark = &mut marks[other as usize];
                let new = here & unfinished & !mark.reached;
                next.extend((new != 0 && mark.next == 0).then_some(other));
                mark.next |= new;
                mark.covered |= new & !open;
            }
        }
    }
    inputs
}
