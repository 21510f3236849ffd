//! The threads, memory and vector instructions that searches may use.

use std::hash::Hash;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};

use fearless_simd::Level;
use hanoigraph_puzzle::{Error, Peg, Result, Rules, Symmetries};
use rayon::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};
use rustc_hash::FxHashMap;

use crate::scratch::{Loan, Scratch};

/// The most threads that may be asked for.
pub const MAX_THREADS: usize = 1024;

/// Memory that no search accounts for: the program, its buffers and small vectors.
const UNCOUNTED_BYTES: u64 = 12 << 20;

/// The same for each thread: its stack and its scratch space.
const UNCOUNTED_BYTES_A_THREAD: u64 = 512 << 10;

/// One part in this many of the budget is left for the gaps between allocations.
const UNCOUNTED_SHARE: u64 = 24;

/// Before this part of the budget is claimed anew, the allocator must give it up.
const TRIMMED_SHARE: u64 = 128;
const MIN_TRIMMED_BYTES: u64 = 128 << 10;

/// Threads and a memory budget. Clones share both, so one budget can cover many searches.
///
/// Nothing is started or measured until a search needs it.
#[derive(Clone, Debug)]
pub struct Resources {
    shared: Arc<Shared>,
    pool: Arc<OnceLock<Option<ThreadPool>>>,
    level: Level,
    variation: Variation,
}

/// Ways to search otherwise than is quickest, so that a second run can confirm the first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Variation {
    /// The number of small disks within a block or tile, as far as the engine can hold them.
    pub block_disks: Option<usize>,
    /// Whether to search states one by one that a symmetry shows to be alike.
    pub no_symmetry: bool,
}

#[derive(Debug, Default)]
struct Shared {
    threads: OnceLock<usize>,
    budget: OnceLock<u64>,
    used: AtomicU64,
}

impl Default for Resources {
    /// Every core, and three quarters of the memory that is free.
    fn default() -> Self {
        Self {
            shared: Arc::default(),
            pool: Arc::default(),
            level: Level::new(),
            variation: Variation::default(),
        }
    }
}

impl Resources {
    /// Resources with this many threads and bytes; `None` takes the default.
    pub fn new(threads: Option<usize>, memory: Option<u64>) -> Result<Self> {
        if threads.is_some_and(|threads| !(1..=MAX_THREADS).contains(&threads)) {
            return Err(Error::input(format!("--threads must be from 1 to {MAX_THREADS}")));
        }
        let shared = Shared {
            threads: threads.map(OnceLock::from).unwrap_or_default(),
            budget: memory.map(OnceLock::from).unwrap_or_default(),
            ..Shared::default()
        };
        Ok(Self { shared: Arc::new(shared), ..Self::default() })
    }

    /// The same budget with as many threads again, whose work never queues behind this one's.
    ///
    /// ```
    /// let one = hanoigraph_search::Resources::new(Some(1), Some(1 << 30))?;
    /// let other = one.with_own_threads();
    /// let thread = || std::thread::current().id();
    /// assert_ne!(one.install(thread), other.install(thread));
    /// let _held = one.reserve(600 << 20)?;
    /// assert!(other.reserve(600 << 20).is_err());
    /// # Ok::<(), hanoigraph_puzzle::Error>(())
    /// ```
    pub fn with_own_threads(&self) -> Self {
        Self { pool: Arc::default(), ..self.clone() }
    }

    /// Uses these vector instructions in place of the best that the processor has.
    pub fn with_level(self, level: Level) -> Self {
        Self { level, ..self }
    }

    /// Searches in this way.
    pub fn with_variation(self, variation: Variation) -> Self {
        Self { variation, ..self }
    }

    /// The way of searching.
    pub fn variation(&self) -> Variation {
        self.variation
    }

    pub(crate) fn uses_symmetry(&self) -> bool {
        !self.variation.no_symmetry
    }

    /// The symmetries that a search may use, of those that leave these pegs in place.
    pub(crate) fn symmetries(&self, rules: &Rules, fixed: impl Iterator<Item = Peg>) -> Symmetries {
        if self.uses_symmetry() {
            Symmetries::fixing(rules, fixed)
        } else {
            Symmetries::trivial(rules)
        }
    }

    /// The vector instructions in use.
    pub fn level(&self) -> Level {
        self.level
    }

    /// The number of threads.
    pub fn threads(&self) -> usize {
        *self
            .shared
            .threads
            .get_or_init(|| std::thread::available_parallelism().map_or(1, usize::from))
    }

    /// Runs `work` where rayon's parallel calls use these threads.
    pub fn install<T: Send>(&self, work: impl FnOnce() -> T + Send) -> T {
        let build = || ThreadPoolBuilder::new().num_threads(self.threads()).build().ok();
        match self.pool.get_or_init(build) {
            Some(pool) => pool.install(work),
            None => work(),
        }
    }

    /// Maps `work` over items, on several threads if there is enough work to be worth it. Each
    /// call gets scratch space that no other call is using.
    pub(crate) fn map<I: Send, S: Default + Send, T: Send>(
        &self,
        items: Vec<I>,
        is_large: bool,
        scratch: &Scratch<S>,
        work: impl Fn(&mut S, I) -> Result<T> + Sync,
    ) -> Result<Vec<T>> {
        let run = |loan: &mut Loan<'_, S>, item| {
            work(loan.item.as_mut().expect("the loan is live"), item)
        };
        if is_large && items.len() > 1 && self.threads() > 1 {
            let most = items.len().div_ceil(16 * self.threads());
            return self.install(|| {
                items.into_par_iter().with_max_len(most).map_init(|| scratch.lend(), run).collect()
            });
        }
        let mut loan = scratch.lend();
        items.into_iter().map(|item| run(&mut loan, item)).collect()
    }

    /// The bytes that the whole process should stay under.
    pub fn budget(&self) -> u64 {
        *self.shared.budget.get_or_init(|| free_memory() / 4 * 3)
    }

    fn overhead(&self) -> u64 {
        let fixed = UNCOUNTED_BYTES + self.threads() as u64 * UNCOUNTED_BYTES_A_THREAD;
        fixed + self.budget() / UNCOUNTED_SHARE
    }

    /// The bytes that can still be reserved.
    pub fn available(&self) -> u64 {
        self.budget().saturating_sub(self.overhead() + self.shared.used.load(Relaxed))
    }

    /// The error for a job that needs this many bytes beyond those in use.
    pub fn shortfall(&self, bytes: u64) -> Error {
        let needed = bytes.saturating_add(self.overhead() + self.shared.used.load(Relaxed));
        Error::Memory { needed, budget: self.budget() }
    }

    /// Claims part of the budget. Do so before allocating.
    pub fn reserve(&self, bytes: u64) -> Result<Reservation> {
        let reservation = self.reservation();
        reservation.grow(bytes)?;
        Ok(reservation)
    }

    /// A claim on nothing yet.
    pub fn reservation(&self) -> Reservation {
        Reservation { resources: self.clone(), bytes: AtomicU64::new(0) }
    }
}

fn free_memory() -> u64 {
    let mut system = sysinfo::System::new();
    system.refresh_memory();
    // A container's own free figure counts the page cache as used, though it gives way.
    let container =
        system.cgroup_limits().map(|limits| limits.total_memory.saturating_sub(limits.rss));
    system.available_memory().min(container.unwrap_or(u64::MAX))
}

/// A part of the memory budget, which is given back on drop.
#[derive(Debug)]
pub struct Reservation {
    resources: Resources,
    bytes: AtomicU64,
}

impl Reservation {
    /// Claims more.
    pub fn grow(&self, bytes: u64) -> Result<()> {
        if bytes == 0 {
            return Ok(());
        }
        let room = self.resources.budget().saturating_sub(self.resources.overhead());
        let add = |used: u64| used.checked_add(bytes).filter(|&used| used <= room);
        let claimed = self.resources.shared.used.fetch_update(Relaxed, Relaxed, add);
        claimed.map_err(|_| self.resources.shortfall(bytes))?;
        self.bytes.fetch_add(bytes, Relaxed);
        Ok(())
    }

    /// Claims more, if the claim is below `bytes`. For one thread at a time.
    pub fn grow_to(&self, bytes: u64) -> Result<()> {
        self.grow(bytes.saturating_sub(self.bytes()))
    }

    /// Pushes onto a vector, claiming its capacity as that grows.
    #[inline]
    pub(crate) fn push<T>(&self, items: &mut Vec<T>, item: T) -> Result<()> {
        if items.len() == items.capacity() {
            let more = items.len().max(8);
            self.grow((more * size_of::<T>()) as u64)?;
            items.reserve_exact(more);
        }
        items.push(item);
        Ok(())
    }

    /// Makes room in a map for one more entry, claiming its capacity as that grows.
    #[inline]
    pub(crate) fn make_room<K: Hash + Eq, V>(&self, map: &mut FxHashMap<K, V>) -> Result<()> {
        if map.len() == map.capacity() {
            // The table doubles, and the old one lives until its entries have moved.
            let bytes = (map.capacity() / 7 * 8 * (size_of::<(K, V)>() + 1)) as u64;
            self.grow(2 * bytes)?;
            map.reserve(1);
            self.shrink(bytes);
        }
        Ok(())
    }

    /// Gives some of the claim back.
    pub fn shrink(&self, bytes: u64) {
        if bytes >= MIN_TRIMMED_BYTES && bytes >= self.resources.budget() / TRIMMED_SHARE {
            crate::pool::trim_heap();
        }
        self.bytes.fetch_sub(bytes, Relaxed);
        self.resources.shared.used.fetch_sub(bytes, Relaxed);
    }

    /// The bytes claimed.
    pub fn bytes(&self) -> u64 {
        self.bytes.load(Relaxed)
    }
}

impl Drop for Reservation {
    fn drop(&mut self) {
        self.shrink(self.bytes());
    }
}
