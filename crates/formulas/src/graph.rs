//! Counts of the whole graph, under any rules and at any size.

use std::collections::BTreeMap;

use hanoigraph_puzzle::{Peg, Rules};
use num_bigint::{BigInt, BigUint};
use rustc_hash::FxHashMap;

/// The most steps that [`degrees`] takes, in sets of pegs or in words of arithmetic.
const MAX_DEGREE_WORK: usize = 4_000_000;

fn power(base: usize, exponent: usize) -> BigUint {
    BigUint::from(base).pow(exponent as u32)
}

/// The number of states.
pub fn states(rules: &Rules, disks: usize) -> BigUint {
    power(rules.pegs(), disks)
}

/// The pairs of pegs that the rules join; if any rule is one-way, their arcs.
fn joins(rules: &Rules) -> usize {
    rules.arc_count() / if rules.is_two_way() { 2 } else { 1 }
}

/// The number of edges; if any rule is one-way, of arcs.
///
/// In every state with a disk on either of two pegs, one move between them fits the sizes.
pub fn edges(rules: &Rules, disks: usize) -> BigUint {
    (states(rules, disks) - power(rules.pegs() - 2, disks)) / 2u8 * joins(rules)
}

/// The edges between two joined copies of the graph with one disk fewer, and between all copies.
pub fn links(rules: &Rules, disks: usize) -> (BigUint, BigUint) {
    let each =
        disks.checked_sub(1).map_or(BigUint::ZERO, |smaller| power(rules.pegs() - 2, smaller));
    (each.clone(), each * joins(rules))
}

/// How many states have each number of legal moves; `None` with too many pegs in use to work out.
///
/// The moves depend only on the order of the top disks, and each order of `used` pegs belongs to
/// as many states as there are ways to part the disks into `used` groups.
pub fn degrees(rules: &Rules, disks: usize) -> Option<BTreeMap<usize, BigUint>> {
    let most = disks.min(rules.pegs());
    if most * most * (1 + disks / 16) > 50 * MAX_DEGREE_WORK {
        return None;
    }
    let powers: Vec<BigInt> = (0..=most).map(|base| power(base, disks).into()).collect();
    let mut degrees = BTreeMap::new();
    // For each set of pegs and number of moves, the orders of that set with that many moves.
    let mut orders = FxHashMap::from_iter([((Vec::new(), 0), BigUint::from(1u8))]);
    for used in 0..=most {
        let groupings = groupings(&powers[..=used]);
        for ((_, degree), count) in orders.iter().filter(|_| groupings != BigUint::ZERO) {
            *degrees.entry(*degree).or_default() += count * &groupings;
        }
        if used < most {
            orders = longer_orders(rules, &orders)?;
        }
    }
    Some(degrees)
}

type Orders = FxHashMap<(Vec<Peg>, usize), BigUint>;

fn longer_orders(rules: &Rules, orders: &Orders) -> Option<Orders> {
    if orders.len() * rules.pegs() > MAX_DEGREE_WORK / 8 {
        return None;
    }
    let mut longer = Orders::default();
    for ((set, degree), count) in orders {
        // Under complete rules the pegs are alike, so one of them stands for all that are left.
        let (tried, weight) =
            if rules.is_complete() { (1, rules.pegs() - set.len()) } else { (usize::MAX, 1) };
        let is_open = |peg: &Peg| set.binary_search(peg).is_err();
        for peg in (0..=rules.last_peg()).filter(is_open).take(tried) {
            let mut larger = set.clone();
            larger.insert(set.partition_point(|&other| other < peg), peg);
            *longer
                .entry((larger, degree + rules.targets(peg).filter(is_open).count()))
                .or_default() += count * weight;
        }
    }
    Some(longer)
}

/// The Stirling number S(n, k), given 0^n, 1^n, …, k^n.
fn groupings(powers: &[BigInt]) -> BigUint {
    let k = powers.len() - 1;
    let (mut sum, mut binomial) = (BigInt::ZERO, BigInt::from(1));
    for (taken, power) in powers.iter().rev().enumerate() {
        sum += &binomial * power;
        binomial = -binomial * (k - taken) / (taken + 1);
    }
    (sum / (1..=k).product::<BigInt>()).into_parts().1
}
