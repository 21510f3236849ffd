//! Spelling a plan out, move by move, from any point.

use std::sync::Arc;

use hanoigraph_puzzle::{Error, Move, Peg, Result, State};
use num_bigint::BigUint;
use rustc_hash::FxHashMap;

use crate::three_pegs::TowerLengths;
use crate::{Plan, Recipe, Step, Transfer};

/// A transfer of fewer than 2^this moves is played from a stored pattern.
const PATTERN_BITS: u64 = 11;

/// Skipping under restricted rules keeps the lengths of all smaller towers, about 100 MiB at this.
const MAX_RESTRICTED_SKIP_BITS: u64 = 10_000;

/// A move of a pattern: its disk counts from the transfer's smallest, and its pegs are roles.
#[derive(Clone, Copy, Debug)]
struct Relative {
    disk: u16,
    from: u8,
    to: u8,
}

#[derive(Clone, Debug)]
enum Shape {
    Short(Arc<[Relative]>),
    Long,
}

/// The moves of a [`Plan`], made as they are asked for.
#[derive(Clone, Debug)]
pub struct Moves {
    plan: Plan,
    /// How many of the plan's own steps have been begun.
    begun: usize,
    /// The rest of the step that was begun last, next part on top.
    pending: Vec<Step>,
    shapes: FxHashMap<Transfer, Shape>,
    towers: TowerLengths,
    pattern: Arc<[Relative]>,
    played: usize,
    smallest: u32,
    /// The real peg for each role in `pattern`.
    roles: Box<[Peg; 256]>,
}

impl Plan {
    /// Every move.
    pub fn moves(&self) -> Moves {
        Moves {
            plan: self.clone(),
            begun: 0,
            pending: Vec::new(),
            shapes: FxHashMap::default(),
            towers: TowerLengths::default(),
            pattern: Arc::new([]),
            played: 0,
            smallest: 0,
            roles: Box::new(std::array::from_fn(|role| self.real(role as Peg))),
        }
    }

    /// The moves after the first `skip`, whose result is played on `state` at once.
    pub fn moves_after(&self, skip: &BigUint, state: &mut State) -> Result<Moves> {
        let is_restricted = matches!(self.recipe, Recipe::ThreePegs(_));
        if is_restricted && skip.bits().min(state.disks() as u64) > MAX_RESTRICTED_SKIP_BITS {
            return Err(Error::limit(format!(
                "under restricted rules, fewer than 2^{MAX_RESTRICTED_SKIP_BITS} moves can be skipped"
            )));
        }
        let (mut moves, mut left) = (self.moves(), skip.clone());
        while left != BigUint::ZERO {
            let Some(step) = moves.next_step() else { break };
            match step {
                Step::Move(_) => left -= 1u8,
                Step::Transfer(transfer) => {
                    match self.recipe.length(transfer, left.bits(), &mut moves.towers) {
                        Some(length) if length <= left => left -= length,
                        _ => {
                            moves.open(transfer);
                            continue;
                        }
                    }
                }
            }
            step.net_moves().for_each(|step| state.apply(Move { to: self.real(step.to), ..step }));
        }
        Ok(moves)
    }
}

impl Moves {
    fn next_step(&mut self) -> Option<Step> {
        self.pending.pop().or_else(|| {
            let step = *self.plan.steps.get(self.begun)?;
            self.begun += 1;
            Some(step)
        })
    }

    fn open(&mut self, transfer: Transfer) {
        self.pending.extend(self.plan.recipe.parts(transfer).into_iter().rev());
    }

    /// The next move once the pattern has run out.
    #[inline(never)]
    fn next_after_pattern(&mut self) -> Option<Move> {
        loop {
            let transfer = match self.next_step()? {
                Step::Move(Move { disk, from, to }) => {
                    return Some(Move { disk, from: self.plan.real(from), to: self.plan.real(to) });
                }
                Step::Transfer(Transfer { disks: 0, .. }) => continue,
                Step::Transfer(transfer) => transfer,
            };
            // Restricted rules tell the three pegs apart; under the others, roles are alike.
            let mut model = Transfer { smallest: 0, ..transfer };
            if !matches!(self.plan.recipe, Recipe::ThreePegs(_)) {
                (model.from, model.to, model.spare) = (0, 1, 2);
            }
            let Shape::Short(pattern) = self.shape(model) else {
                self.open(transfer);
                continue;
            };
            let roles = [
                (model.from, transfer.from),
                (model.to, transfer.to),
                (model.spare, transfer.spare),
            ];
            for (role, peg) in roles {
                self.roles[usize::from(role)] = self.plan.real(peg);
            }
            (self.pattern, self.played, self.smallest) = (pattern, 1, transfer.smallest);
            return Some(self.place(self.pattern[0]));
        }
    }

    fn shape(&mut self, model: Transfer) -> Shape {
        let (recipe, towers) = (&self.plan.recipe, &mut self.towers);
        let shape = self.shapes.entry(model).or_insert_with(|| {
            let length = recipe.length(model, PATTERN_BITS, towers);
            if model.extra > 252 || length.is_none_or(|length| length.bits() > PATTERN_BITS) {
                return Shape::Long;
            }
            let (mut pattern, mut pending) = (Vec::new(), vec![Step::Transfer(model)]);
            while let Some(step) = pending.pop() {
                match step {
                    Step::Move(Move { disk, from, to }) => {
                        pattern.push(Relative {
                            disk: disk as u16,
                            from: from as u8,
                            to: to as u8,
                        });
                    }
                    Step::Transfer(Transfer { disks: 0, .. }) => {}
                    Step::Transfer(part) => pending.extend(recipe.parts(part).into_iter().rev()),
                }
            }
            Shape::Short(pattern.into())
        });
        shape.clone()
    }

    #[inline]
    fn place(&self, step: Relative) -> Move {
        let (from, to) = (self.roles[usize::from(step.from)], self.roles[usize::from(step.to)]);
        Move { disk: self.smallest + u32::from(step.disk), from, to }
    }
}

impl Iterator for Moves {
    type Item = Move;

    #[inline]
    fn next(&mut self) -> Option<Move> {
        let Some(&step) = self.pattern.get(self.played) else {
            // Passing the result on whole would send every move through memory.
            let Move { disk, from, to } = self.next_after_pattern()?;
            return Some(Move { disk, from, to });
        };
        self.played += 1;
        Some(self.place(step))
    }

    #[inline]
    fn fold<B, F: FnMut(B, Move) -> B>(mut self, mut total: B, mut add: F) -> B {
        loop {
            for &step in &self.pattern[self.played..] {
                total = add(total, self.place(step));
            }
            self.played = self.pattern.len();
            let Some(step) = self.next_after_pattern() else { return total };
            total = add(total, step);
        }
    }
}
