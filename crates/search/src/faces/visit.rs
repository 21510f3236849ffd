//! One visit to a block: gather its neighbours' offers, take them, and see whom that helps.
//!
//! Visits run side by side, each holding one block's lock at a time. One may see a neighbour as it
//! was before another visit; that visit then calls for this block again.

use fearless_simd::{Simd, dispatch, prelude::*};
use hanoigraph_puzzle::Result;

use super::label::{self, Label, Labels};
use super::relax::Relaxer;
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
    /// Blocks to visit, and when: the neighbour on each face, and last the block itself.
    pub calls: [Option<(Key, i64)>; 7],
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
        let base = match *lock(content) {
            Content::Unvisited if has_origin() => 0,
            Content::Unvisited => (visit.time - potential).max(0) as u64,
            Content::Labelled { base, .. } => base,
            Content::Finished { .. } => return Ok(report),
        };
        let corridor = match visit.aim {
            Aim::Corridor(other, length) => match floors(simd, other, key) {
                Some((other_base, floors)) => {
                    Some((length.saturating_sub(base + other_base), floors))
                }
                None => return Ok(report),
            },
            _ => None,
        };
        let (outlets, is_two_way) = self.gather(simd, wave, key, base);
        if let Some((room, floors)) = &corridor {
            self.keep_within(simd, *room, floors);
        }
        let offers = if is_two_way && corridor.is_none() { &self.across } else { &self.offers };
        let limit = L::of((visit.until - potential - base as i64).max(0) as u64);
        let time_of = |label: L| (label != L::NONE).then(|| (base + label.get()) as i64);

        let mut content = lock(content);
        let is_new = matches!(*content, Content::Unvisited);
        if is_new {
            let least = label::least(simd, offers);
            if !has_origin() && (least > limit || least == L::NONE) {
                report.calls[6] = time_of(least).map(|time| (key, time + potential));
                return Ok(report);
            }
            let mut labels = wave.pool.take()?;
            if has_origin() {
                labels.copy_from_slice(wave.inside.origin_labels())
            } else {
                labels.fill(L::NONE)
            }
            *content = Content::Labelled { base, labels };
        }
        let Content::Labelled { labels, .. } = &mut *content else { return Ok(report) };
        let relaxed = self.relaxer.relax(wave.inside.level, table, offers, limit, labels);
        report.sources = relaxed.sources;
        report.calls[6] = time_of(relaxed.pending).map(|time| (key, time + potential));
        if relaxed.sources == 0 && !is_new {
            return Ok(report);
        }

        for (face, outlet) in outlets.into_iter().enumerate() {
            let Some(neighbour) = outlet else { continue };
            let [own, across] = [&labels[..], &self.across[..]]
                .map(|labels| &labels[face * table.face_len..][..table.face_len]);
            // `across` is one more than the neighbour's label, so the offer is raised by one too.
            if let Some(time) = time_of(label::least_below(simd, own, L::of(2), across)) {
                report.calls[face] = Some((neighbour, time - 1 + wave.end.potential.at(neighbour)));
            }
        }
        report.ends = time_of(label::greatest(simd, labels)).map(|time| time + potential + 2);
        if let Aim::Meeting(other) = visit.aim {
            let least_sum = |others: &[L]| {
                let sums =
                    labels.iter().zip(others).filter(|(a, b)| **a != L::NONE && **b != L::NONE);
                sums.map(|(a, b)| a.get() + b.get()).min()
            };
            report.meeting = other
                .read(key, |other_base, others| Some(base + other_base + least_sum(others)?))
                .flatten();
        }
        Ok(report)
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
    ) -> ([Option<Key>; 6], bool) {
        let (table, blocks) = (wave.inside.table(), &wave.end.blocks);
        let (mut outlets, mut is_copied, mut is_closed) = ([None; 6], [false; 6], [false; 6]);
        self.across.fit(table.len);
        for link in blocks.links(key) {
            let (neighbour, elements) = blocks.representative(link.neighbour);
            outlets[link.face] = link.leads_out.then_some(neighbour);
            is_closed[link.face] = !link.leads_in;
            match wave.block(neighbour).map(|block| lock(&block.content)).as_deref() {
                Some(Content::Labelled { base: their_base, labels }) => {
                    let (face, is_mirrored) = wave.images[elements[0]][link.face];
                    let (from, into) = (
                        &labels[face * table.face_len..][..table.face_len],
                        &mut self.across[link.face * table.face_len..],
                    );
                    // An offer from before the base is one that a corridor left out.
                    let too_low = if link.leads_in { L::NONE } else { L::default() };
                    label::copy_face(
                        simd,
                        from,
                        is_mirrored,
                        (their_base + 1) as i64 - base as i64,
                        too_low,
                        into,
                    );
                    is_copied[link.face] = true;
                }
                Some(Content::Finished { .. }) => outlets[link.face] = None,
                _ => {}
            }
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
        (outlets, is_two_way)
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
fn floors<S: Simd, L: Label>(simd: S, wave: &FaceWave<L>, key: Key) -> Option<(u64, Box<[L]>)> {
    if let Some(Content::Finished { base, floors }) =
        wave.block(key).map(|block| lock(&block.content)).as_deref()
    {
        return Some((*base, floors.clone()));
    }
    wave.read(key, |base, labels| {
        (
            base,
            simd.vectorize(|| {
                labels.chunks_exact(L::LANES).map(|piece| label::least(simd, piece)).collect()
            }),
        )
    })
}
