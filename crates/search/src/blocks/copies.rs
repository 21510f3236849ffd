//! The extra symmetry of a search from a tower under complete rules.
//!
//! A shortest way from a tower moves the largest disk at most once: if it went to one peg and
//! then to another, swapping those pegs' names until then would save a move. When it moves, the
//! other disks are on neither of its two pegs. So from then on those two are alike to them.

use hanoigraph_puzzle::{Peg, Symmetries};

/// The symmetries within each copy of the smaller disks' graph, by the peg of the largest disk.
#[derive(Clone, Debug)]
pub(super) struct Copies {
    pub tower: Peg,
    /// The peg of the copy that stands for all those in which the largest disk has moved.
    moved: Peg,
    groups: Vec<Symmetries>,
}

impl Copies {
    /// `all` must hold every permutation of the pegs.
    pub fn new(all: &Symmetries, tower: Peg) -> Self {
        let mut copies = Self { tower, moved: Peg::from(tower == 0), groups: Vec::new() };
        for peg in 0..all.elements()[0].len() as Peg {
            let target = Some(copies.of(peg).0);
            copies.groups.push(all.among(|element| copies.image(element, peg) == target));
        }
        copies
    }

    /// The peg of the copy that stands for this one.
    #[inline]
    fn of(&self, largest: Peg) -> (Peg, u64) {
        if largest == self.tower { (largest, 1) } else { (self.moved, 2) }
    }

    /// For the copy with the largest disk on a peg: the peg of the copy that stands for it, the
    /// elements that lead there, and how many elements lead to any copy.
    #[inline]
    pub fn lead(&self, largest: Peg) -> (Peg, &Symmetries, u64) {
        let ((peg, swaps), group) = (self.of(largest), &self.groups[usize::from(largest)]);
        (peg, group, swaps * (group.elements().len() / self.groups.len()) as u64)
    }

    /// Where the largest disk goes when an element moves the others; `None` if that is no symmetry.
    pub fn image(&self, element: &[Peg], largest: Peg) -> Option<Peg> {
        match [self.tower, largest].map(|peg| element[usize::from(peg)]) {
            [tower, other] | [other, tower] if tower == self.tower => Some(other),
            _ => None,
        }
    }
}
