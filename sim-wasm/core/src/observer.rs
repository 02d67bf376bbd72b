//! How the parts report what happens. Nothing that listens can change the run.

use crate::network::{FlowIndex, LinkSettings, Packet};
use crate::time::{Duration, Instant};

/// Every report has an empty default, which compiles to nothing.
#[allow(unused_variables)]
pub trait Observer {
    /// Time has moved on. The reports that follow all happen at `now`.
    fn on_time(&mut self, now: Instant) {}

    fn on_link_settings(&mut self, settings: &LinkSettings) {}
    /// A packet has reached the link, which will queue it or drop it.
    fn on_offer(&mut self, packet: &Packet) {}
    fn on_enqueue(&mut self, packet: &Packet) {}
    /// The link begins to send a packet.
    fn on_dequeue(&mut self, packet: &Packet, waited: Duration) {}
    fn on_drop(&mut self, packet: &Packet) {}

    fn on_send(&mut self, flow: FlowIndex, copy: Transmission) {}
    /// A data packet has reached its receiver.
    fn on_receive(&mut self, flow: FlowIndex, copy: Transmission) {}
    fn on_rtt(&mut self, flow: FlowIndex, rtt: Duration) {}
    fn on_timeout(&mut self, flow: FlowIndex) {}
    fn on_window(&mut self, flow: FlowIndex, packets: f64) {}
    fn on_delay_target(&mut self, flow: FlowIndex, target: Option<Duration>) {}
    /// The receiver has the whole of a transfer that has a size.
    fn on_complete(&mut self, flow: FlowIndex, took: Duration) {}
    /// The sender has nothing more to send or resend.
    fn on_close(&mut self, flow: FlowIndex) {}
}

/// Whether the end that reports a data packet has had it before.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Transmission {
    First,
    Repeat,
}
