//! Every shortest solution of a problem: counted, listed, sampled and sorted by middle.

mod corridor;
mod middles;

use std::collections::BTreeMap;
use std::sync::Arc;

use hanoigraph_formulas::{Plan, Routes, Step};
use hanoigraph_puzzle::{Error, Move, Problem, Result, State};
use hanoigraph_search::{Reservation, Watch};
use num_bigint::BigUint;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::solver::three_peg_routes;
use crate::{Optimality, Solution, Solver};
pub(crate) use middles::check_has_middles;
pub use middles::{Middle, Middles};

/// The most edges that [`Solutions::edges`] lists.
const MAX_EDGES: usize = 5_000_000;

/// Every shortest solution, held as the graph of the states that they pass. Cheap to clone.
#[derive(Clone, Debug)]
pub struct Solutions(Arc<Inner>);

#[derive(Debug)]
struct Inner {
    problem: Problem,
    length: BigUint,
    routes: Routes,
    /// For each node, the number of ways on to the goal.
    ways: Vec<BigUint>,
    _memory: Arc<Reservation>,
}

impl Solver {
    /// Every shortest solution; `None` if the goal cannot be reached.
    pub fn solutions(&self, problem: &Problem, watch: &Watch) -> Result<Option<Solutions>> {
        self.check_rules(problem)?;
        let (in_play, memory) = (problem.in_play(), self.resources().reservation());
        let found = if self.rules().pegs() <= 3 && in_play.disks() > 0 {
            three_peg_routes(&in_play, &memory, watch)?
        } else if let Some((length, mut guide)) = self.engines.guide(&in_play, watch)? {
            Some((length.into(), corridor::routes(&in_play, length, &mut *guide, &memory, watch)?))
        } else {
            None
        };
        Ok(found.map(|(length, routes)| {
            Solutions::new(problem.clone(), length, routes, memory.into(), |_| true)
        }))
    }
}

/// The solution that takes each node's first arc.
pub(crate) fn first_route(routes: &Routes) -> Plan {
    let arcs =
        std::iter::successors(routes.arcs(0).first(), |arc| routes.arcs(arc.1 as usize).first());
    Plan::new(routes.recipe().clone(), arcs.map(|arc| arc.0))
}

impl Solutions {
    /// The solutions that pass only nodes that are `open`.
    fn new(
        problem: Problem,
        length: BigUint,
        routes: Routes,
        memory: Arc<Reservation>,
        open: impl Fn(usize) -> bool,
    ) -> Self {
        let mut ways = vec![BigUint::ZERO; routes.nodes()];
        for node in (0..routes.nodes()).rev().filter(|&node| open(node)) {
            ways[node] = match routes.arcs(node) {
                [] => 1u8.into(),
                arcs => arcs.iter().map(|arc| &ways[arc.1 as usize]).sum(),
            };
        }
        Self(Arc::new(Inner { problem, length, routes, ways, _memory: memory }))
    }

    /// The number of moves in each.
    pub fn length(&self) -> &BigUint {
        &self.0.length
    }

    /// How many there are.
    pub fn count(&self) -> &BigUint {
        &self.0.ways[0]
    }

    /// The arcs out of a node that some solution uses.
    fn arcs(&self, node: usize) -> impl Iterator<Item = (Step, usize)> {
        let arcs = self.0.routes.arcs(node).iter().map(|&(step, next)| (step, next as usize));
        arcs.filter(|&(_, next)| self.0.ways[next] != BigUint::ZERO)
    }

    fn moves_largest(&self, step: Step) -> bool {
        matches!(step, Step::Move(step) if step.disk as usize + 1 == self.0.problem.disks())
    }

    /// Carries a value from the start along every arc. `visit` gets each node's value once all
    /// arcs into the node have given theirs, and hands values on to later nodes.
    fn flow<T>(
        &self,
        first: T,
        mut visit: impl FnMut(usize, T, &mut BTreeMap<usize, T>) -> Result<()>,
    ) -> Result<()> {
        let mut waiting = BTreeMap::from([(0, first)]);
        while let Some((node, value)) = waiting.pop_first() {
            visit(node, value, &mut waiting)?;
        }
        Ok(())
    }

    /// How many solutions move the largest disk each number of times.
    pub fn by_largest_moves(&self, watch: &Watch) -> Result<BTreeMap<usize, BigUint>> {
        let mut totals = BTreeMap::new();
        self.flow(BTreeMap::from([(0, BigUint::from(1u8))]), |node, counts, waiting| {
            for (times, count) in counts {
                for (step, next) in self.arcs(node) {
                    let times = times + usize::from(self.moves_largest(step));
                    *waiting.entry(next).or_default().entry(times).or_default() += &count;
                }
                if self.0.routes.arcs(node).is_empty() {
                    *totals.entry(times).or_default() += count;
                }
            }
            watch.check()
        })?;
        Ok(totals)
    }

    /// Every move that some solution makes, with the state before it.
    pub fn edges(&self, watch: &Watch) -> Result<Vec<(State, Move)>> {
        let (mut edges, most) = (Vec::new(), MAX_EDGES / (1 + self.0.problem.disks() / 32));
        self.flow(self.0.problem.start().clone(), |node, state, waiting| {
            for (step, next) in self.arcs(node) {
                let mut state = state.clone();
                for step in Plan::new(self.0.routes.recipe().clone(), [step]).moves() {
                    if edges.len() == most {
                        return Err(Error::limit(format!(
                            "the shortest solutions use more than {most} edges"
                        )));
                    }
                    edges.push((state.clone(), step));
                    state.apply(step);
                }
                waiting.insert(next, state);
            }
            watch.check()
        })?;
        // On three pegs, two routes may share a stretch that the graph holds twice.
        edges.sort_unstable_by(|a, b| (&a.0, a.1.from, a.1.to).cmp(&(&b.0, b.1.from, b.1.to)));
        edges.dedup();
        Ok(edges)
    }

    /// The solution with this rank in a fixed order, if there are that many.
    pub fn get(&self, rank: &BigUint) -> Option<Solution> {
        if rank >= self.count() {
            return None;
        }
        let (mut rank, mut node) = (rank.clone(), 0);
        let steps = std::iter::from_fn(|| {
            let (step, next) = self.arcs(node).find(|&(_, next)| {
                let is_here = rank < self.0.ways[next];
                if !is_here {
                    rank -= &self.0.ways[next];
                }
                is_here
            })?;
            node = next;
            Some(step)
        });
        let plan = Plan::new(self.0.routes.recipe().clone(), steps);
        Some(Solution::new(
            self.0.problem.start().clone(),
            self.0.length.clone(),
            Optimality::Proved,
            plan,
        ))
    }

    /// Every solution, one at a time.
    pub fn iter(&self) -> impl Iterator<Item = Solution> + use<> {
        let solutions = self.clone();
        let ranks = std::iter::successors(Some(BigUint::ZERO), |rank| Some(rank + 1u8));
        ranks.map_while(move |rank| solutions.get(&rank))
    }

    /// A solution drawn uniformly at random. A seed draws the same one on every machine.
    pub fn sample(&self, seed: u64) -> Solution {
        let (mut random, bits) = (ChaCha8Rng::seed_from_u64(seed), self.count().bits());
        loop {
            let digits = BigUint::new((0..bits.div_ceil(32)).map(|_| random.random()).collect());
            if let Some(solution) = self.get(&(digits >> (bits.next_multiple_of(32) - bits))) {
                return solution;
            }
        }
    }
}
