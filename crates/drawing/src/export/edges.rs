//! The edges that leave each state, most of them from a table.

use hanoigraph_puzzle::{Move, Space};

/// The most states of the smallest disks whose moves are listed ahead.
const TABLE: u64 = 4096;

/// Lists each edge once or, if the graph is directed, each arc.
///
/// Once the smallest disks cover all pegs but one, no larger disk can move. That is so in most
/// states, whose edges then depend on those few disks alone.
pub struct Edges<'a> {
    space: &'a Space,
    pub is_directed: bool,
    /// For each state of the smallest disks, its moves and where they lead, if those are all.
    table: Vec<Option<Vec<(Move, u64)>>>,
}

impl<'a> Edges<'a> {
    pub fn new(space: &'a Space) -> Self {
        let pegs = space.rules().pegs();
        let disks = (TABLE.ilog(pegs as u64) as usize).min(space.disks());
        let mut edges = Self { space, is_directed: !space.rules().is_two_way(), table: Vec::new() };
        let entry = |index: u64| {
            let mut covered: Vec<_> = space.pegs(index).take(disks).collect();
            covered.sort_unstable();
            covered.dedup();
            (covered.len() + 1 >= pegs).then(|| {
                let mut moves = Vec::new();
                edges.work_out(index, |step, to| moves.push((step, to)));
                moves
            })
        };
        edges.table = (0..(pegs as u64).pow(disks as u32)).map(entry).collect();
        edges
    }

    /// Calls `visit` with each listed move from a state, and the state that it leads to.
    #[inline(always)]
    pub fn for_each(&self, from: u64, mut visit: impl FnMut(Move, u64)) {
        let small = from % self.table.len() as u64;
        match &self.table[small as usize] {
            Some(moves) => moves.iter().for_each(|&(step, to)| visit(step, from - small + to)),
            None => self.work_out(from, visit),
        }
    }

    fn work_out(&self, from: u64, mut visit: impl FnMut(Move, u64)) {
        self.space.for_each_move(from, |step, to| {
            if self.is_directed || from < to {
                visit(step, to);
            }
        });
    }
}
