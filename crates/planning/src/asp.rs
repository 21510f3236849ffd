//! Problems as the facts of the ASP competitions.
//!
//! The lowest numbers are the pegs. The rest are the disks, and a higher number is a smaller disk.

use std::collections::HashSet;

use hanoigraph_notation::{Resting, quoted};
use hanoigraph_puzzle::{Error, Problem, Result, Rules};

use crate::{Language, Names, Task, ends, on_line, refusal};

/// The competitions' encodings take exactly the numbers 1 to 4 for pegs.
const PEGS: usize = 4;

/// The most `time` facts that are written.
const MAX_STEPS: u64 = 1_000_000;

/// An `on0` or `ongoal` fact.
struct On {
    upper: usize,
    lower: usize,
    line: usize,
}

pub(crate) fn read(text: &str) -> Result<Task> {
    let (mut start, mut goal, mut highest) = (Vec::new(), Vec::new(), (0, 1));
    for (line, fact) in statements(text) {
        let unknown = || {
            let expected =
                "expected a PDDL (define …), or the ASP facts on0, ongoal, disk, time and steps";
            refusal(line, format!("{} is not part of a Hanoi problem; {expected}", quoted(&fact)))
        };
        let (name, arguments) =
            fact.strip_suffix(')').and_then(|fact| fact.split_once('(')).ok_or_else(unknown)?;
        let numbers = arguments.split(',').flat_map(|argument| argument.split(".."));
        let numbers: Vec<usize> =
            numbers.map(str::parse).collect::<Result<_, _>>().map_err(|_| unknown())?;
        match (name.to_ascii_lowercase().as_str(), &numbers[..], arguments.contains(',')) {
            ("on0", &[upper, lower], true) => start.push(On { upper, lower, line }),
            ("ongoal", &[upper, lower], true) => goal.push(On { upper, lower, line }),
            ("disk", &[.., last], false) => highest = highest.max((last, line)),
            ("time" | "steps", _, false) => {}
            _ => return Err(unknown()),
        }
    }
    let missing = |name: &str| {
        Error::input(format!("there is no {name} fact; is this a Hanoi problem in ASP or PDDL?"))
    };
    let first = start.iter().map(|on| on.upper).min().ok_or_else(|| missing("on0"))?;
    if goal.is_empty() {
        return Err(missing("ongoal"));
    }
    let pegs = first.saturating_sub(1).min(PEGS);
    let (last, line) = start.iter().map(|on| (on.upper, on.line)).fold(highest, Ord::max);
    let placed: HashSet<usize> = start.iter().map(|on| on.upper).collect();
    if let Some(disk) = (pegs + 1..=last).find(|disk| !placed.contains(disk)) {
        return Err(refusal(
            line,
            format!("disks go up to {last}, but no on0 fact places disk {disk}"),
        ));
    }
    let rules = Rules::complete(pegs).map_err(|_| {
        Error::input(format!("an on0 fact puts {first} on something, but 1 to 4 are the pegs"))
    })?;
    let names = Names::numbered(pegs, last - pegs);
    let resting = |facts: &[On]| {
        let mut resting = Resting::new(&names, pegs, last - pegs);
        for on in facts {
            let object = |number: usize| {
                let unknown = || refusal(on.line, format!("{number} is neither a peg nor a disk"));
                names.object(&number.to_string()).ok_or_else(unknown)
            };
            resting.put(object(on.upper)?, object(on.lower)?).map_err(on_line(on.line))?;
        }
        Ok::<_, Error>(resting)
    };
    let (start, goals) = (resting(&start)?.state()?, resting(&goal)?.goals()?);
    Ok(Task { language: Language::Asp, rules, start, goals, names })
}

/// Each statement with its first line, without comments, spaces or its full stop.
fn statements(text: &str) -> impl Iterator<Item = (usize, String)> {
    let (mut rest, mut line) = (text, 1);
    std::iter::from_fn(move || {
        let (mut statement, mut first_line, mut is_open) = (String::new(), line, false);
        while let Some(next) = rest.chars().next() {
            let length = match next {
                '%' if rest.starts_with("%*") => rest.find("*%").map_or(rest.len(), |end| end + 2),
                '%' => rest.find(['\n', '\r']).unwrap_or(rest.len()),
                _ => next.len_utf8(),
            };
            line += rest[..length].matches('\n').count();
            rest = &rest[length..];
            if next == '.' && !is_open && !statement.is_empty() {
                break;
            }
            if next != '%' && !next.is_whitespace() {
                if statement.is_empty() {
                    first_line = line;
                }
                is_open = next == '(' || is_open && next != ')';
                statement.push(next);
            }
        }
        (!statement.is_empty()).then_some((first_line, statement))
    })
}

/// A four-peg problem as facts, with a horizon of `steps` moves.
pub fn write_asp(problem: &Problem, steps: u64) -> Result<String> {
    if problem.rules().pegs() != PEGS {
        return Err(Error::input("the ASP encodings have exactly four pegs; use --pegs 4"));
    }
    if steps > MAX_STEPS {
        return Err(Error::limit(format!("an ASP problem has at most {MAX_STEPS} steps")));
    }
    let names = Names::numbered(PEGS, problem.disks());
    let mut text = format!("steps({steps}).\n");
    text.extend((0..=steps).map(|time| format!("time({time}).\n")));
    text.extend((1..=PEGS + problem.disks()).map(|disk| format!("disk({disk}).\n")));
    for (name, facts) in ["on0", "ongoal"].into_iter().zip(ends(problem)?) {
        for (upper, lower) in facts.on {
            text += &format!("{name}({},{}).\n", names.name(upper), names.name(lower));
        }
    }
    Ok(text)
}
