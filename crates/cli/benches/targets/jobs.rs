//! The jobs, their targets in seconds, and how each answer is checked.

use std::fs::{self, File};
use std::io::{BufWriter, Write};
use std::path::Path;

use hanoigraph::{
    Board, Description, Move, Notation, Peg, Problem, Resources, Rules, Solver, Space, State, Watch,
};
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::{plain, timing};

/// The variable that chooses other random problems.
const SEED: &str = "SEED";

const PUBLISHED_PAIRS: &str = include_str!("../../../hanoigraph/tests/answers/published/pairs.txt");

pub struct Job {
    pub name: String,
    pub target: f64,
    pub cases: Vec<Case>,
}

/// Panics at a wrong output. Gives the time that `solve` took, if that is how it checks.
type Check = dyn Fn(&str, &Path) -> Option<f64>;

pub struct Case {
    pub words: String,
    /// Writes the input files into a folder.
    pub prepare: Box<dyn Fn(&Path)>,
    pub check: Box<Check>,
    /// The same output by plain search.
    pub plain: Option<Box<dyn Fn() -> String>>,
}

impl Case {
    fn new(words: impl Into<String>, check: impl Fn(&str, &Path) + 'static) -> Self {
        let check = move |output: &str, folder: &Path| {
            check(output, folder);
            None
        };
        Self { words: words.into(), prepare: Box::new(|_| ()), check: Box::new(check), plain: None }
    }

    fn giving(words: impl Into<String>, expected: &'static str) -> Self {
        Self::new(words, move |output, _| assert!(output.contains(expected), "{output}"))
    }

    fn after(self, prepare: impl Fn(&Path) + 'static) -> Self {
        Self { prepare: Box::new(prepare), ..self }
    }

    fn beside(self, plain: impl Fn() -> String + 'static) -> Self {
        Self { plain: Some(Box::new(plain)), ..self }
    }
}

pub fn all() -> Vec<Job> {
    let seed = std::env::var(SEED).map_or(1, |text| text.parse().expect(SEED));
    let (random, mut jobs) = (&mut ChaCha8Rng::seed_from_u64(seed), Vec::new());
    let mut add = |name: &str, target: f64, case: &mut dyn FnMut() -> Case| {
        let mut cases: Vec<Case> = (0..if target < 3.0 { 9 } else { 3 }).map(|_| case()).collect();
        cases.dedup_by(|one, other| target > 10.0 && one.words == other.words);
        jobs.push(Job { name: name.to_owned(), target, cases });
    };

    add("Batch of the twenty published pairs of 20 disks", 4.0, &mut published_batch);
    for (pegs, rules, disks, target) in [
        (4, "complete", 12, 0.01),
        (4, "complete", 16, 0.1),
        (4, "complete", 22, 4.0),
        (4, "complete", 24, 60.0),
        (4, "linear", 17, 1.5),
        (4, "star", 16, 2.0),
        (4, "cyclic", 16, 2.0),
        (5, "complete", 15, 1.5),
        (5, "complete", 17, 60.0),
        (10, "complete", 10, 1.0),
    ] {
        add(&format!("Pair, {pegs} pegs, {disks} disks, {rules}"), target, &mut || {
            pair(pegs, rules, far_pair(pegs, disks, random))
        });
    }
    add("Pair, 4 pegs, 40 disks, at most 12 moves apart", 0.5, &mut || {
        pair(4, "complete", near_pair(random))
    });
    for (pegs, disks) in [(3, 20), (4, 6)] {
        add(&format!("Batch of a million pairs, {pegs} pegs, {disks} disks"), 2.0, &mut || {
            large_batch(pegs, disks, random.random())
        });
    }
    add("Pair, 3 pegs, a million disks", 2.0, &mut || million_disks(random.random()));

    // The widest layers are Korf's.
    for (disks, widest, target) in
        [(16, 162_989_898, 0.4), (17, 572_584_122, 1.5), (20, 23_513_260_170, 60.0)]
    {
        add(&format!("Census, 4 pegs, {disks} disks"), target, &mut || {
            census(4, State::tower(disks, 0), Some(widest))
        });
    }
    add("Census, 4 pegs, 16 disks, from a random state", 2.0, &mut || {
        census(4, state(4, 16, random), None)
    });
    add("Census, 5 pegs, 14 disks", 2.0, &mut || census(5, State::tower(14, 0), None));
    for (disks, expected, target) in [(20, "294", 5.0), (21, "341", 20.0)] {
        add(&format!("Eccentricity, 4 pegs, {disks} disks"), target, &mut || {
            Case::giving(format!("eccentricity -p 4 -n {disks}"), expected)
        });
    }
    for (disks, target) in [(13, 0.2), (20, 60.0)] {
        add(&format!("Count, 4 pegs, {disks} disks"), target, &mut || count(disks));
    }
    for (disks, expected, target) in [(7, r#""diameter":25"#, 0.02), (11, r#""diameter":65"#, 60.0)]
    {
        add(&format!("Diameter, 4 pegs, {disks} disks"), target, &mut || {
            let words = format!("graph -p 4 -n {disks} --diameter --format json");
            Case::giving(words, expected).beside(move || {
                let space = Space::new(&Rules::complete(4).unwrap(), disks).unwrap();
                let depth = |start| plain::census(space.clone(), &space.state(start)).len() - 1;
                format!(r#""diameter":{}"#, (0..space.states()).map(depth).max().unwrap())
            })
        });
    }
    add("Check, a million moves", 0.1, &mut || {
        Case::giving("check -n 20 moves", "optimal").after(|folder| {
            let mut solve = std::process::Command::new(env!("CARGO_BIN_EXE_hanoi"));
            let moves = File::create(folder.join("moves")).unwrap();
            solve.args(["solve", "-n", "20"]).stdout(moves).status().unwrap();
        })
    });
    jobs
}

fn state(pegs: usize, disks: usize, random: &mut ChaCha8Rng) -> State {
    (0..disks).map(|_| random.random_range(0..pegs as Peg)).collect()
}

/// Random states whose largest disks differ, so that every disk is in play.
fn far_pair(pegs: usize, disks: usize, random: &mut ChaCha8Rng) -> [State; 2] {
    let pairs = std::iter::repeat_with(|| [(); 2].map(|()| state(pegs, disks, random)));
    { pairs }.find(|[start, goal]| start.last() != goal.last()).unwrap()
}

/// The ends of a random walk of twelve moves, one of them by the largest of forty disks.
fn near_pair(random: &mut ChaCha8Rng) -> [State; 2] {
    let (rules, smaller) = (Rules::complete(4).unwrap(), state(2, 39, random));
    let mut ends = [2, 3].map(|peg| smaller.iter().copied().chain([peg]).collect::<State>());
    for end in (0..2).cycle().take(11) {
        ends[end].apply(*ends[end].moves(&rules).choose(random).unwrap());
    }
    ends
}

fn text(state: &State, pegs: usize) -> String {
    Notation::default().state(state, pegs)
}

fn replay(problem: &Problem, moves: impl Iterator<Item = Move>, length: &str) {
    let mut board = Board::new(problem.rules(), problem.start());
    let played = moves.map(|step| board.play(step).unwrap()).count();
    assert!(problem.goal().is_met_by(board.state()) && played.to_string() == length.trim());
}

/// Checked by replaying what `solve` gives.
fn pair(pegs: usize, rules: &str, [start, goal]: [State; 2]) -> Case {
    let (from, to) = (text(&start, pegs), text(&goal, pegs));
    let flags = format!("-p {pegs} --rules {rules} --from {from} --to {to}");
    let rules = Notation::default().read_rules(rules, pegs).unwrap();
    let problem = Problem::new(rules, start, &goal).unwrap();
    let (words, same) = (format!("distance {flags}"), problem.clone());
    let check = move |output: &str, folder: &Path| {
        let solved = timing::hanoi(&format!("solve {flags} --format csv"), folder);
        let moves = solved.output.lines().skip(1).map(|line| {
            let mut cells = line.rsplit(',').map(|cell| cell.parse::<u32>().unwrap() - 1);
            let [to, from, disk] = [(); 3].map(|()| cells.next().unwrap());
            Move { disk, from: from as Peg, to: to as Peg }
        });
        replay(&problem, moves, output);
        Some(solved.seconds)
    };
    let case = Case { words, prepare: Box::new(|_| ()), check: Box::new(check), plain: None };
    match Space::new(same.rules(), same.disks()) {
        Ok(_) => case.beside(move || plain::distance(&same).to_string()),
        Err(_) => case,
    }
}

fn published_batch() -> Case {
    let rows = || {
        let rows = PUBLISHED_PAIRS.lines().map(|line| line.split(' ').collect::<Vec<_>>());
        rows.filter(|row| row[0].len() == 20)
    };
    let check = move |output: &str, _: &Path| {
        let found = output.lines().skip(1).map(|line| line.rsplit(',').next().unwrap());
        assert!(found.eq(rows().map(|row| row[3])), "{output}");
    };
    Case::new("distance -p 4 --batch pairs.csv", check).after(move |folder| {
        let lines: String = rows().map(|row| format!("{},{}\n", row[0], row[1])).collect();
        fs::write(folder.join("pairs.csv"), format!("from,to\n{lines}")).unwrap();
    })
}

/// Checked by replaying the solutions of the first rows.
fn large_batch(pegs: usize, disks: usize, seed: u64) -> Case {
    let check = move |output: &str, _: &Path| {
        let solver = Solver::new(Rules::complete(pegs).unwrap(), Resources::default());
        for line in output.lines().skip(1).take(20) {
            let cells: Vec<&str> = line.split(',').collect();
            let (notation, from, to) = (Notation::default(), Some(cells[0]), Some(cells[1]));
            let problem = Description { notation, disks: None, from, to }.problem(solver.rules());
            let problem = problem.unwrap();
            let solution = solver.solve(&problem, &Watch::default()).unwrap().unwrap();
            replay(&problem, solution.moves(), cells[3]);
        }
    };
    Case::new(format!("distance -p {pegs} --batch pairs.csv"), check).after(move |folder| {
        let mut file = BufWriter::new(File::create(folder.join("pairs.csv")).unwrap());
        let random = &mut ChaCha8Rng::seed_from_u64(seed);
        writeln!(file, "from,to").unwrap();
        for _ in 0..1_000_000 {
            let [from, to] = [(); 2].map(|()| text(&state(pegs, disks, random), pegs));
            writeln!(file, "{from},{to}").unwrap();
        }
    })
}

fn million_disks(seed: u64) -> Case {
    let ends = move || far_pair(3, 1_000_000, &mut ChaCha8Rng::seed_from_u64(seed));
    let check = move |output: &str, _: &Path| {
        let ([start, goal], length) = (ends(), output.trim().rsplit(',').next().unwrap());
        assert!(plain::classical_distance(&start, &goal).to_string() == length);
    };
    Case::new("distance --batch pair.csv", check).after(move |folder| {
        let [from, to] = ends().map(|state| text(&state, 3));
        fs::write(folder.join("pair.csv"), format!("from,to\n{from},{to}\n")).unwrap();
    })
}

fn census(pegs: usize, start: State, widest: Option<u64>) -> Case {
    let space = Space::new(&Rules::complete(pegs).unwrap(), start.len()).unwrap();
    let states = space.states();
    let check = move |output: &str, _: &Path| {
        let cells = output.lines().skip(1).filter_map(|line| line.split_once(','));
        let layers: Vec<u64> = cells.map(|cells| cells.1.parse().unwrap()).collect();
        assert_eq!(layers.iter().sum::<u64>(), states);
        assert!(widest.is_none() || widest == layers.into_iter().max());
    };
    let words = format!("census -p {pegs} --from {} --format csv", text(&start, pegs));
    Case::new(words, check).beside(move || {
        let layers = plain::census(space.clone(), &start).into_iter().enumerate();
        layers.map(|(distance, states)| format!("\n{distance},{states}")).collect()
    })
}

/// Checked by a search with other blocks and no symmetry.
fn count(disks: usize) -> Case {
    let words = format!("count -p 4 -n {disks}");
    let other = format!("{words} --block-disks {} --no-symmetry", disks / 2);
    Case::new(words, move |output, folder| assert_eq!(output, timing::hanoi(&other, folder).output))
}
