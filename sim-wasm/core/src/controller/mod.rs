//! Congestion controllers: ACKs and congestion in, a window and a pace out.

mod base_delay;
#[cfg(test)]
mod testing;
mod window;

use crate::kinds::kinds;
use crate::random::Random;
use crate::time::{Duration, Instant};

kinds! {
    #[schemars(title = "Controller")]
    config: ControllerConfig, running: AnyController, setup: Setup, dispatch: with_controller;
    "newreno" => new_reno::NewReno,
    "vegas" => vegas::Vegas,
    "ledbat" => ledbat::Ledbat,
}

/// Decides how much a flow may have in flight. Loss detection and timers belong to the sender.
pub trait Controller {
    fn on_ack(&mut self, ack: &Ack);

    /// Called once for a window that met congestion, however many of its packets did.
    fn on_congestion(&mut self, congestion: Congestion);

    /// A real number. The sender keeps its whole part in flight.
    fn window_packets(&self) -> f64;

    /// Called as a packet leaves: how long the next must wait.
    fn pacing_gap(&mut self) -> Duration {
        Duration::ZERO
    }

    /// The queuing delay that it aims at, if it has one.
    fn delay_target(&self) -> Option<Duration> {
        None
    }
}

pub struct Setup {
    pub initial_window_packets: f64,
    pub random: Random,
}

/// What the sender has learnt from one ACK.
#[derive(Clone, Copy, Debug)]
pub struct Ack {
    pub now: Instant,
    /// Newly acknowledged packets that count toward the window: none for a duplicate ACK, or
    /// during fast recovery.
    pub packets: u32,
    pub rtt: Duration,
    pub one_way_delay: Duration,
    /// Sent and not cumulatively acknowledged, before this ACK.
    pub flight_packets: u32,
    /// It answers the first packet sent since the last round began.
    pub starts_round: bool,
    pub limit: Limit,
}

/// What holds the sender back. A window that is not the limit has not been tested, and must not
/// grow (RFC 7661 §1).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Limit {
    Controller,
    Receiver,
    Application,
}

#[derive(Clone, Copy, Debug)]
pub struct Congestion {
    pub signal: Signal,
    pub flight_packets: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Signal {
    Loss,
    Timeout,
    /// The timer has expired again for the same packet.
    RepeatedTimeout,
}

impl Controller for AnyController {
    #[inline(always)]
    fn on_ack(&mut self, ack: &Ack) {
        with_controller!(self, controller => controller.on_ack(ack));
    }

    fn on_congestion(&mut self, congestion: Congestion) {
        with_controller!(self, controller => controller.on_congestion(congestion));
    }

    #[inline(always)]
    fn window_packets(&self) -> f64 {
        with_controller!(self, controller => controller.window_packets())
    }

    #[inline(always)]
    fn pacing_gap(&mut self) -> Duration {
        with_controller!(self, controller => controller.pacing_gap())
    }

    fn delay_target(&self) -> Option<Duration> {
        with_controller!(self, controller => controller.delay_target())
    }
}
