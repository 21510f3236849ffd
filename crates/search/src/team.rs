//! Several processes that share one search.

use std::fmt::Debug;

use borsh::{BorshDeserialize, BorshSerialize};

/// The processes of one job, each of which asks the same questions in the same order.
///
/// They share out the blocks of four-peg distances, censuses and eccentricities. Each answers any
/// other question on its own. If one fails, its owner must stop the others, which would wait.
pub trait Team: Debug + Send + Sync {
    /// This process's number, from 0.
    fn rank(&self) -> usize;

    /// The number of processes.
    fn size(&self) -> usize;

    /// Sends a parcel to each process, itself included, and gives the parcel from each. All
    /// processes call this together, from the thread that asked the question.
    fn exchange(&self, parcels: Vec<Vec<u8>>) -> Vec<Vec<u8>>;
}

pub(crate) fn pack(value: &impl BorshSerialize) -> Vec<u8> {
    borsh::to_vec(value).expect("a vector takes any bytes")
}

pub(crate) fn unpack<T: BorshDeserialize>(parcel: &[u8]) -> T {
    borsh::from_slice(parcel).expect("every process runs the same program")
}

/// Every process's value, by rank.
pub(crate) fn share<T: BorshSerialize + BorshDeserialize>(
    team: Option<&dyn Team>,
    value: T,
) -> Vec<T> {
    let Some(team) = team else { return vec![value] };
    team.exchange(vec![pack(&value); team.size()]).iter().map(|parcel| unpack(parcel)).collect()
}
