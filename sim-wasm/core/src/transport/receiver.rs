//! Answers every data packet at once, with a cumulative ACK and SACK blocks (RFC 2018).

use super::arrivals::Arrivals;
use crate::network::{AckHeader, Block, DataHeader, Sequence};
use crate::observer::Transmission;
use crate::time::Instant;

#[derive(Default)]
pub struct Receiver {
    arrivals: Arrivals,
}

impl Receiver {
    /// How many packets have been handed to the application, in order.
    pub fn in_order(&self) -> Sequence {
        self.arrivals.cumulative()
    }

    #[inline(always)]
    pub fn on_data(&mut self, now: Instant, data: DataHeader) -> (AckHeader, Transmission) {
        let mut copy = Transmission::Repeat;
        let packet = Block::new(data.sequence, data.sequence + 1);
        self.arrivals.insert(packet, |_| copy = Transmission::First);

        let mut blocks = [Block::default(); 3];
        if self.arrivals.has_holes() {
            // The newest arrival's block comes first. The others make up for lost ACKs.
            let islands = self.arrivals.islands_down_from(data.sequence);
            blocks.iter_mut().zip(islands).for_each(|(block, island)| *block = island);
        }
        let ack = AckHeader {
            cumulative: self.arrivals.cumulative(),
            blocks,
            echoed_sent_at: data.sent_at,
            one_way_delay: now - data.sent_at,
        };
        (ack, copy)
    }
}
