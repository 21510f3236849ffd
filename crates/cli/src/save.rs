//! Writing a file so that it is either whole or untouched.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use hanoigraph::{Error, Result};
use signal_hook::consts::{SIGINT, SIGTERM};

/// A file's extension, which may be empty.
pub fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().into_owned()
}

/// Refuses a file in a folder that does not exist, so that no long job is done in vain.
pub fn check(path: &Path) -> Result<()> {
    if !folder(path).is_dir() {
        return Err(Error::input(format!("there is no folder {}", folder(path).display())));
    }
    Ok(())
}

fn folder(path: &Path) -> &Path {
    path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// [`write_whole`] for a command, which a signal ends once the draft is removed.
pub fn save(path: &Path, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    if is_stream(path) {
        return write_whole(path, write);
    }
    let signal = Arc::new(AtomicUsize::new(0));
    for number in [SIGINT, SIGTERM] {
        signal_hook::flag::register_usize(number, signal.clone(), number as usize)?;
    }
    let outcome = write_whole(path, |file| write(&mut Interruptible { file, signal: &signal }));
    if let number @ 1.. = signal.load(Ordering::Relaxed) {
        signal_hook::low_level::emulate_default_handler(number as i32)?;
    }
    outcome
}

/// Writes a draft beside the file, which takes the file's place only once it is complete.
pub fn write_whole(
    path: &Path,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    let outcome = match is_stream(path) {
        true => File::create(path).and_then(|mut file| write(&mut file)),
        false => replace(path, fs::metadata(path).ok(), |file| write(file)),
    };
    outcome.map_err(|error| io::Error::new(error.kind(), format!("{}: {error}", path.display())))
}

/// Whether it is a pipe or a device, which must be written to, not replaced.
fn is_stream(path: &Path) -> bool {
    fs::metadata(path).is_ok_and(|old| !old.is_file())
}

fn replace(
    path: &Path,
    old: Option<fs::Metadata>,
    write: impl FnOnce(&mut File) -> io::Result<()>,
) -> io::Result<()> {
    let target = if old.is_some() { fs::canonicalize(path)? } else { path.to_owned() };
    let mut builder = tempfile::Builder::new();
    let mut draft =
        builder.prefix(".hanoi-").make_in(folder(&target), |draft| File::create_new(draft))?;
    if let Some(old) = old {
        if old.permissions().readonly() {
            return Err(io::ErrorKind::PermissionDenied.into());
        }
        draft.as_file().set_permissions(old.permissions())?;
    }
    write(draft.as_file_mut())?;
    draft.persist(target)?;
    Ok(())
}

/// A file that fails once a signal has come, so that its draft is removed before the process ends.
struct Interruptible<'a> {
    file: &'a mut dyn Write,
    signal: &'a AtomicUsize,
}

impl Write for Interruptible<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        match self.signal.load(Ordering::Relaxed) {
            0 => self.file.write(bytes),
            _ => Err(io::Error::other("interrupted")),
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}
