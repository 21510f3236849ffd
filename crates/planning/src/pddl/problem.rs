//! Reading a PDDL problem.

use std::collections::{HashMap, HashSet};

use hanoigraph_notation::{Resting, quoted};
use hanoigraph_puzzle::{Result, Rules};

use super::syntax::{self, Node, Typed};
use super::{Domain, sizes};
use crate::{Language, Names, Object, Role, Task, on_line, refusal};

/// A fact, with its objects by their positions in the list of objects.
pub(super) struct Fact {
    pub(super) name: String,
    pub(super) objects: Vec<usize>,
    pub(super) line: usize,
}

impl Fact {
    /// The two objects, if this is a fact of that name about two.
    pub(super) fn pair(&self, name: &str) -> Option<[usize; 2]> {
        self.objects[..].try_into().ok().filter(|_| self.name == name)
    }
}

pub(crate) fn read(text: &str, domain: &Domain) -> Result<Task> {
    let definition = syntax::definition(text, "problem")?;
    let [objects, init, goal] = sections(&definition)?;
    let constants = domain.constants.iter().map(|(name, kind)| Typed { name, kind });
    let declared: Vec<Typed> = constants.chain(syntax::typed(objects.tail())?).collect();
    let mut positions = HashMap::new();
    for (position, typed) in declared.iter().enumerate() {
        if positions.insert(typed.name.to_ascii_lowercase(), position).is_some() {
            return Err(refusal(objects.line, format!("{} is listed twice", quoted(typed.name))));
        }
    }
    let facts = |section: &Node| -> Result<Vec<Fact>> {
        section.tail().iter().flat_map(Node::conjuncts).map(|node| fact(node, &positions)).collect()
    };
    let (start_facts, goal_facts) = (facts(init)?, facts(goal)?);

    let (disks, pegs) = sizes::arrange(&declared, &start_facts, &domain.action, init.line)?;
    let rules = Rules::complete(pegs.len()).map_err(|_| {
        refusal(
            objects.line,
            format!(
                "{} objects rest on nothing and so are pegs; that is too few or too many",
                pegs.len()
            ),
        )
    })?;
    let written = |list: &[usize]| list.iter().map(|&at| declared[at].name.to_owned()).collect();
    let names = Names::new(written(&disks), written(&pegs))
        .with_action(domain.action.name.clone(), domain.action.roles);
    let known: Vec<Object> = declared.iter().filter_map(|typed| names.object(typed.name)).collect();
    check_arguments(domain, &declared, &known, &start_facts, objects.line)?;

    let resting = |facts: &[Fact], is_goal: bool| {
        let mut resting = Resting::new(&names, pegs.len(), disks.len());
        for fact in facts {
            if let Some(pair) = fact.pair(&domain.action.on.name) {
                let [upper, lower] = domain.action.on.order(pair);
                resting.put(known[upper], known[lower]).map_err(on_line(fact.line))?;
            } else if fact.name == domain.action.clear && fact.objects.len() == 1 {
                resting.clear(known[fact.objects[0]]).map_err(on_line(fact.line))?;
            } else if is_goal {
                let cause = format!("a goal about {} is not supported", quoted(&fact.name));
                return Err(refusal(fact.line, cause));
            }
        }
        Ok(resting)
    };
    let start = resting(&start_facts, false)?;
    if let Some(object) = start.undescribed() {
        let (clear, name) = (&domain.action.clear, names.name(object));
        return Err(refusal(
            init.line,
            format!("nothing is on {name}, but ({clear} {name}) is missing"),
        ));
    }
    let goals = resting(&goal_facts, true)?.goals();
    let goals = goals.map_err(on_line(goal.line))?;
    Ok(Task { language: Language::Pddl, rules, start: start.state()?, goals, names })
}

/// The `:objects`, `:init` and `:goal` of a problem that has nothing else of consequence.
fn sections<'a>(definition: &'a Node<'a>) -> Result<[&'a Node<'a>; 3]> {
    const WANTED: [&str; 3] = [":objects", ":init", ":goal"];
    let mut found = [None; 3];
    for section in &definition.tail()[1..] {
        let head = section.head();
        match WANTED.iter().position(|&name| name == head) {
            Some(at) if found[at].replace(section).is_none() => {}
            Some(_) => return Err(section.refuse("comes twice")),
            None if head == ":domain" || head == ":requirements" => {}
            None if head == ":metric" => {
                return Err(
                    section.refuse("asks for move costs; in this puzzle every move counts 1")
                );
            }
            None => return Err(section.refuse("is not part of this puzzle")),
        }
    }
    let get = |at: usize| {
        found[at]
            .ok_or_else(|| refusal(definition.line, format!("the problem has no {}", WANTED[at])))
    };
    Ok([get(0)?, get(1)?, get(2)?])
}

fn fact(node: &Node, positions: &HashMap<String, usize>) -> Result<Fact> {
    let name = node.head();
    if name == "=" {
        return Err(
            node.refuse("sets a move cost or other number; in this puzzle every move counts 1")
        );
    }
    if name.is_empty() || node.tail().iter().any(|argument| argument.word.is_empty()) {
        return Err(node.refuse("is not supported: only plain facts, joined by 'and', are"));
    }
    let position = |argument: &Node| {
        let position = positions.get(&argument.word.to_ascii_lowercase()).copied();
        position.ok_or_else(|| argument.refuse("is not among the :objects"))
    };
    Ok(Fact {
        name,
        objects: node.tail().iter().map(position).collect::<Result<_>>()?,
        line: node.line,
    })
}

/// Checks that neither a type nor a guard bars an object from a part that it has in the puzzle.
fn check_arguments(
    domain: &Domain,
    declared: &[Typed],
    known: &[Object],
    facts: &[Fact],
    line: usize,
) -> Result<()> {
    let action = &domain.action;
    let unary = facts.iter().filter(|fact| fact.objects.len() == 1);
    let unary: HashSet<(&str, usize)> = unary.map(|fact| (&*fact.name, fact.objects[0])).collect();
    for (position, (typed, &object)) in declared.iter().zip(known).enumerate() {
        let plays = |role: Role| match role {
            Role::Disk => matches!(object, Object::Disk(_)),
            Role::Off | Role::Onto => object != Object::Disk(0),
        };
        let name = typed.name;
        for (&role, kind) in action.roles.iter().zip(&action.kinds) {
            if plays(role) && !domain.is_a(typed.kind, kind) {
                return Err(refusal(
                    line,
                    format!("the move needs {name} to be of type {kind}, and it is not"),
                ));
            }
        }
        for (guard, role) in &action.guards {
            if plays(*role) && !unary.contains(&(guard, position)) {
                return Err(refusal(
                    line,
                    format!("the move needs ({guard} {name}), which is missing"),
                ));
            }
        }
    }
    Ok(())
}
