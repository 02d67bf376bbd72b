//! The line of waiting packets that every discipline is built on.

use super::Waiting;
use crate::network::Ring;
use crate::observer::Observer;

#[derive(Default)]
pub struct Fifo {
    waiting: Ring<Waiting>,
    bytes: usize,
}

impl Fifo {
    pub fn len(&self) -> usize {
        self.waiting.len()
    }

    pub fn bytes(&self) -> usize {
        self.bytes
    }

    pub fn head(&self) -> Option<&Waiting> {
        self.waiting.front()
    }

    /// Takes the arrival in if fewer than `room` wait, and otherwise drops it.
    #[inline(always)]
    pub fn admit(&mut self, arrival: Waiting, room: usize, observer: &mut impl Observer) {
        if self.waiting.len() < room {
            observer.on_enqueue(&arrival.packet);
            self.bytes += usize::from(arrival.packet.bytes);
            self.waiting.rewind();
            self.waiting.push(|| arrival);
        } else {
            observer.on_drop(&arrival.packet);
        }
    }

    #[inline(always)]
    pub fn pop(&mut self) -> Option<Waiting> {
        self.bytes -= usize::from(self.waiting.front()?.packet.bytes);
        Some(*self.waiting.pop())
    }
}
