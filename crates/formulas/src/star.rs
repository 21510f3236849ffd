//! The four-peg star from leaf to leaf: Stockmeyer's solution, proved shortest by Bousch (2017).
//!
//! The length is twice the sum of the first `disks` numbers of the form 2^i · 3^j.

use hanoigraph_puzzle::{Peg, Rules};
use num_bigint::BigUint;

use crate::{Plan, Recipe, ones};

/// For j = 0, 1, …: how many of the first `disks` such numbers have the factor 3^j exactly.
///
/// Their logarithms differ by more than 10^-5 within the limit on disks, far above rounding.
pub(crate) fn columns(disks: usize) -> Vec<usize> {
    let below = |bound: f64| -> Vec<usize> {
        let room = (0..).map(|j| bound - f64::from(j) * 3f64.log2());
        room.take_while(|&room| room > 0.0).map(|room| room.ceil() as usize).collect()
    };
    let (mut low, mut high) = (0.0, 2.0 * (disks as f64).sqrt());
    loop {
        let middle = f64::midpoint(low, high);
        let columns = below(middle);
        match columns.iter().sum::<usize>().cmp(&disks) {
            std::cmp::Ordering::Less => low = middle,
            std::cmp::Ordering::Greater => high = middle,
            std::cmp::Ordering::Equal => return columns,
        }
    }
}

/// The number of moves.
pub fn length(disks: usize) -> BigUint {
    columns(disks).iter().rev().fold(BigUint::ZERO, |sum, &column| sum * 3u8 + ones(column)) * 2u8
}

/// The solution, if the rules are a four-peg star and both pegs are leaves of it.
pub fn plan(rules: &Rules, disks: usize, from: Peg, to: Peg) -> Option<Plan> {
    if rules.pegs() != 4 || rules.arc_count() != 6 || !rules.is_two_way() {
        return None;
    }
    let centre = (0..4).find(|&peg| peg != from && peg != to && rules.targets(peg).count() == 3)?;
    let leaf = 6 - from - to - centre;
    Some(Plan::transfer(Recipe::Star, disks, vec![from, to, leaf, centre]))
}
