//! Drawing problems until one is of the kind wanted.

use std::ops::ControlFlow;

use hanoigraph_answers::{BigUint, Distance, Solver, Watch};
use hanoigraph_puzzle::{Error, Problem, Result, State, checked_disks};

use crate::dice::Dice;

/// Up to this many states, every state at the wanted distance is listed and one is drawn.
const LISTED_STATES: u64 = 20_000;

/// The most draws for one problem.
const MAX_DRAWS: usize = 20_000;

/// Draws in a row that find no state at the wanted distance, before towers are tried as ends.
const DRAWS_BEFORE_TOWERS: usize = 8;

/// The most draws in a row that may find no state at the wanted distance.
const MAX_SHORT_DRAWS: usize = 400;

/// The kind of problem wanted. Start and goal always differ, and the goal can be reached.
#[derive(Clone, Debug, Default)]
pub struct Wanted {
    /// The number of disks.
    pub disks: usize,
    /// The start of every problem; `None` draws it.
    pub start: Option<State>,
    /// The goal of every problem; `None` draws it.
    pub goal: Option<State>,
    /// The exact length of a shortest solution.
    pub distance: Option<BigUint>,
    /// Whether there must be just one shortest solution.
    pub unique: bool,
    /// The fewest times that the largest disk moves in any shortest solution.
    pub largest_moves: usize,
}

/// A problem with its optimum.
#[derive(Clone, Debug)]
pub struct Generated {
    /// Its number under its seed.
    pub id: u64,
    /// The problem.
    pub problem: Problem,
    /// The length of a shortest solution.
    pub distance: Distance,
}

/// Makes the problems of one seed: the same on every machine, with any threads or memory.
///
/// Without a wanted distance they are uniform among the problems of their kind. Problems are drawn
/// independently, so one may come twice.
pub struct Generator<'a> {
    solver: &'a Solver,
    /// For the rules turned round, to go back from a given goal.
    backwards: Solver,
    wanted: Wanted,
    seed: u64,
}

impl<'a> Generator<'a> {
    /// A generator for the solver's rules.
    pub fn new(solver: &'a Solver, wanted: Wanted, seed: u64) -> Result<Self> {
        let (rules, disks) = (solver.rules(), checked_disks(wanted.disks as u64)?);
        for state in wanted.start.iter().chain(&wanted.goal) {
            Problem::new(rules.clone(), state.clone(), State::tower(disks, 0))?;
        }
        let refusal = match () {
            () if disks == 0 => "a problem needs a disk; set --disks to 1 or more",
            () if wanted.start.is_some() && wanted.goal.is_some() => {
                "with both ends given there is nothing to draw; leave out --from or --to"
            }
            () if wanted.distance == Some(BigUint::ZERO) => {
                "start and goal must differ; set --distance to 1 or more"
            }
            () if wanted.largest_moves >= rules.pegs() => {
                "in a shortest solution the largest disk enters no peg twice; lower --largest-moves"
            }
            () => {
                let backwards = Solver::new(rules.reversed(), solver.resources().clone());
                return Ok(Self { solver, backwards, wanted, seed });
            }
        };
        Err(Error::input(refusal))
    }

    /// The problem with this number.
    pub fn problem(&self, id: u64, watch: &Watch) -> Result<Generated> {
        let mut dice = Dice::new(self.seed, id);
        let mut short = 0;
        for _ in 0..MAX_DRAWS {
            watch.check()?;
            let Some(problem) = self.draw(&mut dice, short, watch)? else {
                short += 1;
                if short == MAX_SHORT_DRAWS {
                    let message =
                        "no states were found that far apart; lower --distance, or raise --disks";
                    return Err(Error::input(message));
                }
                continue;
            };
            short = 0;
            if problem.goal().is_met_by(problem.start())
                || !self.has_wanted_solutions(&problem, watch)?
            {
                continue;
            }
            let distance = self.solver.distance(&problem, watch)?;
            if distance.length.is_some() {
                return Ok(Generated { id, problem, distance });
            }
        }
        Err(Error::limit(format!(
            "none of {MAX_DRAWS} problems drawn was of the kind wanted, which is rare or does not exist; ask for less"
        )))
    }

    /// Draws one end unless it is given, and then the other. `short` counts the failures just past.
    fn draw(&self, dice: &mut Dice, short: usize, watch: &Watch) -> Result<Option<Problem>> {
        let Wanted { disks, start, goal, distance, .. } = &self.wanted;
        let (rules, pegs) = (self.solver.rules(), self.solver.rules().pegs());
        // The farthest pairs have towers, or states near them, as ends.
        let is_far = |odds: usize| short >= DRAWS_BEFORE_TOWERS && short.is_multiple_of(odds);
        let mut end = |is_tower: bool| {
            if is_tower { dice.tower(pegs, *disks) } else { dice.state(pegs, *disks) }
        };
        let first = start.as_ref().or(goal.as_ref()).cloned().unwrap_or_else(|| end(is_far(2)));
        let mut second = end(is_far(4));
        if let Some(distance) = distance {
            let solver = if goal.is_some() { &self.backwards } else { self.solver };
            let Some(found) = at_distance(solver, &first, second, distance, dice, watch)? else {
                return Ok(None);
            };
            second = found;
        }
        let (start, goal) = if goal.is_some() { (second, first) } else { (first, second) };
        Problem::new(rules.clone(), start, goal).map(Some)
    }

    fn has_wanted_solutions(&self, problem: &Problem, watch: &Watch) -> Result<bool> {
        let Wanted { unique, largest_moves, disks, .. } = self.wanted;
        if largest_moves > 0 && problem.in_play().disks() < disks {
            return Ok(false);
        }
        if !unique && largest_moves <= 1 {
            return Ok(true);
        }
        let Some(solutions) = self.solver.solutions(problem, watch)? else { return Ok(false) };
        if unique && *solutions.count() != BigUint::from(1u8) {
            return Ok(false);
        }
        Ok(largest_moves <= 1
            || solutions.by_largest_moves(watch)?.keys().all(|&moves| moves >= largest_moves))
    }
}

/// A state at an exact distance: in a small graph any, and else the one on the way to `beyond`.
fn at_distance(
    solver: &Solver,
    from: &State,
    beyond: State,
    distance: &BigUint,
    dice: &mut Dice,
    watch: &Watch,
) -> Result<Option<State>> {
    let states = (solver.rules().pegs() as u64).checked_pow(from.disks() as u32);
    if states.is_none_or(|states| states > LISTED_STATES) {
        let solution =
            solver.solve(&Problem::new(solver.rules().clone(), from.clone(), beyond)?, watch)?;
        let long_enough = solution.filter(|solution| solution.length() >= distance);
        return long_enough.map(|solution| Ok(solution.after(distance)?.0)).transpose();
    }
    let (wanted, mut found) = (u64::try_from(distance).unwrap_or(u64::MAX), Vec::<State>::new());
    solver.for_each_distance(from, watch, |state, at| {
        found.extend((at == wanted).then(|| state.to_vec().into()));
        if at > wanted { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    })?;
    // The order within one distance is the engine's own.
    found.sort_unstable();
    Ok((!found.is_empty()).then(|| found.swap_remove(dice.below(found.len()))))
}
