//! A file for what does not fit in memory. It has no name, so it goes when the process does.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use hanoigraph_puzzle::Error;
use rustc_hash::FxHashMap;

use crate::{checkpoint, lock};

/// Space is given out in this many sizes for each doubling, so that freed space is used again.
const SIZES_A_DOUBLING: usize = 4;

pub(crate) struct Spill {
    folder: PathBuf,
    space: Mutex<Space>,
}

#[derive(Default)]
struct Space {
    file: Option<File>,
    end: u64,
    /// The places that are free, by size.
    free: FxHashMap<usize, Vec<u64>>,
}

/// Bytes in the file, whose space is freed on drop.
pub(crate) struct Extent {
    spill: Arc<Spill>,
    at: u64,
    size: usize,
}

impl Spill {
    /// The file is made in this folder when it is first needed.
    pub fn new(folder: &Path) -> Arc<Self> {
        Arc::new(Self { folder: folder.into(), space: Mutex::default() })
    }

    pub fn is_used(&self) -> bool {
        lock(&self.space).file.is_some()
    }

    pub fn failure(&self, error: &io::Error) -> Error {
        checkpoint::unusable(&self.folder, error)
    }

    pub fn write(self: &Arc<Self>, bytes: &[u8]) -> io::Result<Extent> {
        let step = (bytes.len().next_power_of_two() / (2 * SIZES_A_DOUBLING)).max(1);
        let (size, space) = (bytes.len().next_multiple_of(step), &mut *lock(&self.space));
        let file = match &mut space.file {
            Some(file) => file,
            none => none.insert(tempfile::tempfile_in(&self.folder)?),
        };
        let at = space.free.get_mut(&size).and_then(Vec::pop).unwrap_or(space.end);
        space.end = space.end.max(at + size as u64);
        file.seek(SeekFrom::Start(at))?;
        file.write_all(bytes)?;
        Ok(Extent { spill: self.clone(), at, size })
    }
}

impl Extent {
    pub fn read(&self, range: std::ops::Range<usize>) -> io::Result<Vec<u8>> {
        let (mut bytes, mut space) = (vec![0; range.len()], lock(&self.spill.space));
        let file = space.file.as_mut().expect("an extent has been written");
        file.seek(SeekFrom::Start(self.at + range.start as u64))?;
        file.read_exact(&mut bytes).map(|()| bytes)
    }
}

impl Drop for Extent {
    fn drop(&mut self) {
        lock(&self.spill.space).free.entry(self.size).or_default().push(self.at);
    }
}
