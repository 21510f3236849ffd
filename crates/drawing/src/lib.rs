//! Pictures and exports of the Towers of Hanoi and its game graphs.
//!
//! A [`Picture`] says what to show and [`Options`] how. It becomes one [`Scene`], which a small
//! writer turns into the bytes of each [`Format`]. [`Export`] streams a graph for other tools, and
//! [`Layout`], [`Network`] and [`Zoom`] give the geometry to those who draw it themselves.
//!
//! ```
//! use hanoigraph_drawing::{Format, Options, Overlay, Picture};
//! use hanoigraph_puzzle::Rules;
//!
//! let graph = Picture::Graph(Rules::complete(4)?, 3, Overlay::default());
//! let png = graph.render(Format::Png, &Options { size: 600, ..Options::default() })?;
//! assert!(png.starts_with(b"\x89PNG"));
//! # Ok::<(), hanoigraph_puzzle::Error>(())
//! ```

mod ask;
mod board;
mod census;
mod choice;
mod export;
mod font;
mod formats;
mod graph;
mod layout;
mod legend;
mod network;
mod options;
mod page;
mod palette;
mod picture;
mod scene;
mod tour;
mod walk;
mod zoom;

pub use ask::Show;
pub use board::MAX_BOARD_MOVES;
pub use export::{Export, ExportFormat};
pub use formats::Format;
pub use graph::overlay::{Bundle, Distances, Overlay, Route};
pub use layout::{Layout, View};
pub use network::{Edge, MAX_DRAWN, Network};
pub use options::{Labels, Options, SIZES};
pub use palette::{Color, Palette, Theme};
pub use picture::Picture;
pub use scene::{Mark, Motion, Point, Scene, Shape, Timing};
pub use walk::Walk;
pub use zoom::{Window, Zoom};
