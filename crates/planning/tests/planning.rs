//! Problem files that are this puzzle, and files that are not.

use hanoigraph_notation::Notation;
use hanoigraph_planning::{
    CLASSICAL_DOMAIN, Dialect, Domain, PlanWriter, Task, write_asp, write_pddl,
};
use hanoigraph_puzzle::{Board, Move, Problem, Result, Rules, Space, State};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

const PROBLEM: &str = "\
(define (problem three) (:domain hanoi)
(:objects L M R big tiny mid)
(:init (smaller L big) (smaller L mid) (smaller L tiny) (smaller M big) (smaller M mid)
  (smaller M tiny) (smaller R big) (smaller R mid) (smaller R tiny)
  (smaller big mid) (smaller big tiny) (smaller mid tiny) (smaller tiny tiny) ; harmless (
  (on big L) (on mid M) (on tiny mid) (clear big) (clear tiny) (clear R))
(:goal (AND (ON big r) (on mid big) (on tiny mid))))";

fn with_goal(goal: &str) -> String {
    PROBLEM.replace("(ON big r) (on mid big) (on tiny mid)", goal)
}

fn read(problem: &str, domain: &str) -> Result<Task> {
    Task::read(problem, Some(&Domain::read(domain)?))
}

fn shown(task: &Task) -> String {
    let (notation, pegs) = (Notation::default(), task.rules.pegs());
    let goals: Vec<String> = task.goals.iter().map(|goal| notation.goal(goal, pegs)).collect();
    format!("{pegs}: {} to {}", notation.state(&task.start, pegs), goals.join(" "))
}

fn first_step(task: &Task, dialect: Dialect) -> String {
    let mut text = String::new();
    let board = Board::new(&task.rules, &task.start);
    PlanWriter::new(&task.names, dialect, board, 0u8.into())
        .push(Move { disk: 0, from: 1, to: 2 }, &mut text);
    text
}

#[test]
fn a_problem_is_read_and_answered_in_its_own_names() {
    let task = Task::read(PROBLEM, None).unwrap();
    assert_eq!(shown(&task), "3: 221 to 333");
    assert_eq!(first_step(&task, Dialect::Pddl), "(move tiny mid R)\n");

    let task = Task::read(
        "% two\ndisk(1..7). on0(5,1). on0(6, 2).\non0(7,6). %* a. *% ongoal(5,4).",
        None,
    )
    .unwrap();
    assert_eq!(shown(&task), "4: 221 to ??4");
    assert_eq!(first_step(&task, Dialect::Asp), "put(0,3,7).\n");
    assert_eq!(first_step(&task, Dialect::Potassco), "put(3,7,1).\n");
}

#[test]
fn the_domain_says_what_the_predicates_mean() {
    let domain = "(define (domain d) (:types ring post - thing)
        (:action hop :parameters (?to - thing ?d - ring ?from - thing)
          :precondition (and (under ?from ?d) (free ?d) (free ?to) (less ?d ?to) (not (= ?to ?from)))
          :effect (and (free ?from) (under ?to ?d) (not (under ?from ?d)) (not (free ?to)))))";
    let problem = "(define (problem p) (:objects x y z - post a - ring)
        (:init (less a x) (less a y) (less a z) (under y a) (free a) (free x) (free z)) (:goal (under x a)))";
    let task = read(problem, domain).unwrap();
    assert_eq!(shown(&task), "3: 2 to 1");
    assert_eq!(first_step(&task, Dialect::Pddl), "(hop z a y)\n");
    assert!(read(problem, &domain.replace("?to - thing", "?to - ring")).is_err());
}

#[test]
fn partial_goals_hold_exactly_the_states_in_which_the_facts_are_true() {
    let names = ["tiny", "mid", "big", "L", "M", "R"];
    let below = |state: &State, disk: usize| {
        (disk + 1..3)
            .find(|&other| state[other] == state[disk])
            .unwrap_or(3 + usize::from(state[disk]))
    };
    let space = Space::new(&Rules::complete(3).unwrap(), 3).unwrap();
    let mut random = ChaCha8Rng::seed_from_u64(1);
    for _ in 0..400 {
        let ons: Vec<(usize, usize)> = (0..random.random_range(0..3))
            .map(|_| (random.random_range(0..3), random.random_range(0..6)))
            .collect();
        let clears: Vec<usize> =
            (0..random.random_range(0..3)).map(|_| random.random_range(0..6)).collect();
        let facts = ons.iter().map(|&(a, b)| format!("(on {} {})", names[a], names[b]));
        let facts: String =
            facts.chain(clears.iter().map(|&a| format!("(clear {})", names[a]))).collect();
        let goals = Task::read(&with_goal(&facts), None).map_or(Vec::new(), |task| task.goals);
        for state in (0..space.states()).map(|index| space.state(index)) {
            let holds = ons.iter().all(|&(disk, lower)| below(&state, disk) == lower)
                && (0..3).all(|disk| !clears.contains(&below(&state, disk)));
            assert_eq!(
                goals.iter().filter(|goal| goal.is_met_by(&state)).count(),
                usize::from(holds),
                "{facts}"
            );
        }
    }
}

#[test]
fn other_puzzles_are_refused_with_the_line_and_the_cause() {
    let problems = [
        ("(smaller big tiny) ", "", "line 3: size facts are missing: (smaller big tiny)"),
        ("(smaller M tiny) (smaller R big)", "", "missing: (smaller M tiny) (smaller R big)"),
        ("(smaller tiny tiny)", "(smaller tiny big)", "line 5: the size facts are contradictory"),
        ("(smaller L big)", "(smaller big L)", "line 3: the size facts are contradictory"),
        ("(on tiny mid) (clear", "(on tiny M) (clear", "line 6: tiny is on M, but so is mid"),
        ("(on big L)", "(on big tiny)", "line 6: big is on tiny, but it is not the smaller"),
        (" (clear R)", "", "(clear R) is missing"),
        ("(clear R)", "(clear R) (clear L)", "line 6: L is said to be clear"),
        ("(clear R)", "(clear R) (= (total-cost) 0)", "line 6: '(= … 0)' sets a move cost"),
        ("(clear R)", "(clear Q)", "line 6: 'Q' is not among the :objects"),
        (
            "(:goal",
            "(:metric minimize (total-cost)) (:goal",
            "line 7: '(:metric minimize …)' asks for move costs",
        ),
        ("(AND", "(or", "line 7: '(or … … …)' is not supported"),
        ("(clear R))", "(clear R)", "is never closed"),
    ];
    for (old, new, cause) in problems {
        let message = Task::read(&PROBLEM.replace(old, new), None).unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
    let domains = [
        (
            "(clear ?off)",
            "(clear ?off) (increase (total-cost) 2)",
            "line 8: '(increase … 2)' gives moves a cost",
        ),
        ("(clear ?off)", "", "line 8: this action is not the puzzle's move"),
        ("(clear ?disk)", "", "line 7: the precondition lacks a rule"),
        ("(clear ?disk)", "(clear ?disk) (next ?off ?onto)", "line 7: the condition on 'next'"),
        ("(:action", "(:derived (a) (b)) (:action", "line 5: '(:derived … …)' is more than"),
    ];
    for (old, new, cause) in domains {
        let message = read(PROBLEM, &CLASSICAL_DOMAIN.replace(old, new)).unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
    let facts = [
        ("on0(5,1).\nmove(X) :- disk(X).", "line 2: 'move(X):-disk(X)' is not part"),
        ("on0(5,1).\non0(7,5). ongoal(5,2).", "no on0 fact places disk 6"),
        ("disk(99999999999).\non0(5,1). ongoal(5,2).", "no on0 fact places disk 6"),
        ("on0(6,1).\non0(5,6). ongoal(5,2).", "line 2: 5 is on 6, but it is not the smaller"),
        ("on0(5,1).", "there is no ongoal fact"),
    ];
    for (text, cause) in facts {
        let message = Task::read(text, None).unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
    assert!(
        Task::read(&format!("(define {}", "(".repeat(1_000_000)), None).unwrap_err().is_too_large()
    );
}

#[test]
fn written_problems_read_back() {
    let mut random = ChaCha8Rng::seed_from_u64(2);
    for disks in 1..30 {
        let mut state = || (0..disks).map(|_| random.random_range(0..4)).collect::<State>();
        let problem = Problem::new(Rules::complete(4).unwrap(), state(), state()).unwrap();
        for text in [write_pddl(&problem, "p").unwrap(), write_asp(&problem, 3).unwrap()] {
            assert_eq!(
                Task::read(&text, None).unwrap().problems().unwrap(),
                std::slice::from_ref(&problem)
            );
        }
    }
}
