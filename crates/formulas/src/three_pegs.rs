//! Any problem on two or three pegs, under any rules.
//!
//! The largest disk never returns to a peg, so it goes directly or by way of the third one. Each
//! way leaves smaller problems of three kinds: the start to a tower, a tower to a tower, and a
//! tower to the goal. Two pegs are three of which the last has no arcs.

mod solutions;

use std::array::from_fn;

use hanoigraph_puzzle::{Error, Peg, Result, Rules};
use num_bigint::BigUint;
use num_traits::Zero;

use crate::triangle;
pub use solutions::routes;

/// Under restricted rules each disk costs additions as long as the answer.
const MAX_RESTRICTED_DISKS: usize = 1_000_000;

/// No length reaches 3^disks, the number of states, nor a sum of three of them 2^64.
const MAX_WORD_DISKS: usize = 39;

/// Told how many disks are done; an error stops the work.
pub type Progress<'a> = &'a dyn Fn(usize) -> Result<()>;

/// Which ways of the largest disk are shortest. Neither is, if it stays or cannot arrive.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Best {
    pub direct: bool,
    pub indirect: bool,
}

/// A number of moves; `None` is infinite.
type Cost<N> = Option<N>;
type Towers<N> = [[Cost<N>; 3]; 3];

pub(crate) trait Number:
    Clone + Ord + Zero + From<u8> + for<'a> std::ops::AddAssign<&'a Self>
{
}
impl Number for u64 {}
impl Number for BigUint {}

#[derive(Clone, Copy, Debug, Default)]
struct Level {
    towers: [[Best; 3]; 3],
    from_start: [Best; 3],
    to_goal: [Best; 3],
}

/// The best ways for each disk under restricted rules.
#[derive(Debug)]
pub struct Ways {
    arcs: [[bool; 3]; 3],
    levels: Vec<Level>,
}

impl Ways {
    fn new(rules: &Rules) -> Self {
        Self {
            arcs: from_fn(|a| from_fn(|b| rules.allows(a as Peg, b as Peg))),
            levels: Vec::new(),
        }
    }

    pub(crate) fn tower(&self, disk: usize, from: Peg, to: Peg) -> Best {
        self.levels[disk].towers[usize::from(from)][usize::from(to)]
    }

    /// The cost of taking one more disk from `a` to `b`, given the smaller disks' costs to each
    /// tower (`before`), between towers, and from each tower (`after`).
    #[inline]
    fn cross<N: Number>(
        &self,
        before: [&Cost<N>; 3],
        (a, b): (usize, usize),
        towers: &Towers<N>,
        after: [&Cost<N>; 3],
    ) -> (Cost<N>, Best) {
        let c = 3 - a - b;
        let sum = |is_allowed: bool, parts: &[&Cost<N>]| {
            let mut total = N::from(is_allowed.then_some(parts.len() as u8 - 1)?);
            parts.iter().try_for_each(|part| part.as_ref().map(|part| total += part))?;
            Some(total)
        };
        let direct = sum(self.arcs[a][b], &[before[c], after[c]]);
        let indirect =
            sum(self.arcs[a][c] && self.arcs[c][b], &[before[b], &towers[b][a], after[a]]);
        let wins = |x: &Cost<N>, y: &Cost<N>| x.is_some() && (y.is_none() || x <= y);
        let best = Best { direct: wins(&direct, &indirect), indirect: wins(&indirect, &direct) };
        (if best.direct { direct } else { indirect }, best)
    }

    fn taller<N: Number>(&self, towers: &Towers<N>, best: &mut [[Best; 3]; 3]) -> Towers<N> {
        from_fn(|a| {
            from_fn(|b| {
                let mut cost = Some(N::zero());
                if a != b {
                    (cost, best[a][b]) =
                        self.cross(towers[a].each_ref(), (a, b), towers, column(towers, b));
                }
                cost
            })
        })
    }

    /// The length and the largest disk's ways, which must be out of place.
    fn solve<N: Number>(
        &mut self,
        start: &[Peg],
        goal: &[Option<Peg>],
        progress: Progress<'_>,
    ) -> Result<(Cost<N>, Best)> {
        let zeros = || from_fn(|_| Some(N::zero()));
        let mut towers: Towers<N> = from_fn(|_| zeros());
        let (mut from_start, mut to_goal) = (zeros(), zeros());
        let largest = start.len() - 1;
        self.levels.reserve(largest);
        for disk in 0..largest {
            progress(disk)?;
            let (source, target) = (usize::from(start[disk]), goal[disk].map(usize::from));
            let mut level = Level::default();
            let gathered = from_fn(|b| match b == source {
                true => (from_start[b].clone(), Best::default()),
                false => {
                    self.cross(from_start.each_ref(), (source, b), &towers, column(&towers, b))
                }
            });
            let spread = from_fn(|a| match target.filter(|&b| b != a) {
                None => (to_goal[a].clone(), Best::default()),
                Some(b) => self.cross(towers[a].each_ref(), (a, b), &towers, to_goal.each_ref()),
            });
            (level.from_start, level.to_goal) =
                (gathered.each_ref().map(|x| x.1), spread.each_ref().map(|x| x.1));
            (from_start, to_goal) = (gathered.map(|x| x.0), spread.map(|x| x.0));
            towers = self.taller(&towers, &mut level.towers);
            self.levels.push(level);
        }
        let (source, target) = ends(start, goal);
        Ok(self.cross(
            from_start.each_ref(),
            (source.into(), target.into()),
            &towers,
            to_goal.each_ref(),
        ))
    }
}

fn column<N>(towers: &Towers<N>, b: usize) -> [&Cost<N>; 3] {
    from_fn(|a| &towers[a][b])
}

/// Where the largest disk starts and ends.
pub(crate) fn ends(start: &[Peg], goal: &[Option<Peg>]) -> (Peg, Peg) {
    let largest = start.len() - 1;
    (start[largest], goal[largest].expect("the largest disk in play is not free"))
}

/// The lengths of towers under restricted rules, worked out as far as they are asked for.
#[derive(Clone, Debug, Default)]
pub(crate) struct TowerLengths(Vec<Towers<BigUint>>);

impl TowerLengths {
    pub(crate) fn get(&mut self, ways: &Ways, disks: usize, from: Peg, to: Peg) -> BigUint {
        while self.0.len() <= disks {
            self.0.push(match self.0.last() {
                None => from_fn(|_| from_fn(|_| Some(BigUint::ZERO))),
                Some(towers) => ways.taller(towers, &mut Default::default()),
            });
        }
        self.0[disks][usize::from(from)][usize::from(to)]
            .clone()
            .expect("plans hold only possible transfers")
    }
}

/// The length, the largest disk's ways, and under restricted rules the ways of the others.
fn analyse(
    rules: &Rules,
    start: &[Peg],
    goal: &[Option<Peg>],
    progress: Progress<'_>,
) -> Result<(Cost<BigUint>, Best, Option<Ways>)> {
    if rules.is_complete() && rules.pegs() == 3 {
        let (length, best) = triangle::solve(start, goal);
        return Ok((Some(length), best, None));
    }
    if start.len() > MAX_RESTRICTED_DISKS {
        return Err(Error::limit(format!(
            "under these rules the limit is {MAX_RESTRICTED_DISKS} disks"
        )));
    }
    let mut ways = Ways::new(rules);
    let (length, best) = if start.len() <= MAX_WORD_DISKS {
        let (length, best) = ways.solve::<u64>(start, goal, &|_| Ok(()))?;
        (length.map(BigUint::from), best)
    } else {
        ways.solve(start, goal, progress)?
    };
    Ok((length, best, Some(ways)))
}

/// The length of a shortest solution. The largest disk must be out of place.
pub fn distance(
    rules: &Rules,
    start: &[Peg],
    goal: &[Option<Peg>],
    progress: Progress<'_>,
) -> Result<Option<BigUint>> {
    Ok(analyse(rules, start, goal, progress)?.0)
}
