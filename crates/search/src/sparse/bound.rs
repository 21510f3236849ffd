//! A lower bound on each disk's moves, from the larger disks alone.
//!
//! A disk must have left its peg before any larger one leaves or enters that peg, and can settle
//! on its goal peg only after every larger one has done so there. Following such orders from disk
//! to disk shows when a disk must leave before it can settle, and so move at least twice.

use hanoigraph_puzzle::{Goal, Peg, Problem, Result};

use crate::Reservation;

/// Two bits for each of the largest disks that must move: it leaves its peg, and it settles.
type Events = u128;

/// What the larger disks do at one peg.
#[derive(Clone, Copy, Default)]
struct Traffic {
    is_used: bool,
    /// Events no earlier than one of theirs at this peg, and events no later than one.
    later: Events,
    earlier: Events,
}

pub(super) struct Bound {
    goal: Goal,
    /// For each peg of the goal, the fewest arcs to it from each peg. Empty under complete rules.
    hops_to: Vec<Vec<Option<u32>>>,
    traffic: Vec<Traffic>,
}

impl Bound {
    pub fn new(problem: &Problem, memory: &Reservation) -> Result<Self> {
        let (reversed, pegs) = (problem.rules().reversed(), problem.rules().pegs());
        let mut hops_to = vec![Vec::new(); pegs];
        for &peg in problem.goal().iter().flatten().filter(|_| !reversed.is_complete()) {
            if hops_to[usize::from(peg)].is_empty() {
                memory.grow(8 * pegs as u64)?;
                hops_to[usize::from(peg)] = reversed.hops(peg);
            }
        }
        Ok(Self { goal: problem.goal().clone(), hops_to, traffic: vec![Traffic::default(); pegs] })
    }

    /// The fewest moves of the largest disks, which are on `pegs`, and of the first `few` of
    /// those; `None` if one has no way to its goal.
    #[inline]
    pub fn moves(&mut self, pegs: &[Peg], few: usize) -> Option<(u32, u32)> {
        let goal = &self.goal[self.goal.len() - pegs.len()..];
        pegs.iter()
            .chain(goal.iter().flatten())
            .for_each(|&peg| self.traffic[usize::from(peg)] = Traffic::default());
        let (mut total, mut of_few, mut leaves): (u32, u32, Events) = (0, 0, 1);
        for (disk, (&from, &to)) in pegs.iter().zip(goal).enumerate().rev() {
            let (from, to) = (usize::from(from), to.map(usize::from));
            let here = self.traffic[from];
            let moves = match to {
                None => here.is_used.into(),
                Some(to) if to == from => 2 * u32::from(here.is_used),
                Some(to) => {
                    let hops = self.hops_to[to].get(from).copied().unwrap_or(Some(1))?;
                    hops.max(1 + u32::from(here.later & self.traffic[to].earlier != 0))
                }
            };
            if moves == 0 {
                continue;
            }
            total = total.saturating_add(moves);
            of_few += if disk < few { moves } else { 0 };
            // Past the last bit, events go unrecorded, which only weakens the bound.
            let settles = leaves << 1;
            self.traffic[from] = Traffic {
                is_used: true,
                later: here.later | leaves | settles,
                earlier: here.earlier | leaves,
            };
            if let Some(to) = to {
                let there = &mut self.traffic[to];
                *there = Traffic {
                    is_used: true,
                    later: there.later | settles,
                    earlier: there.earlier | leaves | settles,
                };
            }
            leaves <<= 2;
        }
        Some((total, of_few))
    }
}
