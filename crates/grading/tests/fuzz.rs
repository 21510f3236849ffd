//! Seeded mutation of every format that is read. `FUZZ_ROUNDS` and `FUZZ_SEED` make a longer run.

use hanoigraph_grading::{Listing, Reader, Replay};
use hanoigraph_planning::{CLASSICAL_DOMAIN, Domain, Task, write_asp, write_pddl};
use hanoigraph_puzzle::{Problem, Rules, State};
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

const ANSWERS: [&str; 10] = [
    "<think>no</think>Final answer:\n```python\nmoves = [\n [1, 0, 2], # a\n (2, 0, 1), ...]\n```",
    "<answer>1. Move disk 1 from Peg 1 to Peg 3.\n2) **Move disk 2** (big) from A to B, then C -> B</answer>",
    "move_id,from_peg,to_peg,peg0,peg1,peg2\n1,0,2,3 2,,1\n2,0,1,3,2,1\n",
    "| disk | from | to |\n|--|--|--|\n| 1 | A | \"C\" |",
    "1 : 1 -> 3\n2: 1 → 2\n[A C] \\boxed{A B}\n1 3, 1 2\nAC AB\nMove 2 disks from A to B",
    "{\"states\":[\"111\",\"311\"],\"moves\":[{\"disk\":1,\"from\":1,\"to\":3}]}",
    "move,state\n0,111\n1,\"3,1,1\"\n(3,2,1) (2,2,1)\n",
    "A: [3, 2, 1]\nB: []\nC: []\n[[3,2],[],[1]]\n111 311",
    "0: (move d1 d2 peg3) ; c\nmove(d2, d3, peg2)\ndef hanoi(n):\n moves.append(n)",
    "Answer: 1\nput(3,6,1) put(2,5,2)\nput(0,3,6).",
];

const PIECES: [&str; 24] = [
    "\n",
    "\r",
    " ",
    "[",
    "]",
    "(",
    ")",
    "\"",
    ",",
    ":",
    ".",
    "...",
    "é",
    "→",
    "𝔸",
    "\u{a0}",
    "0",
    "-1",
    "99999999999999999999",
    "65536",
    "#",
    "```",
    "-",
    "%*",
];

fn setting(name: &str, default: u64) -> u64 {
    std::env::var(name).map_or(default, |value| value.parse().unwrap())
}

fn mutated(text: &str, others: &[&str], random: &mut ChaCha8Rng) -> String {
    fn span(text: &str, random: &mut ChaCha8Rng) -> std::ops::Range<usize> {
        let start = text.floor_char_boundary(random.random_range(0..=text.len()));
        let longest = *[0, 1, 8, 60].choose(random).unwrap();
        start..text.floor_char_boundary(start + random.random_range(0..=longest))
    }
    let mut text = text.to_owned();
    for _ in 0..random.random_range(1..6) {
        let (other, place) = (others.choose(random).unwrap(), span(&text, random));
        match random.random_range(0..20) {
            0 => text.truncate(place.start),
            1 => text.replace_range(..place.start, ""),
            2..11 => text.replace_range(place, &other[span(other, random)]),
            _ => text.replace_range(place, PIECES.choose(random).unwrap()),
        }
    }
    text
}

/// Reads a text in one of many ways, and checks that the result holds together.
fn read_and_replay(text: &str, way: usize) {
    let (pegs, disks) = [(3, 3), (3, 3), (4, 2), (2, 1), (30, 3), (3, 0), (11, 3)][way % 7];
    let notation = ["", "from-0", "letters", "stacks", "integer"][way % 5].parse().unwrap();
    let listing = [Listing::Either, Listing::Moves, Listing::States][way % 3];
    let (rules, start) = (Rules::complete(pegs).unwrap(), State::tower(disks, 0));
    let reader = Reader {
        notation,
        listing,
        may_count_from_0: true,
        last_complete: way % 2 == 1,
        names: None,
    };
    let attempt = reader.read(text, &rules, &start);
    let replay = Replay::new(&rules, &start, &attempt);
    assert!(attempt.draft <= attempt.drafts);
    assert_eq!(replay.fault.is_none(), replay.moves.len() == attempt.steps.len());
    assert!(replay.fault.is_none_or(|fault| !fault.reason(&replay.board, notation).is_empty()));
}

#[test]
fn any_text_is_an_attempt() {
    let mut random = ChaCha8Rng::seed_from_u64(setting("FUZZ_SEED", 1));
    for way in 0..setting("FUZZ_ROUNDS", 20_000) as usize {
        let text = mutated(ANSWERS.choose(&mut random).unwrap(), &ANSWERS, &mut random);
        assert!(std::panic::catch_unwind(|| read_and_replay(&text, way)).is_ok(), "{text:?}");
    }
}

#[test]
fn any_problem_file_is_refused_or_is_a_problem() {
    let problem =
        Problem::new(Rules::complete(4).unwrap(), vec![1, 1, 0].into(), State::tower(3, 3))
            .unwrap();
    let (pddl, asp) = (write_pddl(&problem, "p").unwrap(), write_asp(&problem, 1).unwrap());
    let files = [
        &*pddl,
        &*asp,
        CLASSICAL_DOMAIN,
        "(:types a - b) (:constants c - a) (not (= ?off ?onto)) disk(1..7).",
    ];
    let mut random = ChaCha8Rng::seed_from_u64(setting("FUZZ_SEED", 1));
    for round in 0..setting("FUZZ_ROUNDS", 20_000) as usize {
        let text = mutated(files[round % 3], &files, &mut random);
        let read = || match round % 3 {
            2 => Domain::read(&text).and_then(|domain| Task::read(&pddl, Some(&domain))),
            _ => Task::read(&text, None),
        };
        let is_sound =
            || read().ok().is_none_or(|task| task.problems().is_ok_and(|all| !all.is_empty()));
        assert!(std::panic::catch_unwind(is_sound).unwrap_or(false), "{text:?}");
    }
}
