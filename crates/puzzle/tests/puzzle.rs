//! The three ways of finding legal moves agree, and symmetries partition the states.

use std::collections::HashSet;

use hanoigraph_puzzle::{Board, Illegal, Move, Preset, Rules, Space, State, Symmetries};

#[test]
fn state_board_and_space_find_the_same_moves() {
    for (preset, pegs) in Preset::ALL.into_iter().flat_map(|r| (2..=5).map(move |p| (r, p))) {
        let rules = Rules::preset(preset, pegs).unwrap();
        let space = Space::new(&rules, 4).unwrap();
        for index in 0..space.states() {
            let state = space.state(index);
            let board = Board::new(&rules, &state);
            let pairs = (0..=pegs as u16).flat_map(|a| (0..=pegs as u16).map(move |b| (a, b)));
            let legal: Vec<Move> =
                pairs.filter_map(|(a, b)| board.check(None, a, b).ok()).collect();
            assert_eq!(state.moves(&rules), legal);
            let mut found = Vec::new();
            space.for_each_move(index, |step, next| {
                assert_eq!(space.index(&state.after(step)), next);
                found.push(step);
            });
            found.sort_by_key(|step| (step.from, step.to));
            assert_eq!(found, legal);
        }
    }
}

#[test]
fn each_illegal_move_has_its_reason() {
    let board = Board::new(&Rules::preset(Preset::Linear, 4).unwrap(), &vec![0, 1, 1].into());
    assert_eq!(board.check(None, 0, 4), Err(Illegal::NoSuchPeg));
    assert_eq!(board.check(None, 0, 0), Err(Illegal::SamePeg));
    assert_eq!(board.check(None, 2, 3), Err(Illegal::EmptyPeg));
    assert_eq!(board.check(Some(2), 1, 2), Err(Illegal::WrongDisk { top: 1 }));
    assert_eq!(board.check(None, 0, 2), Err(Illegal::NoSuchArc));
    assert_eq!(board.check(None, 1, 0), Err(Illegal::OntoSmaller { top: 0 }));
}

#[test]
fn regular_states() {
    assert!(State::from(vec![0, 1, 1, 2, 3]).is_regular());
    assert!(!State::from(vec![0, 1, 2, 1, 3]).is_regular());
}

#[test]
fn listed_arcs_equal_the_preset_that_has_them() {
    let cycle = Rules::custom(3, [(2, 0), (0, 1), (1, 2), (0, 1)]).unwrap();
    assert_eq!(cycle.as_preset(), Some(Preset::Cyclic));
    assert!(cycle.made_two_way().is_complete());
    assert!(Rules::custom(3, [(0, 3)]).is_err());
}

#[test]
fn least_images_partition_the_states() {
    for (preset, order) in Preset::ALL.into_iter().zip([120, 2, 5, 24]) {
        let rules = Rules::preset(preset, 5).unwrap();
        let group = Symmetries::fixing(&rules, []);
        assert_eq!(group.elements().len(), order);
        let space = Space::new(&rules, 4).unwrap();
        for state in (0..space.states()).map(|index| space.state(index)) {
            let image = |element: &Vec<u16>| {
                space.index(&state.iter().map(|&peg| element[peg as usize]).collect::<State>())
            };
            let orbit: HashSet<u64> = group.elements().iter().map(image).collect();
            let (element, images) = group.least_image(state.iter().rev().copied());
            assert_eq!(Some(&image(&group.elements()[element])), orbit.iter().min());
            assert_eq!(images, orbit.len());
        }
    }
}
