//! Permutations of the pegs that preserve the rules.

use std::collections::HashMap;

use crate::{Peg, Rules};

/// Only this many pegs are permuted among themselves, which keeps a group within 720 elements.
/// Any subgroup is sound to use; it only saves less.
pub const MAX_PERMUTED: usize = 6;

/// A group of peg permutations that preserve the rules. Element 0 is the identity.
#[derive(Clone, Debug)]
pub struct Symmetries {
    elements: Vec<Vec<Peg>>,
    /// An automaton that reads a state from its largest disk down. Each node stands for the
    /// elements that give the least image of the disks read so far.
    nodes: Vec<Node>,
}

#[derive(Clone, Debug)]
struct Node {
    elements: Vec<usize>,
    /// The next node, for each peg. Empty once a single element is left.
    next: Vec<usize>,
}

impl Symmetries {
    /// The group of the identity alone.
    pub fn trivial(rules: &Rules) -> Self {
        Self::fixing(rules, 0..=rules.last_peg())
    }

    /// Symmetries of the rules that leave the given pegs in place.
    ///
    /// To fix a state, give the pegs of its disks.
    pub fn fixing(rules: &Rules, fixed: impl IntoIterator<Item = Peg>) -> Self {
        let mut is_free = vec![true; rules.pegs()];
        fixed.into_iter().for_each(|peg| is_free[usize::from(peg)] = false);
        let free: Vec<usize> =
            (0..rules.pegs()).filter(|&p| is_free[p]).take(MAX_PERMUTED).collect();

        let mut elements: Vec<Vec<Peg>> = vec![(0..=rules.last_peg()).collect()];
        for (count, &peg) in free.iter().enumerate() {
            let known = elements.len();
            for &other in &free[..count] {
                elements.extend_from_within(..known);
                elements.iter_mut().rev().take(known).for_each(|element| element.swap(peg, other));
            }
        }
        elements.retain(|image| {
            let kept = |(a, b): (Peg, Peg)| rules.allows(image[a as usize], image[b as usize]);
            rules.is_complete() || rules.arcs().all(kept)
        });
        let nodes = automaton(&elements, (0..elements.len()).collect());
        Self { elements, nodes }
    }

    /// The same list of elements, of which only some, at least one, compete for the least image.
    pub fn among(&self, competes: impl Fn(&[Peg]) -> bool) -> Self {
        let chosen = (0..self.elements.len()).filter(|&at| competes(&self.elements[at])).collect();
        Self { elements: self.elements.clone(), nodes: automaton(&self.elements, chosen) }
    }

    /// The elements, each as the image of every peg.
    pub fn elements(&self) -> &[Vec<Peg>] {
        &self.elements
    }

    /// The element that takes a state to the least of its images, and how many images it has.
    ///
    /// States compare from the largest disk down, and the pegs must come in that order.
    #[inline]
    pub fn least_image(&self, largest_first: impl IntoIterator<Item = Peg>) -> (usize, usize) {
        let elements = self.all_to_least_image(largest_first);
        (elements[0], self.elements.len() / elements.len())
    }

    /// Every element that takes a state to the least of its images.
    #[inline]
    pub fn all_to_least_image(&self, largest_first: impl IntoIterator<Item = Peg>) -> &[usize] {
        let mut node = &self.nodes[0];
        for peg in largest_first {
            let Some(&next) = node.next.get(usize::from(peg)) else { break };
            node = &self.nodes[next];
        }
        &node.elements
    }
}

fn automaton(elements: &[Vec<Peg>], competing: Vec<usize>) -> Vec<Node> {
    let mut nodes = vec![Node { elements: competing, next: Vec::new() }];
    let mut known = HashMap::from([(nodes[0].elements.clone(), 0)]);
    let mut at = 0;
    while at < nodes.len() {
        let tied = nodes[at].elements.clone();
        let pegs = if tied.len() > 1 { elements[0].len() } else { 0 };
        for peg in 0..pegs as Peg {
            let image = |element: &usize| elements[*element][usize::from(peg)];
            let least = tied.iter().map(image).min();
            let best: Vec<usize> =
                tied.iter().filter(|e| Some(image(e)) == least).copied().collect();
            let next = *known.entry(best.clone()).or_insert_with(|| {
                nodes.push(Node { elements: best, next: Vec::new() });
                nodes.len() - 1
            });
            nodes[at].next.push(next);
        }
        at += 1;
    }
    nodes
}
