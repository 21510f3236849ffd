//! Grades, against published cases and against a plain search.

use std::collections::hash_map::Entry;
use std::collections::{HashMap, VecDeque};

use hanoigraph_answers::{BigUint, Resources, Solver, Watch};
use hanoigraph_grading::{Attempt, Detail, Effect, FaultCode, Grade, Grader, Reader, Verdict};
use hanoigraph_notation::Notation;
use hanoigraph_puzzle::{Goal, Preset, Problem, Rules, Space, State};
use rand::{Rng, SeedableRng, seq::IndexedRandom};
use rand_chacha::ChaCha8Rng;

fn grade_attempt(problem: &Problem, attempt: &Attempt, detail: Detail) -> Grade {
    let solver = Solver::new(problem.rules().clone(), Resources::default());
    Grader::new(Notation::default(), detail)
        .grade(&solver, problem, attempt, &Watch::default())
        .unwrap()
}

fn grade(problem: &Problem, text: &str) -> Grade {
    let attempt = Reader::default().read(text, problem.rules(), problem.start());
    grade_attempt(problem, &attempt, Detail::Totals)
}

fn towers(pegs: usize, disks: usize) -> Problem {
    Problem::towers(Rules::complete(pegs).unwrap(), disks).unwrap()
}

fn number(value: u32) -> Option<BigUint> {
    Some(value.into())
}

#[test]
fn cases_from_public_reports() {
    let one = grade(&towers(3, 3), "Move disk 1 from Peg 1 to Peg 2.");
    assert_eq!((one.verdict, one.moves, one.legal_moves), (Verdict::Unfinished, 1, 1));

    let long = grade(&towers(3, 2), "1 3\n3 2\n1 3\n2 3");
    assert_eq!((long.verdict, long.moves, long.optimal_length), (Verdict::Solved, 4, number(3)));

    let middle = grade(&towers(3, 4), "AC AB CB AC BA BC AC AB CB CA BA CB AC AB CB");
    assert_eq!((middle.verdict, middle.final_distance), (Verdict::Unfinished, number(15)));
    assert_eq!(middle.final_state, "2222");

    assert_eq!(grade(&towers(3, 3), "(move d1 d2 d1)").verdict, Verdict::Illegal);
}

#[test]
fn every_shortest_solution_is_optimal() {
    let problem = towers(4, 4);
    let solver = Solver::new(problem.rules().clone(), Resources::default());
    let solutions = solver.solutions(&problem, &Watch::default()).unwrap().unwrap();
    let verdicts = solutions
        .iter()
        .map(|one| grade_attempt(&problem, &one.moves().collect(), Detail::Totals).verdict);
    assert_eq!(verdicts.collect::<Vec<_>>(), [Verdict::Optimal; 22]);
}

#[test]
fn the_last_state_decides() {
    let past = grade(&towers(3, 1), "1 3\n3 2");
    assert_eq!(
        (past.verdict, past.first_detour, past.final_distance),
        (Verdict::Unfinished, Some(2), number(1))
    );
    let spoiled = grade(&towers(3, 1), "1 3\n1 3\n1 3");
    assert_eq!(
        (spoiled.verdict, spoiled.moves, spoiled.first_illegal),
        (Verdict::Illegal, 3, Some(2))
    );
    assert_eq!((spoiled.first_detour, spoiled.final_distance), (None, number(0)));
}

#[test]
fn each_kind_of_illegal_move_has_its_code() {
    let cases = [
        (
            "Move disk 1 from Peg 1 to Peg 0",
            FaultCode::NoSuchPeg,
            "it names a peg other than 1 to 3",
        ),
        ("disk 4: 1 -> 2", FaultCode::NoSuchDisk, "it names a disk that is not one of the 3"),
        ("A -> A", FaultCode::SamePeg, "it leaves and enters peg 1"),
        ("311 311", FaultCode::SamePeg, "the state is the same as the one before"),
        ("B -> A", FaultCode::EmptyPeg, "peg 2 is empty"),
        ("disk 2: 1 -> 2", FaultCode::WrongDisk, "disk 2 lies under disk 1 on peg 1"),
        (
            "disk 1: 1 -> 2\ndisk 1: 1 -> 3",
            FaultCode::WrongDisk,
            "disk 1 is on peg 2, not on peg 1",
        ),
        (
            "1 2\n1 2",
            FaultCode::LargerOnSmaller,
            "disk 2 cannot go onto the smaller disk 1 on peg 2",
        ),
        ("(move d1 d3 peg2)", FaultCode::WrongSupport, "disk 1 does not rest on disk 3"),
        (
            "put(2,6,1) put(3,5,2) put(3,6,3)",
            FaultCode::WrongSupport,
            "disk 1 cannot go onto peg 3, which is covered",
        ),
        ("111 221", FaultCode::SeveralDisks, "more than one disk has moved since the state before"),
    ];
    for (text, code, reason) in cases {
        let grade = grade(&towers(3, 3), text);
        assert_eq!(
            (grade.illegal_code, grade.illegal_reason.as_deref()),
            (Some(code), Some(reason)),
            "{text}"
        );
    }
    let row = Problem::towers(Rules::preset(Preset::Linear, 3).unwrap(), 1).unwrap();
    assert_eq!(grade(&row, "1 3").illegal_code, Some(FaultCode::ForbiddenByRules));
}

#[test]
fn plans_in_both_asp_orders_and_out_of_order() {
    for text in [
        "put(0,2,5). put(1,3,4). put(2,4,5).",
        "Answer: 1\nput(4,5,3) put(2,5,1) put(3,4,2)\nSATISFIABLE",
    ] {
        assert_eq!(grade(&towers(3, 2), text).verdict, Verdict::Optimal, "{text}");
    }
    let plan = "0: MOVE D1 D2 PEG2\n1: (move d2 peg1 peg3) [1]\nmove(d1, peg2, d2)\n; cost = 3 (unit cost)";
    assert_eq!(grade(&towers(3, 2), plan).verdict, Verdict::Optimal);
}

#[test]
fn a_wrong_board_is_reported_apart_from_the_moves() {
    let text = "move_id,from_peg,to_peg,peg1,peg2,peg3\n1,1,2,2,1,\n2,1,3,,2,1\n3,2,3,,,2 1";
    let grade = grade(&towers(3, 2), text);
    assert_eq!((grade.verdict, grade.first_wrong_board), (Verdict::Optimal, Some(2)));
}

#[test]
fn legality_is_given_where_distances_do_not_fit() {
    let rules = Rules::complete(4).unwrap();
    let problem =
        Problem::new(rules.clone(), (0..30).map(|disk| disk % 4).collect(), Goal::tower(30, 3))
            .unwrap();
    let attempt = Reader::default().read("1 2\n3 2", &rules, problem.start());
    let solver = Solver::new(rules, Resources::new(Some(1), Some(32 << 20)).unwrap());
    let grade = Grader::default().grade(&solver, &problem, &attempt, &Watch::default()).unwrap();
    assert_eq!(
        (grade.verdict, grade.first_illegal, grade.final_distance),
        (Verdict::Illegal, Some(2), None)
    );
    assert!(grade.note.unwrap().contains("distances are left out"));
}

fn plain_distances(rules: &Rules, goal: &Goal) -> HashMap<State, u32> {
    let space = Space::new(rules, goal.disks()).unwrap();
    let met =
        (0..space.states()).map(|index| space.state(index)).filter(|state| goal.is_met_by(state));
    let mut queue: VecDeque<(State, u32)> = met.map(|state| (state, 0)).collect();
    let (mut distances, reversed) = (HashMap::new(), rules.reversed());
    while let Some((state, distance)) = queue.pop_front() {
        if let Entry::Vacant(entry) = distances.entry(state.clone()) {
            queue.extend(
                state.moves(&reversed).into_iter().map(|step| (state.after(step), distance + 1)),
            );
            entry.insert(distance);
        }
    }
    distances
}

#[test]
fn measures_agree_with_a_plain_search() {
    let mut random = ChaCha8Rng::seed_from_u64(5);
    for round in 0..240 {
        let (pegs, disks) = [(3, 6), (4, 4), (3, 3), (2, 2), (5, 3)][round % 5];
        let rules = match round % 6 {
            0..4 => Rules::preset(Preset::ALL[round % 6], pegs).unwrap(),
            4 => Rules::complete(pegs).unwrap(),
            _ => Rules::custom(pegs, (1..pegs as u16).flat_map(|peg| [(0, peg), (peg - 1, peg)]))
                .unwrap(),
        };
        let start: State = (0..disks).map(|_| random.random_range(0..pegs as u16)).collect();
        let goal: Goal = (0..disks)
            .map(|_| Some(random.random_range(0..pegs as u16)).filter(|_| random.random_bool(0.9)))
            .collect();
        let distances = plain_distances(&rules, &goal);
        let distance = |state: &State| distances.get(state).copied().unwrap_or(u32::MAX);

        let (mut state, mut moves, mut effects) = (start.clone(), Vec::new(), Vec::new());
        let care = [0.0, 0.9, 0.98][random.random_range(0..3)];
        for _ in 0..random.random_range(0..120) {
            let legal = state.moves(&rules);
            let best: Vec<_> = legal
                .iter()
                .copied()
                .filter(|&step| distance(&state.after(step)) < distance(&state))
                .collect();
            let choices = if random.random_bool(care) && !best.is_empty() { &best } else { &legal };
            let Some(&step) = choices.choose(&mut random) else { break };
            let change = distance(&state.after(step)).cmp(&distance(&state));
            let effect =
                [Effect::Closer, Effect::Sideways, Effect::Farther][(change as i8 + 1) as usize];
            effects.push((effect, if effect == Effect::Closer { 0 } else { best.len() }));
            moves.push(step);
            state.apply(step);
        }

        let problem = Problem::new(rules, start.clone(), goal).unwrap();
        let grade = grade_attempt(&problem, &moves.into_iter().collect(), Detail::EachMove);
        let count = |wanted| Some(effects.iter().filter(|effect| effect.0 == wanted).count());
        let detour = effects
            .iter()
            .position(|effect| effect.0 != Effect::Closer)
            .filter(|_| distances.contains_key(&start));
        assert_eq!(
            [grade.closer, grade.sideways, grade.farther],
            [Effect::Closer, Effect::Sideways, Effect::Farther].map(count)
        );
        assert_eq!(grade.first_detour, detour.map(|at| at + 1));
        assert_eq!(grade.optimal_length, distances.get(&start).map(|&d| d.into()));
        assert_eq!(grade.final_distance, distances.get(&state).map(|&d| d.into()));
        let each: Vec<_> = grade
            .each_move
            .unwrap()
            .iter()
            .map(|one| (one.effect.unwrap(), one.best.len()))
            .collect();
        assert_eq!(each, effects);
    }
}
