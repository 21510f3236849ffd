//! Labels compressed for the disk, face by face so that one can be read alone.
//!
//! Neighbouring labels differ by little, and the same runs of differences keep coming back. So a
//! face is stored as the LZ4 block of its bytes, each less the same byte of the label before.

use std::io;

use borsh::{BorshDeserialize, BorshSerialize};

use super::label::Label;

/// Where each face's bytes end.
pub(super) type Ends = [u32; 6];

#[derive(Default, BorshSerialize, BorshDeserialize)]
pub(super) struct Packed {
    pub ends: Ends,
    pub bytes: Vec<u8>,
}

impl Packed {
    pub fn new<L: Label>(labels: &[L], face_len: usize) -> Self {
        let (mut packed, mut changes) = (Self::default(), Vec::new());
        for (face, labels) in labels.chunks_exact(face_len).enumerate() {
            let bytes: &[u8] = bytemuck::cast_slice(labels);
            changes.clear();
            changes.extend(&bytes[..size_of::<L>()]);
            changes
                .extend(bytes[size_of::<L>()..].iter().zip(bytes).map(|(a, b)| a.wrapping_sub(*b)));
            packed.bytes.extend(lz4_flex::block::compress(&changes));
            packed.ends[face..].fill(packed.bytes.len() as u32);
        }
        packed
    }
}

/// Where the bytes of a face begin.
pub(super) fn start(ends: &Ends, face: usize) -> usize {
    face.checked_sub(1).map_or(0, |before| ends[before] as usize)
}

/// Fills `into` with faces from `first` on, whose bytes these are.
pub(super) fn unpack<L: Label>(
    bytes: &[u8],
    ends: &Ends,
    first: usize,
    face_len: usize,
    into: &mut [L],
) -> io::Result<()> {
    for (face, labels) in (first..).zip(into.chunks_exact_mut(face_len)) {
        let range =
            start(ends, face) - start(ends, first)..ends[face] as usize - start(ends, first);
        let changes: &mut [u8] = bytemuck::cast_slice_mut(labels);
        lz4_flex::block::decompress_into(&bytes[range], changes).map_err(io::Error::other)?;
        let mut sums = [0u8; 4];
        for label in changes.chunks_exact_mut(size_of::<L>()) {
            for (byte, sum) in label.iter_mut().zip(&mut sums) {
                *sum = sum.wrapping_add(*byte);
                *byte = *sum;
            }
        }
    }
    Ok(())
}
