//! A wave whose blocks are dealt among the processes of a team.
//!
//! When a visit can help a neighbour that another process owns, the face between them goes there
//! with the call. The owner keeps it as a *ghost*, which its visits read in the neighbour's place.

use std::sync::Arc;

use borsh::{BorshDeserialize, BorshSerialize};
use fearless_simd::dispatch;
use hanoigraph_puzzle::{Peg, Result};
use rustc_hash::FxHashMap;

use super::FaceWave;
use crate::blocks::{Blocks, Key};
use crate::faces::label::{self, Label, Labels};
use crate::pool::{Pool, Slot};
use crate::team::{pack, unpack};
use crate::{Resources, Team};

/// The blocks that differ only in this many of the smallest large disks have one owner, at most.
/// Each halves the faces sent, and makes the shares less even.
const MAX_LOCAL_DISKS: usize = 4;

pub(in crate::faces) struct Remote<L> {
    team: Arc<dyn Team>,
    /// The renaming that makes this wave the other end's. A block and its image have one owner.
    mirror: Option<Vec<Peg>>,
    /// By a block of this process and its face: the base and labels on the other side.
    pub ghosts: FxHashMap<(Key, u8), (u64, Slot<L>)>,
    pub(super) pool: Pool<L>,
    /// The earliest time that is due in any process.
    pub(super) time: Option<i64>,
    /// The faces to send to each process.
    outgoing: Vec<Vec<Letter>>,
}

/// A call to a block, with the face of the block that calls.
#[derive(BorshSerialize, BorshDeserialize)]
struct Letter {
    to: Key,
    time: i64,
    from: Key,
    face: u8,
    base: u64,
    labels: Vec<u8>,
}

/// What a process tells the others after each step.
#[derive(Clone, Copy, Default, BorshSerialize, BorshDeserialize)]
pub(super) struct News {
    pub work: u64,
    pub meeting: Option<u64>,
}

impl<L: Label> Remote<L> {
    pub fn new(
        team: Arc<dyn Team>,
        mirror: Option<&[Peg]>,
        face_len: usize,
        resources: &Resources,
    ) -> Self {
        Self {
            outgoing: (0..team.size()).map(|_| Vec::new()).collect(),
            team,
            mirror: mirror.map(Vec::from),
            ghosts: FxHashMap::default(),
            pool: Pool::new(face_len, resources),
            time: None,
        }
    }

    /// The process that owns a block, unless it is this one.
    pub(super) fn other_owner(&self, blocks: &Blocks, key: Key) -> Option<usize> {
        let image = |names: &Vec<Peg>| blocks.representative(blocks.renamed(key, names)).0;
        let local = (blocks.large.saturating_sub(4) / 2).min(MAX_LOCAL_DISKS);
        let group = self.mirror.iter().map(image).fold(key, Key::min) >> (2 * local);
        let hash = (group as u64 ^ (group >> 64) as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 32;
        Some(((hash * self.team.size() as u64) >> 32) as usize)
            .filter(|&rank| rank != self.team.rank())
    }
}

impl<L: Label> FaceWave<L> {
    /// Has a neighbour visited no later than `time`, by whichever process owns it.
    pub(super) fn call_across(&mut self, from: Key, face: usize, to: Key, time: i64) -> Result<()> {
        let owner =
            self.remote.as_ref().and_then(|remote| remote.other_owner(&self.end.blocks, to));
        let Some(owner) = owner else { return self.call(to, time) };
        let len = self.inside.table().face_len;
        let letter = self.read(from, &mut Labels::default(), |base, labels| {
            let labels = bytemuck::cast_slice(&labels[face * len..][..len]).to_vec();
            Letter { to, time, from, face: face as u8, base, labels }
        })?;
        self.remote.as_mut().expect("there is an owner").outgoing[owner].extend(letter);
        Ok(())
    }

    /// Trades letters with the other processes, and gives the news of all of them together.
    pub(super) fn exchange(&mut self, own: News) -> Result<News> {
        let Some(remote) = &mut self.remote else { return Ok(own) };
        let sent = remote.outgoing.iter().flatten().map(|letter| letter.time);
        let time = sent.chain(self.due.keys().next().copied()).min();
        let parcels =
            remote.outgoing.iter_mut().map(|letters| pack(&(time, own, std::mem::take(letters))));
        let (mut all, mut earliest) = (News::default(), None);
        for parcel in remote.team.exchange(parcels.collect()) {
            let (time, news, letters): (Option<i64>, News, Vec<Letter>) = unpack(&parcel);
            earliest = earliest.into_iter().chain(time).min();
            all.work += news.work;
            all.meeting = all.meeting.into_iter().chain(news.meeting).min();
            letters.into_iter().try_for_each(|letter| self.receive(&letter))?;
        }
        self.remote.as_mut().expect("it is still there").time = earliest;
        Ok(all)
    }

    fn receive(&mut self, letter: &Letter) -> Result<()> {
        if self.is_finished(letter.to) {
            return Ok(());
        }
        let (blocks, remote) =
            (&self.end.blocks, self.remote.as_mut().expect("letters need a team"));
        let labels: Vec<L> = bytemuck::pod_collect_to_vec(&letter.labels);
        for link in blocks.links(letter.to) {
            let (neighbour, elements) = blocks.representative(link.neighbour);
            let (face, is_mirrored) = self.images[elements[0]][link.face];
            if (neighbour, face) == (letter.from, letter.face.into()) {
                let mut ghost = remote.pool.take()?;
                dispatch!(self.inside.level, simd => label::copy_face(simd, &labels, is_mirrored, 0, L::NONE, &mut ghost));
                self.memory.make_room(&mut remote.ghosts)?;
                remote.ghosts.insert((letter.to, link.face as u8), (letter.base, ghost));
            }
        }
        self.call(letter.to, letter.time)
    }
}
