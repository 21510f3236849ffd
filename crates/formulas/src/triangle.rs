//! Closed forms for the classical puzzle: three pegs and complete rules.

use std::cmp::Ordering;

use hanoigraph_puzzle::{Peg, State};
use num_bigint::{BigInt, BigUint};

use crate::ones;
use crate::three_pegs::{Best, ends};

/// Up to this many disks, every sum of distances here fits a word.
pub(crate) const MAX_WORD_DISKS: usize = 62;

/// The distance between the tower on `peg` and the nearest state with these places.
///
/// From the largest down, a disk that is out of place costs its own move and that of the tower
/// above it, 2^disk in all, and sends that tower to the third peg.
#[inline]
fn tower_bits<P: Copy + Into<Option<Peg>>>(
    places: &[P],
    mut peg: Peg,
    mut set: impl FnMut(usize, bool),
) {
    for (disk, &place) in places.iter().enumerate().rev() {
        let place = place.into().unwrap_or(peg);
        set(disk, place != peg);
        peg = if place == peg { peg } else { 3 - place - peg };
    }
}

fn to_tower<P: Copy + Into<Option<Peg>>>(places: &[P], peg: Peg) -> BigUint {
    let mut digits = vec![0u32; places.len().div_ceil(32)];
    tower_bits(places, peg, |disk, bit| digits[disk / 32] |= u32::from(bit) << (disk % 32));
    BigUint::new(digits)
}

#[inline]
pub(crate) fn to_small_tower<P: Copy + Into<Option<Peg>>>(places: &[P], peg: Peg) -> u64 {
    let mut word = 0;
    tower_bits(places, peg, |_, bit| word = 2 * word + u64::from(bit));
    word
}

/// The length, and the ways of the largest disk, which must be out of place.
pub(crate) fn solve(start: &[Peg], goal: &[Option<Peg>]) -> (BigUint, Best) {
    fn shorter<N: Ord + Into<BigUint>>(direct: N, indirect: N) -> (BigUint, Best) {
        let best = Best { direct: direct <= indirect, indirect: indirect <= direct };
        (direct.min(indirect).into(), best)
    }
    let ((a, b), smaller) = (ends(start, goal), start.len() - 1);
    let (c, start, goal) = (3 - a - b, &start[..smaller], &goal[..smaller]);
    if smaller < MAX_WORD_DISKS {
        let direct = to_small_tower(start, c) + 1 + to_small_tower(goal, c);
        return shorter(
            direct,
            to_small_tower(start, b) + (1 << smaller) + 1 + to_small_tower(goal, a),
        );
    }
    let direct = to_tower(start, c) + 1u8 + to_tower(goal, c);
    shorter(direct, to_tower(start, b) + ones(smaller) + 2u8 + to_tower(goal, a))
}

/// The greatest distance from a state with at least one disk, how many states lie that far, and
/// one of them.
///
/// They lie in the two other copies. Each is entered at two corners, and its farthest states are
/// those on the side opposite the earlier entry that the later entry does not reach sooner.
pub fn eccentricity(state: &[Peg]) -> (BigUint, BigUint, State) {
    let (&a, smaller) = state.split_last().expect("there is a disk");
    let side = ones(smaller.len());
    let [first, second] = [1, 2].map(|turn| {
        let b = (a + turn) % 3;
        let direct = to_tower(smaller, 3 - a - b) + 1u8;
        let indirect = to_tower(smaller, b) + &side + 2u8;
        // The two towers are at most `side` apart, so the direct entry is the earlier one.
        let count = (indirect - &direct).min(side.clone()) + 1u8;
        (direct + &side, count, State::tower(state.len(), b))
    });
    match first.0.cmp(&second.0) {
        Ordering::Greater => first,
        Ordering::Less => second,
        Ordering::Equal => (first.0, first.1 + second.1, first.2),
    }
}

/// The greatest distance between two states.
pub fn diameter(disks: usize) -> BigUint {
    ones(disks)
}

/// The least eccentricity, and the states that have it. Needs at least three disks.
pub fn centre(disks: usize) -> (BigUint, Vec<State>) {
    let orders = [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]];
    let state = |[a, b, _]: [Peg; 3]| std::iter::repeat_n(a, disks - 2).chain([b, a]).collect();
    (BigUint::from(3u8) << (disks - 2), orders.into_iter().map(state).collect())
}

/// The sum of the distances over all ordered pairs of states (Hinz 1989, Chan 1989).
pub fn distance_sum(disks: usize) -> BigUint {
    // x^disks as low + high · x, where x² = 5x − 2.
    let (mut low, mut high) = (BigInt::from(1), BigInt::ZERO);
    for bit in (0..usize::BITS - disks.leading_zeros()).rev() {
        let square = &high * &high;
        (low, high) = (&low * &low - 2 * &square, 2 * low * high + 5 * square);
        if disks >> bit & 1 == 1 {
            (low, high) = (-2 * &high, low + 5 * high);
        }
    }
    let threes = BigInt::from(3).pow(disks as u32);
    let nines = &threes * &threes;
    let sum: BigInt =
        466 * (&nines << disks) - 295 * nines - 531 * threes + 360 * low + 1170 * high;
    (sum / 885u32).into_parts().1
}
