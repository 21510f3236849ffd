//! The states on shortest solutions, gathered layer by layer from a finished search.

use hanoigraph_formulas::{Recipe, Routes, Step};
use hanoigraph_puzzle::{Error, Problem, Result, State};
use hanoigraph_search::{Guide, Reservation, Watch};
use rustc_hash::FxHashMap;

/// A node's place in the routes and its count, twice for growth and once more for a filtered copy.
const NODE_BYTES: u64 = 3 * 72;
const ARC_BYTES: u64 = 3 * size_of::<(Step, u32)>() as u64;

/// The graph of all solutions of `length` moves.
pub(super) fn routes(
    problem: &Problem,
    length: u64,
    guide: &mut dyn Guide,
    memory: &Reservation,
    watch: &Watch,
) -> Result<Routes> {
    let mut routes = Routes::new(Recipe::FrameStewart);
    let mut layer = vec![problem.start().clone()];
    let state_bytes = 2 * (96 + 2 * problem.disks() as u64);
    for left in (0..length).rev() {
        watch.report("moves", length - left, Some(length))?;
        let first = routes.nodes() + layer.len();
        let (mut next, mut judged) = (Vec::new(), FxHashMap::<State, Option<u32>>::default());
        for state in &layer {
            let (mut arcs, known) = (Vec::new(), judged.len());
            for step in state.moves(problem.rules()) {
                let after = state.after(step);
                let node = match judged.get(&after) {
                    Some(&node) => node,
                    None if guide.length_within(&after, left, watch)?.is_some() => {
                        let node = u32::try_from(first + next.len()).map_err(|_| {
                            Error::limit("2^32 states or more lie on shortest solutions")
                        })?;
                        next.push(after.clone());
                        *judged.entry(after).or_insert(Some(node))
                    }
                    None => *judged.entry(after).or_insert(None),
                };
                arcs.extend(node.map(|node| (Step::Move(step), node)));
            }
            memory.grow(
                NODE_BYTES
                    + ARC_BYTES * arcs.len() as u64
                    + state_bytes * (judged.len() - known) as u64,
            )?;
            watch.check()?;
            routes.push(arcs);
        }
        memory.shrink(state_bytes * judged.len() as u64);
        layer = next;
    }
    layer.iter().for_each(|_| routes.push([]));
    Ok(routes)
}
