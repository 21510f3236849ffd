//! Moves from a start.

use hanoigraph_puzzle::{Board, Error, Move, Result, Rules, State};

/// A start and the moves played from it: a solution, or somebody's attempt as far as it is legal.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Walk {
    /// The first state.
    pub start: State,
    /// The moves, each of which must be legal.
    pub moves: Vec<Move>,
}

impl Walk {
    /// Calls `visit` with the board at the start and after each move.
    pub(crate) fn replay(&self, rules: &Rules, mut visit: impl FnMut(&Board)) -> Result<()> {
        rules.check(&self.start)?;
        let mut board = Board::new(rules, &self.start);
        visit(&board);
        for (number, &step) in (1..).zip(&self.moves) {
            let illegal = |_| Error::input(format!("move {number} is illegal and cannot be drawn"));
            board.play(step).map_err(illegal)?;
            visit(&board);
        }
        Ok(())
    }
}
