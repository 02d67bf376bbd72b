//! A packet is a small value that is copied from place to place, never allocated.

use crate::time::{Duration, Instant};

/// A flow's place in the scenario's list.
pub type FlowIndex = usize;

/// Counts packets, not bytes. The limit on a run's work keeps it from wrapping.
pub type Sequence = u32;

#[derive(Clone, Copy, Debug)]
pub struct Packet {
    pub flow: FlowIndex,
    /// On the wire, headers included.
    pub bytes: u16,
    pub header: Header,
}

#[derive(Clone, Copy, Debug)]
pub enum Header {
    Data(DataHeader),
    Ack(AckHeader),
}

#[derive(Clone, Copy, Debug)]
pub struct DataHeader {
    pub sequence: Sequence,
    pub sent_at: Instant,
}

#[derive(Clone, Copy, Debug)]
pub struct AckHeader {
    /// Every packet below this one has arrived.
    pub cumulative: Sequence,
    /// Three, as beside TCP's timestamps (RFC 2018 §3). Those not needed are empty.
    pub blocks: [Block; 3],
    /// The stamp of the packet that caused this ACK, so resent packets give RTT samples too.
    pub echoed_sent_at: Instant,
    pub one_way_delay: Duration,
}

/// The packets from `start` up to, but not including, `end`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Block {
    pub start: Sequence,
    pub end: Sequence,
}

impl Block {
    pub fn new(start: Sequence, end: Sequence) -> Self {
        Self { start, end }
    }

    pub fn len(self) -> u32 {
        self.end.saturating_sub(self.start)
    }

    pub fn is_empty(self) -> bool {
        self.end <= self.start
    }

    pub fn overlap(self, other: Self) -> u32 {
        Self::new(self.start.max(other.start), self.end.min(other.end)).len()
    }
}
