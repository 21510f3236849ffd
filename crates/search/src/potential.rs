//! Steering both ends of a search towards the move of the largest disk.
//!
//! Every solution takes the largest disk off its start peg and, later, onto its goal peg. A
//! block's potential is a lower bound on the moves before the first can happen, or minus a lower
//! bound on the moves since the second, or zero while that disk is on another peg. It differs by
//! at most one between neighbours, so ordering a search by distance plus potential keeps it exact.
//!
//! The bounds come from pattern databases: the large disks are parted into groups, and each
//! group's own moves are looked up and added.

use std::sync::{Arc, Mutex};

use hanoigraph_puzzle::{Peg, Result, Rules, Space, Symmetries};
use rustc_hash::FxHashMap;

use crate::blocks::{Blocks, Key};
use crate::origin::{Origin, every_peg};
use crate::pool::{Pool, Slot};
use crate::{Resources, Watch, lock, tiles};

/// Keys are turned into table places this many bits at a time, at most.
const CHUNK_BITS: usize = 9;

/// For each state of some disks, the moves that they need to make way for a larger disk to leave
/// a peg; 255 if that many or more.
type Table = Arc<Slot<u8>>;

/// The tables built so far for one set of rules, by peg and number of disks.
#[derive(Debug, Default)]
pub struct Patterns(Mutex<FxHashMap<(Peg, usize), Table>>);

impl Patterns {
    /// Frees the tables that no search is using.
    pub fn clear(&self) {
        lock(&self.0).clear();
    }

    fn table(
        &self,
        rules: &Rules,
        peg: Peg,
        disks: usize,
        resources: &Resources,
        watch: &Watch,
    ) -> Result<Table> {
        if let Some(table) = lock(&self.0).get(&(peg, disks)) {
            return Ok(table.clone());
        }
        let mut table = Pool::new(Space::new(rules, disks)?.states() as usize, resources).take()?;
        table.fill(u8::MAX);
        let exit = |to: Peg| Origin {
            allowed: vec![every_peg(rules.pegs()) & !(1 << peg | 1 << to); disks],
        };
        let exits: Vec<Origin> = rules.targets(peg).map(exit).collect();
        tiles::label_bytes(rules, &exits, &mut table, resources, watch)?;
        Ok(lock(&self.0).entry((peg, disks)).or_insert(Arc::new(table)).clone())
    }
}

/// The potential of every block.
#[derive(Clone, Debug, Default)]
pub(crate) struct Potential {
    ends: Vec<End>,
    largest_shift: usize,
    digit_bits: usize,
}

#[derive(Clone, Debug)]
struct End {
    peg: Peg,
    sign: i64,
    /// Each group's table, and the bits of the key that hold it.
    groups: Vec<(Table, usize, u64)>,
    /// A chunk of a key as digits in base `pegs`, renamed to suit the tables.
    chunks: Arc<[u32]>,
    chunk_base: usize,
}

impl Potential {
    /// The potential for taking the largest disk between two pegs, from groups of at most
    /// `group_disks` disks. With none, it is zero.
    pub fn new(
        blocks: &Blocks,
        (from, to): (Peg, Peg),
        group_disks: usize,
        patterns: &Patterns,
        resources: &Resources,
        watch: &Watch,
    ) -> Result<Self> {
        if group_disks == 0 {
            return Ok(Self::default());
        }
        let (rules, bits) = (blocks.rules.made_two_way(), blocks.digit_bits());
        let (pegs, symmetries) = (rules.pegs(), Symmetries::fixing(&rules, []));
        let end = |peg: Peg, sign: i64| -> Result<End> {
            // Pegs that a symmetry exchanges share their tables.
            let names = &symmetries.elements()[symmetries.least_image([peg]).0];
            let group = |below: usize| {
                let disks = group_disks.min(below);
                let table =
                    patterns.table(&rules, names[usize::from(peg)], disks, resources, watch)?;
                Ok((table, (below - disks) * bits, disks as u64))
            };
            let groups =
                (1..blocks.large).rev().step_by(group_disks).map(group).collect::<Result<_>>()?;
            let digits = CHUNK_BITS / bits;
            let name = |digit: usize| {
                names.get(digit & ((1 << bits) - 1)).map_or(0, |&name| u32::from(name))
            };
            let chunk = |chunk: usize| {
                (0..digits).rfold(0, |sum, at| sum * pegs as u32 + name(chunk >> (at * bits)))
            };
            let chunks = (0..1 << (digits * bits)).map(chunk).collect();
            Ok(End { peg, sign, groups, chunks, chunk_base: pegs.pow(digits as u32) })
        };
        let ends = vec![end(from, 1)?, end(to, -1)?];
        Ok(Self { ends, largest_shift: (blocks.large - 1) * bits, digit_bits: bits })
    }

    /// The potential for the search from the goal.
    pub fn negated(&self) -> Self {
        let mut negated = self.clone();
        negated.ends.iter_mut().for_each(|end| end.sign = -end.sign);
        negated
    }

    #[inline]
    pub fn at(&self, key: Key) -> i64 {
        let Some(end) =
            self.ends.iter().find(|end| Key::from(end.peg) == key >> self.largest_shift)
        else {
            return 0;
        };
        let (digits, chunk_bits) = (CHUNK_BITS / self.digit_bits, end.chunks.len().ilog2());
        let moves = |(table, shift, disks): &(Table, usize, u64)| {
            let (mut rest, mut place, mut scale) = ((key >> shift) as u64, 0, 1);
            for _ in 0..(*disks as usize).div_ceil(digits) {
                place += scale * end.chunks[rest as usize & (end.chunks.len() - 1)] as usize;
                (rest, scale) = (rest >> chunk_bits, scale * end.chunk_base);
            }
            // The last chunk may have taken in disks above the group.
            i64::from(table[place % table.len()])
        };
        end.sign * end.groups.iter().map(moves).sum::<i64>()
    }
}
