//! Labels: distances from a block's base, as narrow as the rules allow.
//!
//! A block's labels are its faces one after another. Entry `i` of a face is the state in which
//! bit `d` of `i` says which of the face's two holding pegs has disk `d`. One vector of labels is
//! a *piece*; a face with fewer states than that repeats to fill one.

use std::fmt::Debug;

use bytemuck::Pod;
use fearless_simd::{Simd, prelude::*, u8x64, u16x32, u32x16};

use super::table::{Shelf, Tables};

/// An unsigned integer whose greatest value stands for no path. Sums saturate to that.
pub(super) trait Label:
    Pod + Ord + Default + Debug + Send + Sync + Into<u64> + TryFrom<u64> + SimdIntElement
{
    /// The labels in a piece.
    const LANES: usize = 64 / size_of::<Self>();
    const NONE: Self;
    type Piece<S: Simd>: SimdInt<S, Element = Self>;

    /// The label for a distance; `NONE` if it does not fit.
    #[inline(always)]
    fn of(distance: u64) -> Self {
        Self::try_from(distance).unwrap_or(Self::NONE)
    }

    #[inline(always)]
    fn get(self) -> u64 {
        self.into()
    }

    /// The piece with this number, for the price of one bounds check.
    fn piece(labels: &[Self], piece: usize) -> &[Self];
    fn piece_mut(labels: &mut [Self], piece: usize) -> &mut [Self];

    fn shelf(tables: &Tables) -> &Shelf<Self>;
}

macro_rules! label {
    ($type:ty, $piece:ident, $shelf:tt) => {
        impl Label for $type {
            const NONE: Self = Self::MAX;
            type Piece<S: Simd> = $piece<S>;

            #[inline(always)]
            fn piece(labels: &[Self], piece: usize) -> &[Self] {
                &labels.as_chunks::<{ Self::LANES }>().0[piece]
            }

            #[inline(always)]
            fn piece_mut(labels: &mut [Self], piece: usize) -> &mut [Self] {
                &mut labels.as_chunks_mut::<{ Self::LANES }>().0[piece]
            }

            fn shelf(tables: &Tables) -> &Shelf<Self> {
                &tables.$shelf
            }
        }
    };
}
label!(u8, u8x64, 0);
label!(u16, u16x32, 1);
label!(u32, u32x16, 2);

/// The piece with this number.
#[inline(always)]
pub(super) fn load<S: Simd, L: Label>(simd: S, labels: &[L], piece: usize) -> L::Piece<S> {
    L::Piece::from_slice(simd, L::piece(labels, piece))
}

#[inline(always)]
pub(super) fn store<S: Simd, L: Label>(value: L::Piece<S>, labels: &mut [L], piece: usize) {
    value.store_slice(L::piece_mut(labels, piece));
}

#[inline(always)]
pub(super) fn splat<S: Simd, L: Label>(simd: S, label: L) -> L::Piece<S> {
    L::Piece::splat(simd, label)
}

/// Asks for a piece to be brought into the cache.
#[inline(always)]
pub(super) fn prefetch<L: Label>(labels: &[L], piece: usize) {
    let address = labels.as_ptr().wrapping_add(piece * L::LANES);
    #[cfg(target_arch = "x86_64")]
    #[allow(unsafe_code, reason = "a prefetch never faults, and every x86-64 has it")]
    unsafe {
        std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T0 }>(address.cast());
    }
    let _ = address;
}

/// The least label, or `NONE`.
#[inline(always)]
pub(super) fn least<S: Simd, L: Label>(simd: S, labels: &[L]) -> L {
    let mut least = splat(simd, L::NONE);
    for piece in 0..labels.len() / L::LANES {
        least = least.min(load(simd, labels, piece));
    }
    least.reduce_min()
}

/// The greatest label.
#[inline(always)]
pub(super) fn greatest<S: Simd, L: Label>(simd: S, labels: &[L]) -> L {
    let mut greatest = splat(simd, L::default());
    for piece in 0..labels.len() / L::LANES {
        greatest = greatest.max(load(simd, labels, piece));
    }
    greatest.reduce_max()
}

/// The least of `labels + extra` that is below its counterpart in `others`, or `NONE`.
#[inline(always)]
pub(super) fn least_below<S: Simd, L: Label>(simd: S, labels: &[L], extra: L, others: &[L]) -> L {
    let (none, extra) = (splat(simd, L::NONE), splat(simd, extra));
    let mut least = none;
    for piece in 0..labels.len() / L::LANES {
        let raised = load(simd, labels, piece).saturating_add(extra);
        least = least.min(raised.simd_lt(load(simd, others, piece)).select(raised, none));
    }
    least.reduce_min()
}

/// The least sum of a label and its counterpart, where neither is `NONE`.
#[inline(always)]
pub(super) fn least_sum<S: Simd, L: Label>(simd: S, labels: &[L], others: &[L]) -> Option<u64> {
    let mut least = splat(simd, L::NONE);
    for piece in 0..labels.len() / L::LANES {
        least = least.min(load(simd, labels, piece).saturating_add(load(simd, others, piece)));
    }
    let least = Some(least.reduce_min()).filter(|&least| least != L::NONE);
    least.map(L::get).or_else(|| {
        let pairs = labels.iter().zip(others).filter(|(a, b)| **a != L::NONE && **b != L::NONE);
        pairs.map(|(a, b)| a.get() + b.get()).min()
    })
}

/// Copies a face, back to front if `is_mirrored`, adding `change` to each label but `NONE`.
/// One that would fall below zero becomes `too_low`.
#[inline(always)]
pub(super) fn copy_face<S: Simd, L: Label>(
    simd: S,
    from: &[L],
    is_mirrored: bool,
    change: i64,
    too_low: L,
    into: &mut [L],
) {
    let (up, down) =
        (splat(simd, L::of(change.max(0) as u64)), splat(simd, L::of((-change).max(0) as u64)));
    let (none, too_low, pieces) =
        (splat(simd, L::NONE), splat(simd, too_low), from.len() / L::LANES);
    for piece in 0..pieces {
        let value = if is_mirrored {
            load(simd, from, pieces - 1 - piece).reverse()
        } else {
            load(simd, from, piece)
        };
        let changed = value.simd_lt(down).select(too_low, (value - down).saturating_add(up));
        store::<S, L>(value.simd_eq(none).select(none, changed), into, piece);
    }
}

/// Labels that start on a cache line.
#[derive(Clone, Debug, Default)]
pub(super) struct Labels<L> {
    lines: Vec<Line>,
    labels: std::marker::PhantomData<L>,
}

#[derive(Clone, Copy, Debug, Pod, bytemuck::Zeroable)]
#[repr(C, align(64))]
struct Line([u8; 64]);

impl<L: Label> Labels<L> {
    /// This many labels, rounded up to whole pieces, all `NONE`.
    pub fn new(len: usize) -> Self {
        let mut labels = Self::default();
        labels.reset(len);
        labels
    }

    /// Becomes [`Labels::new`] without allocating again.
    #[inline(always)]
    pub fn reset(&mut self, len: usize) {
        self.lines.clear();
        self.fit(len);
    }

    /// Takes this length, keeping whatever labels it held.
    #[inline(always)]
    pub fn fit(&mut self, len: usize) {
        self.lines.resize(len.div_ceil(L::LANES), Line([u8::MAX; 64]));
    }
}

impl<L: Label> std::ops::Deref for Labels<L> {
    type Target = [L];

    #[inline(always)]
    fn deref(&self) -> &[L] {
        bytemuck::cast_slice(&self.lines)
    }
}

impl<L: Label> std::ops::DerefMut for Labels<L> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [L] {
        bytemuck::cast_slice_mut(&mut self.lines)
    }
}
