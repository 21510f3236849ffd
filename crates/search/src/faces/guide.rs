//! Reading the distance of any state out of a search that labelled only faces.

use hanoigraph_puzzle::{Peg, Result};
use rustc_hash::FxHashMap;

use super::label::{Label, Labels};
use super::quad::Quad;
use super::wave::FaceWave;
use crate::blocks::Key;
use crate::{Guide, Reservation, Watch};

/// The blocks opened so far are dropped when they take this much.
const MAX_OPENED_BYTES: u64 = 1 << 30;

/// A block that has been opened.
struct Opened<L> {
    parts: Labels<L>,
    /// The least label of each part, and its place among the opened blocks.
    floors: [L; 4],
    children: [Option<u32>; 4],
}

pub(super) struct FaceGuide<L> {
    wave: FaceWave<L>,
    roots: FxHashMap<Key, u32>,
    opened: Vec<Opened<L>>,
    quad: Quad<L>,
    small: Vec<Peg>,
    memory: Reservation,
}

impl<L: Label> FaceGuide<L> {
    pub fn new(wave: FaceWave<L>) -> Self {
        let memory = wave.resources.reservation();
        Self {
            wave,
            roots: FxHashMap::default(),
            opened: Vec::new(),
            quad: Quad::default(),
            small: Vec::new(),
            memory,
        }
    }

    /// The label of the small disks' state, if it is on a face of a block with these labels.
    fn on_face(&self, disks: usize, labels: &[L]) -> Option<L> {
        let table = &self.wave.inside.tables[disks];
        let mut faces = table.faces.iter().zip(labels.chunks_exact(table.face_len));
        faces.find_map(|(face, labels)| Some(labels[face.entry(&self.small[..disks])?]))
    }

    /// Keeps the parts that were just settled.
    fn keep_quad(&mut self) -> Result<u32> {
        let parts = self.quad.parts().clone();
        self.memory.grow((size_of_val(&*parts) + 64 + 2 * size_of::<Opened<L>>()) as u64)?;
        let floors = std::array::from_fn(|peg| {
            self.wave.inside.least(&parts[peg * parts.len() / 4..][..parts.len() / 4])
        });
        self.opened.push(Opened { parts, floors, children: [None; 4] });
        Ok(self.opened.len() as u32 - 1)
    }

    /// The label of the state in a block, or `NONE` if it is plainly above `most`.
    fn descend(&mut self, key: Key, most: u64) -> Result<L> {
        let mut has_origin = self.wave.end.origin.touches(&self.wave.end.blocks, key);
        let mut at = match self.roots.get(&key) {
            Some(&root) => root,
            None => {
                let open = |_, labels: &[L]| {
                    self.wave.inside.open(self.small.len(), labels, has_origin, &mut self.quad)
                };
                self.wave.read(key, &mut Labels::default(), open)?.transpose()?;
                let root = self.keep_quad()?;
                *self.roots.entry(key).or_insert(root)
            }
        };
        for disks in (0..self.small.len()).rev() {
            let (opened, peg, len) = (
                &self.opened[at as usize],
                usize::from(self.small[disks]),
                self.wave.inside.tables[disks].len,
            );
            let labels = &opened.parts[peg * len..][..len];
            has_origin &= self.wave.inside.origin_enters(disks + 1, peg as Peg);
            if let Some(label) = self.on_face(disks, labels) {
                return Ok(label);
            }
            if !has_origin && opened.floors[peg].get() > most {
                break;
            }
            at = match opened.children[peg] {
                Some(child) => child,
                None => {
                    self.wave.inside.open(disks, labels, has_origin, &mut self.quad)?;
                    let child = self.keep_quad()?;
                    *self.opened[at as usize].children[peg].insert(child)
                }
            };
        }
        Ok(L::NONE)
    }
}

impl<L: Label> Guide for FaceGuide<L> {
    fn length_within(&mut self, state: &[Peg], most: u64, watch: &Watch) -> Result<Option<u64>> {
        watch.check()?;
        if self.memory.bytes() > MAX_OPENED_BYTES.min(self.wave.resources.available()) {
            (self.roots, self.opened) = Default::default();
            self.memory.shrink(self.memory.bytes());
        }
        let (key, small) = self.wave.end.blocks.locate(state);
        self.small.clear();
        self.small.extend(small);
        let found = self.wave.read(key, &mut Labels::default(), |base, labels| {
            (base, self.on_face(self.small.len(), labels))
        })?;
        let Some((base, on_face)) = found.filter(|found| found.0 <= most) else { return Ok(None) };
        let label = on_face.map_or_else(|| self.descend(key, most - base), Ok)?;
        Ok((label != L::NONE).then(|| base + label.get()).filter(|&length| length <= most))
    }
}
