//! A block as the four blocks of one disk fewer, one for each peg of its largest disk.
//!
//! Settling the four gives the next table's rows and the way out of an origin's block, and, from
//! a block's finished faces, the faces of its parts.

use std::sync::Arc;

use fearless_simd::{Level, dispatch};
use hanoigraph_puzzle::Peg;

use super::label::{self, Label, Labels};
use super::relax::Relaxer;
use super::table::{self, Table};
use super::{Engine, Stop};
use crate::origin::Origin;
use crate::two_ends::End;

/// The labels of four parts, all from one base.
#[derive(Default)]
pub(super) struct Quad<L> {
    parts: Labels<L>,
    offers: Labels<L>,
    relaxer: Relaxer<L>,
}

impl<L: Label> Quad<L> {
    /// Makes the parts unreached blocks of this table.
    pub fn clear(&mut self, table: &Table<L>) {
        self.parts.reset(4 * table.len);
    }

    /// The four parts, one after another.
    pub fn parts(&self) -> &Labels<L> {
        &self.parts
    }

    pub fn part_mut(&mut self, peg: Peg) -> &mut [L] {
        let len = self.parts.len() / 4;
        &mut self.parts[usize::from(peg) * len..][..len]
    }

    /// Spreads the parts' labels, and those of the whole block's faces if given, to all parts.
    #[inline(never)]
    pub fn settle(&mut self, level: Level, table: &Table<L>, outer: Option<&[L]>) {
        let (len, face_len, entries) = (table.len, table.face_len, 1 << table.disks);
        let (parts, offers) = (&mut self.parts, &mut self.offers);
        offers.reset(4 * len);
        if let Some(outer) = outer {
            for (at, (face, outer)) in table
                .faces
                .iter()
                .zip(outer.chunks_exact(outer.len() / table.faces.len()))
                .enumerate()
            {
                for (&peg, half) in face.holding.iter().zip(outer.chunks_exact(entries)) {
                    repeat(half, &mut offers[usize::from(peg) * len + at * face_len..][..face_len]);
                }
            }
        }
        dispatch!(level, simd => {
            // For each part, the least offer that it has yet to take; zero if it has changed.
            let mut due: [L; 4] = std::array::from_fn(|part| label::least(simd, &offers[part * len..][..len]));
            let mut changed: Vec<usize> = (0..4).filter(|&part| label::least(simd, &parts[part * len..][..len]) != L::NONE).collect();
            loop {
                while let Some(part) = changed.pop() {
                    for (at, face) in table.faces.iter().enumerate() {
                        let Some(side) = face.open.iter().position(|&peg| usize::from(peg) == part) else { continue };
                        if face.enters[1 - side] {
                            let other = usize::from(face.open[1 - side]);
                            let [here, there] = [part, other].map(|part| part * len + at * face_len);
                            let offer = &mut offers[there..][..face_len];
                            label::copy_face(simd, &parts[here..][..face_len], false, 1, L::NONE, offer);
                            due[other] = due[other].min(label::least_below(simd, offer, L::default(), &parts[there..][..face_len]));
                        }
                    }
                }
                let part = (0..4).min_by_key(|&part| due[part]).expect("there are four parts");
                if due[part] == L::NONE {
                    return;
                }
                let limit = L::of(due[part].get() + table.window());
                let relaxed = self.relaxer.relax(level, table, &offers[part * len..][..len], limit, &mut parts[part * len..][..len]);
                due[part] = relaxed.pending;
                changed.extend((relaxed.sources > 0).then_some(part));
            }
        });
    }

    /// Writes out the faces of the whole block.
    pub fn outer_faces(&self, table: &Table<L>, into: &mut Labels<L>) {
        let entries = 1 << table.disks;
        let face_len = L::LANES.max(2 * entries);
        into.fit(table.faces.len() * face_len);
        for (at, (face, into)) in
            table.faces.iter().zip(into.chunks_exact_mut(face_len)).enumerate()
        {
            for (half, &peg) in into.chunks_exact_mut(entries).zip(face.holding.iter().cycle()) {
                half.copy_from_slice(
                    &self.parts[usize::from(peg) * table.len + at * table.face_len..][..entries],
                );
            }
        }
    }
}

fn repeat<L: Copy>(entries: &[L], into: &mut [L]) {
    into[..entries.len()].copy_from_slice(entries);
    let mut filled = entries.len();
    while filled < into.len() {
        into.copy_within(..filled, filled);
        filled *= 2;
    }
}

/// What a search from one origin knows of the inside of a block.
#[derive(Clone)]
pub(super) struct Inside<L> {
    /// For 0, 1, … disks, up to those of a block.
    pub tables: Vec<Arc<Table<L>>>,
    /// For as many: the distances from the origin to the faces of a block that it touches.
    origins: Arc<[Labels<L>]>,
    origin: Origin,
    pub level: Level,
}

impl<L: Label> Inside<L> {
    pub fn new(engine: Engine<'_>, end: &End) -> Result<Self, Stop> {
        let tables = table::chain::<L>(engine, &end.blocks.rules, end.blocks.small)?;
        let (level, mut quad) = (engine.resources.level(), Quad::default());
        let mut origins = vec![Labels::new(tables[0].len)];
        origins[0].fill(L::default());
        for (disk, table) in tables[..end.blocks.small].iter().enumerate() {
            quad.clear(table);
            (0..4)
                .filter(|&peg| end.origin.allows(disk, peg))
                .for_each(|peg| quad.part_mut(peg).copy_from_slice(&origins[disk]));
            quad.settle(level, table, None);
            origins.push(Labels::default());
            quad.outer_faces(table, &mut origins[disk + 1]);
            if table.is_connected && origins[disk + 1].contains(&L::NONE) {
                return Err(Stop::TooNarrow);
            }
        }
        Ok(Self { tables, origins: origins.into(), origin: end.origin.clone(), level })
    }

    /// The table of a whole block.
    pub fn table(&self) -> &Table<L> {
        self.tables.last().expect("there is a table for no disks")
    }

    /// The labels of a whole block that the origin touches, by ways within that block.
    pub fn origin_labels(&self) -> &[L] {
        &self.origins[self.tables.len() - 1]
    }

    /// Whether the origin touches a part of a block of `disks` disks that it touches.
    pub fn origin_enters(&self, disks: usize, peg: Peg) -> bool {
        self.origin.allows(disks - 1, peg)
    }

    /// Settles the parts of a block of `disks` disks from its labels.
    pub fn open(
        &self,
        disks: usize,
        labels: &[L],
        has_origin: bool,
        quad: &mut Quad<L>,
    ) -> Result<(), Stop> {
        let table = &self.tables[disks - 1];
        quad.clear(table);
        for peg in (0..4).filter(|&peg| has_origin && self.origin_enters(disks, peg)) {
            quad.part_mut(peg).copy_from_slice(&self.origins[disks - 1]);
        }
        quad.settle(self.level, table, Some(labels));
        let is_cut_off = table.is_connected && self.greatest(&quad.parts) == L::NONE;
        if is_cut_off { Err(Stop::TooNarrow) } else { Ok(()) }
    }

    pub fn greatest(&self, labels: &[L]) -> L {
        dispatch!(self.level, simd => label::greatest(simd, labels))
    }

    pub fn least(&self, labels: &[L]) -> L {
        dispatch!(self.level, simd => label::least(simd, labels))
    }
}
