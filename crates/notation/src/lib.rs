//! States, rules and moves as people write them.
//!
//! A state's convention is never guessed: reading `122` backwards gives another problem with
//! another answer. A [`Notation`] names the convention, and applies to every peg and state.
//!
//! ```
//! use hanoigraph_notation::Notation;
//!
//! let ours = Notation::default();
//! let sage: Notation = "sage".parse()?;
//! let state = ours.read_state("221", 3, None)?;
//! assert_eq!(sage.state(&state, 3), "011");
//! # Ok::<(), hanoigraph_puzzle::Error>(())
//! ```

mod convention;
mod description;
mod facts;
mod names;
mod reading;
mod resting;
mod rules;
mod stacks;
mod writing;

pub use convention::{Form, Notation, PegNames};
pub use description::Description;
pub use names::{Names, Object, Role};
pub use resting::{Facts, MAX_GOALS, Resting};

/// A user's text as a message shows it: in quotes, on one line, and cut short if it is long.
pub fn quoted(text: &str) -> String {
    const LONGEST: usize = 40;
    let shown: String = text.chars().take(LONGEST).collect();
    let ellipsis = if shown.len() < text.len() { "…" } else { "" };
    format!("'{}{ellipsis}'", shown.escape_debug())
}
