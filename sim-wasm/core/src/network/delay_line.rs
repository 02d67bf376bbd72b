//! Propagation. A path keeps its packets in order of arrival, so only the first on each
//! needs a place in the calendar, however many are in flight.

use super::calendar::{Calendar, Key};
use super::ring::Ring;
use crate::time::Instant;

/// A set of paths. Each carries one kind of header, and only that is stored.
pub struct DelayLines<T> {
    lines: Vec<Ring<(Key, T)>>,
    heads: Calendar,
}

impl<T: Copy + Default> DelayLines<T> {
    pub fn new(lines: usize) -> Self {
        Self { lines: vec![Ring::default(); lines], heads: Calendar::new(lines) }
    }

    pub fn next_arrival(&self) -> Instant {
        self.heads.first_time()
    }

    /// It arrives when it is due, or with the one before it if the delay has just fallen.
    #[inline(always)]
    pub fn push(&mut self, line: usize, due: Instant, header: &T) {
        let (in_flight, key) = (&mut self.lines[line], self.heads.key(line, due));
        let was_empty = in_flight.is_empty();
        in_flight.push(|| (key, *header));
        if was_empty {
            self.heads.set_key(line, key);
        }
    }

    /// It arrives when it is due, on a line whose packets come from many places.
    #[inline(always)]
    pub fn merge(&mut self, line: usize, due: Instant, header: &T) {
        let in_flight = &mut self.lines[line];
        let is_ahead = in_flight.back().is_some_and(|(last, _)| last.time() > due);
        in_flight.rewind();
        self.push(line, due, header);
        if is_ahead {
            self.overtake(line);
        }
    }

    /// Moves the packet just pushed ahead of any that are due later.
    #[inline(never)]
    pub fn overtake(&mut self, line: usize) {
        let in_flight = &mut self.lines[line];
        let Some(&(key, _)) = in_flight.back() else { return };
        if in_flight.promote_newest(|&(other, _)| key < other) {
            self.heads.set_key(line, key);
        }
    }

    /// Takes what is due at `next_arrival`, with the number of its line.
    #[inline(always)]
    pub fn pop(&mut self) -> (usize, T) {
        let (key, line) = (self.heads.first_key(), self.heads.first_slot());
        let in_flight = &mut self.lines[line];
        let (_, header) = *in_flight.pop();
        self.heads.set_key(line, in_flight.front().map_or(Key::NEVER, |&(next, _)| next.max(key)));
        (line, header)
    }
}
