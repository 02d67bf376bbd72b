//! What lies between a link and the far end of one flow: delay and jitter, each way.

use crate::network::{DelayLines, FlowIndex};
use crate::random::Random;
use crate::scenario::{Flow, Instance};
use crate::time::{Duration, Instant};

pub struct Path {
    pub data: Leg,
    pub acks: Leg,
    /// This copy's draw from `rttSpreadMs`.
    added_rtt_ms: f64,
}

pub struct Leg {
    delay: Duration,
    jitter: Duration,
    reorders: bool,
    random: Random,
}

impl Path {
    pub fn new(instance: &Instance, seed: u64) -> Self {
        let leg = |purpose| Leg {
            delay: Duration::ZERO,
            jitter: Duration::ZERO,
            reorders: false,
            random: Random::stream(seed, &instance.id, purpose),
        };
        let added_rtt_ms = instance.added_rtt_ms;
        let mut path = Self { data: leg("jitter"), acks: leg("ack jitter"), added_rtt_ms };
        path.configure(&instance.settings);
        path
    }

    pub fn configure(&mut self, flow: &Flow) {
        let half_ms = (flow.rtt_ms + self.added_rtt_ms) / 2.0;
        let legs = [
            (&mut self.data, flow.extra_forward_ms, flow.jitter_ms),
            (&mut self.acks, flow.extra_reverse_ms, flow.reverse_jitter_ms),
        ];
        for (leg, extra_ms, jitter_ms) in legs {
            leg.delay = Duration::from_millis(half_ms + extra_ms);
            leg.jitter = Duration::from_millis(jitter_ms);
            leg.reorders = flow.reorder;
        }
    }
}

impl Leg {
    pub fn delay(&self) -> Duration {
        self.delay
    }

    #[inline(never)]
    fn draw_jitter(&mut self) -> Duration {
        self.jitter.times(self.random.unit())
    }

    #[inline(always)]
    pub fn carry<T: Copy + Default>(
        &mut self,
        now: Instant,
        header: &T,
        lines: &mut DelayLines<T>,
        flow: FlowIndex,
    ) {
        let mut due = now + self.delay;
        if self.jitter > Duration::ZERO {
            due = due + self.draw_jitter();
        }
        lines.push(flow, due, header);
        if self.reorders {
            lines.overtake(flow);
        }
    }
}
