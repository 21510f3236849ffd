//! One visit to a block: gather its neighbours' offers, take them, and see whom that helps.
//!
//! Visits run side by side, each holding one block's lock at a time. One may see a neighbour as it
//! was before another visit; that visit then calls for this block again.

use fearless_simd::{Simd, dispatch, prelude::*};
use hanoigraph_puzzle::Result;

use super::geometry;
use super::label::{self, Label, Labels};
use super::relax::{Relaxed, Relaxer};
use super::store::Stored;
use super::terrain::Relief;
use super::wave::{Block, Content, FaceWave};
use crate::blocks::Key;
use crate::lock;
use crate::two_ends::Aim;

pub(super) struct Visit<'a, L> {
    pub wave: &'a FaceWave<L>,
    pub block: &'a Block<L>,
    /// No offer before `time` remains, and those up to `until` are taken.
    pub time: i64,
    pub until: i64,
    pub aim: Aim<'a, FaceWave<L>>,
}

#[derive(Default)]
pub(super) struct Report {
    pub sources: usize,
    /// For each face, the neighbour to visit and when.
    pub calls: [Option<(Key, i64)>; 6],
    /// When to visit the block itself again.
    pub again: Option<i64>,
    /// Whether its labels came into memory.
    pub took_memory: bool,
    /// If the labels changed: when the block will be finished.
    pub ends: Option<i64>,
    /// The length of the best solution through this block.
    pub meeting: Option<u64>,
}

/// One thread's working space.
#[derive(Default)]
pub(super) struct Visitor<L> {
    /// Each face state's counterpart in the neighbour, plus one, from this block's base.
    across: Labels<L>,
    /// The same, where a move leads in and may be of use.
    offers: Labels<L>,
    /// Those of them whose time has come, on a terrain.
    due: Labels<L>,
    relief: Relief<L>,
    /// Labels read from the disk.
    buffer: Labels<L>,
    relaxer: Relaxer<L>,
}

impl<L: Label> Visitor<L> {
    pub fn visit(&mut self, visit: Visit<'_, L>) -> Result<Report> {
        dispatch!(visit.wave.inside.level, simd => self.run(simd, &visit))
    }

    #[inline(always)]
    fn run<S: Simd>(&mut self, simd: S, visit: &Visit<'_, L>) -> Result<Report> {
        let (wave, &Block { key, potential, ref content, .. }) = (visit.wave, visit.block);
        let (table, mut report) = (wave.inside.table(), Report::default());
        let has_origin = || wave.end.origin.touches(&wave.end.blocks, key);
        if let Some(terrain) = &wave.terrain {
            terrain.survey(simd, key, &mut self.relief)?;
        }
        let (potential, top) = match wave.terrain {
            Some(_) => (self.relief.floor, self.relief.top.get() as i64),
            None => (potential, 0),
        };
        let base = match *lock(content) {
            Content::Unvisited if has_origin() => 0,
            Content::Unvisited => (visit.time - potential - top).max(0) as u64,
            Content::Labelled { base, .. } => base,
            Content::Finished { .. } => return Ok(report),
        };
        let corridor = match visit.aim {
            Aim::Corridor(other, length) => match floors(simd, other, key, &mut self.buffer)? {
                Some((other_base, floors)) => {
                    Some((length.saturating_sub(base + other_base), floors))
                }
                None => return Ok(report),
            },
            _ => None,
        };
        let (outlets, is_two_way) = self.gather(simd, wave, key, base)?;
        if let Some((room, floors)) = &corridor {
            self.keep_within(simd, *room, floors);
        }
        let offers = if is_two_way && corridor.is_none() { &self.across } else { &self.offers };
        let limit = L::of((visit.until - potential - base as i64).max(0) as u64);
        let relief = wave.terrain.as_ref().map(|_| &self.relief);
        let time_of = |label: L| (label != L::NONE).then(|| (base + label.get()) as i64);

        let mut held = lock(content);
        let is_new = matches!(*held, Content::Unvisited);
        if is_new {
            let least = match relief {
                Some(relief) => {
                    self.due.reset(table.len);
                    relief.least_below(simd, 0, offers, L::default(), &self.due)
                }
                None => label::least(simd, offers),
            };
            if !has_origin() && (least > limit || least == L::NONE) {
                report.again = time_of(least).map(|time| time + potential);
                return Ok(report);
            }
            let mut labels = wave.store.pool.take()?;
            if has_origin() {
                labels.copy_from_slice(wave.inside.origin_labels())
            } else {
                labels.fill(L::NONE)
            }
            *held = Content::Labelled { base, labels: Stored::InMemory(labels) };
        }
        let Content::Labelled { labels, .. } = &mut *held else { return Ok(report) };
        report.took_memory = is_new || matches!(labels, Stored::OnDisk(_));
        let labels = wave.store.warm(labels)?;
        let level = wave.inside.level;
        let relaxed = match relief {
            Some(relief) => {
                relief.keep_due(simd, offers, limit, &mut self.due);
                let relaxed = self.relaxer.relax(level, table, &self.due, L::NONE, labels);
                let pending = relief.least_below(simd, 0, offers, L::default(), labels);
                Relaxed { pending, ..relaxed }
            }
            None => self.relaxer.relax(level, table, offers, limit, labels),
        };
        report.sources = relaxed.sources;
        report.again = time_of(relaxed.pending).map(|time| time + potential);
        if relaxed.sources == 0 && !is_new {
            return Ok(report);
        }

        for (face, outlet) in outlets.into_iter().enumerate() {
            let Some(neighbour) = outlet else { continue };
            let [own, across] = [&labels[..], &self.across[..]]
                .map(|labels| &labels[face * table.face_len..][..table.face_len]);
            // `across` is one more than the neighbour's label, so the offer is raised by one too.
            let time = match relief {
                // The potential falls by at most one on the way over.
                Some(relief) => {
                    let least =
                        relief.least_below(simd, face * table.face_len, own, L::of(2), across);
                    time_of(least).map(|time| time + potential)
                }
                None => time_of(label::least_below(simd, own, L::of(2), across))
                    .map(|time| time - 1 + wave.end.potential.at(neighbour)),
            };
            report.calls[face] = time.map(|time| (neighbour, time));
        }
        let exact = match relief {
            Some(relief) => time_of(relief.greatest(simd, labels)),
            None => None,
        };
        let greatest = match exact {
            None => time_of(label::greatest(simd, labels)).map(|time| time + top),
            exact => exact,
        };
        report.ends = greatest.map(|time| time + potential + 2);
        drop(held);
        report.meeting = self.meet(simd, visit)?;
        Ok(report)
    }

    /// The length of the best solution through a face of this block.
    #[inline(always)]
    fn meet<S: Simd>(&mut self, simd: S, visit: &Visit<'_, L>) -> Result<Option<u64>> {
        let (wave, key, table) = (visit.wave, visit.block.key, visit.wave.inside.table());
        let theirs = match visit.aim {
            Aim::Meeting(other) => other.read(key, &mut self.buffer, |base, labels| {
                self.across.copy_from_slice(labels);
                base
            })?,
            Aim::Mirror(names) => {
                let (image, elements) =
                    wave.end.blocks.representative(wave.end.blocks.renamed(key, names));
                wave.read(
                    image,
                    &mut self.buffer,
                    #[inline(always)]
                    |base, labels| {
                        for (face, into) in self.across.chunks_exact_mut(table.face_len).enumerate()
                        {
                            let (face, is_turned) = geometry::image(&table.faces, names, face);
                            let (face, is_mirrored) = wave.images[elements[0]][face];
                            let from = &labels[face * table.face_len..][..table.face_len];
                            label::copy_face(
                                simd,
                                from,
                                is_turned != is_mirrored,
                                0,
                                L::NONE,
                                into,
                            );
                        }
                        base
                    },
                )?
            }
            _ => None,
        };
        let Some(their_base) = theirs else { return Ok(None) };
        let meeting = wave.read(
            key,
            &mut self.buffer,
            #[inline(always)]
            |base, labels| Some(base + their_base + label::least_sum(simd, labels, &self.across)?),
        )?;
        Ok(meeting.flatten())
    }

    /// Fills `across`, and `offers` unless all the links are two-way. Gives the neighbours that
    /// moves lead to and that can still change, and whether all the links are two-way.
    #[inline(always)]
    fn gather<S: Simd>(
        &mut self,
        simd: S,
        wave: &FaceWave<L>,
        key: Key,
        base: u64,
    ) -> Result<([Option<Key>; 6], bool)> {
        let (table, blocks) = (wave.inside.table(), &wave.end.blocks);
        let (mut outlets, mut is_copied, mut is_closed) = ([None; 6], [false; 6], [false; 6]);
        self.across.fit(table.len);
        for link in blocks.links(key) {
            let (neighbour, elements) = blocks.representative(link.neighbour);
            outlets[link.face] = link.leads_out.then_some(neighbour);
            is_closed[link.face] = !link.leads_in;
            let content = wave.block(neighbour).map(|block| lock(&block.content));
            let (their_base, from, is_mirrored) = match content.as_deref() {
                Some(Content::Labelled { base, labels }) => {
                    let (face, is_mirrored) = wave.images[elements[0]][link.face];
                    (base, wave.store.faces(labels, face..face + 1, &mut self.buffer)?, is_mirrored)
                }
                Some(Content::Finished { .. }) => {
                    outlets[link.face] = None;
                    continue;
                }
                _ => match wave
                    .remote
                    .as_ref()
                    .and_then(|remote| remote.ghosts.get(&(key, link.face as u8)))
                {
                    Some((base, labels)) => (base, &labels[..], false),
                    None => continue,
                },
            };
            // An offer from before the base is one that a corridor left out.
            let too_low = if link.leads_in { L::NONE } else { L::default() };
            let (change, into) = (
                (their_base + 1) as i64 - base as i64,
                &mut self.across[link.face * table.face_len..],
            );
            label::copy_face(simd, from, is_mirrored, change, too_low, into);
            is_copied[link.face] = true;
        }
        for (face, _) in self
            .across
            .chunks_exact_mut(table.face_len)
            .zip(is_copied)
            .filter(|(_, is_copied)| !is_copied)
        {
            face.fill(L::NONE);
        }
        let is_two_way = !is_closed.contains(&true);
        self.offers.fit(if is_two_way { 0 } else { table.len });
        for ((offers, across), is_closed) in self
            .offers
            .chunks_exact_mut(table.face_len)
            .zip(self.across.chunks_exact(table.face_len))
            .zip(is_closed)
        {
            if is_closed { offers.fill(L::NONE) } else { offers.copy_from_slice(across) }
        }
        Ok((outlets, is_two_way))
    }

    /// Leaves in `offers` only those that, with the floor of their piece, come to at most `room`.
    #[inline(always)]
    fn keep_within<S: Simd>(&mut self, simd: S, room: u64, floors: &[L]) {
        if self.offers.is_empty() {
            self.offers.clone_from(&self.across);
        }
        let none = label::splat(simd, L::NONE);
        for (piece, floor) in floors.iter().enumerate() {
            let beyond = if *floor == L::NONE { 0 } else { (room + 1).saturating_sub(floor.get()) };
            let offer = label::load(simd, &self.offers, piece);
            let is_kept = offer.simd_lt(label::splat(simd, L::of(beyond)));
            label::store::<S, L>(is_kept.select(offer, none), &mut self.offers, piece);
        }
    }
}

/// A wave's base for a block and its least label in each piece, if it has been there.
#[inline(always)]
fn floors<S: Simd, L: Label>(
    simd: S,
    wave: &FaceWave<L>,
    key: Key,
    buffer: &mut Labels<L>,
) -> Result<Option<(u64, Vec<L>)>> {
    if let Some(Content::Finished { base, floors }) =
        wave.block(key).map(|block| lock(&block.content)).as_deref()
    {
        return Ok(Some((*base, floors.to_vec())));
    }
    wave.read(
        key,
        buffer,
        #[inline(always)]
        |base, labels| {
            let mut floors = vec![L::NONE; labels.len() / L::LANES];
            for (piece, floor) in floors.iter_mut().enumerate() {
                *floor = label::load(simd, labels, piece).reduce_min();
            }
            (base, floors)
        },
    )
}
