//! A queue in front of a transmitter that sends one packet at a time.

use super::Packet;
use crate::observer::Observer;
use crate::queue::{AnyQueue, Queue, QueueConfig, Waiting};
use crate::time::{Duration, Instant};

#[derive(Clone, Debug)]
pub struct LinkSettings {
    pub rate_mbps: f64,
    /// Waiting room, not counting the packet being sent.
    pub buffer_packets: usize,
    /// The chance that a data packet is lost after it has been sent.
    pub loss_rate: f64,
    pub queue: QueueConfig,
}

pub struct Link {
    settings: LinkSettings,
    /// The last packet's size and sending time. The next is nearly always the same.
    last_sent: (u16, Duration),
    queue: AnyQueue,
    sending: Option<Packet>,
    sent_at: Instant,
}

impl Link {
    pub fn new(settings: &LinkSettings) -> Self {
        Self {
            settings: settings.clone(),
            last_sent: (0, Duration::ZERO),
            queue: AnyQueue::new(&settings.queue, ()),
            sending: None,
            sent_at: Instant::NEVER,
        }
    }

    /// The packet being sent keeps its old rate, and a smaller buffer evicts nobody.
    pub fn configure(&mut self, settings: &LinkSettings) {
        self.settings = settings.clone();
        self.last_sent = (0, Duration::ZERO);
        let same_kind = self.queue.try_configure(&settings.queue);
        debug_assert!(same_kind, "no event may change a queue's kind");
    }

    pub fn loss_rate(&self) -> f64 {
        self.settings.loss_rate
    }

    pub fn next_departure(&self) -> Instant {
        self.sent_at
    }

    #[inline(always)]
    pub fn offer(&mut self, now: Instant, packet: Packet, observer: &mut impl Observer) {
        observer.on_offer(&packet);
        let idle = self.sending.is_none();
        // Every packet passes through the queue, even one that need not wait.
        let room = self.settings.buffer_packets + usize::from(idle);
        self.queue.enqueue(Waiting { since: now, packet }, room, observer);
        if idle {
            self.send_next(now, observer);
        }
    }

    /// The packet whose last bit leaves at `next_departure`.
    pub fn sending(&self) -> Option<&Packet> {
        self.sending.as_ref()
    }

    /// Lets go of that packet, and begins the next.
    #[inline(always)]
    pub fn send_next(&mut self, now: Instant, observer: &mut impl Observer) {
        let Some(Waiting { since, packet }) = self.queue.dequeue() else {
            self.sending = None;
            self.sent_at = Instant::NEVER;
            return;
        };
        observer.on_dequeue(&packet, now - since);
        if packet.bytes != self.last_sent.0 {
            let nanos = f64::from(packet.bytes) * 8e3 / self.settings.rate_mbps;
            self.last_sent = (packet.bytes, Duration::from_nanos(nanos));
        }
        self.sent_at = now + self.last_sent.1;
        self.sending = Some(packet);
    }
}
