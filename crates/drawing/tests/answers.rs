//! Checks the overlays that come from a solver.

use hanoigraph_answers::{Resources, Solver, Watch};
use hanoigraph_drawing::{Options, Overlay, Picture, Shape, Show};
use hanoigraph_puzzle::{Board, Problem, Rules};

fn ask(pegs: usize, disks: usize, show: &[Show]) -> (Problem, Overlay) {
    let problem = Problem::towers(Rules::complete(pegs).unwrap(), disks).unwrap();
    let solver = Solver::new(problem.rules().clone(), Resources::default());
    let overlay = Overlay::ask(&solver, &problem, show, &Watch::default()).unwrap();
    (problem, overlay)
}

fn texts(picture: &Picture) -> Vec<String> {
    let marks = picture.scene(&Options::default()).unwrap().marks.into_iter();
    marks
        .filter_map(|mark| if let Shape::Text(text, _) = mark.shape { Some(text) } else { None })
        .collect()
}

#[test]
fn the_outer_edge_solves_the_puzzle_in_seven_moves_against_five() {
    let (problem, overlay) = ask(4, 3, &[Show::Outer]);
    assert_eq!(overlay.routes.iter().map(|r| r.walk.moves.len()).collect::<Vec<_>>(), [5, 7]);
    for route in &overlay.routes {
        let mut board = Board::new(problem.rules(), &route.walk.start);
        assert!(route.walk.moves.iter().all(|&step| board.play(step).is_ok()));
        assert!(problem.goal().is_met_by(board.state()));
    }
}

#[test]
fn the_legend_counts_solutions_and_middles() {
    let (problem, overlay) = ask(4, 4, &[Show::All, Show::Middles]);
    let texts = texts(&Picture::Graph(problem.rules().clone(), 4, overlay));
    for text in
        ["22 shortest solutions of 9 moves", "4 regular optimal middles", "2 other optimal middles"]
    {
        assert!(texts.contains(&text.to_owned()), "{texts:?}");
    }
}

#[test]
fn distances_are_given_by_state_and_an_unreachable_goal_is_said_to_be() {
    let (_, overlay) = ask(3, 2, &[Show::Distance]);
    assert_eq!(overlay.distances.unwrap().to, [0, 1, 1, 3, 3, 2, 3, 2, 3].map(Some));
    let (_, overlay) = ask(2, 2, &[Show::Solution, Show::Distance]);
    assert!(overlay.is_unreachable && overlay.routes.is_empty());
    assert_eq!(overlay.distances.unwrap().to, [Some(0), Some(1), None, None]);
}

#[test]
fn part_of_a_solution_keeps_the_numbers_of_its_moves() {
    let problem = Problem::towers(Rules::complete(3).unwrap(), 20).unwrap();
    let solver = Solver::new(problem.rules().clone(), Resources::default());
    let part = Picture::solution(&solver, &problem, &1023u32.into(), Some(1), &Watch::default());
    let texts = texts(&part.unwrap().unwrap());
    assert!(texts.contains(&"after 1,023 moves".into()));
    assert!(texts.iter().any(|text| text.starts_with("1,024.  disk 11: 1 →")));
}
