//! Recognising the move action by what it does, whatever it and its predicates are called.

use hanoigraph_puzzle::Result;

use super::syntax::{self, Node};
use crate::{Role, refusal};

/// The most conditions that an action may have.
const MAX_CONDITIONS: usize = 16;

/// A predicate that relates a disk to what it rests on, or may rest on.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Relation {
    pub(super) name: String,
    is_disk_first: bool,
}

impl Relation {
    /// Turns a fact's arguments into the disk and its support, or back.
    pub(super) fn order<T>(&self, [first, second]: [T; 2]) -> [T; 2] {
        if self.is_disk_first { [first, second] } else { [second, first] }
    }
}

/// What the move action says about the domain's predicates. All but `name` is in lower case.
#[derive(Clone, Debug)]
pub(super) struct Action {
    pub(super) name: String,
    pub(super) roles: [Role; 3],
    /// The type of each parameter.
    pub(super) kinds: Vec<String>,
    pub(super) on: Relation,
    pub(super) clear: String,
    /// Unchanging facts that must all hold for a disk to go onto an object.
    pub(super) fits: Vec<Relation>,
    /// Unchanging facts about one argument, such as `(disk ?d)`.
    pub(super) guards: Vec<(String, Role)>,
}

/// A predicate, or its negation, over the action's parameters by position.
#[derive(PartialEq, Eq)]
struct Literal {
    holds: bool,
    name: String,
    arguments: Vec<usize>,
}

impl Action {
    pub(super) fn read(action: &Node) -> Result<Self> {
        let part = |key: &str| {
            let pair = action.items.windows(2).find(|pair| pair[0].is(key));
            pair.map(|pair| &pair[1]).ok_or_else(|| action.refuse(&format!("has no {key}")))
        };
        let parameters = syntax::typed(&part(":parameters")?.items)?;
        let literals = |node: &'_ Node| {
            let parts = node.conjuncts();
            if parts.len() > MAX_CONDITIONS {
                return Err(node.refuse("has more parts than this puzzle's move"));
            }
            let read = |part: &&Node| Ok((Literal::read(part, &parameters)?, part.line));
            parts.iter().map(read).collect::<Result<Vec<_>>>()
        };
        let effect = part(":effect")?;
        let effects: Vec<Literal> = literals(effect)?.into_iter().map(|pair| pair.0).collect();
        let (on, clear, [disk, off, onto]) =
            movement(&effects).filter(|_| parameters.len() == 3).ok_or_else(|| {
                let cause = "this action is not the puzzle's move, in which 'on' means directly on \
                             a disk or peg: it must take one disk off one object, which becomes \
                             clear, and put it on another, which stops being clear";
                refusal(effect.line, cause)
            })?;
        let mut roles = [Role::Disk; 3];
        (roles[off], roles[onto]) = (Role::Off, Role::Onto);

        let condition = part(":precondition")?;
        let needed = |name: &str, arguments: &[usize]| Literal::new(true, name, arguments);
        let needed = [
            needed(&on.name, &on.order([disk, off])),
            needed(&clear, &[disk]),
            needed(&clear, &[onto]),
        ];
        let conditions = literals(condition)?;
        let (mut fits, mut guards) = (Vec::new(), Vec::new());
        for (literal, line) in conditions.iter().filter(|pair| !needed.contains(&pair.0)) {
            let name = literal.name.clone();
            let is_fixed = literal.holds && ![&on.name, &clear, "="].contains(&&*name);
            match literal.arguments[..] {
                [a, b] if name == "=" && !literal.holds && a != b => {}
                [a] if is_fixed => guards.push((name, roles[a])),
                [a, b] if is_fixed && ([a, b] == [disk, onto] || [a, b] == [onto, disk]) => {
                    fits.push(Relation { name, is_disk_first: a == disk });
                }
                _ => {
                    let cause = format!("the condition on '{name}' is not a rule of this puzzle");
                    return Err(refusal(*line, cause));
                }
            }
        }
        if fits.is_empty() || !needed.iter().all(|need| conditions.iter().any(|c| c.0 == *need)) {
            let cause = "the precondition lacks a rule of this puzzle: the disk must be on the \
                         object that it leaves, be clear, and be smaller than a clear target";
            return Err(refusal(condition.line, cause));
        }
        let name = action.tail().first().map_or("", |name| name.word).to_owned();
        let kinds = parameters.iter().map(|typed| typed.kind.to_ascii_lowercase()).collect();
        Ok(Self { name, roles, kinds, on, clear, fits, guards })
    }
}

/// The `on` and `clear` predicates, and the positions of the disk, what it leaves and what it
/// goes onto, if the effects are exactly those of a move.
fn movement(effects: &[Literal]) -> Option<(Relation, String, [usize; 3])> {
    let find = |holds: bool, count: usize| {
        effects.iter().find(|effect| effect.holds == holds && effect.arguments.len() == count)
    };
    let (freed, covered, placed) = (find(true, 1)?, find(false, 1)?, find(true, 2)?);
    let (off, onto) = (freed.arguments[0], covered.arguments[0]);
    let disk = (0..3).find(|&disk| disk != off && disk != onto)?;
    let on = Relation { name: placed.name.clone(), is_disk_first: placed.arguments[0] == disk };
    let is_move = effects.len() == 4
        && off != onto
        && freed.name == covered.name
        && placed.arguments == on.order([disk, onto])
        && effects.contains(&Literal::new(false, &on.name, &on.order([disk, off])));
    is_move.then(|| (on, freed.name.clone(), [disk, off, onto]))
}

impl Literal {
    fn new(holds: bool, name: &str, arguments: &[usize]) -> Self {
        Self { holds, name: name.to_owned(), arguments: arguments.to_vec() }
    }

    fn read(node: &Node, parameters: &[syntax::Typed]) -> Result<Self> {
        let (holds, atom) = match node.tail() {
            [atom] if node.head() == "not" => (false, atom),
            _ => (true, node),
        };
        if atom.head() == "increase" {
            return Err(atom.refuse("gives moves a cost; in this puzzle every move counts 1"));
        }
        let position =
            |argument: &Node| parameters.iter().take(8).position(|p| argument.is(p.name));
        let arguments = atom.tail().iter().map(position).collect::<Option<_>>();
        let arguments =
            arguments.ok_or_else(|| atom.refuse("is not part of this puzzle's move"))?;
        Ok(Self { holds, name: atom.head(), arguments })
    }
}
