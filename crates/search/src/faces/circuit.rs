//! A fixed sequence of minima that fills in a block from its faces.
//!
//! Rank the states: a block's faces first, then the faces of its parts, and so on down. A state's
//! distance is the least, over a few states of higher rank, of theirs plus a known length. Those
//! few are the ones with a shortest way to it that no other state of higher rank is on. The
//! sequence is the same for every block, so each lane of a vector takes a block of its own.

use fearless_simd::{Simd, prelude::*};
use hanoigraph_puzzle::{Result, Rules, Space};

use super::Engine;
use super::geometry::{self, Face};
use super::label::{Label, load, splat, store};
use crate::Adjacency;
use crate::scratch::Scratch;

/// How to fill in the faces of a block's parts.
struct Stage<L> {
    /// Each state in order of rank, and where its inputs end.
    outputs: Vec<(u32, u32)>,
    /// A state of higher rank, and the distance from it.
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

    /// Fills in the faces of the parts of one block. Piece `i` of `values` is its state `i`.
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
    fn new(engine: Engine<'_>, rules: &Rules, disks: usize) -> Result<Self> {
        let faces = geometry::faces(rules);
        let into = Adjacency::new(&Space::new(&rules.reversed(), disks)?, engine.resources)?;
        let mut ranks = vec![u32::MAX; into.states()];
        face_states(&faces, disks).for_each(|state| ranks[state] = 0);
        let mut inner = Vec::new();
        for state in face_states(&faces, disks - 1)
            .flat_map(|state| (0..4).map(move |peg| peg << (2 * disks - 2) | state))
        {
            if ranks[state] == u32::MAX {
                inner.push(state);
                ranks[state] = inner.len() as u32;
            }
        }
        let lists = engine.resources.map(
            inner.clone(),
            disks > 5,
            &Scratch::default(),
            |marks, state| engine.watch.check().map(|()| inputs_of(state, &into, &ranks, marks)),
        )?;
        let mut stage = Self { outputs: Vec::new(), inputs: Vec::new() };
        for (state, list) in inner.into_iter().zip(lists) {
            stage.inputs.extend(
                list.into_iter().map(|(input, length)| (input as u16, L::of(length.into()))),
            );
            stage.outputs.push((state as u32, stage.inputs.len() as u32));
        }
        Ok(stage)
    }
}

/// Searches back from a state until every shortest way to it has met a state of higher rank.
///
/// A mark is twice the distance, plus one unless such a state covers a shortest way from there.
fn inputs_of(
    target: usize,
    into: &Adjacency,
    ranks: &[u32],
    marks: &mut Vec<u32>,
) -> Vec<(u32, u32)> {
    marks.clear();
    marks.resize(into.states(), u32::MAX);
    marks[target] = 1;
    let (mut inputs, mut layer, mut next) = (Vec::new(), vec![target as u32], Vec::new());
    for distance in 0.. {
        let mut is_open = false;
        for &state in &layer {
            let (is_uncovered, is_higher) =
                (marks[state as usize] & 1 == 1, ranks[state as usize] < ranks[target]);
            inputs.extend((is_uncovered && is_higher).then_some((state, distance)));
            is_open |= is_uncovered && !is_higher;
            let mark = 2 * (distance + 1) + u32::from(is_uncovered && !is_higher);
            for &other in into.targets(state as usize) {
                next.extend((marks[other as usize] == u32::MAX).then_some(other));
                marks[other as usize] = mark.min(marks[other as usize]);
            }
        }
        if !is_open {
            break;
        }
        layer.clear();
        std::mem::swap(&mut layer, &mut next);
    }
    inputs
}
