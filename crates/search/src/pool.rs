//! Arrays of one size, cut from huge pages and charged to the memory budget.
//!
//! The general allocator would fault these in 4 KiB at a time, and keep them after a search.

#![allow(unsafe_code, reason = "slots are disjoint parts of shared mappings")]

use std::marker::PhantomData;
use std::ops::{Deref, DerefMut};
use std::sync::{Arc, Mutex};

use bytemuck::Pod;
use hanoigraph_puzzle::Result;
use memmap2::{MmapOptions, MmapRaw};

use crate::{Reservation, Resources, lock};

const LINE_BYTES: usize = 64;
const HUGE_PAGE_BYTES: usize = 2 << 20;
const FIRST_MAPPING_BYTES: usize = 32 << 10;
const MAX_MAPPING_BYTES: usize = 32 << 20;

/// A source of [`Slot`]s of `len` elements. Its memory is freed when its clones and they are all
/// dropped.
#[derive(Clone, Debug)]
pub(crate) struct Pool<T>(Arc<Shared>, PhantomData<T>);

#[derive(Debug)]
struct Shared {
    len: usize,
    stock: Mutex<Stock>,
    resources: Resources,
    memory: Reservation,
}

#[derive(Debug, Default)]
struct Stock {
    mappings: Vec<MmapRaw>,
    /// The part of the last mapping that no slot has had, as addresses.
    fresh: std::ops::Range<usize>,
    returned: Vec<usize>,
}

/// An array that starts on a cache line. It holds zeros or what its last owner left.
#[derive(Debug)]
pub(crate) struct Slot<T> {
    /// Of `pool.len` elements within one of the pool's mappings, which no other slot overlaps.
    address: usize,
    pool: Arc<Shared>,
    elements: PhantomData<T>,
}

impl<T: Pod> Pool<T> {
    pub fn new(len: usize, resources: &Resources) -> Self {
        const { assert!(align_of::<T>() <= LINE_BYTES) };
        let (resources, memory) = (resources.clone(), resources.reservation());
        Self(Arc::new(Shared { len, stock: Mutex::default(), resources, memory }), PhantomData)
    }

    /// The number of elements in a slot.
    pub fn slot_len(&self) -> usize {
        self.0.len
    }

    /// The memory that it holds.
    pub fn bytes(&self) -> u64 {
        self.0.memory.bytes()
    }

    /// How many slots can be taken without claiming more memory.
    pub fn spare(&self) -> usize {
        let stock = lock(&self.0.stock);
        stock.returned.len() + stock.fresh.len() / self.slot_bytes()
    }

    pub fn slot_bytes(&self) -> usize {
        (self.0.len * size_of::<T>()).max(1).next_multiple_of(LINE_BYTES)
    }

    pub fn take(&self) -> Result<Slot<T>> {
        let bytes = self.slot_bytes();
        let mut stock = lock(&self.0.stock);
        let address = match stock.returned.pop() {
            Some(address) => address,
            None => {
                if stock.fresh.len() < bytes {
                    self.0.map_more(&mut stock, bytes)?;
                }
                stock.fresh.start += bytes;
                stock.fresh.start - bytes
            }
        };
        Ok(Slot { address, pool: self.0.clone(), elements: PhantomData })
    }
}

impl Shared {
    fn map_more(&self, stock: &mut Stock, slot_bytes: usize) -> Result<()> {
        let wanted = (self.memory.bytes() as usize).clamp(FIRST_MAPPING_BYTES, MAX_MAPPING_BYTES);
        let bytes = wanted.min((self.resources.available() / 16) as usize).max(slot_bytes);
        let is_huge = bytes >= HUGE_PAGE_BYTES / 4;
        let bytes = bytes.next_multiple_of(if is_huge { HUGE_PAGE_BYTES } else { 4096 });
        // Each slot may also come to stand in the list of those returned.
        self.memory.grow((bytes + bytes / slot_bytes * 16) as u64)?;
        let mapping = MmapOptions::new().len(bytes).map_anon();
        let mapping = MmapRaw::from(mapping.map_err(|_| self.resources.shortfall(bytes as u64))?);
        #[cfg(target_os = "linux")]
        if is_huge {
            let _ = mapping.advise(memmap2::Advice::HugePage);
        }
        let start = mapping.as_mut_ptr().expose_provenance();
        stock.fresh = start..start + bytes;
        stock.mappings.push(mapping);
        Ok(())
    }
}

/// Hands freed memory back to the system, where glibc would keep it resident.
pub(crate) fn trim_heap() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    {
        unsafe extern "C" {
            safe fn malloc_trim(keep: usize) -> std::ffi::c_int;
        }
        malloc_trim(0);
    }
}

impl<T: Pod> Deref for Slot<T> {
    type Target = [T];

    #[inline]
    fn deref(&self) -> &[T] {
        // SAFETY: see `address`. The pool outlives the slot, and any bytes are a valid `Pod`.
        unsafe {
            std::slice::from_raw_parts(
                std::ptr::with_exposed_provenance(self.address),
                self.pool.len,
            )
        }
    }
}

impl<T: Pod> DerefMut for Slot<T> {
    #[inline]
    fn deref_mut(&mut self) -> &mut [T] {
        // SAFETY: as for `deref`, and the slot is borrowed exclusively.
        unsafe {
            std::slice::from_raw_parts_mut(
                std::ptr::with_exposed_provenance_mut(self.address),
                self.pool.len,
            )
        }
    }
}

impl<T> Drop for Slot<T> {
    fn drop(&mut self) {
        lock(&self.pool.stock).returned.push(self.address);
    }
}
