//! Between states and facts about what each disk rests on.

use std::collections::HashMap;

use hanoigraph_puzzle::{Error, Goal, Peg, Result, State};

use crate::{Names, Object};

/// The most [`Goal`]s that a file's partial goal may stand for.
pub const MAX_GOALS: usize = 4096;

/// The most pegs and disks that those goals may hold between them.
const MAX_GOAL_ENTRIES: usize = 1 << 24;

/// Facts about one moment, checked against each other as they are added.
pub struct Resting<'a> {
    names: &'a Names,
    pegs: usize,
    below: Vec<Option<Object>>,
    /// What rests on an object; `None` if it is said to be clear.
    above: HashMap<Object, Option<u32>>,
}

/// A goal for the disks placed so far, largest first, and what is then on top of each peg.
#[derive(Clone)]
struct Partial {
    places: Vec<Option<Peg>>,
    tops: Vec<Object>,
}

impl<'a> Resting<'a> {
    /// No facts yet, about the named pegs and disks.
    pub fn new(names: &'a Names, pegs: usize, disks: usize) -> Self {
        Self { names, pegs, below: vec![None; disks], above: HashMap::new() }
    }

    /// Adds the fact that one object rests on another.
    pub fn put(&mut self, upper: Object, lower: Object) -> Result<()> {
        let (name, lower_name) = (self.names.name(upper), self.names.name(lower));
        let refuse =
            |cause: &str| Err(Error::input(format!("{name} is on {lower_name}, but {cause}")));
        let Object::Disk(disk) = upper else {
            return refuse("it rests on nothing at the start, so it is a peg and cannot move");
        };
        if matches!(lower, Object::Disk(other) if other <= disk) {
            return refuse("it is not the smaller of the two");
        }
        if let Some(other) = self.below[disk as usize].replace(lower).filter(|&old| old != lower) {
            return refuse(&format!("also on {}", self.names.name(other)));
        }
        match self.above.insert(lower, Some(disk)) {
            Some(Some(other)) if other != disk => refuse(&format!(
                "so is {}; 'on' must mean directly on",
                self.names.name(Object::Disk(other))
            )),
            Some(None) => refuse("that is said to be clear"),
            _ => Ok(()),
        }
    }

    /// Adds the fact that nothing rests on an object.
    pub fn clear(&mut self, object: Object) -> Result<()> {
        let Some(Some(disk)) = self.above.insert(object, None) else { return Ok(()) };
        let (name, upper) = (self.names.name(object), self.names.name(Object::Disk(disk)));
        Err(Error::input(format!("{name} is said to be clear, but {upper} is on it")))
    }

    /// An object that bears no disk and is not said to be clear.
    pub fn undescribed(&self) -> Option<Object> {
        let disks = (0..self.below.len() as u32).map(Object::Disk);
        let mut objects = (0..self.pegs as Peg).map(Object::Peg).chain(disks);
        objects.find(|object| !self.above.contains_key(object))
    }

    /// The state, if every disk has been put on something.
    pub fn state(&self) -> Result<State> {
        let mut pegs = vec![0; self.below.len()];
        for (disk, below) in self.below.iter().enumerate().rev() {
            pegs[disk] = match *below {
                Some(Object::Peg(peg)) => peg,
                Some(Object::Disk(lower)) => pegs[lower as usize],
                None => {
                    let name = self.names.name(Object::Disk(disk as u32));
                    return Err(Error::input(format!("the start does not say where {name} is")));
                }
            };
        }
        Ok(pegs.into())
    }

    /// Disjoint goals that together hold exactly the states in which the facts are true.
    ///
    /// A disk that the facts leave out is not simply free: `(on d1 peg3)` bars every larger disk
    /// from that peg.
    pub fn goals(&self) -> Result<Vec<Goal>> {
        let limit = MAX_GOALS.min(MAX_GOAL_ENTRIES / (self.pegs + self.below.len())).max(1);
        let tops = (0..self.pegs as Peg).map(Object::Peg).collect();
        let mut partials = vec![Partial { places: Vec::new(), tops }];
        for disk in (0..self.below.len() as u32).rev() {
            let mut next = Vec::new();
            for partial in partials {
                let places = self.places(disk, &partial.tops);
                if next.len() + places.len() > limit {
                    return Err(Error::limit(format!(
                        "the goal can be met in more than {limit} ways, which is the limit; \
                         say where more of the disks end"
                    )));
                }
                for (mut partial, place) in std::iter::repeat_n(partial, places.len()).zip(places) {
                    partial.places.push(place);
                    if let Some(peg) = place {
                        partial.tops[usize::from(peg)] = Object::Disk(disk);
                    }
                    next.push(partial);
                }
            }
            partials = next;
        }
        if partials.is_empty() {
            return Err(Error::input("no state meets the goal: it leaves some disk no peg"));
        }
        Ok(partials.into_iter().map(|partial| partial.places.into_iter().rev().collect()).collect())
    }

    /// The pegs on which a disk can go next; a lone `None` if it makes no difference which.
    fn places(&self, disk: u32, tops: &[Object]) -> Vec<Option<Peg>> {
        let below = self.below[disk as usize];
        let fits =
            |top: &Object| below.map_or(!self.above.contains_key(top), |below| below == *top);
        let pegs = (0..).zip(tops).filter(|(_, top)| fits(top));
        let places: Vec<Option<Peg>> = pegs.map(|(peg, _)| Some(peg)).collect();
        let is_free = places.len() == self.pegs && !self.above.contains_key(&Object::Disk(disk));
        if is_free { vec![None] } else { places }
    }
}

/// A state as facts.
pub struct Facts {
    /// Each disk with what it rests on, largest first.
    pub on: Vec<(Object, Object)>,
    /// The top object of each peg.
    pub clear: Vec<Object>,
}

impl Facts {
    /// The facts of a state.
    pub fn of(state: &[Peg], pegs: usize) -> Self {
        let mut clear: Vec<Object> = (0..pegs as Peg).map(Object::Peg).collect();
        let stack = |(disk, &peg): (usize, &Peg)| {
            let disk = Object::Disk(disk as u32);
            (disk, std::mem::replace(&mut clear[usize::from(peg)], disk))
        };
        Self { on: state.iter().enumerate().rev().map(stack).collect(), clear }
    }
}
