//! Opening a file, or standard input, as text.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use encoding_rs_io::DecodeReaderBytesBuilder;
use hanoigraph::{Error, Result};

/// The bytes of a file as UTF-8, following its byte-order mark if it has one. `-` is standard input.
pub fn open(path: &Path) -> Result<impl Read + Send + use<>> {
    let bytes: Box<dyn Read + Send> = if path == Path::new("-") {
        Box::new(io::stdin())
    } else {
        Box::new(File::open(path).map_err(|error| unreadable(&error).at(path.display()))?)
    };
    Ok(DecodeReaderBytesBuilder::new().strip_bom(true).build(bytes))
}

/// The whole text of a file of at most `limit` bytes. Bytes that are not text become U+FFFD.
pub fn read(path: &Path, limit: usize) -> Result<String> {
    let too_large = || {
        Error::limit(format!("the file is too large: the limit is {} MiB", limit >> 20))
            .at(path.display())
    };
    let size = path.metadata().map_or(0, |file| file.len());
    if size > limit as u64 {
        return Err(too_large());
    }
    let mut bytes = Vec::with_capacity(size as usize + 1);
    open(path)?
        .take(limit as u64 + 1)
        .read_to_end(&mut bytes)
        .map_err(|error| unreadable(&error).at(path.display()))?;
    if bytes.len() > limit {
        return Err(too_large());
    }
    Ok(String::from_utf8(bytes)
        .unwrap_or_else(|error| String::from_utf8_lossy(error.as_bytes()).into_owned()))
}

/// The error for a file that cannot be read.
pub fn unreadable(error: &dyn std::fmt::Display) -> Error {
    Error::input(format!("cannot be read: {error}"))
}
