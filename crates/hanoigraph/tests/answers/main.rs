//! The library's answers against published values and against plain search.

mod against_plain;
mod limits;
mod published;

use hanoigraph::{Board, Notation, Problem, Resources, Rules, Solution, Solver};

fn solver(rules: &str, pegs: usize) -> Solver {
    Solver::new(Notation::default().read_rules(rules, pegs).unwrap(), Resources::default())
}

fn problem(rules: &Rules, from: &str, to: &str) -> Problem {
    let (notation, pegs) = (Notation::default(), rules.pegs());
    let (start, goal) = (notation.read_state(from, pegs, None), notation.read_goal(to, pegs, None));
    Problem::new(rules.clone(), start.unwrap(), goal.unwrap()).unwrap()
}

/// Checks that a solution is legal, ends at the goal and is as long as it says.
fn replay(problem: &Problem, solution: &Solution) {
    let mut board = Board::new(problem.rules(), problem.start());
    let played = solution.moves().map(|step| board.play(step).unwrap()).count();
    assert!(problem.goal().is_met_by(board.state()), "{problem:?}");
    assert_eq!(solution.length(), &played.into(), "{problem:?}");
}
