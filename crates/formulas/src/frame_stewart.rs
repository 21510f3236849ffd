//! Frame–Stewart: tower to tower under complete rules, on three or more pegs.
//!
//! Park the `k` smallest disks on a spare peg, move the rest without that peg, and bring the `k`
//! back. With the best `k`, each further disk adds a power of two to the length.

use std::ops::RangeInclusive;

use hanoigraph_puzzle::Peg;
use num_bigint::BigUint;

use crate::{Plan, Recipe, ones};

/// The most disks for which searches confirm 5, 6 and 7 pegs: ours, and on 7 pegs Hinz and Petr's.
const SEARCHED: [usize; 3] = [21, 18, 21];

/// For t = 0, 1, …: how many disks add 2^t moves each. That is C(t + pegs − 3, t).
fn tiers(pegs: usize) -> impl Iterator<Item = usize> {
    (1..).scan(1usize, move |size, t| {
        Some(std::mem::replace(size, size.saturating_mul(t + pegs - 3) / t))
    })
}

/// The number of moves.
pub fn length(disks: usize, pegs: usize) -> BigUint {
    if pegs == 3 {
        return ones(disks);
    }
    let (mut length, mut left) = (BigUint::ZERO, disks);
    for (t, size) in tiers(pegs).enumerate() {
        length += BigUint::from(size.min(left)) << t;
        if size >= left {
            break;
        }
        left -= size;
    }
    length
}

/// Every number of smallest disks to park that gives [`length`]. Needs at least one disk.
pub fn splits(disks: usize, pegs: usize) -> RangeInclusive<usize> {
    if pegs == 3 {
        return disks - 1..=disks - 1;
    }
    // A parked disk costs double, so tier t is the parked group's tier t − 1 and the rest's tier t.
    let (mut parked, mut left, mut previous) = (0, disks, 0);
    for size in tiers(pegs) {
        if size >= left {
            return parked + left.saturating_sub(size - previous)..=parked + left.min(previous);
        }
        (parked, left, previous) = (parked + previous, left - size, size);
    }
    unreachable!("the tiers never end")
}

/// Whether [`length`] is known to be the least possible.
///
/// Four pegs are Bousch's theorem (2014). Up to C(pegs, 2) disks, counting suffices: before the
/// largest disk moves, at most one disk on each spare peg has moved only once, and likewise after.
pub fn is_proved(disks: usize, pegs: usize) -> bool {
    pegs <= 4
        || disks <= pegs * (pegs - 1) / 2
        || SEARCHED.get(pegs - 5).is_some_and(|&searched| disks <= searched)
}

/// The solution. Its middle is regular.
pub fn plan(disks: usize, pegs: usize, from: Peg, to: Peg) -> Plan {
    let spares = (0..pegs as Peg).filter(|&peg| peg != from && peg != to);
    Plan::transfer(Recipe::FrameStewart, disks, [from, to].into_iter().chain(spares).collect())
}
