//! What the controllers' tests share.

use super::{Ack, Congestion, Limit, Setup, Signal};
use crate::random::Random;
use crate::time::{Duration, Instant};

pub fn setup(initial_window_packets: f64) -> Setup {
    Setup { initial_window_packets, random: Random::stream(1, "flow", "test") }
}

/// An ACK of one packet that queued for this long on a path with an RTT of 50 ms.
pub fn ack(queued_ms: f64) -> Ack {
    Ack {
        now: Instant::START,
        packets: 1,
        rtt: Duration::from_millis(50.0 + queued_ms),
        one_way_delay: Duration::from_millis(25.0 + queued_ms),
        flight_packets: 20,
        starts_round: false,
        limit: Limit::Controller,
    }
}

pub fn congestion(signal: Signal, flight_packets: u32) -> Congestion {
    Congestion { signal, flight_packets }
}

#[track_caller]
pub fn assert_close(actual: f64, expected: f64) {
    assert!((actual - expected).abs() < 1e-9, "{actual} is not {expected}");
}
