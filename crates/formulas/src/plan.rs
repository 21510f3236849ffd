//! A solution as a short list of steps, each of which may stand for a great many moves.

use std::sync::Arc;

use hanoigraph_puzzle::{Move, Peg, State};
use num_bigint::BigUint;

use crate::three_pegs::{self, Ways};
use crate::{frame_stewart, star};

/// A run of consecutive disks going, as a tower, from one peg to another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Transfer {
    pub(crate) smallest: u32,
    pub(crate) disks: u32,
    pub(crate) from: Peg,
    pub(crate) to: Peg,
    pub(crate) spare: Peg,
    /// Pegs 3 to 2 + `extra` are free for use as well.
    pub(crate) extra: Peg,
}

/// One part of a [`Plan`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    /// A single move.
    Move(Move),
    /// A tower's worth of moves, which the plan's [`Recipe`] spells out.
    Transfer(Transfer),
}

/// How to break a [`Transfer`] into smaller ones.
#[derive(Clone, Debug)]
pub enum Recipe {
    /// Complete rules.
    FrameStewart,
    /// Between leaves 0, 1 and 2 of a star whose centre is peg 3.
    Star,
    /// Restricted rules on three pegs, with the best ways for each number of smaller disks.
    ThreePegs(Arc<Ways>),
}

/// A sequence of moves that is cheap to hold and to enter at any point.
#[derive(Clone, Debug)]
pub struct Plan {
    pub(crate) recipe: Recipe,
    pub(crate) steps: Arc<[Step]>,
    /// The real peg for each peg that the steps name; empty if they name real pegs.
    pub(crate) pegs: Arc<[Peg]>,
}

impl Plan {
    /// A plan whose steps name real pegs.
    pub fn new(recipe: Recipe, steps: impl IntoIterator<Item = Step>) -> Self {
        Self { recipe, steps: steps.into_iter().collect(), pegs: Arc::new([]) }
    }

    /// A plan that lists its moves.
    pub fn listed(moves: impl IntoIterator<Item = Move>) -> Self {
        Self::new(Recipe::FrameStewart, moves.into_iter().map(Step::Move))
    }

    /// One transfer from `pegs[0]` to `pegs[1]` that may use all the others.
    pub(crate) fn transfer(recipe: Recipe, disks: usize, pegs: Vec<Peg>) -> Self {
        let extra = pegs.len() as Peg - 3;
        let whole = Transfer { extra, ..Transfer::on_three_pegs(disks, 0, 1) };
        Self { recipe, steps: Arc::new([Step::Transfer(whole)]), pegs: pegs.into() }
    }

    #[inline]
    pub(crate) fn real(&self, peg: Peg) -> Peg {
        self.pegs.get(usize::from(peg)).copied().unwrap_or(peg)
    }
}

impl Transfer {
    pub(crate) fn on_three_pegs(disks: usize, from: Peg, to: Peg) -> Self {
        Self { smallest: 0, disks: disks as u32, from, to, spare: 3 - from - to, extra: 0 }
    }
}

impl Step {
    /// The moves of single disks that have the same end result.
    pub fn net_moves(self) -> impl Iterator<Item = Move> {
        let (disks, from, to) = match self {
            Self::Move(step) => (step.disk..step.disk + 1, step.from, step.to),
            Self::Transfer(t) => (t.smallest..t.smallest + t.disks, t.from, t.to),
        };
        disks.map(move |disk| Move { disk, from, to })
    }

    /// Plays the step, which must name real pegs.
    pub fn apply_to(self, state: &mut State) {
        self.net_moves().for_each(|step| state.apply(step));
    }
}

impl Recipe {
    /// The parts of a transfer of at least one disk, in order.
    pub(crate) fn parts(&self, whole: Transfer) -> Vec<Step> {
        let Transfer { smallest, disks, from, to, spare, extra } = whole;
        let lower =
            |disks, from, to, spare| Step::Transfer(Transfer { disks, from, to, spare, ..whole });
        let largest = |from, to| Step::Move(Move { disk: smallest + disks - 1, from, to });
        let direct = || {
            vec![
                lower(disks - 1, from, spare, to),
                largest(from, to),
                lower(disks - 1, spare, to, from),
            ]
        };
        let by_way_of = |stop| {
            let (there, back) =
                (lower(disks - 1, from, to, spare), lower(disks - 1, to, from, spare));
            vec![there, largest(from, stop), back, largest(stop, to), there]
        };
        let parking = |parked: u32| {
            let (smallest, disks) = (smallest + parked, disks - parked);
            let rest = Transfer { smallest, disks, spare: 2 + extra, extra: extra - 1, ..whole };
            vec![
                lower(parked, from, spare, to),
                Step::Transfer(rest),
                lower(parked, spare, to, from),
            ]
        };
        match self {
            Self::FrameStewart if extra == 0 || disks == 1 => direct(),
            Self::FrameStewart => {
                parking(*frame_stewart::splits(disks as usize, usize::from(extra) + 3).end() as u32)
            }
            Self::Star if extra == 0 => by_way_of(3),
            Self::Star => parking(disks - star::columns(disks as usize).len() as u32),
            Self::ThreePegs(ways) if ways.tower(disks as usize - 1, from, to).direct => direct(),
            Self::ThreePegs(_) => by_way_of(spare),
        }
    }

    /// The length of a transfer, unless its size alone shows that to be above 2^`bits`.
    ///
    /// `towers` is the memory of [`Recipe::ThreePegs`] between calls.
    pub(crate) fn length(
        &self,
        transfer: Transfer,
        bits: u64,
        towers: &mut three_pegs::TowerLengths,
    ) -> Option<BigUint> {
        let disks = transfer.disks as usize;
        if transfer.extra == 0 && disks as u64 > bits {
            return None;
        }
        Some(match self {
            Self::FrameStewart => frame_stewart::length(disks, usize::from(transfer.extra) + 3),
            Self::Star if transfer.extra == 0 => BigUint::from(3u8).pow(transfer.disks) - 1u8,
            Self::Star => star::length(disks),
            Self::ThreePegs(ways) => towers.get(ways, disks, transfer.from, transfer.to),
        })
    }
}
