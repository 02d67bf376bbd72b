//! BBR version 1 (Cardwell, Cheng, Gunn, Hassas Yeganeh and Jacobson, 2016), with Linux's constants.
//!
//! Departs from Linux in these ways: it sends single packets, so its window's allowance for bursts
//! is a fixed three packets; it has no allowance for ACK aggregation; and no policer detection.

use schemars::JsonSchema;
use serde::Deserialize;

use super::delivery_rate::DeliveryRate;
use super::{
    Ack, Beliefs, Congestion, Controller, DelayOver, Delays, Limit, Phase, Sent, Setup, Signal,
    Tone,
};
use crate::field::Field;
use crate::kinds::Kind;
use crate::random::Random;
use crate::time::{Duration, Instant};

/// The least gain that doubles the rate every round.
const STARTUP_GAIN: f64 = 2.0 / std::f64::consts::LN_2;
const CYCLE_GAINS: [f64; 8] = [1.25, 0.75, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0];
const PACING_MARGIN: f64 = 0.99;
const RATE_ROUNDS: usize = 10;
const RTT_LIFE: Duration = Duration::from_whole_millis(10_000);
const PROBE_RTT_TIME: Duration = Duration::from_whole_millis(200);
const LEAST_WINDOW_PACKETS: u32 = 4;
const BURST_PACKETS: f64 = 3.0;

/// Measures the link's rate and the path's least RTT, and paces to fit them. Loss hardly moves it.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(title = "Bbr", transform = Field::new("BBR"))]
pub struct Config {}

#[derive(Clone, Copy, Debug, PartialEq)]
enum State {
    Startup,
    Drain,
    ProbeBandwidth {
        phase: usize,
        since: Instant,
    },
    /// `low_since` is when the flight came down to the least window.
    ProbeRtt {
        low_since: Option<Instant>,
    },
}

pub struct Bbr {
    state: State,
    random: Random,
    sampler: DeliveryRate,
    packet_megabits: f64,
    limit: Limit,
    /// The highest rate in each of the last rounds, newest first, and the highest of those.
    round_rates: [f64; RATE_ROUNDS],
    packets_per_s: f64,
    /// The least RTT, and when it was seen.
    least_rtt: Option<(Duration, Instant)>,
    latest_rtt: Duration,
    /// The rate that Startup last raised by a quarter, and the rounds since.
    plateau: (f64, u32),
    pacing_packets_per_s: f64,
    window_packets: f64,
    /// What to return to after a recovery or a ProbeRTT.
    saved_window_packets: Option<f64>,
    /// In a recovery's first round, which began then, it sends one packet for each delivered.
    conserves_since: Option<Instant>,
    last_ack: Instant,
}

impl Kind for Bbr {
    type Config = Config;
    type Setup = Setup;

    fn new(_: &Config, setup: Setup) -> Self {
        Self {
            state: State::Startup,
            random: setup.random,
            sampler: DeliveryRate::default(),
            packet_megabits: f64::from(setup.packet_bytes) * 8e-6,
            limit: Limit::Controller,
            round_rates: [0.0; RATE_ROUNDS],
            packets_per_s: 0.0,
            least_rtt: None,
            latest_rtt: Duration::ZERO,
            plateau: (0.0, 0),
            pacing_packets_per_s: 0.0,
            window_packets: setup.initial_window_packets,
            saved_window_packets: None,
            conserves_since: None,
            last_ack: Instant::START,
        }
    }

    fn configure(&mut self, _: &Config) {}
}

impl Bbr {
    fn has_filled_the_pipe(&self) -> bool {
        self.plateau.1 >= 3
    }

    fn is_probing_rtt(&self) -> bool {
        matches!(self.state, State::ProbeRtt { .. })
    }

    /// The pacing gain and the window's gain.
    fn gains(&self) -> (f64, f64) {
        match self.state {
            State::Startup => (STARTUP_GAIN, STARTUP_GAIN),
            State::Drain => (1.0 / STARTUP_GAIN, STARTUP_GAIN),
            State::ProbeBandwidth { phase, .. } => (CYCLE_GAINS[phase], 2.0),
            State::ProbeRtt { .. } => (1.0, 1.0),
        }
    }

    fn update_rate(&mut self, ack: &Ack, least_rtt: Duration) {
        let Some(sample) = self.sampler.on_ack(ack).filter(|it| it.span >= least_rtt) else {
            return;
        };
        if sample.is_held_back && sample.packets_per_s < self.packets_per_s {
            return;
        }
        if ack.starts_round {
            self.round_rates.rotate_right(1);
            self.round_rates[0] = 0.0;
            self.packets_per_s = self.round_rates.into_iter().fold(0.0, f64::max);
        }
        self.round_rates[0] = self.round_rates[0].max(sample.packets_per_s);
        self.packets_per_s = self.packets_per_s.max(sample.packets_per_s);

        if ack.starts_round && !sample.is_held_back && !self.has_filled_the_pipe() {
            let (rate, rounds) = self.plateau;
            let has_grown = self.packets_per_s >= 1.25 * rate;
            self.plateau = if has_grown { (self.packets_per_s, 0) } else { (rate, rounds + 1) };
        }
    }

    fn next_state(&mut self, ack: &Ack, least_rtt: Duration) -> State {
        let (pipe, bdp) = (f64::from(ack.pipe_packets), self.packets_per_s * least_rtt.seconds());
        match self.state {
            State::Startup if self.has_filled_the_pipe() => State::Drain,
            State::Drain if pipe <= bdp => self.probe_bandwidth(ack.now),
            State::ProbeBandwidth { phase, since } => {
                let has_lasted = ack.now - since > least_rtt;
                let before_this_ack = pipe + f64::from(ack.delivered_packets);
                let is_over = match phase {
                    0 => has_lasted && (ack.lost_packets > 0 || before_this_ack >= 1.25 * bdp),
                    1 => has_lasted || before_this_ack <= bdp,
                    _ => has_lasted,
                };
                let next = State::ProbeBandwidth {
                    phase: (phase + 1) % CYCLE_GAINS.len(),
                    since: ack.now,
                };
                if is_over { next } else { self.state }
            }
            State::ProbeRtt { low_since: None } if ack.pipe_packets <= LEAST_WINDOW_PACKETS => {
                State::ProbeRtt { low_since: Some(ack.now) }
            }
            // It has been low for long enough, and for a whole round trip.
            State::ProbeRtt { low_since: Some(since) }
                if ack.now - since >= PROBE_RTT_TIME.max(ack.rtt) =>
            {
                self.least_rtt = Some((least_rtt, ack.now));
                if self.has_filled_the_pipe() {
                    self.probe_bandwidth(ack.now)
                } else {
                    State::Startup
                }
            }
            state => state,
        }
    }

    /// At any phase but the one that drains, so that flows do not probe in step.
    fn probe_bandwidth(&mut self, since: Instant) -> State {
        let phases = CYCLE_GAINS.len();
        let phase = (2 + (self.random.unit() * (phases - 1) as f64) as usize) % phases;
        State::ProbeBandwidth { phase, since }
    }

    #[cold]
    fn explain(&self, ack: &Ack, least_rtt: Duration) {
        let (pacing_gain, window_gain) = self.gains();
        let words = match self.state {
            State::Startup => {
                "The delivery rate is still growing, so it paces at {} times its estimate."
            }
            State::Drain => {
                "The rate has stopped growing. It paces at {} times its estimate, to drain the queue that it built."
            }
            State::ProbeBandwidth { phase: 0, .. } => {
                "For this round trip it paces at {} times its estimate, to see if there is more room."
            }
            State::ProbeBandwidth { phase: 1, .. } => {
                "It paces at {} times its estimate, to drain what its probe queued."
            }
            State::ProbeBandwidth { .. } => "It cruises, pacing at its estimate.",
            State::ProbeRtt { .. } => {
                let words = "Its least RTT was measured 10 s ago. So it holds four packets for 200 ms, to empty the queue and measure it again. The RTT is now {} ms.";
                return ack.why.say(words, || [ack.rtt.millis()]);
            }
        };
        ack.why.say(words, || [pacing_gain]);
        let words = "It takes the path to carry {} Mbps with an RTT of {} ms, which is {} packets. The window is only a cap, of about {} times that.";
        let bdp = self.packets_per_s * least_rtt.seconds();
        ack.why.add(words, || {
            [self.packets_per_s * self.packet_megabits, least_rtt.millis(), bdp, window_gain]
        });
        if ack.in_recovery {
            ack.why.add("It is lower while a loss is repaired.", || []);
        }
    }

    fn save_window(&mut self) {
        let saved = self.saved_window_packets.unwrap_or(0.0);
        self.saved_window_packets = Some(saved.max(self.window_packets));
    }

    fn update_window(&mut self, ack: &Ack, target_packets: f64) {
        let delivered = f64::from(ack.delivered_packets);
        let mut packets = (self.window_packets - f64::from(ack.lost_packets)).max(1.0);
        if !ack.in_recovery && !self.is_probing_rtt() {
            packets = packets.max(self.saved_window_packets.take().unwrap_or(0.0));
        }
        self.conserves_since.take_if(|since| !ack.in_recovery || ack.now - *since >= ack.rtt);
        if self.conserves_since.is_some() {
            packets = packets.max(f64::from(ack.pipe_packets) + delivered);
        } else {
            let grown = if ack.limit == Limit::Controller { packets + delivered } else { packets };
            if self.has_filled_the_pipe() {
                packets = grown.min(target_packets);
            } else if packets < target_packets {
                packets = grown;
            }
            packets = packets.max(LEAST_WINDOW_PACKETS.into());
        }
        self.window_packets =
            if self.is_probing_rtt() { packets.min(LEAST_WINDOW_PACKETS.into()) } else { packets };
    }
}

impl Controller for Bbr {
    #[inline(never)]
    fn on_ack(&mut self, ack: &Ack) {
        (self.limit, self.latest_rtt, self.last_ack) = (ack.limit, ack.rtt, ack.now);
        if self.least_rtt.is_none() {
            self.pacing_packets_per_s = STARTUP_GAIN * self.window_packets / ack.rtt.seconds();
        }
        let (mut least_rtt, seen) = *self.least_rtt.get_or_insert((ack.rtt, ack.now));
        let has_expired = ack.now - seen > RTT_LIFE;
        if ack.rtt < least_rtt || has_expired {
            least_rtt = ack.rtt;
            self.least_rtt = Some((ack.rtt, ack.now));
        }
        self.update_rate(ack, least_rtt);
        self.state = if has_expired && !self.is_probing_rtt() {
            self.save_window();
            State::ProbeRtt { low_since: None }
        } else {
            self.next_state(ack, least_rtt)
        };

        let (pacing_gain, window_gain) = self.gains();
        let pace = PACING_MARGIN * pacing_gain * self.packets_per_s;
        if (self.has_filled_the_pipe() && pace > 0.0) || pace > self.pacing_packets_per_s {
            self.pacing_packets_per_s = pace;
        }
        let extra =
            if matches!(self.state, State::ProbeBandwidth { phase: 0, .. }) { 2.0 } else { 0.0 };
        let bdp = self.packets_per_s * least_rtt.seconds();
        self.update_window(ack, window_gain * bdp + BURST_PACKETS + extra);
        if ack.why.is_heard() {
            self.explain(ack, least_rtt);
        }
    }

    fn on_congestion(&mut self, congestion: Congestion) {
        if congestion.signal != Signal::Mark {
            self.save_window();
            self.window_packets = f64::from(congestion.pipe_packets + 1);
            self.conserves_since = (congestion.signal == Signal::Loss).then_some(self.last_ack);
            let words = "BBR does not take that for a full link, and keeps its estimate of the rate. It holds the window at {} packets only while it repairs the loss.";
            congestion.why.add(words, || [self.window_packets]);
        } else {
            congestion.why.add("BBR ignores marks.", || []);
        }
    }

    fn window_packets(&self) -> f64 {
        self.window_packets
    }

    fn phase(&self) -> Phase {
        match self.state {
            State::Startup => Phase::new("Startup", Tone::Climbing),
            State::Drain => Phase::new("Drain", Tone::Yielding),
            State::ProbeBandwidth { .. } => Phase::new("ProbeBW", Tone::Steady),
            State::ProbeRtt { .. } => Phase::new("ProbeRTT", Tone::Yielding),
        }
    }

    #[inline(never)]
    fn on_send(&mut self, sent: Sent) -> Duration {
        self.sampler.on_send(sent, self.limit == Limit::Application || self.is_probing_rtt());
        let pace = self.pacing_packets_per_s;
        if pace > 0.0 {
            Duration::from_seconds(1.0 / pace).min(Duration::MINUTE)
        } else {
            Duration::ZERO
        }
    }

    fn beliefs(&self) -> Beliefs {
        let Some((base, _)) = self.least_rtt else { return Beliefs::default() };
        Beliefs {
            pacing_packets_per_s: Some(self.pacing_packets_per_s),
            link_packets_per_s: Some(self.packets_per_s),
            delays: Some(Delays {
                over: DelayOver::RoundTrip,
                base,
                queuing: self.latest_rtt - base,
            }),
            ..Beliefs::default()
        }
    }
}
