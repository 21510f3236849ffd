//! Generated problems are of the kind asked for, and the same everywhere.

use std::collections::HashMap;

use hanoigraph_answers::{BigUint, Resources, Solver, Watch};
use hanoigraph_generation::{Generated, Generator, Wanted};
use hanoigraph_notation::Notation;
use hanoigraph_puzzle::{Preset, Result, Rules, State};

fn solver(preset: Preset, pegs: usize) -> Solver {
    Solver::new(Rules::preset(preset, pegs).unwrap(), Resources::default())
}

fn generate(solver: &Solver, wanted: Wanted, count: u64) -> Result<Vec<Generated>> {
    let generator = Generator::new(solver, wanted, 1)?;
    (1..=count).map(|id| generator.problem(id, &Watch::default())).collect()
}

#[test]
fn a_seed_always_gives_the_same_problems() {
    let ends = |wanted| {
        let record = generate(&solver(Preset::Complete, 4), wanted, 2).unwrap()[1]
            .record(Notation::default());
        format!("{} {}", record.from, record.to)
    };
    assert_eq!(ends(Wanted { disks: 6, ..Wanted::default() }), "312321 442414");
    assert_eq!(
        ends(Wanted { disks: 6, distance: Some(9u8.into()), ..Wanted::default() }),
        "312321 113322"
    );
}

#[test]
fn plain_problems_are_uniform() {
    let mut counts = HashMap::new();
    for one in
        generate(&solver(Preset::Complete, 3), Wanted { disks: 2, ..Wanted::default() }, 14_400)
            .unwrap()
    {
        *counts.entry(one.problem).or_insert(0) += 1;
    }
    assert_eq!(counts.len(), 72);
    assert!(counts.values().all(|count| (140..260).contains(count)));
}

#[test]
fn distances_are_exact_from_the_least_to_the_greatest() {
    let cases = [
        (Preset::Complete, 3, 4, 15u64),
        (Preset::Complete, 3, 40, 3),
        (Preset::Complete, 3, 40, (1 << 40) - 1),
        (Preset::Complete, 4, 8, 12),
        (Preset::Cyclic, 3, 12, 500),
        (Preset::Linear, 3, 4, 80),
    ];
    for (preset, pegs, disks, distance) in cases {
        let wanted = Wanted { disks, distance: Some(distance.into()), ..Wanted::default() };
        for one in generate(&solver(preset, pegs), wanted, 3).unwrap() {
            assert_eq!(one.distance.length, Some(distance.into()));
        }
    }
    let goal = State::tower(4, 1);
    let wanted = Wanted {
        disks: 4,
        goal: Some(goal.clone()),
        distance: Some(7u8.into()),
        ..Wanted::default()
    };
    for one in generate(&solver(Preset::Cyclic, 3), wanted, 5).unwrap() {
        assert_eq!(
            (one.problem.goal().state(), one.distance.length),
            (Some(goal.clone()), Some(7u8.into()))
        );
    }
    let too_far = Wanted { disks: 3, distance: Some(8u8.into()), ..Wanted::default() };
    assert!(generate(&solver(Preset::Complete, 3), too_far, 1).is_err());
}

#[test]
fn solutions_are_unique_or_move_the_largest_disk_twice() {
    for solver in [solver(Preset::Complete, 3), solver(Preset::Complete, 4)] {
        let all =
            |one: &Generated| solver.solutions(&one.problem, &Watch::default()).unwrap().unwrap();
        for one in
            generate(&solver, Wanted { disks: 4, unique: true, ..Wanted::default() }, 10).unwrap()
        {
            assert_eq!(*all(&one).count(), BigUint::from(1u8));
        }
        for one in generate(&solver, Wanted { disks: 5, largest_moves: 2, ..Wanted::default() }, 5)
            .unwrap()
        {
            assert!(
                all(&one).iter().all(|solution| solution
                    .moves()
                    .filter(|step| step.disk == 4)
                    .count()
                    >= 2)
            );
        }
    }
}
