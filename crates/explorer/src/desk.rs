//! The searches that are kept from one request to the next.

use std::sync::{Mutex, MutexGuard, PoisonError};

use hanoigraph::{Compass, Error, Reservation, Resources, Result, Solver};

use crate::stage::Stage;

/// The most desks that are kept while nobody uses them.
const MOST_IDLE: usize = 6;

/// The part of the budget that is left to the server's threads and buffers.
const SERVER_BYTES: u64 = 16 << 20;

/// What has been worked out about one goal under one set of rules. One request has it at a time.
pub struct Desk {
    pub solver: Solver,
    pub compass: Compass,
    /// Whether the compass has been used, which makes this desk the one to prefer.
    pub is_charted: bool,
}

/// Lends desks out. If the right one is in use it sets up another, so that no request waits.
pub struct Desks {
    resources: Resources,
    /// The latest last.
    idle: Mutex<Vec<Desk>>,
    _server: Option<Reservation>,
}

impl Desks {
    pub fn new(resources: Resources) -> Self {
        let _server = resources.reserve(SERVER_BYTES.min(resources.available() / 2)).ok();
        Self { resources, idle: Mutex::default(), _server }
    }

    pub fn lend<T>(&self, stage: &Stage, work: &dyn Fn(&mut Desk) -> Result<T>) -> Result<T> {
        let mut desk = self.take(stage);
        let mut outcome = work(&mut desk);
        if matches!(outcome, Err(Error::Memory { .. })) {
            // Idle desks hold part of the budget.
            let cleared = std::mem::take(&mut *self.idle()).len();
            if cleared > 0 {
                outcome = work(&mut desk);
            }
        }
        let mut idle = self.idle();
        idle.push(desk);
        let oldest = (idle.len() > MOST_IDLE).then(|| idle.remove(0));
        // Freeing large tables takes time, which others should not spend waiting for the lock.
        drop((idle, oldest));
        outcome
    }

    fn take(&self, stage: &Stage) -> Desk {
        let (rules, goal) = (stage.rules(), stage.problem.goal());
        let mut idle = self.idle();
        let fits =
            |&at: &usize| idle[at].solver.rules() == rules && idle[at].compass.goal() == goal;
        match (0..idle.len()).filter(fits).max_by_key(|&at| idle[at].is_charted) {
            Some(at) => idle.remove(at),
            None => Desk {
                solver: Solver::new(rules.clone(), self.resources.with_own_threads()),
                compass: Compass::new(goal.clone()),
                is_charted: false,
            },
        }
    }

    fn idle(&self) -> MutexGuard<'_, Vec<Desk>> {
        self.idle.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
