//! Distances in small graphs, kept from question to question.

use std::sync::OnceLock;

use hanoigraph_puzzle::{Peg, Rules, Space, Symmetries};
use hanoigraph_search::{Adjacency, Reservation, Resources, Watch};

/// One search of such a graph takes well under a millisecond.
const MAX_STATES_TIMES_PEGS: u64 = 80_000;

/// For each number of disks that is small enough, the distances to the goals met so far.
#[derive(Debug)]
pub(crate) struct SmallGraphs {
    by_disks: Vec<OnceLock<Option<Graph>>>,
}

#[derive(Debug)]
struct Graph {
    adjacency: Adjacency,
    symmetries: Symmetries,
    /// Only for goals that are the least of their images, so that the rows stay in the cache.
    to_goal: Vec<OnceLock<Box<[u16]>>>,
    memory: Reservation,
}

impl SmallGraphs {
    pub fn new(rules: &Rules) -> Self {
        let pegs = rules.pegs() as u64;
        Self { by_disks: (0..MAX_STATES_TIMES_PEGS.ilog(pegs)).map(|_| OnceLock::new()).collect() }
    }

    /// The distance, if the graph is small and the goal is a single state.
    #[inline]
    pub fn distance(
        &self,
        rules: &Rules,
        start: &[Peg],
        goal: &[Option<Peg>],
        resources: &Resources,
    ) -> Option<Option<u16>> {
        let slot = self.by_disks.get(start.len())?;
        if goal.contains(&None) {
            return None;
        }
        let graph = slot.get_or_init(|| Graph::new(rules, start.len(), resources)).as_ref()?;
        let goal = goal.iter().rev().flatten();
        let names =
            &graph.symmetries.elements()[graph.symmetries.least_image(goal.clone().copied()).0];
        let push = |index, &peg: &Peg| index * names.len() + usize::from(names[usize::from(peg)]);
        let (start, goal) = (start.iter().rev().fold(0, push), goal.fold(0, push));
        let label = match graph.to_goal[goal].get() {
            Some(row) => row[start],
            None => graph.search(goal, start, resources),
        };
        Some((label != u16::MAX).then_some(label))
    }
}

impl Graph {
    fn new(rules: &Rules, disks: usize, resources: &Resources) -> Option<Self> {
        let reversed = Space::new(&rules.reversed(), disks).ok()?;
        let adjacency = Adjacency::new(&reversed, resources, &Watch::default()).ok()?;
        let to_goal = (0..adjacency.states()).map(|_| OnceLock::new()).collect();
        let symmetries = Symmetries::fixing(rules, []);
        Some(Self { adjacency, symmetries, to_goal, memory: resources.reservation() })
    }

    /// Searches from the goal, and keeps the row while half of the budget stays free for others.
    fn search(&self, goal: usize, start: usize, resources: &Resources) -> u16 {
        let row = self.adjacency.distances(goal);
        let label = row[start];
        if resources.available() > resources.budget() / 2
            && self.memory.grow(size_of_val(&*row) as u64).is_ok()
        {
            self.to_goal[goal].get_or_init(|| row);
        }
        label
    }
}
