//! Time series for the plots: a fixed number of buckets over a stretch of the run. To see more
//! detail, run again over a shorter stretch.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::gauge::{Gauge, Integral, Reading};
use super::sheet::{Column, Envelope, Sheet};
use crate::network::{FlowIndex, LinkSettings, Packet};
use crate::observer::{Observer, Transmission};
use crate::time::{Duration, Instant};

/// Buckets times flows. Many flows get coarser series, so that these stay under 20 MB.
const MOST_CELLS: usize = 400_000;

#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
#[schemars(title = "SeriesRequest")]
pub struct SeriesRequest {
    pub from_s: f64,
    pub to_s: f64,
    pub buckets: usize,
}

#[derive(Clone, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
#[schemars(title = "Series")]
pub struct Series {
    pub from_s: f64,
    pub bucket_s: f64,
    pub buckets: usize,
    /// How many buckets the run has reached.
    pub filled: usize,
    pub packet_bytes: u16,
    pub rate_mbps: Column,
    pub buffer_packets: Column,
    pub queue_packets: Envelope,
    pub flows: Vec<FlowSeries>,
}

#[derive(Clone, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
#[schemars(title = "FlowSeries")]
pub struct FlowSeries {
    pub id: String,
    pub window_packets: Envelope,
    pub rtt_ms: Envelope,
    pub target_ms: Column,
    /// The mean of its packets waiting at the link.
    pub queue_packets: Column,
    pub delivered_packets: Column,
    pub dropped_packets: Column,
}

pub struct SeriesRecorder {
    series: Series,
    sheet: Sheet,
    now: Instant,
    width: Duration,
    /// False until the run reaches the first bucket.
    has_begun: bool,
    bucket_start: Instant,
    bucket_end: Instant,
    rate_mbps: f64,
    buffer_packets: f64,
    queue: QueueLength,
    flows: Vec<FlowGauges>,
}

/// A queue is at its longest just before a departure, and at its shortest just after one.
#[derive(Default)]
struct QueueLength {
    packets: u32,
    least: u32,
    greatest: u32,
}

#[derive(Clone, Default)]
struct FlowGauges {
    window_packets: Gauge,
    rtt_nanos: Gauge,
    target: Option<Duration>,
    queue_packets: Integral,
    delivered: u32,
    dropped: u32,
}

impl SeriesRecorder {
    pub fn new(request: SeriesRequest, ids: &[String], packet_bytes: u16) -> Self {
        let buckets = request.buckets.clamp(1, MOST_CELLS / ids.len());
        let from = Instant::from_seconds(request.from_s);
        let span = Instant::from_seconds(request.to_s) - from;
        let width = (span / buckets as i64).max(Duration::NANOSECOND);
        let mut sheet = Sheet::new(buckets);
        let series = Series {
            from_s: from.seconds(),
            bucket_s: width.seconds(),
            buckets,
            filled: 0,
            packet_bytes,
            rate_mbps: sheet.add_column(),
            buffer_packets: sheet.add_column(),
            queue_packets: sheet.add_envelope(),
            flows: ids.iter().map(|id| FlowSeries::new(id, &mut sheet)).collect(),
        };
        Self {
            series,
            sheet,
            now: Instant::START,
            width,
            has_begun: false,
            bucket_start: Instant::START,
            bucket_end: from,
            rate_mbps: 0.0,
            buffer_packets: 0.0,
            queue: QueueLength::default(),
            flows: vec![FlowGauges::default(); ids.len()],
        }
    }

    /// Where each column lies in `values`.
    pub fn series(&self) -> &Series {
        &self.series
    }

    pub fn values(&self) -> &[f32] {
        self.sheet.values()
    }

    #[cold]
    fn close_buckets(&mut self, now: Instant) {
        while now >= self.bucket_end {
            let end = self.bucket_end;
            self.take_readings(end);
            self.series.filled += usize::from(self.has_begun);
            let is_full = self.series.filled == self.series.buckets;
            self.has_begun = true;
            self.bucket_start = end;
            self.bucket_end = if is_full { Instant::NEVER } else { end + self.width };
        }
    }

    /// What came before the first bucket is written to the first row, only to be overwritten.
    fn take_readings(&mut self, end: Instant) {
        let (sheet, row) = (&mut self.sheet, self.series.filled);
        let mut queued = 0.0;
        for (flow, columns) in self.flows.iter_mut().zip(&self.series.flows) {
            let rtt_ms = flow.rtt_nanos.take(end).map(|nanos| nanos.times(1e-6));
            let queue_packets = flow.queue_packets.take_mean(end - self.bucket_start);
            queued += queue_packets;
            sheet.write_envelope(row, columns.window_packets, flow.window_packets.take(end));
            sheet.write_envelope(row, columns.rtt_ms, rtt_ms);
            sheet.write(row, columns.target_ms, flow.target.map_or(f64::NAN, Duration::millis));
            sheet.write(row, columns.queue_packets, queue_packets);
            sheet.write(row, columns.delivered_packets, std::mem::take(&mut flow.delivered).into());
            sheet.write(row, columns.dropped_packets, std::mem::take(&mut flow.dropped).into());
        }
        let QueueLength { packets, least, greatest } = self.queue;
        self.queue = QueueLength { packets, least: packets, greatest: packets };
        let queue =
            Reading { least: least.into(), greatest: greatest.max(packets).into(), mean: queued };
        sheet.write_envelope(row, self.series.queue_packets, Some(queue));
        sheet.write(row, self.series.rate_mbps, self.rate_mbps);
        sheet.write(row, self.series.buffer_packets, self.buffer_packets);
    }
}

impl FlowSeries {
    fn new(id: &str, sheet: &mut Sheet) -> Self {
        Self {
            id: id.to_owned(),
            window_packets: sheet.add_envelope(),
            rtt_ms: sheet.add_envelope(),
            target_ms: sheet.add_column(),
            queue_packets: sheet.add_column(),
            delivered_packets: sheet.add_column(),
            dropped_packets: sheet.add_column(),
        }
    }
}

impl Observer for SeriesRecorder {
    #[inline(always)]
    fn on_time(&mut self, now: Instant) {
        self.now = now;
        if now >= self.bucket_end {
            self.close_buckets(now);
        }
    }

    fn on_link_settings(&mut self, settings: &LinkSettings) {
        self.rate_mbps = settings.rate_mbps;
        self.buffer_packets = settings.buffer_packets as f64;
    }

    #[inline(always)]
    fn on_enqueue(&mut self, packet: &Packet) {
        self.queue.packets += 1;
        self.flows[packet.flow].queue_packets.add(self.now - self.bucket_start, 1.0);
    }

    #[inline(always)]
    fn on_dequeue(&mut self, packet: &Packet, waited: Duration) {
        let queue = &mut self.queue;
        // A packet that found the link idle was never really in the queue.
        if waited > Duration::ZERO {
            queue.greatest = queue.greatest.max(queue.packets);
        }
        queue.packets -= 1;
        queue.least = queue.least.min(queue.packets);
        self.flows[packet.flow].queue_packets.add(self.now - self.bucket_start, -1.0);
    }

    fn on_drop(&mut self, packet: &Packet) {
        self.flows[packet.flow].dropped += 1;
    }

    fn on_receive(&mut self, flow: FlowIndex, copy: Transmission) {
        self.flows[flow].delivered += u32::from(copy == Transmission::First);
    }

    #[inline(always)]
    fn on_rtt(&mut self, flow: FlowIndex, rtt: Duration) {
        self.flows[flow].rtt_nanos.set(self.now, Some(rtt.nanos()));
    }

    #[inline(always)]
    fn on_window(&mut self, flow: FlowIndex, packets: f64) {
        self.flows[flow].window_packets.set(self.now, Some(packets));
    }

    fn on_delay_target(&mut self, flow: FlowIndex, target: Option<Duration>) {
        self.flows[flow].target = target;
    }

    fn on_close(&mut self, flow: FlowIndex) {
        let flow = &mut self.flows[flow];
        flow.window_packets.set(self.now, None);
        flow.rtt_nanos.set(self.now, None);
        flow.target = None;
    }
}
