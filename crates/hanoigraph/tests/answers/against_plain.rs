//! Every kind of answer, under every kind of rules, against plain breadth-first search.

use std::collections::{BTreeMap, HashSet};

use hanoigraph::{
    BigUint, Compass, GraphQuestions, Move, Preset, Problem, Resources, Rules, Solver, Space,
    State, Watch,
};
use hanoigraph_search::plain::{self, UNREACHED};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::replay;

/// On two and three pegs every set of arcs, and on more the presets and a few random ones.
fn solvers(pegs: usize, random: &mut ChaCha8Rng) -> Vec<Solver> {
    let all: Vec<_> = Rules::complete(pegs).unwrap().arcs().collect();
    let subset = |bits: u64| {
        Rules::custom(pegs, (0..).zip(&all).filter(|(at, _)| bits >> at & 1 == 1).map(|arc| *arc.1))
    };
    let rules: Vec<_> = match pegs {
        ..=3 => (0..1 << all.len()).map(subset).collect(),
        _ => Preset::ALL
            .map(|p| Rules::preset(p, pegs))
            .into_iter()
            .chain((0..4).map(|_| subset(random.random())))
            .collect(),
    };
    rules.into_iter().map(|rules| Solver::new(rules.unwrap(), Resources::default())).collect()
}

fn finite(label: u32) -> Option<BigUint> {
    (label != UNREACHED).then(|| label.into())
}

/// The shortest solutions from each state, by how often they move the largest disk.
fn count(
    space: &Space,
    to_goal: &[u32],
    state: u64,
    known: &mut BTreeMap<u64, BTreeMap<usize, BigUint>>,
) -> BTreeMap<usize, BigUint> {
    if to_goal[state as usize] == 0 {
        return [(0, 1u8.into())].into();
    }
    if !known.contains_key(&state) {
        let mut total = BTreeMap::new();
        space.for_each_move(state, |step, next| {
            if to_goal[next as usize] < to_goal[state as usize] {
                for (times, ways) in count(space, to_goal, next, known) {
                    *total
                        .entry(times + usize::from(step.disk as usize + 1 == space.disks()))
                        .or_default() += ways;
                }
            }
        });
        known.insert(state, total);
    }
    known[&state].clone()
}

#[test]
fn distances_solutions_and_counts() {
    let (mut random, watch) = (ChaCha8Rng::seed_from_u64(1), Watch::default());
    for (pegs, disks, goals) in
        [(2, 3, 8), (3, 2, 9), (3, 6, 6), (4, 6, 4), (4, 8, 2), (5, 6, 3), (6, 5, 3), (7, 5, 2)]
    {
        for solver in solvers(pegs, &mut random) {
            let (rules, space) = (solver.rules(), Space::new(solver.rules(), disks).unwrap());
            for round in 0..goals {
                let goal = space.state(random.random_range(0..space.states()));
                let goal: Vec<_> = goal
                    .iter()
                    .map(|&peg| (round % 2 == 0 || random.random_bool(0.7)).then_some(peg))
                    .collect();
                let to_goal = plain::distances(
                    &Space::new(&rules.reversed(), disks).unwrap(),
                    plain::goal_states(pegs, &goal),
                );
                let (mut compass, mut counts) =
                    (Compass::new(goal.clone().into()), BTreeMap::new());
                for start in
                    (0..6).map(|_| random.random_range(0..space.states())).collect::<Vec<_>>()
                {
                    let problem =
                        Problem::new(rules.clone(), space.state(start), goal.clone()).unwrap();
                    let length = finite(to_goal[start as usize]);
                    assert_eq!(
                        solver.distance(&problem, &watch).unwrap().length,
                        length,
                        "{problem:?}"
                    );
                    assert_eq!(
                        solver.prove(&problem, &watch).unwrap().length,
                        length,
                        "{problem:?}"
                    );
                    assert_eq!(
                        compass.distance(&solver, problem.start(), &watch).unwrap().length,
                        length
                    );
                    let (solution, all) = (
                        solver.solve(&problem, &watch).unwrap(),
                        solver.solutions(&problem, &watch).unwrap(),
                    );
                    assert_eq!(
                        (solution.is_some(), all.is_some()),
                        (length.is_some(), length.is_some())
                    );
                    let (Some(solution), Some(all)) = (solution, all) else { continue };

                    let expected = count(&space, &to_goal, start, &mut counts);
                    assert_eq!(all.count(), &expected.values().sum(), "{problem:?}");
                    assert_eq!(all.by_largest_moves(&watch).unwrap(), expected, "{problem:?}");
                    let listed: HashSet<Vec<Move>> =
                        all.iter().take(20).map(|one| one.moves().collect()).collect();
                    assert_eq!(BigUint::from(listed.len()), all.count().clone().min(20u8.into()));
                    for one in all.iter().take(3).chain([solution, all.sample(start)]) {
                        assert_eq!(Some(one.length()), length.as_ref());
                        replay(&problem, &one);
                    }
                }
            }
        }
    }
}

#[test]
fn skipping_joins_up_with_playing() {
    let (mut random, watch) = (ChaCha8Rng::seed_from_u64(2), Watch::default());
    let mut problems: Vec<Problem> = [(4, 40), (5, 150), (9, 700), (300, 700)]
        .map(|(pegs, disks)| Problem::towers(Rules::complete(pegs).unwrap(), disks).unwrap())
        .into();
    problems.push(
        Problem::new(
            Rules::preset(Preset::Star, 4).unwrap(),
            State::tower(30, 3),
            State::tower(30, 1),
        )
        .unwrap(),
    );
    for solver in solvers(3, &mut random) {
        let mut state = || (0..10).map(|_| random.random_range(0..3)).collect::<State>();
        problems.push(Problem::new(solver.rules().clone(), state(), state()).unwrap());
    }
    for problem in problems {
        let solver = Solver::new(problem.rules().clone(), Resources::default());
        let Some(solution) = solver.solve(&problem, &watch).unwrap() else { continue };
        replay(&problem, &solution);
        let moves: Vec<Move> = solution.moves().collect();
        for skip in (0..5).map(|_| random.random_range(0..=moves.len())).chain([0, moves.len()]) {
            let (state, rest) = solution.after(&skip.into()).unwrap();
            assert_eq!(
                state,
                moves[..skip]
                    .iter()
                    .fold(problem.start().clone(), |state, &step| state.after(step))
            );
            assert!(rest.eq(moves[skip..].iter().copied()), "{problem:?} after {skip}");
        }
    }
}

#[test]
fn big_integers_agree_with_the_rule_for_move_numbers() {
    // Move m of the classical solution is made by the disk that m's trailing zeros number.
    let problem = Problem::towers(Rules::complete(3).unwrap(), 200).unwrap();
    let solution =
        crate::solver("complete", 3).solve(&problem, &Watch::default()).unwrap().unwrap();
    let skip = (BigUint::from(5u8) << 150u8) - 3u8;
    let disks: Vec<u32> = solution.after(&skip).unwrap().1.take(4).map(|step| step.disk).collect();
    assert_eq!(disks, [1, 0, 150, 0]);
    let tour = hanoigraph::tour(100, &Watch::default()).unwrap();
    assert_eq!(tour.length() + 1u8, BigUint::from(3u8).pow(100));
    assert_eq!(tour.after(tour.length()).unwrap().0, State::tower(100, 2));
}

#[test]
fn sampling_is_uniform() {
    let problem = Problem::towers(Rules::complete(4).unwrap(), 4).unwrap();
    let all = crate::solver("complete", 4).solutions(&problem, &Watch::default()).unwrap().unwrap();
    let mut draws = std::collections::HashMap::<Vec<Move>, u32>::new();
    (0..4400).for_each(|seed| *draws.entry(all.sample(seed).moves().collect()).or_default() += 1);
    assert!(
        draws.len() == 22 && draws.values().all(|times| (150..250).contains(times)),
        "{:?}",
        draws.values()
    );
}

#[test]
fn facts_of_the_whole_graph() {
    let (mut random, watch) = (ChaCha8Rng::seed_from_u64(3), Watch::default());
    for (pegs, disks) in
        [(2, 1), (2, 3), (3, 0), (3, 2), (3, 3), (3, 4), (4, 1), (4, 5), (5, 4), (6, 3)]
    {
        for solver in solvers(pegs, &mut random) {
            let space = Space::new(solver.rules(), disks).unwrap();
            let rows: Vec<Vec<u32>> =
                (0..space.states()).map(|state| plain::distances(&space, [state])).collect();
            let eccentricities: Vec<u32> =
                rows.iter().map(|row| *row.iter().max().unwrap()).collect();
            let (radius, diameter) =
                (*eccentricities.iter().min().unwrap(), *eccentricities.iter().max().unwrap());
            let is_central =
                |&state: &u64| radius != UNREACHED && eccentricities[state as usize] == radius;
            let centre: HashSet<State> =
                (0..space.states()).filter(is_central).map(|state| space.state(state)).collect();
            let (mut pairs, mut degrees) =
                (BTreeMap::<u32, u64>::new(), BTreeMap::<usize, BigUint>::new());
            rows.iter().flatten().for_each(|&distance| *pairs.entry(distance).or_default() += 1);
            (0..space.states()).for_each(|state| {
                *degrees.entry(space.state(state).moves(solver.rules()).len()).or_default() += 1u8
            });
            let context = format!("{:?}, {disks} disks", solver.rules());

            let facts = |asked| solver.graph(disks, asked, &watch).unwrap();
            let none = GraphQuestions::default();
            let basic = facts(none);
            let arcs = pairs.get(&1).copied().unwrap_or(0);
            assert_eq!(
                basic.edges,
                (if basic.directed { arcs } else { arcs / 2 }).into(),
                "{context}"
            );
            assert_eq!(basic.strongly_connected, diameter != UNREACHED, "{context}");
            assert!(
                basic.degrees.unwrap().into_iter().map(|d| (d.degree, d.states)).eq(degrees),
                "{context}"
            );
            assert_eq!(
                facts(GraphQuestions { diameter: true, ..none }).diameter,
                Some(finite(diameter)),
                "{context}"
            );
            let central = facts(GraphQuestions { centre: true, ..none });
            assert_eq!(
                (central.radius, HashSet::from_iter(central.centre.unwrap())),
                (Some(finite(radius)), centre),
                "{context}"
            );
            let sum = finite(diameter).map(|_| {
                pairs
                    .iter()
                    .map(|(&distance, count)| u64::from(distance) * count)
                    .sum::<u64>()
                    .into()
            });
            assert_eq!(
                facts(GraphQuestions { mean_distance: true, ..none }).distance_sum,
                Some(sum),
                "{context}"
            );
            pairs.remove(&UNREACHED);
            assert_eq!(
                facts(GraphQuestions { distribution: true, ..none }).distribution,
                Some(pairs.into_values().collect()),
                "{context}"
            );

            for state in (0..4).map(|_| random.random_range(0..space.states())) {
                let (row, greatest, start) =
                    (&rows[state as usize], eccentricities[state as usize], space.state(state));
                let at = |distance: u32| row.iter().filter(|&&d| d == distance).count() as u64;
                let census = solver.census(&start, &watch).unwrap();
                assert_eq!(
                    (census.layers, census.unreachable),
                    ((0..).map(at).take_while(|&n| n > 0).collect(), at(UNREACHED).into())
                );
                let found = solver.eccentricity(&start, &watch).unwrap();
                assert_eq!(
                    found.count,
                    finite(greatest).map_or(0, |_| at(greatest)).into(),
                    "{context} {start:?}"
                );
                assert_eq!(
                    found.witness.map(|witness| row[space.index(&witness) as usize].into()),
                    finite(greatest)
                );
                assert_eq!(found.eccentricity, finite(greatest));
            }
        }
    }
}

#[test]
fn a_solution_does_not_depend_on_threads_or_memory() {
    for (pegs, from, to) in
        [(4, "4124112324434432", "2442231133243324"), (5, "31524415232", "45123351124")]
    {
        let problem = crate::problem(&Rules::complete(pegs).unwrap(), from, to);
        let solve = |(threads, memory)| {
            let solver = Solver::new(
                problem.rules().clone(),
                Resources::new(Some(threads), memory).unwrap(),
            );
            solver.solve(&problem, &Watch::default()).unwrap().unwrap().moves().collect::<Vec<_>>()
        };
        let [first, others @ ..] = [(1, None), (2, None), (5, Some(64 << 20))].map(solve);
        assert!(others.iter().all(|other| *other == first));
    }
}
