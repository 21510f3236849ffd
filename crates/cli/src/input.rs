//! Opening a file, or standard input, as text.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use encoding_rs_io::DecodeReaderBytesBuilder;
use hanoigraph::{Error, Result};

/// The bytes of a file as UTF-8, following its byte-order mark if it has one. `-` is standard input.
pub fn open(path: &Path) -> Result<impl Read + use<>> {
    let bytes: Box<dyn Read> = if path == Path::new("-") {
        Box::new(io::stdin())
    } else {
        Box::new(File::open(path).map_err(|error| unreadable(&error).at(path.display()))?)
    };
    Ok(DecodeReaderBytesBuilder::new().strip_bom(true).build(bytes))
}

/// The error for a file that cannot be read.
pub fn unreadable(error: &dyn std::fmt::Display) -> Error {
    Error::input(format!("cannot be read: {error}"))
}
