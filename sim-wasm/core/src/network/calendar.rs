//! Finds which of a fixed set of slots is due first.

use crate::time::Instant;

/// What a key has left below the time.
const LOW_BITS: u32 = 17;

/// A tournament. Moving a slot's time replays its heats up to the final, with no branch on the
/// data, and the winner is the earliest. A heat of four costs V8 less than two rounds of two.
pub struct Calendar {
    /// Places 0 and 1.
    finalists: [Key; 2],
    /// Heat `n` has four places from `4n + 2`, and sends its winner to place `n`. The slots have
    /// the places that are left.
    heats: Vec<[Key; 4]>,
    first: Key,
    /// The bits of a key that hold its slot.
    slot_mask: usize,
}

/// A time, then a tie-breaker, then a slot.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Key(u64);

impl Key {
    pub const NEVER: Self = Self(u64::MAX);

    pub fn time(self) -> Instant {
        Instant::from_nanos((self.0 >> LOW_BITS) as i64)
    }
}

impl Calendar {
    pub fn new(slots: usize) -> Self {
        let slots = slots.next_power_of_two().max(2);
        debug_assert!(slots <= 1 << (LOW_BITS - 4), "too few bits are left to break ties");
        let (mut heats, mut places) = (0, 2);
        while places < slots {
            (heats, places) = (heats + places, places * 4);
        }
        Self {
            finalists: [Key::NEVER; 2],
            heats: vec![[Key::NEVER; 4]; heats],
            first: Key::NEVER,
            slot_mask: slots - 1,
        }
    }

    pub fn first_key(&self) -> Key {
        self.first
    }

    pub fn first_time(&self) -> Instant {
        self.first.time()
    }

    pub fn first_slot(&self) -> usize {
        self.first.0 as usize & self.slot_mask
    }

    #[inline(always)]
    pub fn key(&self, slot: usize, at: Instant) -> Key {
        let time = at.nanos() as u64;
        let low = (tie_breaker(time, slot) & !self.slot_mask) | slot;
        Key((time << LOW_BITS) | low as u64)
    }

    #[inline(always)]
    pub fn set(&mut self, slot: usize, at: Instant) {
        self.set_key(slot, self.key(slot, at));
    }

    #[inline(always)]
    pub fn set_key(&mut self, slot: usize, mut winner: Key) {
        let mut place = self.heats.len() + slot;
        while let Some(heat) = self.heats.get_mut(place.wrapping_sub(2) / 4) {
            // Reading the rivals alone spares a wait for the write.
            let lane = place % 4;
            let [third, fourth] = heat.as_chunks().0[(lane / 2) ^ 1];
            let rival = heat[lane ^ 1].min(third).min(fourth);
            heat[lane] = winner;
            (winner, place) = (winner.min(rival), (place - 2) / 4);
        }
        self.first = winner.min(self.finalists[(place % 2) ^ 1]);
        self.finalists[place % 2] = winner;
    }
}

/// Ties fall by a hash of time and slot. In any fixed order, the same flow would take the last
/// place in a full buffer every time, and shut its equals out.
fn tie_breaker(time: u64, slot: usize) -> usize {
    const ODD: u32 = 0x9e37_79b9;
    let mixed = (time as u32).wrapping_add(slot as u32).wrapping_mul(ODD);
    ((mixed ^ (mixed >> 16)).wrapping_mul(ODD) >> (u32::BITS - LOW_BITS)) as usize
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random::Random;

    #[test]
    fn the_first_slot_is_always_one_with_the_least_time() {
        let mut random = Random::stream(1, "calendar", "test");
        for slots in [1, 2, 3, 8, 11, 200] {
            let mut calendar = Calendar::new(slots);
            let mut times = vec![Instant::NEVER; slots];
            for _ in 0..2000 {
                let slot = random.below(slots);
                times[slot] = Instant::from_nanos(random.below(5 * slots) as i64);
                calendar.set(slot, times[slot]);
                assert_eq!(Some(&calendar.first_time()), times.iter().min());
                assert_eq!(times[calendar.first_slot()], calendar.first_time());
            }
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
