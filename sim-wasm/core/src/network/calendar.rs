//! Finds which of a fixed set of slots is due first.

use crate::time::Instant;

const TIE_BITS: u32 = 16;

/// A tournament tree. Moving a slot's time replays its path to the root, with no branch on the
/// data, and the root is the earliest.
pub struct Calendar {
    /// The root is at 1, and the children of `n` at `2n` and `2n + 1`. The slots come last.
    nodes: Vec<Entry>,
}

#[derive(Clone, Copy)]
struct Entry {
    /// The time, with a tie-breaker in the low bits.
    key: u64,
    slot: usize,
}

impl Calendar {
    pub fn new(slots: usize) -> Self {
        let never = Entry {
            key: key(Instant::NEVER, 0) | ((1 << TIE_BITS) - 1),
            slot: 0,
        };
        Self {
            nodes: vec![never; 2 * slots.next_power_of_two()],
        }
    }

    pub fn first_time(&self) -> Instant {
        self.nodes[1].time()
    }

    pub fn first_slot(&self) -> usize {
        self.nodes[1].slot
    }

    pub fn time_of(&self, slot: usize) -> Instant {
        self.nodes[self.nodes.len() / 2 + slot].time()
    }

    #[inline(always)]
    pub fn set(&mut self, slot: usize, at: Instant) {
        let mut node = self.nodes.len() / 2 + slot;
        let mut winner = Entry {
            key: key(at, slot),
            slot,
        };
        self.nodes[node] = winner;
        while node > 1 {
            let rival = self.nodes[node ^ 1];
            winner = std::hint::select_unpredictable(rival.key < winner.key, rival, winner);
            node /= 2;
            self.nodes[node] = winner;
        }
    }
}

impl Entry {
    fn time(self) -> Instant {
        Instant::from_nanos((self.key >> TIE_BITS) as i64)
    }
}

/// Ties fall by a hash of time and slot. In any fixed order, the same flow would take the last
/// place in a full buffer every time, and shut its equals out.
fn key(at: Instant, slot: usize) -> u64 {
    const ODD: u64 = 0x9e37_79b9_7f4a_7c15;
    let time = at.nanos() as u64;
    let mixed = (time ^ ((slot as u64) << 47)).wrapping_mul(ODD);
    let hash = (mixed ^ (mixed >> 32)).wrapping_mul(ODD);
    (time << TIE_BITS) | (hash >> (u64::BITS - TIE_BITS))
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
            assert!(
                wins.iter().all(|wins| (9_600..10_400).contains(wins)),
                "{wins:?}"
            );
        }
    }
}
