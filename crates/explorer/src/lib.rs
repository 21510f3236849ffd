//! The explorer: a page on which to play the puzzle and watch yourself walk its graph.
//!
//! The page holds no mathematics. It puts each [`Request`] to an [`Explorer`], which knows nothing
//! of HTTP. The `server` feature adds a [`Server`] that carries requests over loopback and holds
//! the page itself.
//!
//! ```
//! use hanoigraph::{Resources, Watch};
//! use hanoigraph_explorer::Explorer;
//!
//! let request = r#"{"puzzle": {"pegs": 4, "disks": 3}, "ask": "bearing", "state": "111"}"#;
//! let explorer = Explorer::new(Resources::default());
//! let answer = explorer.answer(&serde_json::from_str(request)?, &Watch::default())?;
//! assert_eq!(serde_json::from_slice::<serde_json::Value>(&answer.body)?["distance"], 5);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod bearing;
mod desk;
mod explorer;
mod graph;
mod picture;
mod request;
#[cfg(feature = "server")]
mod server;
mod setup;
mod shortest;
mod stage;
mod track;

pub use explorer::{Answer, Explorer};
pub use request::{Puzzle, Question, Request, Shot};
#[cfg(feature = "server")]
pub use server::Server;
pub use stage::{DISKS, PEGS};
