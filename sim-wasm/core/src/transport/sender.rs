//! Sends what the controller, the receiver and the source allow, and repairs losses (RFC 6675 §5).

use super::retransmit_timer::RetransmitTimer;
use super::scoreboard::Scoreboard;
use crate::controller::{Ack, AnyController, Congestion, Controller, Limit, Signal};
use crate::network::{AckHeader, DataHeader, FlowIndex, Header, Packet, Sequence};
use crate::observer::{Observer, Transmission};
use crate::time::{Duration, Instant};

/// The application above a sender.
pub trait Source {
    /// A segment's size on the wire, or `None` if the application has not written it.
    fn segment_bytes(&self, sequence: Sequence) -> Option<u16>;
}

#[derive(Clone, Copy)]
pub struct SenderSettings {
    pub receiver_window_packets: Option<u32>,
    pub least_timeout: Duration,
}

pub struct Sender {
    flow: FlowIndex,
    controller: AnyController,
    /// The controller's, as of the last thing that it was told.
    window_packets: f64,
    receiver_window_packets: u32,
    scoreboard: Scoreboard,
    timer: RetransmitTimer,
    recovery: Recovery,
    /// The fast retransmit, which waits for neither the window nor the pace.
    resend_at_once: bool,
    round_began: Instant,
    paced_until: Instant,
    waiting_for_pace: bool,
}

/// Each lasts until all that was sent before it is acknowledged, so a window is cut only once.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Recovery {
    None,
    Fast { until: Sequence },
    Timeout { until: Sequence },
}

impl Sender {
    pub fn new(flow: FlowIndex, controller: AnyController, settings: SenderSettings) -> Self {
        Self {
            flow,
            window_packets: controller.window_packets(),
            controller,
            receiver_window_packets: settings.receiver_window_packets.unwrap_or(u32::MAX),
            scoreboard: Scoreboard::default(),
            timer: RetransmitTimer::new(settings.least_timeout),
            recovery: Recovery::None,
            resend_at_once: false,
            round_began: Instant::START,
            paced_until: Instant::START,
            waiting_for_pace: false,
        }
    }

    pub fn configure(&mut self, settings: SenderSettings) {
        self.receiver_window_packets = settings.receiver_window_packets.unwrap_or(u32::MAX);
        self.timer.set_least(settings.least_timeout);
    }

    /// Lets its owner give the controller new parameters, or replace it.
    pub fn adjust_controller(
        &mut self,
        adjust: impl FnOnce(&mut AnyController),
        observer: &mut impl Observer,
    ) {
        adjust(&mut self.controller);
        self.report_controller(observer);
    }

    pub fn report_controller(&mut self, observer: &mut impl Observer) {
        self.read_window(observer);
        observer.on_delay_target(self.flow, self.controller.delay_target());
    }

    /// How many segments it has taken from its source.
    pub fn segments_taken(&self) -> Sequence {
        self.scoreboard.next_new()
    }

    /// All that the source has written is acknowledged.
    pub fn is_drained(&self, source: &impl Source) -> bool {
        self.scoreboard.flight() == 0 && source.segment_bytes(self.segments_taken()).is_none()
    }

    /// When it needs `on_timer`, unless an ACK comes first. An earlier call does no harm.
    pub fn wake_at(&self) -> Instant {
        let deadline = self.timer.deadline();
        if self.waiting_for_pace { deadline.min(self.paced_until) } else { deadline }
    }

    /// The next packet, if one may leave now. Call it until none may, after every ACK and timer.
    #[inline(always)]
    pub fn poll(
        &mut self,
        now: Instant,
        source: &impl Source,
        observer: &mut impl Observer,
    ) -> Option<Packet> {
        self.waiting_for_pace = false;
        let window_is_full = f64::from(self.scoreboard.pipe() + 1) > self.window_packets;
        if window_is_full && !self.resend_at_once {
            return None;
        }
        let hole = self.scoreboard.next_hole();
        if hole.is_none() && self.scoreboard.flight() >= self.receiver_window_packets {
            return None;
        }
        let sequence = hole.unwrap_or(self.scoreboard.next_new());
        let bytes = source.segment_bytes(sequence)?;
        if now < self.paced_until && !self.resend_at_once {
            self.waiting_for_pace = true;
            return None;
        }

        // RFC 6298 §5.1, and RFC 6675 §6: a resent packet gets a whole timeout of its own.
        if sequence == self.scoreboard.oldest_unacknowledged() {
            self.timer.restart(now);
        }
        if hole.is_some() {
            self.scoreboard.on_resent(sequence);
            self.resend_at_once = false;
            observer.on_send(self.flow, Transmission::Repeat);
        } else {
            self.scoreboard.on_new_sent();
            observer.on_send(self.flow, Transmission::First);
        }
        self.paced_until = now + self.controller.pacing_gap();
        let header = Header::Data(DataHeader { sequence, sent_at: now });
        Some(Packet { flow: self.flow, bytes, header })
    }

    #[inline(always)]
    pub fn on_ack(
        &mut self,
        now: Instant,
        header: &AckHeader,
        source: &impl Source,
        observer: &mut impl Observer,
    ) {
        let flight_packets = self.scoreboard.flight();
        let advances = header.cumulative > self.scoreboard.oldest_unacknowledged();
        let delivered = self.scoreboard.on_ack(header);
        let rtt = now - header.echoed_sent_at;
        let starts_round = header.echoed_sent_at >= self.round_began;
        if starts_round {
            self.round_began = now;
        }

        if starts_round || (advances && self.timer.is_backed_off()) {
            self.timer.on_sample(rtt);
        }
        if self.scoreboard.flight() == 0 {
            self.timer.stop();
        } else if advances {
            self.timer.restart(now);
        }

        let counts = advances && !matches!(self.recovery, Recovery::Fast { .. });
        self.controller.on_ack(&Ack {
            now,
            packets: if counts { delivered } else { 0 },
            rtt,
            one_way_delay: header.one_way_delay,
            flight_packets,
            starts_round,
            limit: self.limit(source),
        });
        self.update_recovery();
        observer.on_rtt(self.flow, rtt);
        self.read_window(observer);
    }

    #[inline(always)]
    pub fn on_timer(&mut self, now: Instant, observer: &mut impl Observer) {
        if now >= self.timer.deadline() {
            self.time_out(now, observer);
        }
    }

    #[cold]
    fn time_out(&mut self, now: Instant, observer: &mut impl Observer) {
        let repeated = self.timer.is_backed_off();
        self.signal(if repeated { Signal::RepeatedTimeout } else { Signal::Timeout });
        self.recovery = Recovery::Timeout { until: self.scoreboard.next_new() };
        self.scoreboard.on_timeout();
        self.timer.back_off(now);
        self.resend_at_once = true;
        observer.on_timeout(self.flow);
        self.read_window(observer);
    }

    #[inline(always)]
    fn update_recovery(&mut self) {
        let oldest = self.scoreboard.oldest_unacknowledged();
        if let Recovery::Fast { until } | Recovery::Timeout { until } = self.recovery
            && oldest >= until
        {
            self.recovery = Recovery::None;
        }
        if self.recovery == Recovery::None && self.scoreboard.oldest_is_lost() {
            self.signal(Signal::Loss);
            self.recovery = Recovery::Fast { until: self.scoreboard.next_new() };
            self.resend_at_once = self.scoreboard.next_hole() == Some(oldest);
        }
    }

    #[inline(always)]
    fn read_window(&mut self, observer: &mut impl Observer) {
        self.window_packets = self.controller.window_packets();
        observer.on_window(self.flow, self.window_packets);
    }

    #[cold]
    fn signal(&mut self, signal: Signal) {
        let flight_packets = self.scoreboard.flight();
        self.controller.on_congestion(Congestion { signal, flight_packets });
    }

    #[inline(always)]
    fn limit(&self, source: &impl Source) -> Limit {
        if source.segment_bytes(self.scoreboard.next_new()).is_none() {
            Limit::Application
        } else if self.window_packets > f64::from(self.receiver_window_packets) {
            Limit::Receiver
        } else {
            Limit::Controller
        }
    }
}
