//! Finds which of a fixed set of slots is due first.

use crate::time::Instant;

/// A tournament tree. Moving a slot's time replays its path to the root, which is the earliest.
pub struct Calendar {
    /// The children of `n` are at `2n` and `2n + 1`. The slots come last.
    nodes: Vec<Entry>,
    /// Node 1, the root, kept at hand.
    first: Entry,
}

#[derive(Clone, Copy)]
struct Entry {
    at: Instant,
    slot: usize,
}

impl Calendar {
    pub fn new(slots: usize) -> Self {
        let first = Entry { at: Instant::NEVER, slot: 0 };
        Self { nodes: vec![first; 2 * slots.next_power_of_two().max(2)], first }
    }

    pub fn first_time(&self) -> Instant {
        self.first.at
    }

    pub fn first_slot(&self) -> usize {
        self.first.slot
    }

    pub fn time_of(&self, slot: usize) -> Instant {
        self.nodes[self.nodes.len() / 2 + slot].at
    }

    #[inline(always)]
    pub fn set(&mut self, slot: usize, at: Instant) {
        let nodes = self.nodes.as_mut_slice();
        let mut node = nodes.len() / 2 + slot;
        let mut winner = Entry { at, slot };
        while node > 1 {
            nodes[node] = winner;
            let rival = nodes[node ^ 1];
            winner = if rival.at == winner.at && rival.at != Instant::NEVER {
                std::cmp::min_by_key(rival, winner, Entry::tie_breaker)
            } else {
                std::hint::select_unpredictable(rival.at < winner.at, rival, winner)
            };
            node /= 2;
        }
        self.first = winner;
    }
}

impl Entry {
    /// Ties fall by a hash of time and slot. In any fixed order, the same flow would take the last
    /// place in a full buffer every time, and shut its equals out.
    fn tie_breaker(&self) -> u64 {
        const ODD: u64 = 0x9e37_79b9_7f4a_7c15;
        let mixed = (self.at.nanos() as u64 ^ ((self.slot as u64) << 47)).wrapping_mul(ODD);
        (mixed ^ (mixed >> 32)).wrapping_mul(ODD)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random::Random;

    #[test]
    fn the_first_slot_is_always_one_with_the_least_time() {
        let mut random = Random::stream(1, "calendar", "test");
        let mut calendar = Calendar::new(11);
        let mut times = [Instant::NEVER; 11];
        for _ in 0..2000 {
            let slot = (random.unit() * 11.0) as usize;
            times[slot] = Instant::from_nanos((random.unit() * 50.0) as i64);
            calendar.set(slot, times[slot]);
            assert_eq!(Some(&calendar.first_time()), times.iter().min());
            assert_eq!(times[calendar.first_slot()], calendar.first_time());
        }
    }

    #[test]
    fn slots_due_at_the_same_moments_each_come_first_equally_often() {
        for slots in [2, 3, 5, 8] {
            let mut calendar = Calendar::new(slots);
            let mut wins = vec![0; slots];
            for tick in 0..10_000 * slots as i64 {
                for slot in 0..slots {
                    calendar.set(slot, Instant::from_nanos(tick * 1_200_000));
                }
                wins[calendar.first_slot()] += 1;
            }
            assert!(wins.iter().all(|wins| (9_600..10_400).contains(wins)), "{wins:?}");
        }
    }
}
