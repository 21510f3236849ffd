//! What a problem file calls its disks, its pegs and its move.

use std::collections::HashMap;

use hanoigraph_puzzle::Peg;

/// Something that a disk can rest on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Object {
    /// A disk; 0 is the smallest.
    Disk(u32),
    /// A peg, counted from 0.
    Peg(Peg),
}

/// What an argument of the move action stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// The disk that moves.
    Disk,
    /// What it rests on before.
    Off,
    /// What it rests on after.
    Onto,
}

/// The names in a problem file. Letter case does not count, as in PDDL.
#[derive(Clone, Debug)]
pub struct Names {
    disks: Vec<String>,
    pegs: Vec<String>,
    objects: HashMap<String, Object>,
    action: String,
    roles: [Role; 3],
}

impl Names {
    /// Names for the disks, smallest first, and for the pegs, with the classical `move` action.
    pub fn new(disks: Vec<String>, pegs: Vec<String>) -> Self {
        let disk_objects = disks.iter().zip((0..).map(Object::Disk));
        let objects = disk_objects.chain(pegs.iter().zip((0..).map(Object::Peg)));
        let objects = objects.map(|(name, object)| (name.to_ascii_lowercase(), object)).collect();
        let roles = [Role::Disk, Role::Off, Role::Onto];
        Self { disks, pegs, objects, action: "move".to_owned(), roles }
    }

    /// The same names, with another action and another order of its arguments.
    pub fn with_action(self, action: String, roles: [Role; 3]) -> Self {
        Self { action, roles, ..self }
    }

    /// The names of the classical PDDL problems: `d1` is the smallest disk, `peg1` the first peg.
    pub fn classical(pegs: usize, disks: usize) -> Self {
        let numbered = |stem: &str, count| (1..=count).map(|n| format!("{stem}{n}")).collect();
        Self::new(numbered("d", disks), numbered("peg", pegs))
    }

    /// The names of ASP problems: the pegs from 1, and then the disks from the largest.
    pub fn numbered(pegs: usize, disks: usize) -> Self {
        let disks = (pegs + 1..=pegs + disks).rev().map(|number| number.to_string());
        Self::new(disks.collect(), (1..=pegs).map(|number| number.to_string()).collect())
    }

    /// The name of one of the problem's objects.
    pub fn name(&self, object: Object) -> &str {
        match object {
            Object::Disk(disk) => &self.disks[disk as usize],
            Object::Peg(peg) => &self.pegs[usize::from(peg)],
        }
    }

    /// The object that has this name, if any has.
    pub fn object(&self, name: &str) -> Option<Object> {
        self.objects.get(&name.to_ascii_lowercase()).copied()
    }

    /// The name of the move action.
    pub fn action(&self) -> &str {
        &self.action
    }

    /// What each of the action's arguments stands for.
    pub fn roles(&self) -> [Role; 3] {
        self.roles
    }
}
