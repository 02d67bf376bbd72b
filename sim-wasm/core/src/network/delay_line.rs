//! Propagation. A path keeps its packets in order of arrival, so only the first on each
//! needs a place in the calendar, however many are in flight.

use super::calendar::{Calendar, Key};
use super::ring::Ring;
use crate::time::Instant;

/// One path. It carries one kind of header, and only that is stored.
pub struct DelayLine<T> {
    in_flight: Ring<(Key, T)>,
    /// In the calendar of heads, which its owner shares among its lines.
    slot: usize,
}

impl<T: Copy + Default> DelayLine<T> {
    pub fn new(slot: usize) -> Self {
        Self { in_flight: Ring::default(), slot }
    }

    /// It arrives when it is due, or with the one before it if the delay has just fallen.
    #[inline(always)]
    pub fn push(&mut self, due: Instant, header: &T, heads: &mut Calendar) {
        let key = heads.key(self.slot, due);
        if self.in_flight.is_empty() {
            self.in_flight.rewind();
            heads.set_key(self.slot, key);
        }
        self.in_flight.push(|| (key, *header));
    }

    /// It arrives when it is due, on a line whose packets come from many places.
    #[inline(always)]
    pub fn merge(&mut self, due: Instant, header: &T, heads: &mut Calendar) {
        let is_ahead = self.in_flight.back().is_some_and(|(last, _)| last.time() > due);
        self.push(due, header, heads);
        if is_ahead {
            self.overtake(heads);
        }
    }

    /// Moves the packet just pushed ahead of any that are due later.
    #[inline(never)]
    pub fn overtake(&mut self, heads: &mut Calendar) {
        let Some(&(key, _)) = self.in_flight.back() else { return };
        if self.in_flight.promote_newest(|&(other, _)| key < other) {
            heads.set_key(self.slot, key);
        }
    }

    /// Takes its head, which must be the first in the calendar.
    #[inline(always)]
    pub fn pop(&mut self, heads: &mut Calendar) -> &T {
        let (key, slot) = (heads.first_key(), heads.first_slot());
        debug_assert_eq!(slot, self.slot);
        heads.set_key(slot, self.in_flight.second().map_or(Key::NEVER, |&(next, _)| next.max(key)));
        &self.in_flight.pop().1
    }
}
