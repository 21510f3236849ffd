//! States as the disks on each peg, bottom to top: `[[3],[2,1],[]]` or `A: [3], B: [2, 1], C: []`.

use hanoigraph_puzzle::{Error, Peg, Result, checked_disks};

use crate::{Form, Notation, PegNames, quoted};

/// Reads stacks. Disks that no stack holds are free, which needs `disks` to be given.
pub(crate) fn read(text: &str, pegs: usize, disks: Option<usize>) -> Result<Vec<Option<Peg>>> {
    let stacks = split(text)?;
    if stacks.len() != pegs {
        return Err(Error::input(format!(
            "there are {} stacks for {pegs} pegs; give one for each peg, or set --pegs",
            stacks.len()
        )));
    }
    let held = stacks.iter().map(Vec::len).sum::<usize>();
    let mut places = vec![None; checked_disks(disks.unwrap_or(held) as u64)?];
    for (peg, stack) in (0..).zip(&stacks) {
        if let Some(pair) = stack.windows(2).find(|pair| pair[0] < pair[1]) {
            return Err(Error::input(format!(
                "disk {} rests on the smaller disk {}; list each stack from bottom to top",
                pair[1], pair[0]
            )));
        }
        for &disk in stack {
            let count = places.len();
            let place = places.get_mut(disk.wrapping_sub(1)).ok_or_else(|| {
                Error::input(format!(
                    "there is no disk {disk} among {count} disks; number them from 1, or set --disks"
                ))
            })?;
            if place.replace(peg).is_some() {
                return Err(Error::input(format!("disk {disk} appears twice; list it once")));
            }
        }
    }
    Ok(places)
}

fn split(text: &str) -> Result<Vec<Vec<usize>>> {
    let malformed = || Error::input("write stacks as [[3],[2,1],[]], each from bottom to top");
    let outer = text.strip_prefix('[').filter(|rest| rest.trim_start().starts_with('['));
    let list = match outer {
        Some(rest) => rest.strip_suffix(']').ok_or_else(malformed)?,
        None => text,
    };
    let is_gap = |c: char| c == ',' || c.is_whitespace();
    let mut stacks = Vec::new();
    for part in list.trim_end_matches(is_gap).split_inclusive(']') {
        let (label, disks) =
            part.strip_suffix(']').and_then(|p| p.split_once('[')).ok_or_else(malformed)?;
        check_label(label.trim_matches(|c| is_gap(c) || c == ':'), stacks.len())?;
        let disk = |word: &str| {
            word.parse()
                .map_err(|_| Error::input(format!("{} is not a disk's number", quoted(word))))
        };
        let words = disks.split(is_gap).filter(|word| !word.is_empty());
        stacks.push(words.map(disk).collect::<Result<_>>()?);
    }
    Ok(stacks)
}

fn letter(peg: Peg) -> String {
    Notation { names: PegNames::Letters, ..Notation::default() }.peg(peg)
}

/// A stack's place in the list decides its peg, so a label may not say otherwise.
fn check_label(label: &str, position: usize) -> Result<()> {
    let expected = letter(position as Peg);
    if label.is_empty() || label.eq_ignore_ascii_case(&expected) {
        return Ok(());
    }
    Err(Error::input(format!(
        "stack {} is labelled {}; label it {expected}, or not at all",
        position + 1,
        quoted(label)
    )))
}

pub(crate) fn write(
    places: impl Iterator<Item = Option<Peg>>,
    form: Form,
    pegs: usize,
    out: &mut String,
) {
    let mut stacks = vec![Vec::new(); pegs];
    for (disk, place) in (1u32..).zip(places) {
        if let Some(peg) = place {
            stacks[usize::from(peg)].push(disk.to_string());
        }
    }
    stacks.iter_mut().for_each(|stack| stack.reverse());
    if form == Form::LabelledStacks {
        for (peg, stack) in (0..).zip(&stacks) {
            out.extend([
                if peg > 0 { ", " } else { "" },
                &letter(peg),
                ": [",
                &stack.join(", "),
                "]",
            ]);
        }
        return;
    }
    let stacks: Vec<String> = stacks.iter().map(|stack| stack.join(",")).collect();
    out.extend(["[[", &stacks.join("],["), "]]"]);
}
