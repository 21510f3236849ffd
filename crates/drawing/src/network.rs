//! A whole game graph as plain arrays.

use hanoigraph_puzzle::{Error, Result, Rules, Space};
use serde::Serialize;

use crate::Layout;

/// The most states, and the most edges, that a picture can show to any purpose.
pub const MAX_DRAWN: u64 = 1_000_000;

/// Two states that one move joins, by their numbers in a [`Space`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Edge {
    /// The state that the move leaves: the lower number, unless the move is one-way.
    pub from: u32,
    /// The state that the move enters.
    pub to: u32,
    /// The disk that moves; 0 is the smallest.
    pub disk: u8,
    /// Whether the rules forbid the move back.
    pub one_way: bool,
}

/// The states and edges of a graph that is small enough to draw.
#[derive(Clone, Debug, Serialize)]
pub struct Network {
    /// The [`Layout::point`] of each state, in the order of their numbers.
    pub points: Vec<[f64; 3]>,
    /// Each pair of neighbours once.
    pub edges: Vec<Edge>,
}

impl Network {
    /// Lays out a graph. One with more than [`MAX_DRAWN`] states or edges is refused.
    pub fn new(rules: &Rules, disks: usize) -> Result<Self> {
        Self::check(rules, disks, MAX_DRAWN, "to draw")?;
        let space = Space::new(rules, disks)?;
        let layout = Layout::new(&space)?;
        let mut edges = Vec::new();
        for from in 0..space.states() {
            space.for_each_move(from, |step, to| {
                let one_way = !rules.allows(step.to, step.from);
                if one_way || from < to {
                    let (from, to, disk) = (from as u32, to as u32, step.disk as u8);
                    edges.push(Edge { from, to, disk, one_way });
                }
            });
        }
        Ok(Self { points: (0..space.states()).map(|index| layout.point(index)).collect(), edges })
    }

    /// The most disks whose graph has no more than `limit` states or edges.
    pub fn most_disks(rules: &Rules, limit: u64) -> usize {
        let (pegs, pairs) = (rules.pegs() as f64, rules.made_two_way().arc_count() as f64 / 2.0);
        let fits = |disks: &i32| {
            let states = pegs.powi(*disks);
            states.max(pairs * (states - (pegs - 2.0).powi(*disks)) / 2.0) <= limit as f64
        };
        (1..).take_while(fits).count()
    }

    /// Refuses a graph past `limit`, naming the largest that is within it.
    pub(crate) fn check(rules: &Rules, disks: usize, limit: u64, purpose: &str) -> Result<()> {
        let (most, pegs) = (Self::most_disks(rules, limit), rules.pegs());
        if disks > most {
            return Err(Error::limit(format!(
                "the graph of {} on {pegs} pegs is too large {purpose}; \
                 the largest that works is --disks {most}",
                crate::page::counted(disks, "disk")
            )));
        }
        Ok(())
    }
}
