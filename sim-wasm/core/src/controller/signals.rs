//! What the sender tells a controller.

use crate::time::{Duration, Instant};

/// What the sender has learnt from one ACK.
#[derive(Clone, Copy, Debug)]
pub struct Ack {
    pub now: Instant,
    /// Newly acknowledged packets that count toward the window: none for a duplicate ACK or one
    /// that reports a mark, nor for a round after a loss or a mark has cut it.
    pub packets: u32,
    /// All that it is the first to report, cumulatively or by SACK.
    pub delivered_packets: u32,
    /// Those that it shows to be lost.
    pub lost_packets: u32,
    /// Those that it is the first to report as marked.
    pub marked_packets: u32,
    pub is_duplicate: bool,
    pub rtt: Duration,
    /// From one sample a round.
    pub smoothed_rtt: Duration,
    /// By the receiver's clock, which may be skewed.
    pub one_way_delay: Duration,
    /// Sent and not cumulatively acknowledged, before this ACK.
    pub flight_packets: u32,
    /// Thought to be in the network, after this ACK.
    pub pipe_packets: u32,
    /// It answers the first packet sent since the last round began.
    pub starts_round: bool,
    /// Packets from before the last congestion are still unacknowledged.
    pub in_recovery: bool,
    pub limit: Limit,
}

/// What holds the sender back. A window that is not the limit has not been tested, and must not
/// grow.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Limit {
    Controller,
    Receiver,
    Application,
}

#[derive(Clone, Copy, Debug)]
pub struct Sent {
    pub now: Instant,
    /// Before this packet.
    pub pipe_packets: u32,
}

#[derive(Clone, Copy, Debug)]
pub struct Congestion {
    pub signal: Signal,
    pub flight_packets: u32,
    pub pipe_packets: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Signal {
    Loss,
    Mark,
    Timeout,
    /// The timer has expired again for the same packet.
    RepeatedTimeout,
}

impl Signal {
    pub fn is_timeout(self) -> bool {
        matches!(self, Self::Timeout | Self::RepeatedTimeout)
    }
}
