//! Breadth-first search over numbered states: the referee of the other engines, and the quickest
//! way to answer many questions about a small graph.

use std::ops::ControlFlow;

use hanoigraph_puzzle::{Peg, Space};

/// The label of a state that no path reaches.
pub const UNREACHED: u32 = u32::MAX;

/// The distance from the nearest of `sources` to every state, by number.
///
/// The space must have fewer than 2^32 states.
pub fn distances(space: &Space, sources: impl IntoIterator<Item = u64>) -> Vec<u32> {
    walk(space, sources, |_, _| ControlFlow::Continue(()))
}

/// [`distances`], as far as `visit` lets it go. That gets each state and its distance in turn.
pub fn walk(
    space: &Space,
    sources: impl IntoIterator<Item = u64>,
    mut visit: impl FnMut(u64, u32) -> ControlFlow<()>,
) -> Vec<u32> {
    let mut labels = vec![UNREACHED; space.states() as usize];
    let mut queue: Vec<u32> = sources.into_iter().map(|source| source as u32).collect();
    queue.iter().for_each(|&source| labels[source as usize] = 0);
    let mut next = 0;
    while let Some(&state) = queue.get(next) {
        if visit(state.into(), labels[state as usize]).is_break() {
            break;
        }
        next += 1;
        let further = labels[state as usize] + 1;
        space.for_each_move(state.into(), |_, neighbour| {
            if labels[neighbour as usize] == UNREACHED {
                labels[neighbour as usize] = further;
                queue.push(neighbour as u32);
            }
        });
    }
    labels
}

/// The numbers of the states that meet a goal.
pub fn goal_states(pegs: usize, goal: &[Option<Peg>]) -> Vec<u64> {
    let pegs = pegs as u64;
    goal.iter().rev().fold(vec![0], |larger, place| {
        let choices = place.map_or(0..pegs, |peg| u64::from(peg)..u64::from(peg) + 1);
        larger.iter().flat_map(|high| choices.clone().map(move |peg| high * pegs + peg)).collect()
    })
}
