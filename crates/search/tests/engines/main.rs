//! Every engine against plain search, at sizes and settings that reach its real code.

mod long_runs;

use std::ops::ControlFlow;

use fearless_simd::Level;
use hanoigraph_puzzle::{Peg, Preset, Problem, Rules, Space, State};
use hanoigraph_search::faces::{self, Tables};
use hanoigraph_search::plain::{self, UNREACHED};
use hanoigraph_search::{
    Farthest, Found, Patterns, Resources, Tuning, Variation, Watch, sparse, tiles,
};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

/// One thread and two, at every vector level that this processor has.
fn setups() -> Vec<Resources> {
    let mut levels = vec![Level::fallback(), Level::baseline(), Level::new()];
    #[cfg(target_arch = "x86_64")]
    levels.extend(
        [Level::new().as_sse4_2().map(Level::Sse4_2), Level::new().as_avx2().map(Level::Avx2)]
            .into_iter()
            .flatten(),
    );
    let with = |level| {
        [1, 2]
            .map(|threads| Resources::new(Some(threads), Some(1 << 32)).unwrap().with_level(level))
    };
    levels.into_iter().flat_map(with).collect()
}

fn rule_sets(pegs: usize, custom: usize, random: &mut ChaCha8Rng) -> Vec<Rules> {
    let complete = Rules::complete(pegs).unwrap();
    let mut sets: Vec<Rules> =
        Preset::ALL.iter().map(|&preset| Rules::preset(preset, pegs).unwrap()).collect();
    while sets.len() < 4 + custom {
        let share = random.random_range(0.25..0.8);
        let arcs: Vec<_> = complete.arcs().filter(|_| random.random_bool(share)).collect();
        sets.extend((!arcs.is_empty()).then(|| Rules::custom(pegs, arcs).unwrap()));
    }
    sets
}

/// Mostly any state, but also ones on few pegs, which have symmetries.
fn random_state(pegs: usize, disks: usize, random: &mut ChaCha8Rng) -> State {
    let (used, first) =
        ([1, 2, pegs, pegs][random.random_range(0..4)], random.random_range(0..pegs));
    (0..disks).map(|_| ((first + random.random_range(0..used)) % pegs) as Peg).collect()
}

fn random_problem(rules: &Rules, disks: usize, random: &mut ChaCha8Rng) -> Problem {
    loop {
        let (start, goal) =
            (random_state(rules.pegs(), disks, random), random_state(rules.pegs(), disks, random));
        let free = [0.0, 0.0, 0.3, 0.95][random.random_range(0..4)];
        let goal: Vec<_> =
            goal.iter().map(|&peg| (!random.random_bool(free)).then_some(peg)).collect();
        let problem = Problem::new(rules.clone(), start, goal).unwrap();
        if problem.in_play().disks() == disks {
            return problem;
        }
    }
}

fn to_goal(problem: &Problem) -> Vec<u32> {
    let reversed = Space::new(&problem.rules().reversed(), problem.disks()).unwrap();
    plain::distances(&reversed, plain::goal_states(problem.rules().pegs(), problem.goal()))
}

/// Checks the length, and that the guide picks out exactly the states on shortest solutions.
fn check(problem: &Problem, to_goal: &[u32], found: Found) {
    let space = Space::new(problem.rules(), problem.disks()).unwrap();
    let start = space.index(problem.start());
    let (length, guide) = match found {
        Found::Length(length, guide) => (length as u32, guide),
        Found::Unreachable => (UNREACHED, None),
        Found::GaveUp => panic!("gave up on {problem:?}"),
    };
    assert_eq!(length, to_goal[start as usize], "{problem:?}");
    let Some(mut guide) = guide else { return };
    let mut layer = vec![start];
    for left in (0..length).rev() {
        let mut next = Vec::new();
        layer.iter().for_each(|&state| space.for_each_move(state, |_, after| next.push(after)));
        next.sort_unstable();
        next.dedup();
        next.retain(|&state| {
            let way =
                guide.length_within(&space.state(state), left.into(), &Watch::default()).unwrap();
            assert_eq!(
                way.is_some(),
                to_goal[state as usize] <= left,
                "{problem:?} at {:?}",
                space.state(state)
            );
            way.is_some()
        });
        layer = next;
    }
}

fn tuning(small_disks: usize, pattern_disks: usize) -> Tuning {
    Tuning { small_disks, pattern_disks, max_work: u64::MAX, wants_guide: true }
}

#[test]
fn faces_agree_on_random_problems() {
    let (mut random, setups, watch) = (ChaCha8Rng::seed_from_u64(1), setups(), Watch::default());
    for rules in rule_sets(4, 16, &mut random) {
        let (tables, patterns) = (Tables::default(), Patterns::default());
        for resources in setups.iter().cycle().skip(random.random_range(0..10)).take(20) {
            let disks = random.random_range(1..=9);
            let problem = random_problem(&rules, disks, &mut random);
            let tuning = tuning(random.random_range(0..disks.min(8)), random.random_range(0..4));
            let engine = faces::Engine { tables: &tables, resources, watch: &watch };
            check(
                &problem,
                &to_goal(&problem),
                engine.search(&problem, tuning, &patterns).unwrap(),
            );
        }
    }
}

#[test]
fn faces_agree_when_a_chart_steers_them() {
    let (mut random, watch) = (ChaCha8Rng::seed_from_u64(11), &Watch::default());
    let (rules, tables) = (&Rules::complete(4).unwrap(), &Tables::default());
    for (round, resources) in (0..150).zip(setups().iter().cycle()) {
        let disks = if round % 30 == 0 { 11 } else { random.random_range(4..=9) };
        let goal = State::from(vec![random.random_range(0..4); disks]);
        let problem = match round % 7 {
            0 => Problem::towers(rules.clone(), disks).unwrap(),
            1 => Problem::new(rules.clone(), random_state(4, disks, &mut random), &goal).unwrap(),
            _ => random_problem(rules, disks, &mut random),
        };
        if problem.in_play().disks() == disks {
            let small = if disks == 11 { 8 } else { random.random_range(2..disks) };
            let tuning = tuning(small, disks - 1 - random.random_range(1..small));
            let tuning = Tuning { wants_guide: round % 2 == 0, ..tuning };
            let engine = faces::Engine { tables, resources, watch };
            let found = engine.search(&problem, tuning, &Patterns::default()).unwrap();
            check(&problem, &to_goal(&problem), found);
        }
    }
}

#[test]
fn one_wave_serves_both_ends_of_a_mirrored_problem() {
    let (mut random, resources, watch) =
        (ChaCha8Rng::seed_from_u64(6), &Resources::default(), &Watch::default());
    for rules in rule_sets(4, 6, &mut random) {
        let (tables, patterns) = (&Tables::default(), Patterns::default());
        for names in
            [[1, 0, 2, 3], [1, 0, 3, 2], [2, 1, 0, 3], [3, 2, 1, 0], [0, 2, 1, 3], [0, 3, 2, 1]]
                .repeat(5)
        {
            let start = random_state(4, random.random_range(2..=8), &mut random);
            let goal: State = start.iter().map(|&peg| names[usize::from(peg)]).collect();
            let problem = Problem::new(rules.clone(), start, goal).unwrap().in_play();
            if problem.disks() > 0 {
                let tuning =
                    tuning(random.random_range(0..problem.disks()), random.random_range(0..4));
                let tuning = Tuning { wants_guide: false, ..tuning };
                let found =
                    faces::Engine { tables, resources, watch }.search(&problem, tuning, &patterns);
                check(&problem, &to_goal(&problem), found.unwrap());
            }
        }
    }
}

#[test]
fn sweeps_from_a_tower_agree_with_those_that_use_no_symmetry() {
    let (watch, tables) = (&Watch::default(), &Tables::default());
    let plainly =
        Resources::default().with_variation(Variation { no_symmetry: true, block_disks: None });
    for (pegs, disks) in [(3, 6), (4, 8), (5, 6), (6, 5)] {
        let rules = &Rules::complete(pegs).unwrap();
        for (small, peg) in (1..disks.min(6)).zip((0..pegs as Peg).cycle()) {
            let start = &State::tower(disks, peg);
            let sweep = |resources| tiles::Sweep { rules, start, small, resources, watch };
            let census = sweep(&plainly).census().unwrap();
            let farthest = sweep(&plainly).farthest(true).unwrap().unwrap().states;
            let resources = &Resources::default();
            let sweep = tiles::Sweep { resources, ..sweep(&plainly) };
            assert_eq!(sweep.census().unwrap(), census);
            assert_eq!(sweep.farthest(true).unwrap().unwrap().states, farthest);
            if pegs == 4 {
                let engine = faces::Engine { tables, resources, watch };
                assert_eq!(engine.census(rules, start, small, 3).unwrap(), census);
                assert_eq!(engine.farthest(rules, start, small, true).unwrap().states, farthest);
            }
        }
    }
}

#[test]
fn tiles_agree_on_random_problems() {
    let (mut random, setups, watch) = (ChaCha8Rng::seed_from_u64(2), setups(), Watch::default());
    for (pegs, most) in [(2, 5), (3, 9), (4, 8), (5, 7), (6, 6), (7, 6)] {
        for rules in rule_sets(pegs, 4, &mut random) {
            let patterns = Patterns::default();
            for resources in &setups {
                let disks = most - random.random_range(0..3) * random.random_range(0..3);
                let problem = random_problem(&rules, disks, &mut random);
                let tuning =
                    tuning(random.random_range(0..disks.min(5)), random.random_range(0..4));
                check(
                    &problem,
                    &to_goal(&problem),
                    tiles::search(&problem, tuning, &patterns, resources, &watch).unwrap(),
                );
            }
        }
    }
}

#[test]
fn sparse_search_agrees_on_random_problems() {
    let (mut random, resources) = (ChaCha8Rng::seed_from_u64(3), Resources::default());
    for (pegs, disks) in [(3, 4), (4, 5), (5, 5), (6, 5), (7, 5), (9, 4)] {
        for rules in rule_sets(pegs, 3, &mut random) {
            for _ in 0..12 {
                let problem = random_problem(&rules, disks, &mut random);
                let to_goal = to_goal(&problem);
                let is_reachable = to_goal
                    [Space::new(&rules, disks).unwrap().index(problem.start()) as usize]
                    != UNREACHED;
                match sparse::search(
                    &problem,
                    if is_reachable { u64::MAX } else { 100 },
                    &resources,
                    &Watch::default(),
                )
                .unwrap()
                {
                    Found::GaveUp if !is_reachable => {}
                    found => check(&problem, &to_goal, found),
                }
            }
        }
    }
}

#[test]
fn all_pairs_agree_at_small_sizes() {
    let (mut random, resources, watch) =
        (ChaCha8Rng::seed_from_u64(4), Resources::default(), Watch::default());
    for (pegs, disks) in [(3, 3), (4, 3), (5, 2)] {
        for rules in rule_sets(pegs, 2, &mut random) {
            let (space, tables, patterns) =
                (Space::new(&rules, disks).unwrap(), Tables::default(), Patterns::default());
            for (start, goal) in (0..space.states())
                .flat_map(|a| (0..space.states()).map(move |b| (a, b)))
                .filter(|(a, b)| a != b)
            {
                let problem = Problem::new(rules.clone(), space.state(start), space.state(goal))
                    .unwrap()
                    .in_play();
                let (to_goal, tuning) = (to_goal(&problem), tuning(problem.disks() / 2, 1));
                check(
                    &problem,
                    &to_goal,
                    tiles::search(&problem, tuning, &patterns, &resources, &watch).unwrap(),
                );
                if pegs == 4 {
                    let engine =
                        faces::Engine { tables: &tables, resources: &resources, watch: &watch };
                    check(&problem, &to_goal, engine.search(&problem, tuning, &patterns).unwrap());
                }
            }
        }
    }
}

#[test]
fn labels_hold_distances_beyond_sixteen_bits() {
    let rules = Rules::custom(4, [(0, 1), (1, 0), (1, 2), (2, 1), (2, 3)]).unwrap();
    let problem = Problem::new(rules, State::tower(11, 0), State::tower(11, 2)).unwrap();
    let (resources, watch) = (&Resources::default(), &Watch::default());
    let tuning = Tuning { wants_guide: false, ..tuning(6, 2) };
    let on_faces = faces::Engine { tables: &Tables::default(), resources, watch }.search(
        &problem,
        tuning,
        &Patterns::default(),
    );
    let on_tiles = tiles::search(
        &problem,
        Tuning { small_disks: 4, ..tuning },
        &Patterns::default(),
        resources,
        watch,
    );
    assert!(
        [on_faces, on_tiles].iter().all(|found| matches!(found, Ok(Found::Length(177_146, _))))
    );
}

#[test]
fn sweeps_and_charts_agree() {
    let (mut random, setups, watch) = (ChaCha8Rng::seed_from_u64(5), setups(), &Watch::default());
    for (pegs, disks) in [(3, 7), (4, 3), (4, 8), (5, 7), (6, 5), (7, 5)] {
        for rules in &rule_sets(pegs, 4, &mut random) {
            let (space, tables) = (Space::new(rules, disks).unwrap(), &Tables::default());
            for resources in setups.iter().cycle().skip(random.random_range(0..10)).take(5) {
                let problem = random_problem(rules, disks, &mut random);
                let (start, small) = (
                    problem.start(),
                    random.random_range(1..=disks.min(if pegs == 4 { 7 } else { 4 })),
                );
                let distances = plain::distances(&space, [space.index(start)]);
                let greatest = distances.iter().copied().filter(|&d| d != UNREACHED).max().unwrap();
                let mut census = vec![0; greatest as usize + 1];
                distances
                    .iter()
                    .filter(|&&d| d != UNREACHED)
                    .for_each(|&d| census[d as usize] += 1);
                let mut farthest: Vec<Vec<Peg>> = (0..space.states())
                    .filter(|&s| distances[s as usize] == greatest)
                    .map(|s| space.state(s).to_vec())
                    .collect();
                farthest.sort();
                let check_farthest = |found: Farthest, kept: usize| {
                    assert_eq!(
                        (found.distance, found.count),
                        (greatest.into(), farthest.len() as u64),
                        "{problem:?}"
                    );
                    assert_eq!(found.states, farthest[..kept]);
                };

                let sweep = tiles::Sweep { rules, start, small, resources, watch };
                assert_eq!(sweep.census().unwrap(), census, "{problem:?}");
                match sweep.farthest(true).unwrap() {
                    Some(found) => check_farthest(found, farthest.len()),
                    None => assert!(distances.contains(&UNREACHED)),
                }
                let mut listed = vec![UNREACHED; distances.len()];
                let mut list = |state: &[Peg], distance| {
                    listed[space.index(state) as usize] = distance as u32;
                    ControlFlow::Continue(())
                };
                sweep.for_each(&mut list).unwrap();
                assert!(listed == distances);

                let mut charts =
                    vec![tiles::chart(rules, problem.goal(), small, resources, watch).unwrap()];
                if pegs == 4 {
                    let engine = faces::Engine { tables, resources, watch };
                    charts.push(engine.chart(rules, problem.goal(), small).unwrap());
                    if rules.connects_all_states(disks) {
                        assert_eq!(
                            engine
                                .census(rules, start, small, random.random_range(1..=small.min(6)))
                                .unwrap(),
                            census,
                            "{problem:?}"
                        );
                        check_farthest(
                            engine.farthest(rules, start, small, true).unwrap(),
                            farthest.len(),
                        );
                        check_farthest(engine.farthest(rules, start, small, false).unwrap(), 1);
                    }
                }
                let to_goal = to_goal(&problem);
                for (chart, state) in
                    charts.iter_mut().zip(std::iter::repeat(random.random_range(0..97)))
                {
                    for state in (state..space.states()).step_by(97) {
                        let length =
                            chart.length_within(&space.state(state), u64::MAX, watch).unwrap();
                        assert_eq!(
                            length.map_or(UNREACHED, |length| length as u32),
                            to_goal[state as usize],
                            "{problem:?}"
                        );
                    }
                }
            }
        }
    }
}
