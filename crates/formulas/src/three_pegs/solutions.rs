//! Every shortest solution on three pegs, assembled from the best ways of each disk.

use std::cmp::Reverse;
use std::sync::Arc;

use hanoigraph_puzzle::{Move, Peg, Problem, Result};
use num_bigint::BigUint;
use rustc_hash::{FxHashMap, FxHashSet};

use super::{Best, Level, Progress, Ways, analyse, ends};
use crate::{Recipe, Routes, Step, Transfer};

/// A point that solutions pass: the smallest `.0` disks form a tower on peg `.1`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Point {
    /// No larger disk has moved yet.
    Gathered(usize, Peg),
    /// Only these disks have still to reach the goal.
    Spreading(Reverse<usize>, Peg),
}

/// The length and every shortest solution. The largest disk must be out of place.
///
/// Towers move in one shortest way only (Sapir 2004), so a transfer hides no choice.
pub fn routes(problem: &Problem, progress: Progress<'_>) -> Result<Option<(BigUint, Routes)>> {
    let (start, goal) = (&**problem.start(), &**problem.goal());
    let (Some(length), best, ways) = analyse(problem.rules(), start, goal, progress)? else {
        return Ok(None);
    };
    let legs = legs(start, goal, best, ways.as_ref());
    let recipe = ways.map_or(Recipe::FrameStewart, |ways| Recipe::ThreePegs(Arc::new(ways)));
    Ok(Some((length, join(legs, recipe))))
}

type Leg = (Point, Vec<Step>, Point);

/// The stretches between points that shortest solutions use.
fn legs(start: &[Peg], goal: &[Option<Peg>], best: Best, ways: Option<&Ways>) -> Vec<Leg> {
    // Each way as the tower that it starts from, its steps, and the tower that it leaves.
    let crossings = |disk: usize, a: Peg, b: Peg, best: Best| {
        let (c, step) = (3 - a - b, |from, to| Step::Move(Move { disk: disk as u32, from, to }));
        let direct = best.direct.then(|| (c, vec![step(a, b)], c));
        let indirect =
            best.indirect.then(|| (b, vec![step(a, c), transfer(disk, b, a), step(c, b)], a));
        direct.into_iter().chain(indirect)
    };
    let pick = |disk: usize, choose: &dyn Fn(&Level) -> Best| {
        ways.map_or(Best { direct: true, indirect: false }, |ways| choose(&ways.levels[disk]))
    };
    // A disk that stays adds no leg, so a point is named by its largest disk that does move.
    let gathered = |disks: usize, peg: Peg| match start[..disks].iter().rposition(|&p| p != peg) {
        Some(disk) => Point::Gathered(disk + 1, peg),
        None => Point::Gathered(0, 0),
    };
    let spreading = |disks: usize, peg: Peg| match goal[..disks]
        .iter()
        .rposition(|p| p.is_some_and(|p| p != peg))
    {
        Some(disk) => Point::Spreading(Reverse(disk + 1), peg),
        None => Point::Spreading(Reverse(0), 0),
    };

    let (largest, (source, target)) = (start.len() - 1, ends(start, goal));
    let mut legs: Vec<Leg> = crossings(largest, source, target, best)
        .map(|(first, steps, last)| (gathered(largest, first), steps, spreading(largest, last)))
        .collect();
    let mut seen = FxHashSet::default();
    let mut next = 0;
    while let Some(&(before, _, after)) = legs.get(next) {
        next += 1;
        if let Point::Gathered(disks @ 1.., b) = before
            && seen.insert(before)
        {
            let disk = disks - 1;
            let best = pick(disk, &|level| level.from_start[usize::from(b)]);
            for (first, mut steps, last) in crossings(disk, start[disk], b, best) {
                steps.push(transfer(disk, last, b));
                legs.push((gathered(disk, first), steps, before));
            }
        }
        if let Point::Spreading(Reverse(disks @ 1..), a) = after
            && seen.insert(after)
        {
            let (disk, (_, b)) = (disks - 1, ends(&start[..disks], &goal[..disks]));
            for (first, mut steps, last) in
                crossings(disk, a, b, pick(disk, &|level| level.to_goal[usize::from(a)]))
            {
                steps.insert(0, transfer(disk, a, first));
                legs.push((after, steps, spreading(disk, last)));
            }
        }
    }
    legs
}

fn transfer(disks: usize, from: Peg, to: Peg) -> Step {
    Step::Transfer(Transfer::on_three_pegs(disks, from, to))
}

/// Numbers the points in the order that solutions pass them, with the inner nodes of the legs
/// that leave a point straight after it.
fn join(mut legs: Vec<Leg>, recipe: Recipe) -> Routes {
    legs.sort_by_key(|leg| leg.0);
    let groups = || legs.chunk_by(|a, b| a.0 == b.0);
    let mut nodes = 0;
    let mut numbers = FxHashMap::default();
    for group in groups() {
        numbers.insert(group[0].0, nodes);
        nodes += 1 + group.iter().map(|leg| leg.1.len() as u32 - 1).sum::<u32>();
    }
    let mut routes = Routes::new(recipe);
    for group in groups() {
        let (mut first_arcs, mut inner_arcs) = (Vec::new(), Vec::new());
        for (_, steps, end) in group {
            let inner = numbers[&group[0].0] + 1 + inner_arcs.len() as u32..;
            let targets =
                inner.take(steps.len() - 1).chain([numbers.get(end).copied().unwrap_or(nodes)]);
            let mut arcs = steps.iter().copied().zip(targets);
            first_arcs.extend(arcs.next());
            inner_arcs.extend(arcs);
        }
        routes.push(first_arcs);
        inner_arcs.into_iter().for_each(|arc| routes.push([arc]));
    }
    routes.push([]);
    routes
}
