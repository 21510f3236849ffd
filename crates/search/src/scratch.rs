//! Working space that threads borrow and hand back, so that it is allocated once.

use std::sync::Mutex;

use crate::lock;

/// As many values as have been in use at once.
#[derive(Debug, Default)]
pub(crate) struct Scratch<S>(Mutex<Vec<S>>);

pub(crate) struct Loan<'a, S> {
    owner: &'a Scratch<S>,
    pub item: Option<S>,
}

impl<S: Default> Scratch<S> {
    pub fn lend(&self) -> Loan<'_, S> {
        Loan { owner: self, item: Some(lock(&self.0).pop().unwrap_or_default()) }
    }
}

impl<S> Drop for Loan<'_, S> {
    fn drop(&mut self) {
        lock(&self.owner.0).extend(self.item.take());
    }
}
