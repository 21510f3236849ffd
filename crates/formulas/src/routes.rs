//! Many solutions at once, as the paths of a graph without cycles.

use crate::{Recipe, Step};

/// A graph without cycles whose paths from node 0 to a node without arcs are solutions.
///
/// Every arc leads to a later node, and different paths are different solutions.
#[derive(Clone, Debug)]
pub struct Routes {
    recipe: Recipe,
    /// Where each node's arcs begin.
    starts: Vec<usize>,
    arcs: Vec<(Step, u32)>,
}

impl Routes {
    /// A graph with no nodes yet, whose transfers follow `recipe`.
    pub fn new(recipe: Recipe) -> Self {
        Self { recipe, starts: vec![0], arcs: Vec::new() }
    }

    /// Adds the next node, with its arcs as a step and the node that it leads to.
    pub fn push(&mut self, arcs: impl IntoIterator<Item = (Step, u32)>) {
        self.arcs.extend(arcs);
        self.starts.push(self.arcs.len());
    }

    /// The number of nodes.
    pub fn nodes(&self) -> usize {
        self.starts.len() - 1
    }

    /// The arcs out of a node.
    pub fn arcs(&self, node: usize) -> &[(Step, u32)] {
        &self.arcs[self.starts[node]..self.starts[node + 1]]
    }

    /// How the transfers are spelled out.
    pub fn recipe(&self) -> &Recipe {
        &self.recipe
    }
}
