//! A graph small enough to list.

use hanoigraph_puzzle::{Error, Result, Space};

use crate::{Reservation, Resources, Watch};

/// The states that each state's moves lead to, by number.
#[derive(Debug)]
pub struct Adjacency {
    /// Where each state's list begins.
    starts: Vec<u32>,
    targets: Vec<u32>,
    _memory: Reservation,
}

impl Adjacency {
    /// Lists every move of a space.
    pub fn new(space: &Space, resources: &Resources, watch: &Watch) -> Result<Self> {
        let (rules, states) = (space.rules(), space.states());
        let blocked = (rules.pegs() as u64 - 2).pow(space.disks() as u32);
        let arcs = ((states - blocked) / 2).saturating_mul(rules.arc_count() as u64);
        let memory = resources.reserve(arcs.saturating_add(states).saturating_mul(4))?;
        if arcs.max(states) >= u32::MAX.into() {
            return Err(Error::limit("this needs a graph of fewer than 2^32 states and moves"));
        }
        let mut starts = Vec::with_capacity(states as usize + 1);
        let mut targets = Vec::with_capacity(arcs as usize);
        starts.push(0);
        for state in 0..states {
            watch.check()?;
            space.for_each_move(state, |_, next| targets.push(next as u32));
            starts.push(targets.len() as u32);
        }
        Ok(Self { starts, targets, _memory: memory })
    }

    /// The number of states.
    pub fn states(&self) -> usize {
        self.starts.len() - 1
    }

    /// Where the moves from a state lead.
    #[inline]
    pub fn targets(&self, state: usize) -> &[u32] {
        &self.targets[self.starts[state] as usize..self.starts[state + 1] as usize]
    }

    /// The distance from one state to each, or `u16::MAX`. Needs fewer than 2^16 states.
    pub fn distances(&self, source: usize) -> Box<[u16]> {
        let mut labels = vec![u16::MAX; self.states()];
        let mut queue = vec![source as u32; self.states() + 1];
        labels[source] = 0;
        let (mut next, mut end) = (0, 1);
        while next < end {
            let state = queue[next] as usize;
            next += 1;
            let further = labels[state] + 1;
            // Without a branch: whether a neighbour is new cannot be predicted.
            for &neighbour in self.targets(state) {
                let label = &mut labels[neighbour as usize];
                queue[end] = neighbour;
                end += usize::from(*label == u16::MAX);
                *label = further.min(*label);
            }
        }
        labels.into()
    }
}
