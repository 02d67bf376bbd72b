//! Queue disciplines: which packets wait for the link, and in what order they get it.

use crate::kinds::kinds;
use crate::network::Packet;
use crate::observer::Observer;
use crate::time::Instant;

kinds! {
    #[schemars(title = "Queue")]
    config: QueueConfig, running: AnyQueue, setup: (), dispatch: with_queue;
    "droptail" => drop_tail::DropTail,
}

#[derive(Clone, Copy)]
pub struct Waiting {
    pub since: Instant,
    pub packet: Packet,
}

pub trait Queue {
    /// Keeps the arrival or drops it, and reports which. At most `room` packets may wait.
    fn enqueue(&mut self, arrival: Waiting, room: usize, observer: &mut impl Observer);
    fn dequeue(&mut self) -> Option<Waiting>;
}

impl Queue for AnyQueue {
    #[inline(always)]
    fn enqueue(&mut self, arrival: Waiting, room: usize, observer: &mut impl Observer) {
        with_queue!(self, queue => queue.enqueue(arrival, room, observer));
    }

    #[inline(always)]
    fn dequeue(&mut self) -> Option<Waiting> {
        with_queue!(self, queue => queue.dequeue())
    }
}

impl Default for QueueConfig {
    fn default() -> Self {
        Self::DropTail(drop_tail::Config {})
    }
}
