//! Writing problems for the classical domain.

use hanoigraph_notation::Facts;
use hanoigraph_puzzle::{Error, Peg, Problem, Result};

use crate::{Names, Object, ends};

/// The most size facts that are written, which keeps a file within what is read.
const MAX_SIZE_FACTS: usize = 2_000_000;

/// The classical domain, in which `(smaller a b)` says that `b` is the smaller.
pub const CLASSICAL_DOMAIN: &str = "\
; The Towers of Hanoi. (smaller a b) says that b may rest on a.
(define (domain hanoi)
  (:requirements :strips)
  (:predicates (on ?upper ?lower) (clear ?object) (smaller ?support ?disk))
  (:action move
    :parameters (?disk ?off ?onto)
    :precondition (and (on ?disk ?off) (clear ?disk) (clear ?onto) (smaller ?onto ?disk))
    :effect (and (not (on ?disk ?off)) (clear ?off) (on ?disk ?onto) (not (clear ?onto)))))
";

/// A problem for [`CLASSICAL_DOMAIN`], under a name that must be a PDDL word.
pub fn write_pddl(problem: &Problem, name: &str) -> Result<String> {
    let (pegs, disks) = (problem.rules().pegs(), problem.disks());
    if disks.saturating_mul(pegs + disks / 2) > MAX_SIZE_FACTS {
        return Err(Error::limit(format!(
            "a PDDL problem has at most {MAX_SIZE_FACTS} size facts"
        )));
    }
    let [start, goal] = ends(problem)?;
    let names = Names::classical(pegs, disks);
    let objects = (0..pegs as Peg).map(Object::Peg).chain((0..disks as u32).map(Object::Disk));
    let on = |facts: &Facts| -> String {
        let fact =
            |&(upper, lower): &_| format!(" (on {} {})", names.name(upper), names.name(lower));
        facts.on.iter().map(fact).collect()
    };

    let mut text = format!("(define (problem {name})\n  (:domain hanoi)\n  (:objects");
    text.extend(objects.clone().flat_map(|object| [" ", names.name(object)]));
    text += ")\n  (:init";
    for support in objects.filter(|&object| object != Object::Disk(0)) {
        let smaller = if let Object::Disk(disk) = support { disk } else { disks as u32 };
        text += "\n   ";
        for disk in (0..smaller).map(Object::Disk) {
            text.extend([" (smaller ", names.name(support), " ", names.name(disk), ")"]);
        }
    }
    text += "\n   ";
    text.extend(start.clear.iter().flat_map(|&object| [" (clear ", names.name(object), ")"]));
    Ok(text + &format!("\n   {})\n  (:goal (and{})))\n", on(&start), on(&goal)))
}
