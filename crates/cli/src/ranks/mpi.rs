//! A team of MPI ranks.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use hanoigraph::Team;
use indicatif::HumanBytes;
use mpi::collective::SystemOperation;
use mpi::datatype::{Partition, PartitionMut};
use mpi::topology::SimpleCommunicator;
use mpi::traits::*;
use mpi::{Count, Threading};

use super::{RANKS, Ranks};
use crate::terminal;

#[derive(Debug)]
struct World {
    rank: usize,
    size: usize,
    /// The bytes sent to other ranks.
    sent: AtomicU64,
}

impl Team for World {
    fn rank(&self) -> usize {
        self.rank
    }

    fn size(&self) -> usize {
        self.size
    }

    fn exchange(&self, parcels: Vec<Vec<u8>>) -> Vec<Vec<u8>> {
        let (world, outgoing) = (SimpleCommunicator::world(), parcels.concat());
        self.sent.fetch_add((outgoing.len() - parcels[self.rank].len()) as u64, Relaxed);
        let counts: Vec<Count> = parcels.into_iter().map(|parcel| count(parcel.len())).collect();
        let mut theirs = vec![0; self.size];
        world.all_to_all_into(&counts, &mut theirs);
        let mut incoming = vec![0u8; theirs.iter().map(|&bytes| bytes as usize).sum()];
        world.all_to_all_varcount_into(
            &Partition::new(&outgoing, &counts[..], starts(&counts)),
            &mut PartitionMut::new(&mut incoming, &theirs[..], starts(&theirs)),
        );
        let parcel = |(start, &bytes): (Count, &Count)| {
            incoming[start as usize..][..bytes as usize].to_vec()
        };
        starts(&theirs).into_iter().zip(&theirs).map(parcel).collect()
    }
}

fn count(bytes: usize) -> Count {
    bytes.try_into().expect("a step's faces come to less than 2 GiB")
}

fn starts(counts: &[Count]) -> Vec<Count> {
    counts
        .iter()
        .scan(0, |end, &bytes| Some(count(std::mem::replace(end, *end + bytes as usize))))
        .collect()
}

/// Runs a command on all the ranks that were started if they can share it, and else on the first.
pub fn run(is_shared: bool, command: impl FnOnce() -> u8) -> u8 {
    // Launchers set one of these. Without one, MPI would take a while to find that it is alone.
    if ["PMIX_RANK", "PMI_RANK"].iter().all(|name| std::env::var_os(name).is_none()) {
        return command();
    }
    let (universe, _) =
        mpi::initialize_with_threading(Threading::Funneled).expect("MPI starts once");
    let world = universe.world();
    let (rank, size) = (world.rank() as usize, world.size() as usize);
    if !is_shared || size == 1 {
        if rank == 1 {
            terminal::say(
                "note: ranks share only distance, census and eccentricity on four pegs; this runs on one",
            );
        }
        return if rank == 0 { command() } else { 0 };
    }
    let team = Arc::new(World { rank, size, sent: 0.into() });
    let on_this_machine = world.split_shared(world.rank()).size() as u64;
    RANKS.get_or_init(|| Ranks { team: team.clone(), on_this_machine });
    // The others would wait for ever for a rank that has failed.
    let status = std::panic::catch_unwind(std::panic::AssertUnwindSafe(command)).unwrap_or(101);
    if status > 1 {
        world.abort(status.into());
    }
    let mut sent = 0u64;
    world.all_reduce_into(&team.sent.load(Relaxed), &mut sent, SystemOperation::sum());
    if rank == 0 {
        terminal::say(format_args!("{size} ranks sent each other {}", HumanBytes(sent)));
    }
    status
}
