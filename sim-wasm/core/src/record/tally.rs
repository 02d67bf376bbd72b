//! Counts what happens in the measure window, and works out the result.

use super::gauge::Integral;
use super::histogram::Histogram;
use super::result::{FlowResult, RunResult};
use crate::network::{FlowIndex, LinkSettings, Packet};
use crate::observer::{Observer, Transmission};
use crate::time::{Duration, Instant};

/// It always counts. Its owner clears it where the window begins and reads it where the window
/// ends, so no packet pays for a test of the time.
pub struct Tally {
    now: Instant,
    since: Instant,
    rate_mbps: Integral,
    queue_packets: Integral,
    waits: Histogram,
    first_loss: Option<Instant>,
    flows: Vec<FlowCounts>,
}

#[derive(Clone, Default)]
struct FlowCounts {
    offered: f64,
    dropped: f64,
    sent: f64,
    resent: f64,
    delivered: u32,
    timeouts: u32,
    rtt_samples: f64,
    rtt_nanos: f64,
    completed: u32,
    completion_seconds: f64,
}

impl Tally {
    pub fn new(flows: usize) -> Self {
        Self {
            now: Instant::START,
            since: Instant::START,
            rate_mbps: Integral::default(),
            queue_packets: Integral::default(),
            waits: Histogram::default(),
            first_loss: None,
            flows: vec![FlowCounts::default(); flows],
        }
    }

    pub fn clear(&mut self, now: Instant) {
        self.rate_mbps.take_mean(now - self.since);
        self.queue_packets.take_mean(now - self.since);
        self.since = now;
        self.waits = Histogram::default();
        self.first_loss = None;
        self.flows.fill(FlowCounts::default());
    }

    /// The result from the last `clear` until `now`.
    pub fn take_result(&mut self, now: Instant, ids: &[String], packet_bytes: u16) -> RunResult {
        let mbps_per_packet = f64::from(packet_bytes) * 8.0 / 1e6 / (now - self.since).seconds();
        let total = |count: fn(&FlowCounts) -> f64| self.flows.iter().map(count).sum::<f64>();
        let delivered = total(|flow| f64::from(flow.delivered));
        let squares = total(|flow| f64::from(flow.delivered) * f64::from(flow.delivered));
        let flows = self.flows.iter().zip(ids).map(|(flow, id)| FlowResult {
            id: id.clone(),
            delivered_packets: flow.delivered,
            throughput_mbps: f64::from(flow.delivered) * mbps_per_packet,
            share: ratio(f64::from(flow.delivered), delivered),
            loss_rate: ratio(flow.dropped, flow.offered),
            retransmit_rate: ratio(flow.resent, flow.sent),
            timeouts: flow.timeouts,
            mean_rtt_ms: ratio(flow.rtt_nanos / 1e6, flow.rtt_samples),
            completed_transfers: flow.completed,
            mean_completion_s: ratio(flow.completion_seconds, f64::from(flow.completed)),
        });
        RunResult {
            utilization: delivered * mbps_per_packet / self.rate_mbps.take_mean(now - self.since),
            fairness: ratio(delivered * delivered, self.flows.len() as f64 * squares),
            loss_rate: ratio(total(|flow| flow.dropped), total(|flow| flow.offered)),
            mean_queue_packets: self.queue_packets.take_mean(now - self.since),
            mean_queue_delay_ms: self.waits.mean_millis(),
            p95_queue_delay_ms: self.waits.percentile_millis(0.95),
            first_loss_s: self.first_loss.map(Instant::seconds),
            flows: flows.collect(),
        }
    }
}

fn ratio(part: f64, whole: f64) -> Option<f64> {
    (whole > 0.0).then(|| part / whole)
}

impl Observer for Tally {
    fn on_time(&mut self, now: Instant) {
        self.now = now;
    }

    fn on_link_settings(&mut self, settings: &LinkSettings) {
        self.rate_mbps.add(self.now - self.since, settings.rate_mbps - self.rate_mbps.value());
    }

    fn on_offer(&mut self, packet: &Packet) {
        self.flows[packet.flow].offered += 1.0;
    }

    fn on_enqueue(&mut self, _: &Packet) {
        self.queue_packets.add(self.now - self.since, 1.0);
    }

    #[inline(always)]
    fn on_dequeue(&mut self, _: &Packet, waited: Duration) {
        self.queue_packets.add(self.now - self.since, -1.0);
        self.waits.add(waited);
    }

    fn on_drop(&mut self, packet: &Packet) {
        self.flows[packet.flow].dropped += 1.0;
        self.first_loss.get_or_insert(self.now);
    }

    fn on_send(&mut self, flow: FlowIndex, copy: Transmission) {
        self.flows[flow].sent += 1.0;
        if copy == Transmission::Repeat {
            self.flows[flow].resent += 1.0;
        }
    }

    fn on_receive(&mut self, flow: FlowIndex, copy: Transmission) {
        self.flows[flow].delivered += u32::from(copy == Transmission::First);
    }

    fn on_rtt(&mut self, flow: FlowIndex, rtt: Duration) {
        self.flows[flow].rtt_samples += 1.0;
        self.flows[flow].rtt_nanos += rtt.nanos();
    }

    fn on_timeout(&mut self, flow: FlowIndex) {
        self.flows[flow].timeouts += 1;
    }

    fn on_complete(&mut self, flow: FlowIndex, took: Duration) {
        self.flows[flow].completed += 1;
        self.flows[flow].completion_seconds += took.seconds();
    }
}
