//! Telling disks from pegs, and ordering the disks, from a problem's facts.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};

use hanoigraph_puzzle::Result;

use super::action::{Action, Relation};
use super::problem::Fact;
use super::syntax::Typed;
use crate::refusal;

/// The most missing facts that a message names.
const SHOWN: usize = 8;

/// The line of each fact of a relation, by its disk and support.
type Pairs = HashMap<[usize; 2], usize>;

/// The disks, smallest first, and the pegs, as positions among the objects.
///
/// A disk is whatever rests on something at the start. The facts must let each disk go onto every
/// peg and every larger disk, and onto no smaller one. That it may go onto itself is harmless.
pub(super) fn arrange(
    objects: &[Typed],
    facts: &[Fact],
    action: &Action,
    init_line: usize,
) -> Result<(Vec<usize>, Vec<usize>)> {
    let pairs = |relation: &Relation| -> Pairs {
        let pair = |fact: &Fact| Some((relation.order(fact.pair(&relation.name)?), fact.line));
        facts.iter().filter_map(pair).collect()
    };
    let shown = |relation: &Relation, pair: [usize; 2]| {
        let [first, second] = relation.order(pair).map(|at| objects[at].name);
        format!("({} {first} {second})", relation.name)
    };
    let mut is_disk = vec![false; objects.len()];
    pairs(&action.on).keys().for_each(|&[upper, _]| is_disk[upper] = true);
    if !is_disk.contains(&true) {
        return Err(refusal(init_line, format!("no '{}' fact places a disk", action.on.name)));
    }

    let fits: Vec<Pairs> = action.fits.iter().map(pairs).collect();
    let is_allowed =
        |pair: &[usize; 2]| pair[0] != pair[1] && fits.iter().all(|f| f.contains_key(pair));
    let mut allowed: Vec<(usize, [usize; 2])> = fits[0]
        .iter()
        .filter(|(pair, _)| is_allowed(pair))
        .map(|(&pair, &line)| (line, pair))
        .collect();
    allowed.sort_unstable();
    if let Some(&(line, pair)) = allowed.iter().find(|(_, [a, b])| !is_disk[*a] && is_disk[*b]) {
        return Err(refusal(
            line,
            format!(
                "the size facts are contradictory: in this domain {} lets {} go onto {}, but it rests on \
             nothing and so is a peg; if the facts run the other way, give their domain with --domain",
                shown(&action.fits[0], pair),
                objects[pair[0]].name,
                objects[pair[1]].name
            ),
        ));
    }
    allowed.retain(|(_, [a, b])| is_disk[*a] && is_disk[*b]);
    let disks = by_size(&is_disk, &allowed).map_err(|(line, pair)| {
        let fact = shown(&action.fits[0], pair);
        refusal(line, format!("the size facts are contradictory: with {fact} they run in a circle"))
    })?;
    let pegs: Vec<usize> = (0..objects.len()).filter(|&at| !is_disk[at]).collect();

    let needed = disks.iter().enumerate().flat_map(|(rank, &disk)| {
        pegs.iter().chain(&disks[rank + 1..]).map(move |&support| [disk, support])
    });
    let absent = needed.filter_map(|pair| {
        let lacking = fits.iter().position(|facts| !facts.contains_key(&pair))?;
        Some(shown(&action.fits[lacking], pair))
    });
    let mut missing: Vec<String> = absent.take(SHOWN + 1).collect();
    if let Some(last) = missing.get_mut(SHOWN) {
        *last = "and more".to_owned();
    }
    if !missing.is_empty() {
        return Err(refusal(
            init_line,
            format!(
                "size facts are missing: {}; add them, or give the problem's own domain with --domain",
                missing.join(" ")
            ),
        ));
    }
    Ok((disks, pegs))
}

/// Sorts the disks so that each comes before those it may go onto, or finds a fact on a circle.
fn by_size(
    is_disk: &[bool],
    allowed: &[(usize, [usize; 2])],
) -> Result<Vec<usize>, (usize, [usize; 2])> {
    let mut larger = vec![Vec::new(); is_disk.len()];
    let mut smaller_left = vec![0usize; is_disk.len()];
    for &(_, [disk, support]) in allowed {
        larger[disk].push(support);
        smaller_left[support] += 1;
    }
    let is_ready = |at: &usize| is_disk[*at] && smaller_left[*at] == 0;
    let mut ready: BinaryHeap<_> = (0..is_disk.len()).filter(is_ready).map(Reverse).collect();
    let mut order = Vec::new();
    while let Some(Reverse(disk)) = ready.pop() {
        order.push(disk);
        for &support in &larger[disk] {
            smaller_left[support] -= 1;
            if smaller_left[support] == 0 {
                ready.push(Reverse(support));
            }
        }
    }
    // Every disk left over has a smaller one left over, so going to smaller ones ends in a circle.
    let left_over = allowed.iter().filter(|(_, [disk, _])| smaller_left[*disk] > 0);
    let back: HashMap<usize, _> = left_over.map(|&fact| (fact.1[1], fact)).collect();
    let Some(&first) = back.values().max() else { return Ok(order) };
    let walk = std::iter::successors(Some(first), |fact| back.get(&fact.1[0]).copied());
    Err(walk.skip(back.len()).take(back.len()).max().unwrap_or(first))
}
