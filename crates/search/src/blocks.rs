//! The graph cut into blocks.
//!
//! Fixing all but the `small` smallest disks gives a block, a copy of their graph. A large disk
//! moves between two pegs only while no small one is on either, so those states of a block, its
//! face for that pair of pegs, are its only way in or out. Each face leads to at most one block.

mod copies;

use hanoigraph_puzzle::{MAX_PERMUTED, Peg, Rules, State, Symmetries};

use crate::Resources;
use copies::Copies;

/// The most pegs that blocks can have: sets of pegs are the bits of a word.
pub(crate) const MAX_PEGS: usize = 32;

/// The pegs of a block's large disks, packed, with the smallest of them in the lowest bits.
pub(crate) type Key = u128;

/// The pairs of pegs that the rules join in either direction, which number a block's faces.
pub(crate) fn faces(rules: &Rules) -> Vec<(Peg, Peg)> {
    rules.made_two_way().arcs().filter(|(a, b)| a < b).collect()
}

/// A face, and the block on its other side.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Link {
    pub face: usize,
    pub neighbour: Key,
    /// Whether the rules allow the move to the neighbour, and the move from it.
    pub leads_out: bool,
    pub leads_in: bool,
}

/// The blocks of one graph, of which a search holds one for each class under `group`.
#[derive(Clone, Debug)]
pub(crate) struct Blocks {
    pub rules: Rules,
    pub small: usize,
    pub large: usize,
    pub group: Symmetries,
    copies: Option<Copies>,
    /// Each face's pegs, and whether the rules lead from the first to the second, and back.
    faces: Vec<(Peg, Peg, bool, bool)>,
}

impl Blocks {
    /// The large disks must number at most [`Blocks::max_large`].
    pub fn new(rules: &Rules, disks: usize, small: usize, group: Symmetries) -> Self {
        let face = |(a, b)| (a, b, rules.allows(a, b), rules.allows(b, a));
        let faces = faces(rules).into_iter().map(face).collect();
        Self { rules: rules.clone(), small, large: disks - small, group, copies: None, faces }
    }

    /// The blocks for a sweep from one state, with all the symmetry that it has.
    pub fn around(rules: &Rules, start: &[Peg], small: usize, resources: &Resources) -> Self {
        let has_copies = resources.uses_symmetry()
            && rules.is_complete()
            && rules.pegs() <= MAX_PERMUTED
            && small < start.len();
        match State::from(start.to_vec()).tower_peg().filter(|_| has_copies) {
            Some(tower) => {
                let all = Symmetries::fixing(rules, []);
                let copies = Some(Copies::new(&all, tower));
                Self { copies, ..Self::new(rules, start.len(), small, all) }
            }
            None => {
                let group = resources.symmetries(rules, start.iter().copied());
                Self::new(rules, start.len(), small, group)
            }
        }
    }

    /// The same blocks under the reversed rules.
    pub fn reversed(&self) -> Self {
        Self::new(&self.rules.reversed(), self.small + self.large, self.small, self.group.clone())
    }

    /// The most large disks that a key can hold.
    pub fn max_large(pegs: usize) -> usize {
        Key::BITS as usize / digit_bits(pegs)
    }

    #[inline]
    pub fn digit_bits(&self) -> usize {
        digit_bits(self.rules.pegs())
    }

    /// The key of these pegs of the large disks, smallest first.
    #[inline]
    pub fn key(&self, large: impl DoubleEndedIterator<Item = Peg>) -> Key {
        large.rfold(0, |key, peg| key << self.digit_bits() | Key::from(peg))
    }

    /// The pegs of a block's large disks, smallest first.
    #[inline]
    pub fn pegs(
        &self,
        key: Key,
    ) -> impl DoubleEndedIterator<Item = Peg> + ExactSizeIterator + use<> {
        let bits = self.digit_bits();
        (0..self.large).map(move |disk| (key >> (disk * bits)) as Peg & ((1 << bits) - 1))
    }

    /// The faces of a block that lead anywhere.
    #[inline]
    pub fn links(&self, key: Key) -> impl Iterator<Item = Link> {
        let mut tops = [u8::MAX; MAX_PEGS];
        for (disk, peg) in self.pegs(key).enumerate().rev() {
            tops[usize::from(peg) % MAX_PEGS] = disk as u8;
        }
        self.faces.iter().enumerate().filter_map(move |(face, &(a, b, onward, back))| {
            let (top_a, top_b) = (tops[usize::from(a) % MAX_PEGS], tops[usize::from(b) % MAX_PEGS]);
            let (leads_out, leads_in) = if top_a < top_b { (onward, back) } else { (back, onward) };
            let neighbour =
                || key ^ Key::from(a ^ b) << (usize::from(top_a.min(top_b)) * self.digit_bits());
            let is_needless = self.copies.as_ref().is_some_and(|copies| {
                usize::from(top_a.min(top_b)) + 1 == self.large && ![a, b].contains(&copies.tower)
            });
            (top_a != top_b && !is_needless).then(|| Link {
                face,
                neighbour: neighbour(),
                leads_out,
                leads_in,
            })
        })
    }

    /// A block with its pegs renamed.
    #[inline]
    pub fn renamed(&self, key: Key, names: &[Peg]) -> Key {
        self.key(self.pegs(key).map(|peg| names[usize::from(peg)]))
    }

    /// The symmetries that take a block to the one that stands for its class, the number of all
    /// that apply to it, and the largest disk's new peg if that is not as they say.
    #[inline]
    fn classify(&self, key: Key) -> (&[usize], u64, Option<Peg>) {
        let mut pegs = self.pegs(key).rev();
        let Some(copies) = &self.copies else {
            return (self.group.all_to_least_image(pegs), self.group.elements().len() as u64, None);
        };
        let (largest, group, all) = copies.lead(pegs.next().expect("copies have a large disk"));
        (group.all_to_least_image(pegs), all, Some(largest))
    }

    /// The block that stands for this one's class, and the symmetries that take this one there.
    #[inline]
    pub fn representative(&self, key: Key) -> (Key, &[usize]) {
        let (elements, _, largest) = self.classify(key);
        if elements[0] == 0 {
            return (key, elements);
        }
        let mut image = self.renamed(key, &self.group.elements()[elements[0]]);
        if let Some(largest) = largest {
            let shift = (self.large - 1) * self.digit_bits();
            image = image & ((1 << shift) - 1) | Key::from(largest) << shift;
        }
        (image, elements)
    }

    /// The number of blocks in a block's class.
    #[inline]
    pub fn class_size(&self, key: Key) -> u64 {
        let (elements, all, _) = self.classify(key);
        all / elements.len() as u64
    }

    /// A state's representative block, and where its small disks are within that.
    pub fn locate<'a>(
        &'a self,
        state: &'a [Peg],
    ) -> (Key, impl DoubleEndedIterator<Item = Peg> + 'a) {
        let (small, large) = state.split_at(self.small);
        let (key, elements) = self.representative(self.key(large.iter().copied()));
        let image = &self.group.elements()[elements[0]];
        (key, small.iter().map(|&peg| image[usize::from(peg)]))
    }

    /// The state of a block whose small disks have this number in base `pegs`.
    pub fn state(&self, key: Key, mut small: usize) -> impl Iterator<Item = Peg> + use<> {
        let pegs = self.rules.pegs();
        let digit = move |_| {
            let peg = small % pegs;
            small /= pegs;
            peg as Peg
        };
        (0..self.small).map(digit).chain(self.pegs(key))
    }

    /// A state and all its images under the group, some perhaps more than once.
    pub fn images(&self, state: Vec<Peg>) -> impl Iterator<Item = Vec<Peg>> {
        self.group.elements().iter().filter_map(move |element| {
            let mut image: Vec<Peg> = state.iter().map(|&peg| element[usize::from(peg)]).collect();
            if let Some(copies) = &self.copies {
                *image.last_mut()? = copies.image(element, *state.last()?)?;
            }
            Some(image)
        })
    }
}

/// About how many blocks of `small` disks a sweep from a state holds, if it reaches them all.
pub fn sweep_blocks(rules: &Rules, start: &[Peg], small: usize, resources: &Resources) -> f64 {
    let Blocks { group, copies, large, .. } = Blocks::around(rules, start, small, resources);
    let pegs = rules.pegs() as f64;
    let share = if copies.is_some() { (pegs + 1.0) / 2.0 } else { 1.0 };
    pegs.powi(large as i32) * share / group.elements().len() as f64
}

#[inline]
fn digit_bits(pegs: usize) -> usize {
    (pegs - 1).ilog2() as usize + 1
}
