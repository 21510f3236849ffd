//! One tile as a bitmap, and the vector kernels that make moves in it.
//!
//! Bit `i` is the state of the small disks whose number in base `pegs` is `i`.

use std::collections::BTreeMap;
use std::sync::OnceLock;

use bytemuck::{Pod, Zeroable};
use fearless_simd::{Simd, prelude::*, u64x8};
use hanoigraph_puzzle::{Peg, Space};

use crate::blocks::{self, Blocks};
use crate::origin::Origin;

const LINE_BITS: usize = 512;

/// 512 states.
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[repr(C, align(64))]
pub(super) struct Line([u64; 8]);

impl Line {
    #[inline(always)]
    fn load<S: Simd>(&self, simd: S) -> u64x8<S> {
        u64x8::load_array(simd, self.0)
    }
}

/// The moves that change a state's number by one amount, as they land in one line.
struct Shift {
    /// The word and bit at which the line's sources begin, in a tile with a tile of zeros before it.
    word: usize,
    bit: u32,
    /// The states that such a move can lead to.
    targets: Line,
}

/// What all tiles have in common.
pub(super) struct Shape {
    pub lines: usize,
    pub states: usize,
    space: Space,
    /// For each line.
    shifts: Vec<Vec<Shift>>,
    faces: Vec<Vec<Line>>,
    /// For each symmetry, the image of each bit.
    images: Vec<(Vec<Peg>, OnceLock<Vec<u16>>)>,
}

impl Shape {
    /// A tile must have fewer than 2^16 states.
    pub fn new(blocks: &Blocks) -> Self {
        let space = Space::new(&blocks.rules, blocks.small).expect("a tile is small");
        let (states, lines) =
            (space.states() as usize, (space.states() as usize).div_ceil(LINE_BITS));
        let mut targets = BTreeMap::<i64, Vec<Line>>::new();
        let pairs = blocks::faces(&blocks.rules);
        let mut faces = vec![vec![Line::default(); lines]; pairs.len()];
        for state in 0..space.states() {
            space.for_each_move(state, |_, next| {
                let bits = targets
                    .entry(next as i64 - state as i64)
                    .or_insert_with(|| vec![Line::default(); lines]);
                set(bits, next as usize);
            });
            let used = space.pegs(state).fold(0u32, |used, peg| used | 1 << peg);
            let open =
                faces.iter_mut().zip(&pairs).filter(|(_, (a, b))| used & (1 << a | 1 << b) == 0);
            open.for_each(|(face, _)| set(face, state as usize));
        }
        let shifts_into = |line: usize| {
            let shift = |(change, targets): (&i64, &Vec<Line>)| {
                let source = (((lines + line) * LINE_BITS) as i64 - change) as usize;
                Shift { word: source / 64, bit: source as u32 % 64, targets: targets[line] }
            };
            targets.iter().map(shift).filter(|shift| shift.targets != Line::default()).collect()
        };
        let images = blocks
            .group
            .elements()
            .iter()
            .map(|element| (element.clone(), OnceLock::new()))
            .collect();
        Self { lines, states, shifts: (0..lines).map(shifts_into).collect(), faces, images, space }
    }

    /// The number of the bit for these pegs of the small disks.
    pub fn bit(&self, small: impl DoubleEndedIterator<Item = Peg>) -> usize {
        small.rfold(0, |number, peg| number * self.space.rules().pegs() + usize::from(peg))
    }

    /// An origin's states within any tile that it touches.
    pub fn origin(&self, origin: &Origin) -> Vec<Line> {
        let mut bits = vec![Line::default(); self.lines];
        let is_allowed = |&state: &u64| {
            self.space.pegs(state).enumerate().all(|(disk, peg)| origin.allows(disk, peg))
        };
        (0..self.space.states())
            .filter(is_allowed)
            .for_each(|state| set(&mut bits, state as usize));
        bits
    }

    /// Adds the states one small move from `from`. `padded` is scratch space that starts as zeros.
    #[inline(always)]
    pub fn add_small_moves<S: Simd>(
        &self,
        simd: S,
        from: &[Line],
        padded: &mut Vec<Line>,
        into: &mut [Line],
    ) {
        padded.resize(3 * self.lines + 1, Line::default());
        padded[self.lines..2 * self.lines].copy_from_slice(from);
        let words: &[u64] = bytemuck::cast_slice(padded);
        for (line, shifts) in into.iter_mut().zip(&self.shifts) {
            let mut sum = line.load(simd);
            for shift in shifts {
                let words = &words[shift.word..shift.word + 9];
                let (low, high) =
                    (u64x8::from_slice(simd, &words[..8]), u64x8::from_slice(simd, &words[1..]));
                sum |= (low >> shift.bit | (high + high) << (63 - shift.bit))
                    & shift.targets.load(simd);
            }
            line.0 = sum.to_array();
        }
    }

    /// The states of a face.
    #[inline(always)]
    pub fn face(&self, face: usize) -> &[Line] {
        &self.faces[face]
    }

    /// Adds the images under a symmetry of the states of `from` that are on a face.
    #[inline(always)]
    pub fn add_face<S: Simd>(
        &self,
        simd: S,
        from: &[Line],
        face: usize,
        element: usize,
        into: &mut [Line],
    ) {
        let lines = from.iter().zip(&self.faces[face]);
        if element == 0 {
            for (sum, (from, face)) in into.iter_mut().zip(lines) {
                sum.0 = (sum.load(simd) | from.load(simd) & face.load(simd)).to_array();
            }
            return;
        }
        let (pegs, images) = &self.images[element];
        let image = |state| {
            self.bit(self.space.state(state).iter().map(|&peg| pegs[usize::from(peg)])) as u16
        };
        let images = images.get_or_init(|| (0..self.space.states()).map(image).collect());
        for ((from, face), images) in lines.zip(images.chunks(LINE_BITS)) {
            let crossing = [Line((from.load(simd) & face.load(simd)).to_array())];
            ones(&crossing).for_each(|bit| set(into, images[bit].into()));
        }
    }
}

#[inline(always)]
fn set(bits: &mut [Line], bit: usize) {
    bits[bit / LINE_BITS].0[bit / 64 % 8] |= 1 << (bit % 64);
}

pub(super) fn has(bits: &[Line], bit: usize) -> bool {
    bits[bit / LINE_BITS].0[bit / 64 % 8] >> (bit % 64) & 1 == 1
}

/// The numbers of the bits that are set.
#[inline(always)]
pub(super) fn ones(bits: &[Line]) -> impl Iterator<Item = usize> {
    bytemuck::cast_slice::<_, u64>(bits)
        .iter()
        .enumerate()
        .flat_map(|(word, &bits)| crate::ones(bits).map(move |bit| 64 * word + bit))
}

/// Whether two bitmaps share a state.
#[inline(always)]
pub(super) fn overlap<S: Simd>(simd: S, a: &[Line], b: &[Line]) -> bool {
    let mut shared = u64x8::splat(simd, 0);
    for (a, b) in a.iter().zip(b) {
        shared |= a.load(simd) & b.load(simd);
    }
    shared.simd_eq(0).any_false()
}

/// Drops from `offered` the states already seen, marks the rest as seen, and counts them.
#[inline(always)]
pub(super) fn settle<S: Simd>(simd: S, offered: &mut [Line], seen: &mut [Line]) -> u64 {
    let mut count = u64x8::splat(simd, 0);
    for (offered, seen) in offered.iter_mut().zip(seen) {
        let fresh = offered.load(simd) & !seen.load(simd);
        (offered.0, seen.0) = (fresh.to_array(), (seen.load(simd) | fresh).to_array());
        count += fresh.count_ones();
    }
    count.reduce_sum()
}

/// Adds all the states of `from`.
pub(super) fn add(into: &mut [Line], from: &[Line]) {
    ones(from).for_each(|bit| set(into, bit));
}
