//! A wave on faces as a checkpoint holds it: its work, its blocks, and its ghosts.

use std::io;

use borsh::{BorshDeserialize, BorshSerialize};
use hanoigraph_puzzle::Result;

use super::remote::News;
use super::{Content, FaceWave, NEVER};
use crate::blocks::Key;
use crate::checkpoint::{Input, Output, put, take};
use crate::faces::label::Label;
use crate::faces::packed::Packed;
use crate::lock;

#[derive(BorshSerialize, BorshDeserialize)]
enum SavedContent {
    Unvisited,
    Labelled { base: u64, labels: Packed },
    Finished { base: u64, floors: Vec<u8> },
}

impl<L: Label> FaceWave<L> {
    pub(super) fn write(&self, out: &mut Output) -> io::Result<()> {
        put(out, &(self.work, self.blocks.len() as u64))?;
        for blocks in self.blocks.chunks(self.most_visits) {
            let saved =
                self.resources.map(blocks.iter().collect(), true, &self.scratch, |_, block| {
                    Ok(match &*lock(&block.content) {
                        Content::Unvisited => Ok(SavedContent::Unvisited),
                        &Content::Labelled { base, ref labels } => self
                            .store
                            .packed(labels)
                            .map(|labels| SavedContent::Labelled { base, labels }),
                        &Content::Finished { base, ref floors } => Ok(SavedContent::Finished {
                            base,
                            floors: bytemuck::cast_slice(floors).into(),
                        }),
                    })
                });
            for (block, content) in blocks.iter().zip(saved.map_err(io::Error::other)?) {
                put(out, &(block.key, block.due, block.ends, content?))?;
            }
        }
        let ghosts = self.remote.iter().flat_map(|remote| &remote.ghosts);
        put(out, &(ghosts.clone().count() as u64))?;
        ghosts.into_iter().try_for_each(|(place, (base, labels))| {
            put(out, &(place, base, bytemuck::cast_slice::<L, u8>(labels)))
        })
    }

    pub(super) fn restore(&mut self, input: &mut Input) -> Result<()> {
        let (work, blocks): (u64, u64) = take(input)?;
        for _ in 0..blocks {
            let (key, due, ends, content): (Key, i64, i64, SavedContent) = take(input)?;
            let number = self.blocks.len() as u32;
            self.call(key, due)?;
            if ends != NEVER {
                self.end_at(number, ends)?;
            }
            *lock(&self.blocks[number as usize].content) = match content {
                SavedContent::Unvisited => Content::Unvisited,
                SavedContent::Labelled { base, labels } => {
                    self.resident.push_back(number);
                    Content::Labelled { base, labels: self.store.restore(&labels)? }
                }
                SavedContent::Finished { base, floors } => {
                    self.finished(base, bytemuck::pod_collect_to_vec(&floors).into())?
                }
            };
        }
        for _ in 0..take::<u64>(input)? {
            let (place, base, bytes): ((Key, u8), u64, Vec<u8>) = take(input)?;
            let remote = self.remote.as_mut().expect("a team's checkpoint is opened by a team");
            let mut labels = remote.pool.take()?;
            bytemuck::cast_slice_mut(&mut labels).copy_from_slice(&bytes);
            self.memory.make_room(&mut remote.ghosts)?;
            remote.ghosts.insert(place, (base, labels));
        }
        self.work = work;
        self.exchange(News::default()).map(drop)
    }
}
