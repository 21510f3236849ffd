//! The distances between the face states of one block.
//!
//! A row holds the distances from one face state to all. Symmetry makes many of the face-to-face
//! matrices equal (under complete rules, 4 of the 36 remain), so rows are stored only for one face
//! of each class, and [`Place`]s find every piece of every row among them.

use std::fmt;
use std::sync::{Arc, Mutex};

use fearless_simd::{dispatch, prelude::*};
use hanoigraph_puzzle::{Rules, Symmetries};
use rustc_hash::FxHashMap;

use super::geometry::{self, Face};
use super::label::{self, Label, Labels};
use super::quad::Quad;
use super::wave::FaceWave;
use super::{Engine, Stop};
use crate::lock;
use crate::pool::{Pool, Slot};
use crate::scratch::Scratch;

/// From this many disks, a table's rows are built on several threads.
const MIN_PARALLEL_DISKS: usize = 8;

/// The tables built so far, for each width of label.
#[derive(Debug, Default)]
pub struct Tables(pub(super) Shelf<u8>, pub(super) Shelf<u16>, pub(super) Shelf<u32>);

type Built<K, V> = Mutex<FxHashMap<K, V>>;

#[derive(Default)]
pub(super) struct Shelf<L> {
    /// By rules and number of disks; `None` where the labels proved too narrow.
    tables: Built<(Rules, usize), Option<Arc<Table<L>>>>,
    /// Terrains' charts, by their number of disks and those within a block.
    pub charts: Built<(usize, usize), Arc<FaceWave<L>>>,
    /// The last search's memory for labels, which spares the next one its page faults.
    pub pool: Mutex<Option<Pool<L>>>,
}

impl<L> Shelf<L> {
    fn clear(&self) {
        lock(&self.tables).clear();
        lock(&self.charts).clear();
        lock(&self.pool).take();
    }

    fn most_disks(&self) -> usize {
        lock(&self.tables).values().flatten().map(|table| table.disks).max().unwrap_or(0)
    }
}

impl<L> fmt::Debug for Shelf<L> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_set().entries(lock(&self.tables).keys()).finish()
    }
}

impl Tables {
    /// Frees the tables that no search is using.
    pub fn clear(&self) {
        self.0.clear();
        self.1.clear();
        self.2.clear();
    }

    /// The most disks for which a table has been built.
    pub fn most_disks(&self) -> usize {
        self.0.most_disks().max(self.1.most_disks()).max(self.2.most_disks())
    }
}

/// Where a piece of the rows from one face is stored.
#[derive(Clone, Copy, Debug)]
pub(super) struct Place {
    start: u32,
    /// All ones if the stored rows run back to front.
    mirror: u32,
}

impl Place {
    /// The piece's number, given the row's entry times the stride between rows.
    #[inline(always)]
    pub fn of(self, row: u32) -> usize {
        self.start.wrapping_add(row ^ self.mirror) as usize
    }
}

/// How to find the rows.
#[derive(Debug, Default)]
pub(super) struct Rows {
    /// For each face in turn: the place of each piece of a row, or of each vector of its minima.
    pub places: Vec<Place>,
    /// The places for one face.
    width: u32,
    strides: [u32; 8],
}

impl Rows {
    /// From the stride and the places for each face.
    fn new(faces: impl Iterator<Item = (usize, Vec<Place>)>) -> Self {
        let mut rows = Self::default();
        for (face, (stride, mut places)) in faces.enumerate() {
            (rows.strides[face], rows.width) = (stride as u32, places.len() as u32);
            rows.places.append(&mut places);
        }
        rows
    }

    /// Where the places of the row from a face state begin, and the offset to give them.
    #[inline(always)]
    pub fn start(&self, face: usize, entry: u32) -> (u32, u32) {
        (face as u32 * self.width, entry * self.strides[face % 8])
    }

    /// Those places and that offset.
    #[inline(always)]
    pub fn row(&self, face: usize, entry: u32) -> (&[Place], u32) {
        let (start, row) = self.start(face, entry);
        (&self.places[start as usize..][..self.width as usize], row)
    }
}

#[derive(Debug)]
pub(super) struct Table<L> {
    pub disks: usize,
    pub faces: Vec<Face>,
    /// The labels in one face, and in all.
    pub face_len: usize,
    pub len: usize,
    /// The greatest finite distance.
    pub diameter: u64,
    /// Whether the rules connect all states, so that a label of `NONE` can only be an overflow.
    pub is_connected: bool,
    pub pieces: Slot<L>,
    pub rows: Rows,
    /// The least label of each piece of each row.
    pub minima: Slot<L>,
    pub minima_rows: Rows,
}

/// The tables for 0, 1, …, `disks` disks.
pub(super) fn chain<L: Label>(
    engine: Engine<'_>,
    rules: &Rules,
    disks: usize,
) -> Result<Vec<Arc<Table<L>>>, Stop> {
    let mut chain: Vec<Arc<Table<L>>> = Vec::new();
    for disks in 0..=disks {
        let (shelf, key) = (&L::shelf(engine.tables).tables, (rules.clone(), disks));
        let known = lock(shelf).get(&key).cloned();
        // The shelf is not locked meanwhile: a thread that waits for rows may take up other work.
        let table = match known {
            Some(table) => table,
            None => match Table::build(engine, rules, chain.last().map(|smaller| &**smaller)) {
                Err(Stop::Failed(error)) => return Err(error.into()),
                built => lock(shelf).entry(key).or_insert(built.ok().map(Arc::new)).clone(),
            },
        };
        chain.push(table.ok_or(Stop::TooNarrow)?);
    }
    Ok(chain)
}

/// A stored face-to-face matrix: the face of its rows, that of its columns, and whether those run
/// back to front.
type Matrix = (usize, usize, bool);

impl<L: Label> Table<L> {
    fn build(engine: Engine<'_>, rules: &Rules, smaller: Option<&Self>) -> Result<Self, Stop> {
        let is_connected = rules.connects_all_states(2);
        if !is_connected && size_of::<L>() < 4 {
            // Parts of a block may then be reached ages apart.
            return Err(Stop::TooNarrow);
        }
        let (faces, group) = (geometry::faces(rules), Symmetries::fixing(rules, []));
        let disks = smaller.map_or(0, |smaller| smaller.disks + 1);
        let (entries, face_len) = (1usize << disks, L::LANES.max(1 << disks));
        let face_pieces = face_len / L::LANES;

        // For each pair of faces, the stored matrix and whether its rows are read back to front.
        let stored_as = |from: usize, to: usize| {
            let images = group.elements().iter().map(|element| {
                let ((from, rows_mirrored), (to, mirrored)) =
                    (geometry::image(&faces, element, from), geometry::image(&faces, element, to));
                ((from, to, mirrored), rows_mirrored)
            });
            images.min().expect("a group has its identity")
        };
        let pairs = (0..faces.len()).flat_map(|from| (0..faces.len()).map(move |to| (from, to)));
        let mut matrices: Vec<Matrix> = pairs.map(|(from, to)| stored_as(from, to).0).collect();
        matrices.sort_unstable();
        matrices.dedup();
        let rows_from = |from: usize, scale: usize| {
            let class = stored_as(from, from).0.0;
            let (first, count) = (
                matrices.partition_point(|m| m.0 < class),
                matrices.iter().filter(|m| m.0 == class).count(),
            );
            let (unit, stride) = (face_pieces / scale, count * face_pieces / scale);
            let places = (0..faces.len()).flat_map(|to| {
                let (matrix, is_mirrored) = stored_as(from, to);
                let column = matrices.binary_search(&matrix).expect("the matrix is stored") - first;
                let start = (first * entries + column) * unit
                    + if is_mirrored { (entries - 1) * stride + 1 } else { 0 };
                (start..start + unit).map(move |start| Place {
                    start: start as u32,
                    mirror: if is_mirrored { u32::MAX } else { 0 },
                })
            });
            (stride, places.collect())
        };

        let mut pieces =
            Pool::<L>::new(matrices.len() * entries * face_len, engine.resources).take()?;
        let (mut rest, mut diameter) = (&mut pieces[..], 0);
        for class in matrices.chunk_by(|a, b| a.0 == b.0) {
            let region = rest
                .split_off_mut(..class.len() * entries * face_len)
                .expect("the pieces hold every matrix");
            if let Some(smaller) = smaller {
                diameter = diameter.max(fill_rows(engine, smaller, &group, class, region)?);
            }
        }
        // The rest of a label's range is for offers ahead of the base, and for interior states.
        if diameter > L::NONE.get() / 4 * 3 {
            return Err(Stop::TooNarrow);
        }

        let rows = Rows::new((0..faces.len()).map(|from| rows_from(from, 1)));
        let minimum = |piece: usize| {
            pieces[piece * L::LANES..][..L::LANES].iter().fold(L::NONE, |a, &b| a.min(b))
        };
        let (minima, minima_rows) = if face_pieces >= L::LANES {
            let mut minima = Pool::<L>::new(pieces.len() / L::LANES, engine.resources).take()?;
            dispatch!(engine.resources.level(), simd => {
                for (piece, least) in minima.iter_mut().enumerate() {
                    *least = label::load(simd, &pieces, piece).reduce_min();
                }
            });
            (minima, Rows::new((0..faces.len()).map(|from| rows_from(from, L::LANES))))
        } else {
            // A vector of minima spans several faces, so each row gets its own.
            let (stored, vectors): (Vec<L>, _) = (
                (0..pieces.len() / L::LANES).map(minimum).collect(),
                (faces.len() * face_pieces).div_ceil(L::LANES),
            );
            let mut minima =
                Pool::<L>::new(faces.len() * entries * vectors * L::LANES, engine.resources)
                    .take()?;
            minima.fill(L::NONE);
            for (row, minima) in minima.chunks_exact_mut(vectors * L::LANES).enumerate() {
                let (places, row) = rows.row(row >> disks, (row % entries) as u32);
                minima.iter_mut().zip(places).for_each(|(least, at)| *least = stored[at.of(row)]);
            }
            let places = |from: usize| {
                (0..vectors).map(move |vector| Place {
                    start: (from * entries * vectors + vector) as u32,
                    mirror: 0,
                })
            };
            (minima, Rows::new((0..faces.len()).map(|from| (vectors, places(from).collect()))))
        };
        Ok(Self {
            disks,
            face_len,
            len: faces.len() * face_len,
            faces,
            diameter,
            is_connected,
            pieces,
            rows,
            minima,
            minima_rows,
        })
    }

    /// How far ahead of the least offer a visit goes. Further means fewer visits, but more rows
    /// applied for offers that a later one beats.
    pub fn window(&self) -> u64 {
        (self.diameter / 4).max(2)
    }

    /// Where the label with this index belongs.
    #[inline(always)]
    pub fn face_and_entry(&self, index: u32) -> (usize, u32) {
        ((index >> self.face_len.trailing_zeros()) as usize, index & (self.face_len as u32 - 1))
    }

    /// Writes out the row from one face state.
    fn read_row(&self, face: usize, entry: usize, into: &mut [L]) {
        let (places, row) = self.rows.row(face, entry as u32);
        for (into, place) in into.chunks_exact_mut(L::LANES).zip(places) {
            into.copy_from_slice(L::piece(&self.pieces, place.of(row)));
        }
    }
}

/// Fills the matrices whose rows start on one face, and gives their greatest finite distance.
fn fill_rows<L: Label>(
    engine: Engine<'_>,
    smaller: &Table<L>,
    group: &Symmetries,
    matrices: &[Matrix],
    region: &mut [L],
) -> Result<u64, Stop> {
    let (faces, from, entries) = (&smaller.faces, matrices[0].0, 2usize << smaller.disks);
    let face_len = entries.max(L::LANES);
    // A symmetry that turns the face back to front gives half of the rows from the other half.
    let mirror = group
        .elements()
        .iter()
        .find(|element| geometry::image(faces, element, from) == (from, true));
    let mut rows: Vec<&mut [L]> = region.chunks_exact_mut(matrices.len() * face_len).collect();
    let mut mirrored = rows.split_off(if mirror.is_some() { entries / 2 } else { entries });
    let jobs: Vec<_> =
        rows.into_iter().enumerate().map(|(entry, row)| (entry, row, mirrored.pop())).collect();

    engine.watch.report("disks in the table", smaller.disks as u64, None)?;
    let (level, scratch) = (engine.resources.level(), Scratch::<(Quad<L>, Labels<L>)>::default());
    let is_large = smaller.disks + 1 >= MIN_PARALLEL_DISKS;
    let greatest = engine.resources.map(jobs, is_large, &scratch, |(quad, labels), (entry, row, mirrored_row)| {
        engine.watch.check()?;
        let peg = faces[from].holding[entry >> smaller.disks];
        quad.clear(smaller);
        smaller.read_row(from, entry % (entries / 2), quad.part_mut(peg));
        quad.settle(level, smaller, None);
        quad.outer_faces(smaller, labels);
        Ok(dispatch!(level, simd => {
            let write = |row: &mut [L], element: &[u16]| {
                for (into, &(_, to, is_mirrored)) in row.chunks_exact_mut(face_len).zip(matrices) {
                    let (to, is_turned) = geometry::image(faces, element, to);
                    label::copy_face(simd, &labels[to * face_len..][..face_len], is_mirrored != is_turned, 0, L::NONE, into);
                }
            };
            write(row, &group.elements()[0]);
            mirrored_row.into_iter().zip(mirror).for_each(|(row, mirror)| write(row, mirror));
            match smaller.is_connected {
                true => label::greatest(simd, labels),
                false => labels.iter().copied().filter(|&label| label != L::NONE).max().unwrap_or_default(),
            }
        }))
    })?;
    Ok(greatest.into_iter().max().map_or(0, L::get))
}
