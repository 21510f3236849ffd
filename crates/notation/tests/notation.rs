//! Each convention reads and writes the same state, and bad text is named.

use hanoigraph_notation::{Description, Notation};
use hanoigraph_puzzle::{Goal, Rules, Space, State};

fn notation(text: &str) -> Notation {
    text.parse().unwrap()
}

#[test]
fn every_convention_reads_the_same_state() {
    let cases = [
        ("", "221"),
        ("", " 2 2 1 "),
        ("pebl", "122"),
        ("gym", "(1,1,0)"),
        ("from-0", "110"),
        ("sage", "(0, 1, 1)"),
        ("sage,integer", "4"),
        ("letters", "bBA"),
        ("letters,largest-first", "ABB"),
        ("stacks", "[[3], [2, 1], []]"),
        ("stacks", "A: [3]\nB: [2, 1]\nC: []"),
    ];
    for (name, text) in cases {
        assert_eq!(notation(name).read_state(text, 3, Some(3)), Ok(vec![1, 1, 0].into()), "{text}");
    }
}

#[test]
fn what_is_written_reads_back() {
    for name in ["default", "sage", "letters", "stacks", "integer", "largest-first,letters"] {
        let convention = notation(name);
        assert_eq!(notation(&convention.to_string()), convention);
        for (pegs, disks) in [(3, 0), (3, 4), (10, 1), (11, 2), (30, 2)] {
            let space = Space::new(&Rules::complete(pegs).unwrap(), disks).unwrap();
            for state in (0..space.states()).map(|index| space.state(index)) {
                let text = convention.state(&state, pegs);
                assert_eq!(convention.read_state(&text, pegs, Some(disks)), Ok(state), "{text}");
            }
        }
    }
}

#[test]
fn bad_states_name_the_cause_and_the_fix() {
    let cases = [
        ("", 3, "124", "--pegs 4"),
        ("", 3, "120", "--notation from-0"),
        ("", 3, "12A", "--notation letters"),
        ("", 3, "12é", "'é' is not a peg"),
        ("", 3, "1?1", "only a goal"),
        ("", 3, "1,,1", "'' is not a peg"),
        ("", 4, "1.11E+19", "spreadsheet"),
        ("", 4, "1,11E+19", "spreadsheet"),
        ("", 12, "1234", "commas"),
        ("", 3, "[[1],[],[]]", "--notation stacks"),
        ("stacks", 3, "[[1,2],[],[]]", "bottom to top"),
        ("stacks", 3, "[[2,1],[1],[]]", "twice"),
        ("stacks", 3, "B: [1] A: [] C: []", "labelled 'B'"),
        ("integer", 3, "4", "--disks"),
    ];
    for (name, pegs, text, expected) in cases {
        let message = notation(name).read_state(text, pegs, None).unwrap_err().to_string();
        assert!(message.contains(expected), "{text}: {message}");
    }
}

#[test]
fn rules_follow_the_notation() {
    let cycle = notation("").read_rules("Cyclic", 3).unwrap();
    assert_eq!(notation("from-0").read_rules("0>1, 1->2, 2>0", 3), Ok(cycle.clone()));
    assert_eq!(notation("letters").rules(&cycle.reversed()), "A>C,B>A,C>B");
    assert!(notation("").read_rules("1>4", 3).unwrap_err().to_string().contains("--pegs 4"));
}

#[test]
fn a_description_fills_in_towers() {
    let rules = Rules::complete(4).unwrap();
    let problem = Description { disks: Some(3), from: Some("2"), ..Description::default() };
    let problem = problem.problem(&rules).unwrap();
    assert_eq!((problem.start(), problem.goal()), (&State::tower(3, 1), &Goal::tower(3, 3)));

    let partial =
        Description { to: Some("??4"), ..Description::default() }.problem(&rules).unwrap();
    assert_eq!(partial.start(), &State::tower(3, 0));
    assert_eq!(notation("").goal(partial.goal(), 4), "??4");
}
