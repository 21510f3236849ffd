//! The one way in: a request, and its answer.

use hanoigraph::{Error, Resources, Result, Watch};
use serde::Serialize;

use crate::desk::{Desk, Desks};
use crate::stage::Stage;
use crate::{Question, Request, bearing, graph, picture, setup, shortest, track};

/// Answers the page's requests. Threads may share it, and no request waits for another.
pub struct Explorer {
    desks: Desks,
}

/// JSON, or a picture's file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Answer {
    /// The media type of the body.
    pub media_type: &'static str,
    /// The bytes.
    pub body: Vec<u8>,
}

impl Answer {
    fn json(value: impl Serialize) -> Self {
        let body = serde_json::to_vec(&value).expect("answers have no keys but strings");
        Self { media_type: "application/json", body }
    }

    /// The answer that says why there is no other: `{"error": message}`.
    pub fn refusal(message: &str) -> Self {
        Self::json(serde_json::json!({ "error": message }))
    }
}

impl From<Error> for Answer {
    fn from(error: Error) -> Self {
        let message = error.to_string();
        // The library names a flag as the fix for bad input, and the page has no flags.
        match message.rsplit_once("; ") {
            Some((cause, fix)) if fix.contains("--") && !fix.contains("--memory") => {
                Self::refusal(&cause.replace("--disks", "the number of disks"))
            }
            _ => Self::refusal(&message),
        }
    }
}

impl Explorer {
    /// An explorer whose requests all share one memory budget.
    pub fn new(resources: Resources) -> Self {
        Self { desks: Desks::new(resources) }
    }

    /// Answers a request, or stops soon after the watch is cancelled.
    pub fn answer(&self, request: &Request, watch: &Watch) -> Result<Answer> {
        let stage = Stage::new(&request.puzzle)?;
        let at_desk = |work: &dyn Fn(&mut Desk) -> Result<Answer>| self.desks.lend(&stage, work);
        match &request.question {
            Question::Setup => Ok(Answer::json(setup::describe(&stage))),
            Question::Step { state, step } => track::step(&stage, state, step).map(Answer::json),
            Question::Walk { moves } => track::walk(&stage, moves).map(Answer::json),
            Question::Tour { skip } => track::tour(&stage, *skip, watch).map(Answer::json),
            Question::Shortest { skip } => at_desk(&|desk| {
                track::shortest(&stage, &desk.solver, *skip, watch).map(Answer::json)
            }),
            Question::Attempt { text, notation } => at_desk(&|desk| {
                track::attempt(&stage, desk, text, notation, watch).map(Answer::json)
            }),
            Question::Bearing { state, previous } => at_desk(&|desk| {
                bearing::take(&stage, desk, state, previous.as_deref(), watch).map(Answer::json)
            }),
            Question::Graph { window, by_distance } => at_desk(&|desk| {
                let graph = graph::draw(&stage, &desk.solver, *window, *by_distance, watch)?;
                Ok(Answer::json(graph))
            }),
            Question::Solutions => {
                at_desk(&|desk| shortest::all(&stage, &desk.solver, watch).map(Answer::json))
            }
            Question::Middles => {
                at_desk(&|desk| shortest::middles(&stage, &desk.solver, watch).map(Answer::json))
            }
            Question::Picture { shot, format, options } => at_desk(&|desk| {
                let body = picture::render(&stage, &desk.solver, shot, *format, options, watch)?;
                Ok(Answer { media_type: format.media_type(), body })
            }),
        }
    }
}
