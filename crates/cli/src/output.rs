//! Standard output, which holds results and nothing else.

use std::io::{self, BufWriter, Write};

use serde::Serialize;

use crate::ranks;

/// Buffered standard output.
pub struct Output(BufWriter<Box<dyn Write + Send + Sync>>);

impl Output {
    pub fn new() -> Self {
        // A larger pipe lets this process and its reader work at the same time.
        #[cfg(target_os = "linux")]
        let _ = rustix::pipe::fcntl_setpipe_size(io::stdout(), 1 << 20);
        let out: Box<dyn Write + Send + Sync> =
            if ranks::is_silent() { Box::new(io::sink()) } else { Box::new(io::stdout()) };
        Self(BufWriter::with_capacity(1 << 16, out))
    }

    /// Writes a value as one line of JSON.
    pub fn json(&mut self, value: &impl Serialize) -> io::Result<()> {
        serde_json::to_writer(&mut *self, value)?;
        self.write_all(b"\n")
    }
}

impl Write for Output {
    #[inline]
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.write(bytes)
    }

    #[inline]
    fn write_all(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.0.write_all(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}

/// A state as one CSV field. States hold no quotes or line breaks, but may hold commas.
pub fn csv_state(state: &str) -> impl std::fmt::Display {
    let quote = if state.contains(',') { "\"" } else { "" };
    std::fmt::from_fn(move |out| {
        [quote, state, quote].iter().try_for_each(|part| out.write_str(part))
    })
}

/// A length, or `unreachable`.
pub fn length_text(length: Option<impl ToString>) -> String {
    length.map_or_else(|| "unreachable".to_owned(), |length| length.to_string())
}
