//! The window, its slow start and its back-off (RFC 5681 §3.1), which most controllers share.

use super::{Ack, Congestion, Limit, Signal};

/// RFC 5681 equation 4.
pub const LEAST_THRESHOLD_PACKETS: f64 = 2.0;

pub struct Window {
    packets: f64,
    /// Slow start lasts while the window is below this.
    threshold_packets: f64,
    uses_slow_start: bool,
}

impl Window {
    pub fn new(packets: f64, uses_slow_start: bool) -> Self {
        let mut window = Self { packets, threshold_packets: f64::INFINITY, uses_slow_start };
        window.use_slow_start(uses_slow_start);
        window
    }

    /// Switched off, it ends at once. Switched on, it waits for the next timeout.
    pub fn use_slow_start(&mut self, on: bool) {
        self.uses_slow_start = on;
        if !on {
            self.threshold_packets = 0.0;
        }
    }

    pub fn packets(&self) -> f64 {
        self.packets
    }

    pub fn in_slow_start(&self) -> bool {
        self.packets < self.threshold_packets
    }

    /// Moves the window outside slow start. The threshold follows it down, or a smaller window
    /// would slow-start straight back to where it was.
    pub fn set(&mut self, packets: f64) {
        self.packets = packets;
        if packets < self.threshold_packets {
            self.threshold_packets = packets;
        }
    }

    /// A packet for each ACK, which doubles the window every round trip.
    pub fn slow_start(&mut self, ack: &Ack) {
        if ack.packets > 0 && ack.limit == Limit::Controller {
            self.packets += 1.0;
        }
    }

    /// Reno's answer to congestion. It halves what was really in flight: a window that the
    /// receiver held back is more than that, and a flight swollen by an earlier recovery too much.
    pub fn back_off(&mut self, congestion: Congestion) {
        let used = self.packets.min(f64::from(congestion.flight_packets));
        self.cut_to((used / 2.0).max(LEAST_THRESHOLD_PACKETS), congestion.signal);
    }

    /// After a loss, go on from `packets`. After a timeout, slow-start up to it from one.
    pub fn cut_to(&mut self, packets: f64, signal: Signal) {
        if self.uses_slow_start && signal != Signal::RepeatedTimeout {
            self.threshold_packets = packets;
        }
        self.packets = if signal == Signal::Loss { packets } else { 1.0 };
    }
}
