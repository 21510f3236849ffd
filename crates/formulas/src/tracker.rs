//! The classical puzzle's distance to a goal, kept up to date move by move.

use hanoigraph_puzzle::{Goal, Move, Peg, Rules, State};

use crate::triangle::{MAX_WORD_DISKS, to_small_tower};

/// For the direct and the indirect way of the largest disk in play: the peg on which the smaller
/// disks must gather next, and the moves counted so far. `None` while every disk is in place.
type Ways = Option<[(Peg, u64); 2]>;

/// Follows a walk. A move costs one step for each disk up to the one that moves: two on average.
#[derive(Clone, Debug)]
pub struct Tracker {
    state: State,
    goal: Goal,
    /// For each disk, the distance from each tower of the smaller ones to their goal.
    to_goal: Vec<[u64; 3]>,
    /// What is known once the disks from the largest down to each one have been read.
    ways: Vec<Ways>,
}

impl Tracker {
    /// A tracker, if the puzzle is the classical one and its distances fit a word.
    ///
    /// Start and goal must pass [`Rules::check_pair`].
    pub fn new(rules: &Rules, start: &State, goal: &Goal) -> Option<Self> {
        let disks = start.disks();
        (rules.is_complete() && rules.pegs() == 3 && disks <= MAX_WORD_DISKS).then(|| {
            let to_goal =
                (0..disks).map(|disk| [0, 1, 2].map(|peg| to_small_tower(&goal[..disk], peg)));
            let (state, to_goal, ways) = (start.clone(), to_goal.collect(), vec![None; disks + 1]);
            let mut tracker = Self { state, goal: goal.clone(), to_goal, ways };
            tracker.read(disks);
            tracker
        })
    }

    /// The distance to the goal.
    #[inline]
    pub fn distance(&self) -> u64 {
        self.ways[0].map_or(0, |[direct, indirect]| direct.1.min(indirect.1))
    }

    /// Follows a legal move.
    #[inline]
    pub fn play(&mut self, step: Move) {
        self.state.apply(step);
        self.read(step.disk as usize + 1);
    }

    /// Reads this many of the smallest disks again.
    #[inline]
    fn read(&mut self, disks: usize) {
        for disk in (0..disks).rev() {
            let (a, cost) = (self.state[disk], 1 << disk);
            let gather =
                |(peg, moves)| if a == peg { (peg, moves) } else { (3 - a - peg, moves + cost) };
            self.ways[disk] = match self.ways[disk + 1] {
                Some(ways) => Some(ways.map(gather)),
                None => self.goal[disk].filter(|&b| b != a).map(|b| {
                    let (c, rest) = (3 - a - b, |peg: Peg| self.to_goal[disk][usize::from(peg)]);
                    [(c, 1 + rest(c)), (b, cost + 1 + rest(a))]
                }),
            };
        }
    }
}
