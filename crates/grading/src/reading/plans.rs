//! The steps of PDDL and ASP plans.

use hanoigraph_notation::quoted;
use hanoigraph_planning::{Names, Object, Role};
use memchr::memmem;

use super::Setting;
use super::drafts::Draft;
use super::tokens::number;
use crate::{AnswerForm, Attempt, Step};

/// Reads a line of steps such as `(move d1 d2 peg3)`, `move(d1, d2, peg3)` or `MOVE D1 D2 PEG3`.
///
/// Gives `None` if the line is something else, and otherwise whether every step could be read.
pub(super) fn read_pddl(line: &str, setting: &Setting, steps: &mut Vec<Step>) -> Option<bool> {
    let action = setting.names.map_or("move", Names::action);
    let opening = line.trim_start_matches(['(', ' ', '`']).get(..action.len())?;
    opening.eq_ignore_ascii_case(action).then_some(())?;
    // "Move disk 1 …" is the commonest line of all, and names no object.
    if setting.names.is_none() && line.get(4..10) == Some(" disk ") {
        return None;
    }
    let code = line.split([';', '[']).next().unwrap_or_default();
    for call in code.split_inclusive(')') {
        let mut words = call.split(['(', ')', ',', ' ', '\t', '`']).filter(|word| !word.is_empty());
        if !words.next().is_some_and(|word| word.eq_ignore_ascii_case(action)) {
            break;
        }
        let is_bracketed = call.trim_start().starts_with('(');
        let first = words.next().map(|word| object(word, setting));
        if steps.is_empty()
            && first.flatten().is_none()
            && !(is_bracketed && setting.names.is_some())
        {
            return None;
        }
        let objects: Vec<Option<Object>> =
            first.into_iter().chain(words.take(3).map(|word| object(word, setting))).collect();
        let is_plain = objects.iter().all(Option::is_some);
        match step(&objects, setting) {
            Some(step) if is_bracketed && call.ends_with(')') || !is_bracketed && is_plain => {
                steps.push(step)
            }
            _ if is_bracketed || is_plain || !steps.is_empty() => return Some(false),
            _ => return None,
        }
    }
    (!steps.is_empty()).then_some(true)
}

fn object(name: &str, setting: &Setting) -> Option<Object> {
    if let Some(names) = setting.names.filter(|_| !name.starts_with(|c: char| c.is_ascii_digit())) {
        return names.object(name);
    }
    let (stem, digits) = name.split_at(name.find(|c: char| c.is_ascii_digit())?);
    let index = digits.parse::<u16>().ok()?.wrapping_sub(1);
    let peg = stem.eq_ignore_ascii_case("peg").then_some(Object::Peg(index));
    peg.or_else(|| stem.eq_ignore_ascii_case("d").then_some(Object::Disk(index.into())))
}

fn step(objects: &[Option<Object>], setting: &Setting) -> Option<Step> {
    let roles = setting.names.map_or([Role::Disk, Role::Off, Role::Onto], Names::roles);
    let of = |role: Role| objects[roles.iter().position(|&other| other == role).unwrap_or(0)];
    match *objects {
        // PDDLGym leaves out what the disk rests on.
        [disk, onto] => Some(put(disk, None, onto)),
        [_, _, _] => Some(put(of(Role::Disk), Some(known(of(Role::Off))), of(Role::Onto))),
        _ => None,
    }
}

fn known(object: Option<Object>) -> Object {
    object.unwrap_or(Object::Peg(Step::NO_PEG))
}

fn put(disk: Option<Object>, off: Option<Object>, onto: Option<Object>) -> Step {
    let disk = if let Some(Object::Disk(disk)) = disk { disk } else { Step::NO_DISK };
    Step::Put { disk, off, onto: known(onto) }
}

/// Reads the `put` atoms of each of a solver's answers, if the text has any.
pub(super) fn read_asp(text: &str, setting: &Setting) -> Option<Vec<Draft>> {
    atoms(text).find(|atom| atom.is_ok())?.ok()?;
    let answers = text.split("Answer:").filter(|answer| atoms(answer).next().is_some());
    Some(answers.map(|answer| Draft::whole(read_answer(answer, setting))).collect())
}

/// The numbers of each `put` atom, or the text from there on if it has not three.
fn atoms(text: &str) -> impl Iterator<Item = Result<[u32; 3], &str>> {
    let is_word = |at: &usize| !text[..*at].ends_with(|c: char| c.is_alphanumeric() || c == '_');
    memmem::find_iter(text.as_bytes(), "put(").filter(is_word).map(|at| {
        let (mut rest, mut numbers) = (&text[at + 4..], [0; 3]);
        for (slot, end) in numbers.iter_mut().zip([',', ',', ')']) {
            rest = rest.trim_start();
            let (value, length) = number(rest.as_bytes());
            *slot = value;
            rest = rest[length..]
                .trim_start()
                .strip_prefix(end)
                .filter(|_| length > 0)
                .ok_or(&text[at..])?;
        }
        Ok(numbers)
    })
}

fn read_answer(text: &str, setting: &Setting) -> Attempt {
    let mut attempt = Attempt::default();
    let mut puts: Vec<[u32; 3]> = atoms(text).flatten().collect();
    match atoms(text).find_map(Result::err) {
        Some(rest) if !rest.contains(')') => attempt.form = AnswerForm::CutOff,
        Some(rest) => attempt.unreadable = Some(format!("{} is not a step", quoted(rest))),
        None => {}
    }
    // No object is numbered 0, so a 0 in front is the competitions' first time step.
    if puts.iter().all(|put| put[0] != 0) {
        puts.iter_mut().for_each(|put| put.rotate_right(1));
    }
    // An answer set has no order but that of its times.
    puts.sort_by_key(|put| put[0]);
    if let Some(at) = puts.windows(2).position(|pair| pair[0][0] == pair[1][0]) {
        attempt.unreadable = Some(format!("two moves are made at time {}", puts[at][0]));
        puts.truncate(at);
    }
    let (pegs, disks) = (setting.pegs, setting.start.disks());
    let object = |number: u32| match number as usize {
        0 => None,
        number if number <= pegs => Some(Object::Peg(number as u16 - 1)),
        number => (pegs + disks).checked_sub(number).map(|disk| Object::Disk(disk as u32)),
    };
    attempt.steps =
        puts.iter().map(|&[_, onto, disk]| put(object(disk), None, object(onto))).collect();
    attempt
}
