//! The end of a flow that takes its transfers in.

use crate::network::{AckHeader, DataHeader, FlowIndex, Sequence};
use crate::observer::{Observer, Transmission};
use crate::time::Instant;
use crate::transport::{Answer, Receiver, ReceiverSettings};

pub struct ReceivingEnd {
    receiver: Receiver,
    /// The `Transfer::began` that it knows of.
    pub began: Instant,
    /// How many make the transfer whole, if it is to be sent whole.
    pub whole_packets: Option<Sequence>,
    /// Otherwise they return with no queue and no rate.
    pub acks_cross_link: bool,
    /// The time that it has in the calendar.
    pub timer_at: Instant,
}

impl Default for ReceivingEnd {
    fn default() -> Self {
        Self {
            receiver: Receiver::default(),
            began: Instant::NEVER,
            whole_packets: None,
            acks_cross_link: false,
            timer_at: Instant::NEVER,
        }
    }
}

impl ReceivingEnd {
    /// Receives the transfer that `began` then, from nothing if it is a new one.
    pub fn follow(&mut self, began: Instant, settings: ReceiverSettings) {
        if began != self.began {
            (self.receiver, self.began) = (Receiver::default(), began);
        }
        self.receiver.configure(settings);
    }

    pub fn ack(&self) -> &AckHeader {
        self.receiver.ack()
    }

    /// When it next needs `on_timer`.
    pub fn wake_at(&self) -> Instant {
        self.receiver.wake_at()
    }

    /// An ACK may have been held back for long enough.
    pub fn on_timer(&mut self, now: Instant) -> Answer {
        self.receiver.on_timer(now)
    }

    #[inline(always)]
    pub fn on_data(
        &mut self,
        now: Instant,
        index: FlowIndex,
        data: DataHeader,
        observer: &mut impl Observer,
    ) -> Answer {
        if data.sent_at < self.began {
            let copy = if data.is_reliable { Transmission::Repeat } else { Transmission::First };
            observer.on_receive(index, copy, now - data.sent_at);
            return Answer::NotYet;
        }
        let (answer, copy) = self.receiver.on_data(now, data);
        observer.on_receive(index, copy, now - data.sent_at);
        if self.whole_packets == Some(self.receiver.in_order()) && copy == Transmission::First {
            observer.on_complete(index, now - self.began);
        }
        answer
    }
}
