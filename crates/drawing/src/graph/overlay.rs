//! What can be shown on top of a graph.

use hanoigraph_puzzle::{Move, State};

use crate::Walk;

/// One walk, and what the legend calls it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Route {
    /// Such as `Shortest solution`; the legend adds the number of moves.
    pub name: String,
    /// The walk.
    pub walk: Walk,
}

/// The moves of many solutions, drawn as one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Bundle {
    /// What the legend calls it.
    pub name: String,
    /// Each move, with the state that it leaves.
    pub moves: Vec<(State, Move)>,
}

/// The distance of every state from one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Distances {
    /// The state from which they are measured.
    pub from: State,
    /// The distance of each state, by its number; `None` if it cannot be reached.
    pub to: Vec<Option<u32>>,
}

/// What is shown on top of a graph. The parts combine, and the default has none.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Overlay {
    /// Walks with arrows. The first is solid and the others are dashed, each in its own colour.
    pub routes: Vec<Route>,
    /// Walks as a heat map: the more often an edge is used, the wider and warmer it is.
    pub heat: Vec<Walk>,
    /// All shortest solutions.
    pub bundle: Option<Bundle>,
    /// States to ring as middles. Regular ones are filled.
    pub middles: Vec<State>,
    /// Colours states by distance, in place of by copy.
    pub distances: Option<Distances>,
    /// Whether a solution was asked for and there is none, which the legend then says.
    pub is_unreachable: bool,
    /// Remarks for the legend.
    pub notes: Vec<String>,
}

impl Overlay {
    /// One walk.
    pub fn route(name: impl Into<String>, walk: Walk) -> Self {
        Self { routes: vec![Route { name: name.into(), walk }], ..Self::default() }
    }

    /// Many walks as a heat map.
    pub fn heat(walks: Vec<Walk>) -> Self {
        Self { heat: walks, ..Self::default() }
    }
}
