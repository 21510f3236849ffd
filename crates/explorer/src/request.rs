//! What the page may ask. `page/interface.d.ts` gives the same requests, and their answers.
//!
//! States are in the default notation. A move is the digits of its two pegs, such as `13`, and a
//! list of moves is those run together.

use hanoigraph::drawing::{Format, Options, Show, Window};
use hanoigraph::{Notation, Problem};
use serde::Deserialize;

/// One question about one puzzle. No request depends on an earlier one.
#[derive(Clone, Debug, Deserialize)]
pub struct Request {
    /// The puzzle.
    pub puzzle: Puzzle,
    /// The question.
    #[serde(flatten)]
    pub question: Question,
}

/// A puzzle as the command line's flags describe it.
#[derive(Clone, Debug, Deserialize)]
pub struct Puzzle {
    /// The number of pegs.
    pub pegs: usize,
    /// The number of disks, unless a state gives it.
    pub disks: Option<u64>,
    /// A preset or a list of arcs; complete by default.
    pub rules: Option<String>,
    /// The start; the first tower by default.
    pub from: Option<String>,
    /// The goal; the last tower by default.
    pub to: Option<String>,
}

impl From<&Problem> for Puzzle {
    fn from(problem: &Problem) -> Self {
        let (notation, pegs) = (Notation::default(), problem.rules().pegs());
        Self {
            pegs,
            disks: Some(problem.disks() as u64),
            rules: Some(notation.rules(problem.rules())),
            from: Some(notation.state(problem.start(), pegs)),
            to: Some(notation.goal(problem.goal(), pegs)),
        }
    }
}

/// A question, named in JSON by the field `ask`.
#[derive(Clone, Debug, Deserialize)]
#[serde(tag = "ask", rename_all = "lowercase")]
pub enum Question {
    /// The puzzle as understood, with what it takes to draw it.
    Setup,
    /// Where one move leads, or why it is illegal.
    Step {
        /// The state before it.
        state: String,
        /// The move.
        #[serde(rename = "move")]
        step: String,
    },
    /// The distance to the goal, a best move, and the effect of the last move.
    Bearing {
        /// The present state.
        state: String,
        /// The state before it, if there was one.
        previous: Option<String>,
    },
    /// The track of legal moves from the start.
    Walk {
        /// The moves.
        moves: String,
    },
    /// The track of a shortest solution.
    Shortest {
        /// Asks for the stretch after this many moves, in place of the whole.
        skip: Option<u64>,
    },
    /// The track of the grand tour.
    Tour {
        /// As for [`Question::Shortest`].
        skip: Option<u64>,
    },
    /// The track and the grade of an attempt.
    Attempt {
        /// Any text that holds one.
        text: String,
        /// The notation of the text, if the user named one.
        notation: String,
    },
    /// The graph's states and edges.
    Graph {
        /// The part to show. Three pegs need one, and more pegs ignore it.
        window: Option<Window>,
        /// Whether to colour states by distance from the start, in place of by copy.
        by_distance: bool,
    },
    /// The edges of all shortest solutions.
    Solutions,
    /// The middles of the shortest solutions.
    Middles,
    /// A picture's file.
    Picture {
        /// What it shows.
        shot: Shot,
        /// Its format.
        format: Format,
        /// Its look. The size is not the page's to choose.
        options: Options,
    },
}

/// What a picture shows.
#[derive(Clone, Debug, Deserialize)]
#[serde(tag = "of", rename_all = "lowercase")]
pub enum Shot {
    /// The graph.
    Graph {
        /// The answers to show on it.
        show: Vec<Show>,
        /// Moves from the start to show on it.
        moves: String,
    },
    /// The grand tour.
    Tour,
    /// One state as a board.
    Board {
        /// The state.
        state: String,
    },
}
