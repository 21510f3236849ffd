//! Where blocks' labels are kept: in memory, or if that runs short, compressed on disk.

use std::io;
use std::ops::Range;
use std::sync::Arc;

use hanoigraph_puzzle::{Error, Result};

use super::label::{Label, Labels};
use super::packed::{self, Ends, Packed};
use super::table::Table;
use crate::pool::{Pool, Slot};
use crate::spill::{Extent, Spill};
use crate::{Resources, Watch};

/// With a disk at hand, labels leave one part in this many of the budget for all else: as a rule,
/// and where finished blocks keep their floors.
const OTHER_SHARE: [u64; 2] = [5, 2];

/// One block's labels.
pub(super) enum Stored<L> {
    InMemory(Slot<L>),
    OnDisk(Box<(Extent, Ends)>),
}

pub(super) struct Store<L> {
    pub pool: Pool<L>,
    /// Whether finished blocks keep the least label of each piece.
    pub keeps_floors: bool,
    face_len: usize,
    faces: usize,
    spill: Option<Arc<Spill>>,
    resources: Resources,
}

impl<L: Label> Store<L> {
    /// It has a disk if the job has a checkpoint folder.
    pub fn new(table: &Table<L>, resources: &Resources, watch: &Watch) -> Self {
        Self {
            pool: Pool::new(table.len, resources),
            keeps_floors: false,
            face_len: table.face_len,
            faces: table.faces.len(),
            spill: watch.checkpoint().map(|checkpoint| Spill::new(checkpoint.folder())),
            resources: resources.clone(),
        }
    }

    pub fn has_disk(&self) -> bool {
        self.spill.is_some()
    }

    pub fn is_spilling(&self) -> bool {
        self.spill.as_ref().is_some_and(|spill| spill.is_used())
    }

    /// How many more blocks may come into memory before others should go to disk.
    pub fn room(&self) -> usize {
        if !self.has_disk() {
            return usize::MAX;
        }
        let others = self.resources.budget() / OTHER_SHARE[usize::from(self.keeps_floors)];
        let free = self.resources.available().saturating_sub(others);
        self.pool.spare() + (free / self.pool.slot_bytes() as u64) as usize
    }

    fn failure(&self, error: io::Error) -> Error {
        self.spill.as_ref().expect("only the disk can fail").failure(&error)
    }

    /// The labels of some faces. Those on disk are read into `buffer`.
    #[inline]
    pub fn faces<'a>(
        &self,
        stored: &'a Stored<L>,
        faces: Range<usize>,
        buffer: &'a mut Labels<L>,
    ) -> Result<&'a [L]> {
        match stored {
            Stored::InMemory(labels) => {
                Ok(&labels[faces.start * self.face_len..faces.end * self.face_len])
            }
            Stored::OnDisk(on_disk) => {
                buffer.fit(faces.len() * self.face_len);
                self.read(on_disk, faces, buffer).map(|()| &buffer[..])
            }
        }
    }

    /// The labels of all faces.
    pub fn whole<'a>(&self, stored: &'a Stored<L>, buffer: &'a mut Labels<L>) -> Result<&'a [L]> {
        self.faces(stored, 0..self.faces, buffer)
    }

    #[inline(never)]
    fn read(
        &self,
        (extent, ends): &(Extent, Ends),
        faces: Range<usize>,
        into: &mut [L],
    ) -> Result<()> {
        let bytes = extent.read(packed::start(ends, faces.start)..packed::start(ends, faces.end));
        bytes
            .and_then(|bytes| packed::unpack(&bytes, ends, faces.start, self.face_len, into))
            .map_err(|error| self.failure(error))
    }

    /// Brings labels into memory.
    pub fn warm<'a>(&self, stored: &'a mut Stored<L>) -> Result<&'a mut [L]> {
        if let Stored::OnDisk(on_disk) = stored {
            let mut labels = self.pool.take()?;
            self.read(on_disk, 0..self.faces, &mut labels)?;
            *stored = Stored::InMemory(labels);
        }
        let Stored::InMemory(labels) = stored else { unreachable!("they were just read") };
        Ok(labels)
    }

    /// Moves labels to the disk, which there must be.
    pub fn cool(&self, stored: &mut Stored<L>) -> Result<()> {
        if let Stored::InMemory(labels) = stored {
            *stored = self.write(&Packed::new(labels, self.face_len))?;
        }
        Ok(())
    }

    fn write(&self, packed: &Packed) -> Result<Stored<L>> {
        let extent = self.spill.as_ref().expect("there is a disk").write(&packed.bytes);
        Ok(Stored::OnDisk(Box::new((extent.map_err(|error| self.failure(error))?, packed.ends))))
    }

    /// Labels as a checkpoint holds them.
    pub fn packed(&self, stored: &Stored<L>) -> io::Result<Packed> {
        match stored {
            Stored::InMemory(labels) => Ok(Packed::new(labels, self.face_len)),
            Stored::OnDisk(on_disk) => {
                let (extent, ends) = &**on_disk;
                Ok(Packed { bytes: extent.read(0..packed::start(ends, self.faces))?, ends: *ends })
            }
        }
    }

    /// Takes labels from a checkpoint.
    pub fn restore(&self, packed: &Packed) -> Result<Stored<L>> {
        if self.room() == 0 {
            return self.write(packed);
        }
        let mut labels = self.pool.take()?;
        packed::unpack(&packed.bytes, &packed.ends, 0, self.face_len, &mut labels)
            .map_err(|error| self.failure(error))?;
        Ok(Stored::InMemory(labels))
    }
}
