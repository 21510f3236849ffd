//! Published values. The files in `published/` name their sources.

use hanoigraph::{
    BigUint, FrameStewart, Goal, GraphQuestions, Optimality, Problem, Rules, Space, State, Watch,
};

use crate::{problem, replay, solver};

/// Each line's words before the colon, and its numbers after it.
fn lines(text: &str) -> impl Iterator<Item = (Vec<&str>, Vec<BigUint>)> {
    text.lines().filter(|line| !line.starts_with('#')).map(|line| {
        let (words, numbers) = line.split_once(" : ").unwrap();
        (
            words.split(' ').collect(),
            numbers.split(' ').map(|number| number.parse().unwrap()).collect(),
        )
    })
}

/// A sequence's terms with their indices, up to `last`.
fn terms(name: &str, last: usize) -> impl Iterator<Item = (usize, BigUint)> + use<> {
    let (words, terms) =
        lines(include_str!("published/sequences.txt")).find(|line| line.0[0] == name).unwrap();
    (words[1].parse().unwrap()..=last).zip(terms)
}

#[test]
fn lengths_from_tower_to_tower() {
    let watch = Watch::default();
    for (words, terms) in lines(include_str!("published/towers.txt")) {
        let [pegs, from, to, first] = [1, 3, 4, 5].map(|at| words[at].parse::<usize>().unwrap());
        let solver = solver(words[2], pegs);
        let has_formula = pegs == 3 || words[2] == "complete" || words[0] == "A291876";
        let searched = if pegs == 4 { 14 } else { 10 };
        for (disks, term) in
            (first..).zip(terms).take_while(|&(disks, _)| has_formula || disks <= searched)
        {
            let (start, goal) =
                (State::tower(disks, from as u16 - 1), Goal::tower(disks, to as u16 - 1));
            let problem = Problem::new(solver.rules().clone(), start, goal).unwrap();
            assert_eq!(
                solver.distance(&problem, &watch).unwrap().length.as_ref(),
                Some(&term),
                "{words:?} {disks}"
            );
            if has_formula && disks <= searched {
                assert_eq!(
                    solver.prove(&problem, &watch).unwrap().length.as_ref(),
                    Some(&term),
                    "{words:?} {disks}"
                );
            }
            if term < 100_000u32.into() {
                let solution = solver.solve(&problem, &watch).unwrap().unwrap();
                assert_eq!(solution.length(), &term);
                replay(&problem, &solution);
            }
        }
    }
}

#[test]
fn benchmark_pairs() {
    let solver = solver("complete", 4);
    for (words, length) in lines(include_str!("published/pairs.txt")) {
        let problem = problem(solver.rules(), words[0], words[1]);
        let solution = solver.solve(&problem, &Watch::default()).unwrap().unwrap();
        assert_eq!(solution.length(), &length[0]);
        replay(&problem, &solution);
    }
}

#[test]
fn the_frame_stewart_triangle() {
    let sizes = (1..).flat_map(|disks| (3..=disks + 2).map(move |pegs| (pegs, disks)));
    for ((pegs, disks), (_, term)) in sizes.zip(terms("A137695", usize::MAX)) {
        let row = FrameStewart::new(pegs, disks).unwrap();
        assert_eq!(row.length, term);
        let length = |pegs, disks| FrameStewart::new(pegs, disks).unwrap().length;
        let is_best =
            |&k: &usize| pegs > 3 && length(pegs, k) * 2u8 + length(pegs - 1, disks - k) == term;
        let best: Vec<usize> =
            if pegs == 3 { vec![disks - 1] } else { (0..disks).filter(is_best).collect() };
        assert_eq!(row.splits, best, "{pegs} pegs, {disks} disks");
    }
    let optimality = |pegs, disks| FrameStewart::new(pegs, disks).unwrap().optimality;
    assert_eq!(
        [(4, 99), (5, 21), (6, 18), (7, 21)].map(|(p, n)| optimality(p, n)),
        [Optimality::Proved; 4]
    );
    assert_eq!(
        [(5, 22), (6, 19), (7, 22), (8, 29)].map(|(p, n)| optimality(p, n)),
        [Optimality::Presumed; 4]
    );
}

#[test]
fn counts_and_middles_on_four_pegs() {
    let (solver, watch) = (solver("complete", 4), Watch::default());
    let towers = |disks| Problem::towers(solver.rules().clone(), disks).unwrap();
    for (disks, term) in terms("A143807", 11) {
        assert_eq!(solver.solutions(&towers(disks), &watch).unwrap().unwrap().count(), &term);
        let middles = solver.middles(&towers(disks), &watch).unwrap().middles;
        assert_eq!(middles.iter().map(|middle| &middle.solutions).sum::<BigUint>(), term);
    }
    let middles = solver.middles(&towers(4), &watch).unwrap().middles;
    let irregular: Vec<_> = middles
        .iter()
        .filter(|middle| !middle.regular)
        .map(|middle| middle.state.to_vec())
        .collect();
    assert_eq!((middles.len(), irregular), (6, vec![vec![1, 2, 1, 0], vec![2, 1, 2, 0]]));
    let regular = solver.regular_solutions(&towers(4), &watch).unwrap().unwrap();
    assert_eq!((regular.count(), regular.iter().count()), (&20u8.into(), 20));
    for (pegs, disks) in [(4, 4), (4, 23), (5, 17), (7, 30)] {
        let problem = Problem::towers(Rules::complete(pegs).unwrap(), disks).unwrap();
        let solution =
            crate::solver("complete", pegs).solve_regular(&problem, &watch).unwrap().unwrap();
        let (middle, mut rest) = solution.after(&(solution.length() / 2u8)).unwrap();
        assert!(middle.is_regular() && rest.next().unwrap().disk as usize == disks - 1);
    }
}

#[test]
fn censuses_and_eccentricities_on_four_pegs() {
    let (solver, watch) = (solver("complete", 4), Watch::default());
    for (disks, widest) in terms("widest", 16) {
        let census = solver.census(&State::tower(disks, 0), &watch).unwrap().layers;
        assert_eq!(BigUint::from(*census.iter().max().unwrap()), widest);
        if disks >= 14 {
            assert!(
                terms(&format!("census{disks}"), usize::MAX)
                    .map(|term| term.1)
                    .eq(census.into_iter().map(BigUint::from))
            );
        }
    }
    for (disks, term) in terms("A382111", 18) {
        let found = solver.eccentricity(&State::tower(disks, 0), &watch).unwrap();
        let witness =
            Problem::new(solver.rules().clone(), State::tower(disks, 0), found.witness.unwrap())
                .unwrap();
        assert_eq!(solver.distance(&witness, &watch).unwrap().length, found.eccentricity);
        assert_eq!(found.eccentricity, Some(term));
        assert!(
            disks != 15 || found.count == 588u32.into(),
            "Korf's 588 states beyond the solution's length"
        );
    }
}

#[test]
fn sums_over_the_triangle() {
    let (solver, watch) = (solver("complete", 3), Watch::default());
    let facts = |disks| {
        solver
            .graph(disks, GraphQuestions { mean_distance: true, ..Default::default() }, &watch)
            .unwrap()
    };
    terms("A029858", usize::MAX).for_each(|(n, edges)| assert_eq!(facts(n - 1).edges, edges));
    terms("A290004", usize::MAX)
        .for_each(|(n, wiener)| assert_eq!(facts(n).distance_sum, Some(Some(wiener * 2u8))));
    for (disks, sum) in terms("A060589", 12) {
        let layers = solver.census(&State::tower(disks, 0), &watch).unwrap().layers;
        assert_eq!(
            BigUint::from(
                (0..).zip(layers).map(|(distance, states)| distance * states).sum::<u64>()
            ),
            sum
        );
    }
    for (disks, third) in terms("A200674", 8) {
        let space = Space::new(solver.rules(), disks).unwrap();
        let eccentricity =
            |index| solver.eccentricity(&space.state(index), &watch).unwrap().eccentricity.unwrap();
        assert_eq!((0..space.states()).map(eccentricity).sum::<BigUint>(), third * 3u8);
    }
}
