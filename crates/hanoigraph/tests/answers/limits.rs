//! Sizes at the edges: very many disks or pegs, small budgets, and cancellation.

use hanoigraph::{Error, Problem, Resources, Rules, Solver, State, Watch};
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::{replay, solver};

#[test]
fn near_states_are_solved_at_any_size() {
    let mut random = ChaCha8Rng::seed_from_u64(1);
    for (pegs, disks) in [(4, 40), (4, 300), (5, 40), (6, 100), (40, 9)] {
        let solver = solver("complete", pegs);
        // With the others on the last two pegs, the largest disk can move at once.
        let near: State =
            (1..disks).map(|_| pegs as u16 - random.random_range(1..=2)).chain([0]).collect();
        let mut ends = [near.clone(), near[..disks - 1].iter().copied().chain([1]).collect()];
        for (end, _) in (0..2).cycle().zip(0..10) {
            ends[end].apply(*ends[end].moves(solver.rules()).choose(&mut random).unwrap());
        }
        let problem = Problem::new(solver.rules().clone(), ends[0].clone(), &ends[1]).unwrap();
        let solution = solver.solve(&problem, &Watch::default()).unwrap().unwrap();
        assert!(solution.length() <= &11u8.into());
        replay(&problem, &solution);
    }
}

#[test]
fn what_cannot_fit_is_refused() {
    let rules = Rules::complete(4).unwrap();
    let solver = Solver::new(rules.clone(), Resources::new(Some(2), Some(40 << 20)).unwrap());
    let is_refused =
        |error: Error| matches!(error, Error::Memory { needed, budget } if needed > budget);
    for disks in [22, 40] {
        assert!(is_refused(
            solver
                .prove(&Problem::towers(rules.clone(), disks).unwrap(), &Watch::default())
                .unwrap_err()
        ));
        assert!(is_refused(solver.census(&State::tower(disks, 0), &Watch::default()).unwrap_err()));
    }
    let length =
        solver.prove(&Problem::towers(rules, 15).unwrap(), &Watch::default()).unwrap().length;
    assert_eq!(length, Some(129u8.into()), "a refusal leaves the budget free");
}

#[test]
fn a_cancelled_search_stops() {
    let watch = Watch::default();
    watch.cancel();
    for pegs in [4, 5, 12] {
        let solver = solver("complete", pegs);
        assert_eq!(
            solver.prove(&Problem::towers(solver.rules().clone(), 14).unwrap(), &watch),
            Err(Error::Cancelled)
        );
    }
}
