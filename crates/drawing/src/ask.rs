//! Asking a solver for what a picture shows.

use std::ops::ControlFlow;

use hanoigraph_answers::{BigUint, Census, Optimality, Solution, Solver, Watch};
use hanoigraph_puzzle::{Error, Move, Peg, Problem, Result, Rules, Space, State};

use crate::choice::choice;
use crate::page::counted;
use crate::{
    Bundle, Distances, Layout, MAX_BOARD_MOVES, MAX_DRAWN, Network, Overlay, Picture, Route, View,
    Walk, board,
};

choice! {
    /// An answer to show on a graph.
    Show, "something to show" {
        /// A shortest solution.
        Solution = "solution",
        /// The moves of all shortest solutions.
        All = "all",
        /// The middles of the shortest solutions, with the regular ones marked.
        Middles = "middles",
        /// The route along the outer edge, beside a shortest solution.
        Outer = "outer",
        /// The distance of each state from the start.
        Distance = "distance",
    }
}

impl Overlay {
    /// Works out the answers to show. A graph too large to show them is refused before any search.
    pub fn ask(solver: &Solver, problem: &Problem, show: &[Show], watch: &Watch) -> Result<Self> {
        let mut overlay = Self::default();
        if show.is_empty() {
            return Ok(overlay);
        }
        Network::check(problem.rules(), problem.disks(), MAX_DRAWN, "to draw state by state")?;
        let space = Space::new(problem.rules(), problem.disks())?;
        let outer =
            show.contains(&Show::Outer).then(|| outer_route(solver, &space, problem, watch));
        let outer = outer.transpose()?;

        if show.contains(&Show::Middles) {
            let middles = solver.middles(problem, watch)?.middles;
            overlay.middles = middles.into_iter().map(|middle| middle.state).collect();
        }
        if show.contains(&Show::Solution) || outer.is_some() {
            let route = |solution: Solution| {
                let name = match solution.optimality() {
                    Optimality::Proved => "Shortest solution",
                    Optimality::Presumed => "Presumed shortest solution",
                };
                let walk =
                    Walk { start: solution.start().clone(), moves: solution.moves().collect() };
                Route { name: name.into(), walk }
            };
            let solution = solver.solve(problem, watch)?;
            overlay.is_unreachable = solution.is_none();
            overlay.routes.extend(solution.map(route).into_iter().chain(outer));
        }
        if show.contains(&Show::All) {
            let solutions = solver.solutions(problem, watch)?;
            overlay.is_unreachable = solutions.is_none();
            if let Some(all) = solutions {
                let count = counted(all.count(), "shortest solution");
                let name = format!("{count} of {}", counted(all.length(), "move"));
                overlay.bundle = Some(Bundle { name, moves: all.edges(watch)? });
            }
        }
        if show.contains(&Show::Distance) {
            let mut to = vec![None; space.states() as usize];
            solver.for_each_distance(problem.start(), watch, |state, distance| {
                to[space.index(state) as usize] = Some(distance as u32);
                ControlFlow::Continue(())
            })?;
            overlay.distances = Some(Distances { from: problem.start().clone(), to });
        }
        Ok(overlay)
    }
}

/// The route that hugs the side of the graph between two towers, as the solution does on three
/// pegs. It is that solution, by way of the spare peg that keeps it farthest out in the usual view.
fn outer_route(solver: &Solver, space: &Space, problem: &Problem, watch: &Watch) -> Result<Route> {
    let (rules, start) = (problem.rules(), problem.start());
    let towers = problem.tower_pegs().filter(|_| rules.is_complete() && rules.pegs() >= 3);
    let (from, to) = towers.ok_or_else(|| {
        Error::input(
            "the outer edge leads from tower to tower, on three or more pegs under complete rules",
        )
    })?;
    let three = Problem::towers(Rules::complete(3)?, problem.disks())?;
    let solution =
        Solver::new(three.rules().clone(), solver.resources().clone()).solve(&three, watch)?;
    let steps: Vec<Move> = solution.iter().flat_map(Solution::moves).collect();

    let (layout, rotate) = (Layout::new(space)?, View::standard(rules.pegs()).rotation());
    let by_way_of = |spare: Peg| {
        let peg = |peg: Peg| [from, spare, to][usize::from(peg)];
        let moves =
            steps.iter().map(|step| Move { from: peg(step.from), to: peg(step.to), ..*step });
        Walk { start: start.clone(), moves: moves.collect() }
    };
    let reach = |walk: &Walk| {
        let mut state = start.clone();
        let radius = |&step: &Move| {
            state.apply(step);
            let [x, y, _] = rotate(layout.point(space.index(&state)));
            x.hypot(y)
        };
        (walk.moves.iter().map(radius).sum::<f64>() * 1e6).round() as u64
    };
    let spares = (0..=rules.last_peg()).filter(|&peg| peg != from && peg != to);
    let walk = spares.map(by_way_of).max_by_key(reach).expect("a third peg is spare");
    Ok(Route { name: "Along the outer edge".into(), walk })
}

impl Picture {
    /// A shortest solution on boards, or `None` if the goal cannot be reached. It leaves out the
    /// first `skip` moves, and then has at most `take`.
    pub fn solution(
        solver: &Solver,
        problem: &Problem,
        skip: &BigUint,
        take: Option<usize>,
        watch: &Watch,
    ) -> Result<Option<Self>> {
        board::check(problem.rules(), problem.disks())?;
        let solution = solver.solve(problem, watch)?;
        solution.map(|solution| Self::part(problem.rules(), &solution, skip, take)).transpose()
    }

    /// [`Picture::solution`] for a solution that is already found.
    pub fn part(
        rules: &Rules,
        solution: &Solution,
        skip: &BigUint,
        take: Option<usize>,
    ) -> Result<Self> {
        board::check(rules, solution.start().disks())?;
        let (start, moves): (State, _) = solution.after(skip)?;
        let moves: Vec<Move> =
            moves.take(take.unwrap_or(usize::MAX).min(MAX_BOARD_MOVES + 1)).collect();
        if moves.len() > MAX_BOARD_MOVES {
            return Err(Error::limit(format!(
                "the solution has {}, too many for boards; the largest that works is --take {MAX_BOARD_MOVES}",
                counted(solution.length(), "move")
            )));
        }
        let skipped = skip.min(solution.length()).clone();
        Ok(Self::Part(rules.clone(), Walk { start, moves }, skipped))
    }
}

impl From<&Census> for Picture {
    fn from(census: &Census) -> Self {
        Self::Census(census.layers.iter().map(|&count| count as f64).collect())
    }
}
