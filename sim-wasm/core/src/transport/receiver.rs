//! Answers data with a cumulative ACK and SACK blocks (RFC 2018), at once or delayed (RFC 5681
//! §4.2).

use super::arrivals::Arrivals;
use crate::network::{AckHeader, Block, DataHeader, Ecn, Sequence};
use crate::observer::Transmission;
use crate::time::{Duration, Instant};

const ACK_DELAY: Duration = Duration::from_whole_millis(100);

#[derive(Clone, Copy, Default)]
pub struct ReceiverSettings {
    pub delays_acks: bool,
    /// How much faster than the sender's its clock runs, as a fraction.
    pub clock_skew: f64,
}

#[derive(Default)]
pub struct Receiver {
    settings: ReceiverSettings,
    arrivals: Arrivals,
    marked_packets: u32,
    last_was_marked: bool,
    /// An ACK that waits for a second packet, and when it must go without one.
    held: Option<(Instant, AckHeader)>,
}

impl Receiver {
    pub fn new(settings: ReceiverSettings) -> Self {
        Self { settings, ..Self::default() }
    }

    pub fn configure(&mut self, settings: ReceiverSettings) {
        self.settings = settings;
    }

    /// How many packets have been handed to the application, in order.
    pub fn in_order(&self) -> Sequence {
        self.arrivals.cumulative()
    }

    pub fn wake_at(&self) -> Instant {
        self.held.as_ref().map_or(Instant::NEVER, |(due, _)| *due)
    }

    pub fn on_timer(&mut self, now: Instant) -> Option<AckHeader> {
        self.held.take_if(|(due, _)| now >= *due).map(|(_, ack)| ack)
    }

    /// Returns the ACK, unless it is held back.
    #[inline(always)]
    pub fn on_data(&mut self, now: Instant, data: DataHeader) -> (Option<AckHeader>, Transmission) {
        // What will never be resent leaves no hole: it is taken as it comes.
        let sequence = if data.is_reliable { data.sequence } else { self.in_order() };
        let is_expected = sequence == self.in_order() && !self.arrivals.has_holes();
        let (copy, newest, older) = if is_expected {
            self.arrivals.extend_to(sequence + 1);
            (Transmission::First, Block::default(), Block::default())
        } else {
            let (copy, [newest, older]) = self.on_out_of_order(sequence);
            (copy, newest, older)
        };
        let is_marked = data.ecn == Ecn::Marked;
        self.marked_packets += u32::from(is_marked);

        let mut one_way_delay = now - data.sent_at;
        if self.settings.clock_skew != 0.0 {
            one_way_delay = one_way_delay + (now - Instant::START).times(self.settings.clock_skew);
        }
        let ack = |echoed_sent_at| AckHeader {
            cumulative: self.arrivals.cumulative(),
            blocks: [newest, older],
            marked_packets: self.marked_packets,
            echoed_sent_at,
            one_way_delay,
        };
        let mut echoed_sent_at = data.sent_at;
        if self.settings.delays_acks {
            // RFC 8257 §3.2: where marking starts or stops, the sender must hear at once.
            let is_news = std::mem::replace(&mut self.last_was_marked, is_marked) != is_marked;
            if let Some((_, held)) = self.held.take() {
                // RFC 7323 §4.3: the earlier stamp, so that the sender's timeout allows for the delay.
                echoed_sent_at = held.echoed_sent_at;
            } else if is_expected && !is_news && data.is_reliable {
                self.held = Some((now + ACK_DELAY, ack(echoed_sent_at)));
                return (None, copy);
            }
        }
        (Some(ack(echoed_sent_at)), copy)
    }

    /// The newest arrival's block comes first. The one below makes up for a lost ACK.
    #[cold]
    fn on_out_of_order(&mut self, sequence: Sequence) -> (Transmission, [Block; 2]) {
        let mut copy = Transmission::Repeat;
        self.arrivals.insert(Block::new(sequence, sequence + 1), |_| copy = Transmission::First);
        let mut islands = self.arrivals.islands_down_from(sequence);
        (copy, [(); 2].map(|()| islands.next().unwrap_or_default()))
    }
}
