//! The name of each state, fast enough to stream hundreds of millions.

use hanoigraph_notation::{Form, Notation};
use hanoigraph_puzzle::{Peg, Space};

/// The longest half of a name that the tables hold.
const HALF: usize = 16;

/// The most entries of a table.
const LARGEST_TABLE: u64 = 1 << 17;

type Table = Vec<([u8; HALF], u8)>;

/// Writes the names of states. A name in digits is joined from two halves that are looked up.
pub struct Names<'a> {
    space: &'a Space,
    notation: Notation,
    /// The halves for the small disks and for the large ones, if the notation has halves.
    tables: Option<[Table; 2]>,
}

impl<'a> Names<'a> {
    pub fn new(space: &'a Space, notation: Notation) -> Self {
        Self { space, notation, tables: tables(space, notation) }
    }

    #[inline(always)]
    pub fn push(&self, index: u64, out: &mut Vec<u8>) {
        let Some([small, large]) = &self.tables else { return self.push_whole(index, out) };
        let (index, split) = (index as u32, small.len() as u32);
        let (small, large) = (&small[(index % split) as usize], &large[(index / split) as usize]);
        for (text, length) in
            if self.notation.largest_first { [large, small] } else { [small, large] }
        {
            // Copying a fixed length and cutting it back is faster than copying a varying one.
            out.extend_from_slice(text);
            out.truncate(out.len() - HALF + usize::from(*length));
        }
    }

    #[inline(never)]
    fn push_whole(&self, index: u64, out: &mut Vec<u8>) {
        if self.notation.form == Form::Integer {
            return out.extend_from_slice(itoa::Buffer::new().format(index).as_bytes());
        }
        let name = self.notation.state(&self.space.state(index), self.space.rules().pegs());
        out.extend_from_slice(name.as_bytes());
    }
}

fn tables(space: &Space, notation: Notation) -> Option<[Table; 2]> {
    let (rules, disks) = (space.rules(), space.disks());
    if notation.form != Form::Digits || disks < 2 || u32::try_from(space.states()).is_err() {
        return None;
    }
    let name = |state: &[Peg]| notation.state(state, rules.pegs());
    let separator = if name(&[0, 0]).contains(',') { "," } else { "" };
    let table = |disks: usize, is_first: bool| -> Option<Table> {
        let half = Space::new(rules, disks).ok().filter(|half| half.states() <= LARGEST_TABLE)?;
        let entry = |index: u64| {
            let text = name(&half.state(index)) + if is_first { separator } else { "" };
            let mut padded = [0; HALF];
            padded.get_mut(..text.len())?.copy_from_slice(text.as_bytes());
            Some((padded, text.len() as u8))
        };
        (0..half.states()).map(entry).collect()
    };
    Some([
        table(disks / 2, !notation.largest_first)?,
        table(disks - disks / 2, notation.largest_first)?,
    ])
}
