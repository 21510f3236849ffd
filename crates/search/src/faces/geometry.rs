//! Which pegs hold the small disks on each face, and how symmetries move faces.

use hanoigraph_puzzle::{Peg, Problem, Rules, Symmetries};

use crate::blocks;

/// One face of a block.
#[derive(Clone, Copy, Debug)]
pub(super) struct Face {
    /// The pegs that are free of small disks.
    pub open: [Peg; 2],
    /// The pegs that hold them: those of bit 0 and of bit 1.
    pub holding: [Peg; 2],
    /// Whether a disk may move onto each open peg from the other.
    pub enters: [bool; 2],
}

pub(super) fn faces(rules: &Rules) -> Vec<Face> {
    let face = |(a, b): (Peg, Peg)| {
        let low = (0..4).find(|&peg| peg != a && peg != b).expect("there are four pegs");
        Face {
            open: [a, b],
            holding: [low, 6 - a - b - low],
            enters: [rules.allows(b, a), rules.allows(a, b)],
        }
    };
    blocks::faces(rules).into_iter().map(face).collect()
}

/// The face that a symmetry takes a face to, and whether it turns its entries back to front.
pub(super) fn image(faces: &[Face], element: &[Peg], face: usize) -> (usize, bool) {
    let [low, high] = faces[face].holding.map(|peg| element[usize::from(peg)]);
    let image = faces.iter().position(|face| face.holding == [low.min(high), low.max(high)]);
    (image.expect("a symmetry takes faces to faces"), low > high)
}

/// A renaming of the pegs that swaps a problem's start and goal and reverses its rules. The
/// distance from a state to the goal is then that from the start to the renamed state.
pub(super) fn mirror(problem: &Problem) -> Option<Vec<Peg>> {
    let (rules, goal) = (problem.rules(), problem.goal().state()?);
    let is_mirror = |names: &&Vec<Peg>| {
        let name = |peg: Peg| names[usize::from(peg)];
        problem.start().iter().zip(goal.iter()).all(|(&a, &b)| name(a) == b && name(b) == a)
            && rules.arcs().all(|(a, b)| rules.allows(name(b), name(a)))
    };
    Symmetries::fixing(&Rules::complete(4).ok()?, []).elements().iter().find(is_mirror).cloned()
}

impl Face {
    /// The entry of the small disks, if they are on this face.
    pub fn entry(&self, small: &[Peg]) -> Option<usize> {
        small
            .iter()
            .rev()
            .try_fold(0, |entry, peg| Some(2 * entry + self.holding.iter().position(|p| p == peg)?))
    }

    /// The number, in base four, of the state of this many disks at an entry.
    pub fn state(&self, entry: usize, disks: usize) -> usize {
        (0..disks).map(|disk| usize::from(self.holding[entry >> disk & 1]) << (2 * disk)).sum()
    }
}
