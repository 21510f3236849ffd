//! What anyone would write first: breadth-first search on one thread, with a bit for each state
//! where they fit and else a hash set.

use hanoigraph::{BigUint, Peg, Problem, Space, State};
use rustc_hash::FxHashSet;

const MAX_BITS: u64 = 1 << 36;

struct Ball {
    space: Space,
    bits: Vec<u64>,
    set: FxHashSet<u64>,
    layer: Vec<u64>,
}

impl Ball {
    fn new(space: Space, centre: &[Peg]) -> Self {
        let words = if space.states() <= MAX_BITS { space.states().div_ceil(64) } else { 0 };
        let layer = vec![space.index(centre)];
        let mut ball =
            Self { space, bits: vec![0; words as usize], set: Default::default(), layer };
        mark(&mut ball.bits, &mut ball.set, ball.layer[0]);
        ball
    }

    fn holds(&self, state: u64) -> bool {
        let word = self.bits.get(state as usize / 64);
        word.map_or_else(|| self.set.contains(&state), |word| word >> (state % 64) & 1 == 1)
    }

    fn grow(&mut self) {
        for state in std::mem::take(&mut self.layer) {
            self.space.for_each_move(state, |_, next| {
                self.layer.extend(mark(&mut self.bits, &mut self.set, next).then_some(next));
            });
        }
    }
}

/// Whether the state is new.
fn mark(bits: &mut [u64], set: &mut FxHashSet<u64>, state: u64) -> bool {
    let Some(word) = bits.get_mut(state as usize / 64) else { return set.insert(state) };
    std::mem::replace(word, *word | 1 << (state % 64)) != *word
}

/// From both ends, of a problem that has a solution.
pub fn distance(problem: &Problem) -> u64 {
    let problem = problem.in_play();
    let space = |rules| Space::new(&rules, problem.disks()).unwrap();
    let goal: State = problem.goal().iter().flatten().copied().collect();
    let mut near = Ball::new(space(problem.rules().clone()), problem.start());
    let mut far = Ball::new(space(problem.rules().reversed()), &goal);
    let mut length = 0;
    while !near.layer.iter().any(|&state| far.holds(state)) {
        if near.layer.len() > far.layer.len() {
            std::mem::swap(&mut near, &mut far);
        }
        near.grow();
        length += 1;
    }
    length
}

pub fn census(space: Space, start: &[Peg]) -> Vec<u64> {
    let (mut ball, mut census) = (Ball::new(space, start), Vec::new());
    while !ball.layer.is_empty() {
        census.push(ball.layer.len() as u64);
        ball.grow();
    }
    census
}

/// On three pegs, between states whose largest disks differ: that disk moves once or twice.
pub fn classical_distance(start: &[Peg], goal: &[Peg]) -> BigUint {
    let last = start.len() - 1;
    let to_tower = |state: &[Peg], mut peg: Peg| {
        let mut length = BigUint::ZERO;
        for disk in (0..last).rev() {
            if state[disk] != peg {
                length.set_bit(disk as u64, true);
                peg = 3 - peg - state[disk];
            }
        }
        length
    };
    let spare = 3 - start[last] - goal[last];
    let once = to_tower(start, spare) + to_tower(goal, spare);
    let twice = to_tower(start, goal[last]) + to_tower(goal, start[last]);
    once.min(twice + (BigUint::from(1u8) << last)) + 1u8
}
