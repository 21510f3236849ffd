//! The nearest of several goals.

use hanoigraph_puzzle::{Goal, Peg, Result};
use hanoigraph_search::Watch;

use crate::{Distance, Solver};

impl Solver {
    /// The distance to the nearest of the goals, and every goal that lies at that distance.
    ///
    /// If none can be reached, the distance is infinite and all of them lie at it.
    pub fn nearest<'a>(
        &self,
        start: &[Peg],
        goals: &'a [Goal],
        watch: &Watch,
    ) -> Result<(Distance, Vec<&'a Goal>)> {
        let mut nearest = (Distance::proved(None::<u8>), Vec::new());
        for goal in goals {
            let distance = self.distance_between(start, goal, watch)?;
            let (new, old) = (&distance.length, &nearest.0.length);
            if new == old {
                nearest.1.push(goal);
            } else if (new.is_none(), new) < (old.is_none(), old) {
                nearest = (distance, vec![goal]);
            }
        }
        Ok(nearest)
    }
}
