//! Depth-first search under a lower bound, one state at a time.
//!
//! It suits short solutions: near states with any number of disks, and many pegs with few disks.
//! Before it searches from a state, it asks the same question of the larger disks alone, and it
//! remembers every answer. Many states share that smaller question, which cuts off dead ends early.

mod bound;

use borsh::{BorshDeserialize, BorshSerialize};
use hanoigraph_puzzle::{Error, Goal, Peg, Problem, Result};
use rustc_hash::FxHashMap;

use crate::checkpoint::{Method, Run, Setup, put, take};
use crate::{Found, Guide, Reservation, Resources, Subject, Watch};
use bound::Bound;

/// The longest solution that it finds. Each move is a level of recursion.
pub const MAX_MOVES: u64 = 2000;

/// A search that may work this many microseconds can be saved, after every so many new facts.
const MIN_SAVED_WORK: u64 = 1 << 20;
const FACTS_AT_ONCE: usize = 1 << 10;

/// What is known of a distance.
#[derive(Clone, Copy, BorshSerialize, BorshDeserialize)]
struct Known {
    at_least: u32,
    at_most: u32,
}

/// Why a search stopped short.
enum Stop {
    GaveUp,
    Failed(Error),
}

impl From<Error> for Stop {
    fn from(error: Error) -> Self {
        Self::Failed(error)
    }
}

struct Sparse {
    problem: Problem,
    bound: Bound,
    /// By the pegs of the largest disks, as many as the question is about.
    known: FxHashMap<Box<[Peg]>, Known>,
    /// In looks at one disk.
    work_left: u64,
    facts: usize,
    memory: Reservation,
}

/// Searches a problem, giving up after about `max_work` microseconds' worth of work.
pub fn search(
    problem: &Problem,
    max_work: u64,
    resources: &Resources,
    watch: &Watch,
) -> Result<Found> {
    let subject = (max_work >= MIN_SAVED_WORK).then(|| Subject::of(problem));
    if watch.inherited(subject.as_ref()).is_some_and(|saved| saved.method != Method::Sparse) {
        // An earlier run gave up here, and went on with another engine.
        return Ok(Found::GaveUp);
    }
    let memory = resources.reservation();
    let bound = Bound::new(problem, &memory)?;
    let work_left = max_work.saturating_mul(200);
    let mut sparse = Sparse {
        problem: problem.clone(),
        bound,
        known: FxHashMap::default(),
        work_left,
        facts: 0,
        memory,
    };
    let run = Run::new(watch, subject, Setup::of(Method::Sparse));
    if let Some(mut input) = run.saved()? {
        let facts: u64;
        (sparse.work_left, facts) = take(&mut input)?;
        for _ in 0..facts {
            let (pegs, known): (Vec<Peg>, Known) = take(&mut input)?;
            sparse.learn(&pegs, known)?;
        }
    }
    let mut state = problem.start().to_vec();
    let Some((least, _)) = sparse.bound.moves(&state, 0) else { return Ok(Found::Unreachable) };
    for length in u64::from(least)..=MAX_MOVES {
        watch.report("moves ruled out", length.saturating_sub(1), None)?;
        match sparse.is_within(&mut state, length as u32, &run) {
            Ok(false) => {}
            Ok(true) => {
                sparse.work_left = u64::MAX;
                return Ok(Found::Length(length, Some(Box::new(sparse))));
            }
            Err(Stop::GaveUp) => break,
            Err(Stop::Failed(error)) => return Err(error),
        }
    }
    Ok(Found::GaveUp)
}

impl Sparse {
    /// Whether the largest disks, which are on `pegs`, can reach their goal within `moves`.
    fn is_within(&mut self, pegs: &mut [Peg], moves: u32, run: &Run<'_>) -> Result<bool, Stop> {
        self.work_left = self.work_left.checked_sub(pegs.len() as u64).ok_or(Stop::GaveUp)?;
        let dropped = pegs.len().div_ceil(8);
        let (least, least_of_dropped) = match self.bound.moves(pegs, dropped) {
            Some((0, _)) => return Ok(true),
            Some(bounds) if bounds.0 <= moves => bounds,
            _ => return Ok(false),
        };
        let mut known =
            self.known.get(&*pegs).copied().unwrap_or(Known { at_least: least, at_most: u32::MAX });
        if !(known.at_least..known.at_most).contains(&moves) {
            return Ok(moves >= known.at_most);
        }
        run.check()?;
        // Without its smallest disks' moves, a solution is one for the rest.
        if !self.is_within(&mut pegs[dropped..], moves - least_of_dropped, run)? {
            return Ok(false);
        }
        let mut is_within = false;
        for (disk, to) in self.moves_to_try(pegs) {
            let from = std::mem::replace(&mut pegs[disk], to);
            is_within = self.is_within(pegs, moves - 1, run)?;
            pegs[disk] = from;
            if is_within {
                break;
            }
        }
        (known.at_least, known.at_most) =
            if is_within { (known.at_least, moves) } else { (moves + 1, known.at_most) };
        self.learn(pegs, known)?;
        self.facts += 1;
        if self.facts.is_multiple_of(FACTS_AT_ONCE) {
            // What is known stays true, so a search can start again from the top with it.
            run.offer(|out| {
                put(out, &(self.work_left, self.known.len() as u64))?;
                self.known.iter().try_for_each(|fact| put(out, &fact))
            })?;
        }
        Ok(is_within)
    }

    fn learn(&mut self, pegs: &[Peg], known: Known) -> Result<()> {
        self.memory.make_room(&mut self.known)?;
        let is_new = self.known.insert(pegs.into(), known).is_none();
        self.memory.grow(if is_new { 32 + size_of_val(pegs) as u64 } else { 0 })
    }

    /// The moves as a disk and its new peg, those that reach the goal first.
    fn moves_to_try(&self, pegs: &[Peg]) -> Vec<(usize, Peg)> {
        let (rules, goal) =
            (self.problem.rules(), &self.problem.goal()[self.problem.disks() - pegs.len()..]);
        let mut moves = Vec::new();
        // For each peg: whether a smaller disk covers it, and whether a move to it is worth trying.
        let mut is_covered = vec![false; rules.pegs()];
        let mut is_distinct = vec![!rules.is_complete(); rules.pegs()];
        pegs.iter()
            .chain(goal.iter().flatten())
            .for_each(|&peg| is_distinct[usize::from(peg)] = true);
        // Under complete rules, pegs that are empty now and in the goal are all alike.
        if let Some(spare) = is_distinct.iter_mut().find(|is_distinct| !**is_distinct) {
            *spare = true;
        }
        for (disk, &from) in pegs[..Goal::disks_in_play(goal, pegs)].iter().enumerate() {
            if !std::mem::replace(&mut is_covered[usize::from(from)], true) {
                let is_open =
                    |&to: &Peg| !is_covered[usize::from(to)] && is_distinct[usize::from(to)];
                moves.extend(rules.targets(from).filter(is_open).map(|to| (disk, to)));
            }
        }
        moves.sort_by_key(|&(disk, to)| goal[disk] != Some(to));
        moves
    }
}

impl Guide for Sparse {
    fn length_within(&mut self, state: &[Peg], most: u64, watch: &Watch) -> Result<Option<u64>> {
        let run = Run::new(watch, None, Setup::of(Method::Sparse));
        match self.is_within(&mut state.to_vec(), most.min(MAX_MOVES) as u32, &run) {
            Ok(is_within) => Ok(is_within.then_some(most)),
            Err(Stop::Failed(error)) => Err(error),
            Err(Stop::GaveUp) => unreachable!("a guide's work has no limit"),
        }
    }
}
