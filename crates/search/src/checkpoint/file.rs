//! The checkpoint file: written whole or not at all, and checked before it is believed.
//!
//! It is [`MAGIC`], the format version, a body, and the CRC-32 of all that. Both numbers are four
//! bytes, least significant first.

use std::fs::{self, File};
use std::io::{self, BufReader, BufWriter, Read, Write};
use std::path::Path;

use borsh::BorshDeserialize;
use crc32fast::Hasher;
use hanoigraph_puzzle::{Error, Result};

const MAGIC: &[u8; 22] = b"hanoigraph checkpoint\n";

/// The version of all that a checkpoint holds, the engines' states included.
const VERSION: u32 = 1;

const BUFFER_BYTES: usize = 1 << 18;

/// A body on its way in or out.
pub(crate) type Input = BufReader<io::Take<File>>;
pub(crate) type Output = BufWriter<Summed<File>>;

/// A writer that keeps the checksum of what passes through.
pub(crate) struct Summed<W>(W, Hasher);

impl<W: Write> Write for Summed<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let written = self.0.write(bytes)?;
        self.1.update(&bytes[..written]);
        Ok(written)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}

/// Writes a file through to the disk, or removes it.
pub(super) fn write(
    path: &Path,
    body: impl FnOnce(&mut Output) -> io::Result<()>,
) -> io::Result<()> {
    let whole = || {
        let mut out =
            BufWriter::with_capacity(BUFFER_BYTES, Summed(File::create(path)?, Hasher::new()));
        out.write_all(MAGIC)?;
        out.write_all(&VERSION.to_le_bytes())?;
        body(&mut out)?;
        let Summed(mut file, sum) = out.into_inner()?;
        file.write_all(&sum.finalize().to_le_bytes())?;
        file.sync_all()
    };
    whole().inspect_err(|_| drop(fs::remove_file(path)))
}

/// Puts a written file in another's place, for good.
pub(super) fn promote(draft: &Path, path: &Path) -> io::Result<()> {
    fs::rename(draft, path)?;
    #[cfg(unix)]
    path.parent().map_or(Ok(()), |folder| File::open(folder)?.sync_all())?;
    Ok(())
}

/// Refuses a file that is not a whole checkpoint of a known version.
pub(super) fn check(path: &Path) -> Result<()> {
    let refused = |why: &str| Error::input(format!("{} {why}", path.display()));
    let inspect = || {
        let mut file = File::open(path)?;
        let (len, mut summed) = (file.metadata()?.len(), Summed(io::sink(), Hasher::new()));
        let mut body = BufReader::with_capacity(BUFFER_BYTES, (&file).take(len.saturating_sub(4)));
        let head = <([u8; 22], u32)>::deserialize_reader(&mut body).ok();
        summed.write_all(&crate::team::pack(&head.unwrap_or_default()))?;
        io::copy(&mut body, &mut summed)?;
        let is_whole = u32::deserialize_reader(&mut file).ok() == Some(summed.1.finalize());
        io::Result::Ok(head.filter(|head| is_whole && &head.0 == MAGIC).map(|head| head.1))
    };
    match inspect().map_err(|error| refused(&format!("cannot be read: {error}")))? {
        Some(VERSION) => Ok(()),
        Some(version) => Err(refused(&format!(
            "has format {version}, and this program reads format {VERSION}; use a newer hanoigraph"
        ))),
        None => Err(refused("is damaged or is no checkpoint; remove it, or name another folder")),
    }
}

/// The body of a file that has been checked.
pub(super) fn body(path: &Path) -> io::Result<Input> {
    let file = File::open(path)?;
    let len = file.metadata()?.len().saturating_sub(4);
    let mut body = BufReader::with_capacity(BUFFER_BYTES, file.take(len));
    body.read_exact(&mut [0; MAGIC.len() + 4])?;
    Ok(body)
}
