//! Playing an attempt until it ends or breaks a rule. This needs no distances.

use hanoigraph_planning::Object;
use hanoigraph_puzzle::{Board, Illegal, Move, Rules, State};

use crate::fault::Cause;
use crate::{Attempt, Fault, Step};

/// What happens when an attempt is played.
#[derive(Clone, Debug)]
pub struct Replay {
    /// The moves before the first illegal one.
    pub moves: Vec<Move>,
    /// The board after them.
    pub board: Board,
    /// The first illegal move, if there is one.
    pub fault: Option<Fault>,
    /// The first of the legal moves, from 1, after which the attempt shows a wrong board.
    pub first_wrong_board: Option<usize>,
}

impl Replay {
    /// Plays an attempt from a start, which must pass [`Rules::check`].
    pub fn new(rules: &Rules, start: &State, attempt: &Attempt) -> Self {
        let mut board = Board::new(rules, start);
        let (mut moves, mut fault, mut first_wrong_board) =
            (Vec::with_capacity(attempt.steps.len()), None, None);
        for &step in &attempt.steps {
            match play(&mut board, step) {
                Ok(legal) => moves.push(legal),
                Err(illegal) => {
                    fault = Some(illegal);
                    break;
                }
            }
            if attempt
                .boards
                .get(moves.len() - 1)
                .is_some_and(|shown| shown.as_ref() != Some(board.state()))
            {
                first_wrong_board.get_or_insert(moves.len());
            }
        }
        Self { moves, board, fault, first_wrong_board }
    }
}

#[inline]
fn play(board: &mut Board, step: Step) -> Result<Move, Fault> {
    let peg_of = |disk: u32| {
        board.state().get(disk as usize).copied().ok_or(Fault::new(step, Cause::NoSuchDisk))
    };
    let (disk, from, to) = match step {
        Step::Between { disk, from, to } => (disk, from, to),
        Step::To { disk, to } | Step::Put { disk, onto: Object::Peg(to), .. } => {
            (Some(disk), peg_of(disk)?, to)
        }
        Step::Put { disk, onto: Object::Disk(onto), .. } => {
            (Some(disk), peg_of(disk)?, peg_of(onto)?)
        }
        Step::Stay => return Err(Fault::new(step, Cause::Illegal(Illegal::SamePeg))),
        Step::Jump => return Err(Fault::new(step, Cause::SeveralDisks)),
    };
    disk.map(peg_of).transpose()?;
    let fault = |cause: Cause| Fault::new(Step::Between { disk, from, to }, cause);
    let legal = board.check(disk, from, to).map_err(|illegal| fault(Cause::Illegal(illegal)))?;
    if let Step::Put { off, onto, .. } = step {
        let below = board.stacks()[usize::from(from)].iter().nth_back(1);
        let below = below.map_or(Object::Peg(from), |&disk| Object::Disk(disk));
        if let Some(off) = off.filter(|&off| off != below) {
            return Err(fault(Cause::NotOn(off)));
        }
        if board.top(to).map_or(Object::Peg(to), Object::Disk) != onto {
            return Err(fault(Cause::Covered(onto)));
        }
    }
    board.play(legal).map_err(|illegal| fault(Cause::Illegal(illegal)))?;
    Ok(legal)
}
