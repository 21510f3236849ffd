//! Reading a PDDL domain, and refusing one that is another puzzle.

use std::collections::HashMap;

use hanoigraph_puzzle::{Error, Result};

use super::action::Action;
use super::syntax::{self, MAX_NESTING};
use crate::refusal;
use crate::task::check_size;

/// A PDDL domain whose one action is this puzzle's move, under whatever names.
#[derive(Clone, Debug)]
pub struct Domain {
    pub(super) action: Action,
    /// Objects that every problem has, with their types.
    pub(super) constants: Vec<(String, String)>,
    /// Each type's parent, in lower case.
    parents: HashMap<String, String>,
}

impl Domain {
    /// Reads a domain file.
    pub fn read(text: &str) -> Result<Self> {
        check_size(text)?;
        let definition = syntax::definition(text, "domain")?;
        let sections = &definition.tail()[1..];
        let (mut actions, mut constants, mut parents) = (Vec::new(), Vec::new(), HashMap::new());
        let mut others = Vec::new();
        for section in sections {
            match section.head().as_str() {
                ":requirements" | ":predicates" => {}
                ":action" => actions.push(section),
                ":constants" => {
                    let typed = syntax::typed(section.tail())?;
                    constants.extend(typed.iter().map(|t| (t.name.to_owned(), t.kind.to_owned())));
                }
                ":types" => {
                    let lower = str::to_ascii_lowercase;
                    let typed = syntax::typed(section.tail())?;
                    parents.extend(typed.iter().map(|t| (lower(t.name), lower(t.kind))));
                }
                ":functions" => {
                    let cause = "the domain has move costs or other numbers (:functions); \
                                 in this puzzle every move counts 1";
                    return Err(refusal(section.line, cause));
                }
                _ => others.push(section),
            }
        }
        let first = actions.first().ok_or_else(|| Error::input("the domain has no :action"))?;
        let action = Action::read(first)?;
        if let Some(extra) = actions.get(1).or(others.first()) {
            return Err(extra.refuse("is more than this puzzle has: its domain is one move action"));
        }
        Ok(Self { action, constants, parents })
    }

    /// Whether an object of one type may stand for a parameter of another.
    pub(super) fn is_a(&self, kind: &str, wanted: &str) -> bool {
        let kind = kind.to_ascii_lowercase();
        let ancestors = std::iter::successors(Some(&kind), |kind| self.parents.get(*kind));
        wanted == "object" || ancestors.take(MAX_NESTING).any(|kind| kind == wanted)
    }
}
