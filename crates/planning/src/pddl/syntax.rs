//! PDDL's nested lists.

use hanoigraph_notation::quoted;
use hanoigraph_puzzle::{Error, Result};

use crate::refusal;

/// The deepest that a PDDL file's brackets may nest.
pub const MAX_NESTING: usize = 64;

/// A word, or a list in brackets.
#[derive(Debug)]
pub(super) struct Node<'a> {
    pub(super) line: usize,
    /// Empty for a list.
    pub(super) word: &'a str,
    pub(super) items: Vec<Node<'a>>,
}

/// A name with its type, both as written.
pub(super) struct Typed<'a> {
    pub(super) name: &'a str,
    pub(super) kind: &'a str,
}

impl<'a> Node<'a> {
    /// Whether this is the given word, in any letter case.
    pub(super) fn is(&self, word: &str) -> bool {
        self.word.eq_ignore_ascii_case(word)
    }

    /// The first word of a list, in lower case.
    pub(super) fn head(&self) -> String {
        self.items.first().map_or_else(String::new, |first| first.word.to_ascii_lowercase())
    }

    /// The items of a list after the first.
    pub(super) fn tail(&self) -> &[Node<'a>] {
        self.items.get(1..).unwrap_or_default()
    }

    /// The parts of a condition, with every `and` opened.
    pub(super) fn conjuncts(&self) -> Vec<&Self> {
        if self.head() == "and" {
            self.tail().iter().flat_map(Self::conjuncts).collect()
        } else {
            vec![self]
        }
    }

    /// The node as a message shows it.
    pub(super) fn shown(&self) -> String {
        let part = |item: &Node<'a>| if item.word.is_empty() { "…" } else { item.word };
        let parts: Vec<&str> = self.items.iter().take(8).map(part).collect();
        if self.word.is_empty() {
            quoted(&format!("({})", parts.join(" ")))
        } else {
            quoted(self.word)
        }
    }

    /// Bad input at this node.
    pub(super) fn refuse(&self, cause: &str) -> Error {
        refusal(self.line, format!("{} {cause}", self.shown()))
    }
}

/// Reads a list such as `a b - disk c`, in which `object` is the default type.
pub(super) fn typed<'a>(nodes: &[Node<'a>]) -> Result<Vec<Typed<'a>>> {
    if let Some(list) = nodes.iter().find(|node| node.word.is_empty()) {
        return Err(list.refuse("stands where a plain name or type is expected"));
    }
    let (mut names, mut untyped) = (Vec::<Typed>::new(), 0);
    let mut nodes = nodes.iter();
    while let Some(node) = nodes.next() {
        if node.is("-") {
            let kind = nodes.next().ok_or_else(|| node.refuse("has no type after it"))?.word;
            names[untyped..].iter_mut().for_each(|name| name.kind = kind);
            untyped = names.len();
        } else {
            names.push(Typed { name: node.word, kind: "object" });
        }
    }
    Ok(names)
}

/// The list `(define (KIND …) …)` of a file.
pub(super) fn definition<'a>(text: &'a str, kind: &str) -> Result<Node<'a>> {
    let is_wanted = |node: &Node| {
        node.head() == "define" && node.tail().first().is_some_and(|name| name.head() == kind)
    };
    let (mut wanted, others): (Vec<Node>, Vec<Node>) =
        parse(text)?.into_iter().partition(is_wanted);
    if let Some(second) = wanted.get(1) {
        return Err(refusal(second.line, format!("a second {kind} begins; keep one to a file")));
    }
    let found = wanted
        .pop()
        .ok_or_else(|| Error::input(format!("there is no (define ({kind} …) …) in this file")))?;
    // A bracket too many would otherwise drop the sections after it.
    match others.iter().find(|node| node.line >= found.line && node.word.is_empty()) {
        Some(stray) if stray.head() != "define" => {
            Err(stray.refuse("lies outside the (define …); check the brackets"))
        }
        _ => Ok(found),
    }
}

fn parse(text: &str) -> Result<Vec<Node<'_>>> {
    let mut open: Vec<Node> = Vec::new();
    let mut list = Node { line: 1, word: "", items: Vec::new() };
    let lines = text.lines().flat_map(|line| line.split('\r'));
    for (line, code) in (1..).zip(lines) {
        let code = code.split(';').next().unwrap_or_default();
        for piece in code.split_inclusive(['(', ')']) {
            let words = piece.trim_end_matches(['(', ')']).split_whitespace();
            list.items.extend(words.map(|word| Node { line, word, items: Vec::new() }));
            if piece.ends_with('(') {
                if open.len() == MAX_NESTING {
                    let message = format!("brackets nest too deeply: the limit is {MAX_NESTING}");
                    return Err(Error::limit(message).at(format_args!("line {line}")));
                }
                open.push(std::mem::replace(&mut list, Node { line, word: "", items: Vec::new() }));
            } else if piece.ends_with(')') {
                let outer = open.pop().ok_or_else(|| refusal(line, "a ')' closes nothing"))?;
                let inner = std::mem::replace(&mut list, outer);
                list.items.push(inner);
            }
        }
    }
    if open.is_empty() { Ok(list.items) } else { Err(refusal(list.line, "a '(' is never closed")) }
}
