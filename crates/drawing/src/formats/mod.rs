//! A small writer for each file format.

mod gif;
pub mod glb;
mod pdf;
mod raster;
mod svg;

use hanoigraph_puzzle::{Error, Result};

use crate::Scene;
use crate::choice::choice;

choice! {
    /// A picture's file format. Its word is the file's extension.
    Format, "a picture format" {
        /// Scalable Vector Graphics, still or animated.
        Svg = "svg",
        /// Portable Network Graphics.
        Png = "png",
        /// Portable Document Format, on one page of the picture's size.
        Pdf = "pdf",
        /// Graphics Interchange Format, for animations.
        Gif = "gif",
        /// Binary glTF: a graph in three dimensions.
        Glb = "glb",
    }
}

impl Format {
    /// The format's media type, as a web server or a notebook names it.
    pub fn media_type(self) -> &'static str {
        match self {
            Self::Svg => "image/svg+xml",
            Self::Png => "image/png",
            Self::Pdf => "application/pdf",
            Self::Gif => "image/gif",
            Self::Glb => "model/gltf-binary",
        }
    }
}

impl Scene {
    /// The bytes of a file that shows the scene.
    pub fn encode(&self, format: Format) -> Result<Vec<u8>> {
        match format {
            Format::Svg => Ok(svg::write(self)),
            Format::Gif => gif::write(self),
            Format::Glb => Err(Error::input("only one whole graph has three dimensions for glb")),
            _ if self.timing.is_some() => {
                Err(Error::input(format!("a {format} file cannot move; use gif or svg")))
            }
            Format::Png => raster::write_png(self),
            Format::Pdf => Ok(pdf::write(self)),
        }
    }
}

/// Why the encoders' errors are not passed on: sizes are checked first, and the sink is a `Vec`.
const IN_MEMORY: &str = "encoding into memory succeeds";
