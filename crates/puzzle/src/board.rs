//! Playing moves, and saying why one is illegal.

use crate::{Peg, Rules, State};

/// One disk going from one peg to another. All three count from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Move {
    /// The disk; 0 is the smallest.
    pub disk: u32,
    /// The peg that it leaves.
    pub from: Peg,
    /// The peg that it enters.
    pub to: Peg,
}

/// Why a move cannot be played. Where several reasons hold, the first listed is given.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Illegal {
    /// One of its pegs does not exist.
    NoSuchPeg,
    /// It leaves and enters the same peg.
    SamePeg,
    /// The peg that it leaves is empty.
    EmptyPeg,
    /// It names a disk other than the top one of the peg that it leaves.
    WrongDisk {
        /// The disk that is on top.
        top: u32,
    },
    /// The rules have no arc between its pegs.
    NoSuchArc,
    /// It would put a disk on a smaller one.
    OntoSmaller {
        /// The smaller disk.
        top: u32,
    },
}

/// A state held as stacks, so that each move is checked and played in constant time.
#[derive(Clone, Debug)]
pub struct Board {
    rules: Rules,
    state: State,
    stacks: Vec<Vec<u32>>,
}

impl Board {
    /// Sets up a state, which must pass [`Rules::check`].
    pub fn new(rules: &Rules, state: &State) -> Self {
        let mut stacks = vec![Vec::new(); rules.pegs()];
        for (disk, &peg) in state.iter().enumerate().rev() {
            stacks[usize::from(peg)].push(disk as u32);
        }
        Self { rules: rules.clone(), state: state.clone(), stacks }
    }

    /// The present state.
    pub fn state(&self) -> &State {
        &self.state
    }

    /// The disks on each peg, bottom to top.
    pub fn stacks(&self) -> &[Vec<u32>] {
        &self.stacks
    }

    /// The top disk of a peg; `None` if the peg is empty or does not exist.
    #[inline]
    pub fn top(&self, peg: Peg) -> Option<u32> {
        self.stacks.get(usize::from(peg))?.last().copied()
    }

    /// The legal move between two pegs. If a disk is named, it must be the one that moves.
    #[inline]
    pub fn check(&self, disk: Option<u32>, from: Peg, to: Peg) -> Result<Move, Illegal> {
        if from.max(to) > self.rules.last_peg() {
            return Err(Illegal::NoSuchPeg);
        }
        if from == to {
            return Err(Illegal::SamePeg);
        }
        let moving = self.top(from).ok_or(Illegal::EmptyPeg)?;
        if disk.is_some_and(|disk| disk != moving) {
            return Err(Illegal::WrongDisk { top: moving });
        }
        if !self.rules.allows(from, to) {
            return Err(Illegal::NoSuchArc);
        }
        match self.top(to) {
            Some(top) if top < moving => Err(Illegal::OntoSmaller { top }),
            _ => Ok(Move { disk: moving, from, to }),
        }
    }

    /// Plays a move if it is legal, and otherwise changes nothing.
    #[inline]
    pub fn play(&mut self, step: Move) -> Result<(), Illegal> {
        self.check(Some(step.disk), step.from, step.to)?;
        self.stacks[usize::from(step.from)].pop();
        self.stacks[usize::from(step.to)].push(step.disk);
        self.state.apply(step);
        Ok(())
    }
}
