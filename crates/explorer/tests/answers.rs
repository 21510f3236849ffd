//! The explorer's answers, against published values and against each other.

use std::collections::HashMap;

use hanoigraph::{Error, Resources, Result, Watch};
use hanoigraph_explorer::Explorer;
use serde_json::{Value, json};

fn try_ask(explorer: &Explorer, puzzle: &Value, mut question: Value) -> Result<Value> {
    question["puzzle"] = puzzle.clone();
    let answer = explorer.answer(&serde_json::from_value(question).unwrap(), &Watch::default())?;
    Ok(serde_json::from_slice(&answer.body).unwrap())
}

fn ask(puzzle: &Value, question: Value) -> Value {
    try_ask(&Explorer::new(Resources::default()), puzzle, question).unwrap()
}

fn list(value: &Value) -> &[Value] {
    value.as_array().unwrap()
}

#[test]
fn hints_reach_the_goal_in_the_stated_distance() {
    let explorer = Explorer::new(Resources::default());
    for (puzzle, length) in [
        (json!({"pegs": 3, "from": "112", "to": "221"}), 5),
        (json!({"pegs": 4, "disks": 20}), 289),
        (json!({"pegs": 4, "disks": 4, "rules": "linear"}), 34),
        (json!({"pegs": 4, "from": "111", "to": "??4"}), 3),
    ] {
        let ask = |question| try_ask(&explorer, &puzzle, question).unwrap();
        let mut state = ask(json!({"ask": "setup"}))["start"]["state"].clone();
        let mut previous = Value::Null;
        for left in (0..=length).rev() {
            let bearing = ask(json!({"ask": "bearing", "state": state, "previous": previous}));
            assert_eq!(bearing["distance"], left, "{puzzle}");
            assert_eq!(bearing["effect"] == "closer", left < length);
            assert_eq!(bearing["hint"].is_null(), left == 0);
            if left > 0 {
                let step = json!({"ask": "step", "state": state, "move": bearing["hint"]["move"]});
                previous = std::mem::replace(&mut state, ask(step)["spot"]["state"].clone());
            }
        }
    }
}

#[test]
fn a_track_runs_along_the_edges_of_the_graph() {
    for (pegs, edges) in [(3, 120), (4, 720), (5, 2720)] {
        let puzzle = json!({"pegs": pegs, "disks": 4});
        let window = json!({"min": [-1, -1], "max": [1, 1], "finest": 0.01});
        let graph = ask(&puzzle, json!({"ask": "graph", "window": window, "by_distance": false}));
        let ends = [list(&graph["edges"]), list(&graph["links"])].concat();
        assert_eq!(ends.len(), 2 * edges);

        let nodes: HashMap<&Value, usize> = list(&graph["states"]).iter().zip(0..).collect();
        let track = ask(&puzzle, json!({"ask": "shortest"}));
        for pair in list(&track["spots"]).windows(2) {
            let (a, b) = (nodes[&pair[0]["state"]], nodes[&pair[1]["state"]]);
            assert!(ends.chunks(2).any(|edge| edge == [a, b] || edge == [b, a]));
            let drawn = &list(&graph["points"])[b * (pegs - 1)..];
            for (ours, theirs) in list(&pair[1]["point"]).iter().zip(drawn) {
                assert!((ours.as_f64().unwrap() - theirs.as_f64().unwrap()).abs() < 1e-9);
            }
        }
    }
}

#[test]
fn a_long_tour_comes_as_an_outline_and_in_stretches() {
    let puzzle = json!({"pegs": 3, "disks": 11});
    let outline = ask(&puzzle, json!({"ask": "tour"}));
    assert_eq!((&outline["length"], &outline["stride"]), (&json!(177_146), &json!(9)));
    assert_eq!(list(&outline["spots"]).last().unwrap()["state"], "33333333333");
    let stretch = ask(&puzzle, json!({"ask": "tour", "skip": 9000}));
    assert_eq!(stretch["spots"][18], outline["spots"][1002]);
}

#[test]
fn states_out_of_reach_have_no_shade() {
    let puzzle = json!({"pegs": 4, "disks": 1, "rules": "1>2,2>3,4>1"});
    let graph = ask(&puzzle, json!({"ask": "graph", "by_distance": true}));
    assert_eq!((&graph["shades"], &graph["range"]), (&json!([0, 31, 63, -1]), &json!([0, 2])));
    assert_eq!(ask(&puzzle, json!({"ask": "bearing", "state": "1"}))["distance"], Value::Null);
}

#[test]
fn bad_requests_are_refused_with_their_cause() {
    let explorer = Explorer::new(Resources::default());
    let (three, setup) = (json!({"pegs": 3, "disks": 30}), json!({"ask": "setup"}));
    let window = json!({"min": [-1, -1], "max": [1, 1], "finest": 1e-9});
    for (puzzle, question, cause) in [
        (&json!({"pegs": 10, "disks": 1}), setup.clone(), "3 to 9 pegs"),
        (&json!({"pegs": 3, "from": "1".repeat(33)}), setup, "1 to 32 disks"),
        (&json!({"pegs": 4, "disks": 16}), json!({"ask": "solutions"}), "too large to draw"),
        (&json!({"pegs": 4, "disks": 3}), json!({"ask": "tour"}), "three pegs"),
        (&three, json!({"ask": "solutions"}), "too many to draw"),
        (&three, json!({"ask": "graph", "window": window, "by_distance": false}), "finest edge"),
        (&three, json!({"ask": "walk", "moves": "é"}), "pairs of digits"),
        (&three, json!({"ask": "walk", "moves": "1210"}), "move 2 is illegal"),
        (&three, json!({"ask": "walk", "moves": "1221".repeat(50_001)}), "100000 moves"),
    ] {
        let error = try_ask(&explorer, puzzle, question).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn a_graph_counts_against_the_memory_budget() {
    let explorer = Explorer::new(Resources::new(Some(1), Some(20 << 20)).unwrap());
    let graph = |disks: u32| {
        let puzzle = json!({"pegs": 4, "disks": disks});
        try_ask(&explorer, &puzzle, json!({"ask": "graph", "by_distance": false}))
    };
    assert!(matches!(graph(8), Err(Error::Memory { .. })));
    assert!(graph(5).is_ok());
}
