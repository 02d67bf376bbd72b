//! The scenario format, version 1. These types are the one source of its schema, and through that
//! of the validation, the TypeScript types, the page's controls and the reference page.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::Value;

use super::figure::Figure;
use super::limits::{MOST_BUFFER_PACKETS, MOST_EVENTS, MOST_FLOWS, MOST_SECONDS};
use crate::controller::ControllerConfig;
use crate::field::Field;
use crate::queue::QueueConfig;

/// An experiment: a link, the flows that share it, and what to measure.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
#[schemars(title = "Scenario")]
pub struct Scenario {
    /// Where an editor finds this format's JSON Schema. It has no effect on the run.
    #[serde(rename = "$schema")]
    #[schemars(length(max = 2000))]
    pub schema: Option<String>,

    /// The version of this format.
    #[serde(default = "one::<u32>")]
    #[schemars(range(min = 1, max = 1))]
    pub version: u32,

    /// A heading for the experiment.
    #[schemars(length(max = 200), transform = Field::new("Title"))]
    pub title: Option<String>,

    /// How long the run lasts, in simulated time.
    #[schemars(range(min = 0.001, max = MOST_SECONDS))]
    #[schemars(transform = Field::new("Duration").unit("s").log_slider(5.0, 1000.0).common())]
    pub duration_s: f64,

    /// Decides every random draw. The same seed always gives the same run.
    #[serde(default = "one::<u64>")]
    #[schemars(range(min = 0, max = 9_007_199_254_740_991u64))]
    #[schemars(transform = Field::new("Seed").slider(1.0, 50.0))]
    pub seed: u64,

    /// A data packet's size on the wire, headers included.
    #[serde(default = "ethernet_bytes")]
    #[schemars(range(min = 41, max = 65_535))]
    #[schemars(transform = Field::new("Packet size").unit("bytes").log_slider(100.0, 9000.0))]
    pub packet_bytes: u16,

    /// The bottleneck that all flows share.
    pub link: Link,

    /// The senders, each with its own receiver.
    #[schemars(length(min = 1, max = MOST_FLOWS))]
    pub flows: Vec<Flow>,

    /// Changes in mid-run. Those at the same time apply in the order listed.
    #[serde(default)]
    #[schemars(length(max = MOST_EVENTS))]
    pub events: Vec<Event>,

    /// The window of time that the results cover.
    #[serde(default)]
    pub measure: Measure,

    /// Closed bands, each `[low, high]`, on figures of the result such as `utilization` or
    /// `flows.first.share`. `cwndlab check` tests them.
    #[serde(default)]
    pub expect: BTreeMap<String, [f64; 2]>,

    /// How the run is shown. It has no effect on the result.
    #[serde(default)]
    pub figure: Figure,
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
#[schemars(title = "Link")]
pub struct Link {
    /// How fast the link sends, in millions of bits a second.
    #[schemars(range(min = 0.001, max = 400_000))]
    #[schemars(transform = Field::new("Rate").symbol("C").unit("Mbps").log_slider(0.5, 200.0)
        .common().live())]
    pub rate_mbps: f64,

    /// Waiting room at the link, not counting the packet being sent. State the buffer in one of
    /// its three units.
    #[schemars(range(min = 0, max = MOST_BUFFER_PACKETS))]
    #[schemars(transform = Field::new("Buffer").symbol("B").unit("packets").log_slider(2.0, 2000.0)
        .states("buffer").common().live())]
    pub buffer_packets: Option<u32>,

    /// The buffer as the time that the link takes to empty it. It keeps that time when the rate
    /// changes.
    #[schemars(range(min = 0, max = 600_000))]
    #[schemars(transform = Field::new("Buffer").symbol("B").unit("ms").log_slider(2.0, 2000.0)
        .states("buffer").common().live())]
    pub buffer_ms: Option<f64>,

    /// The buffer in bandwidth-delay products: the rate times the longest RTT that a flow starts
    /// with.
    #[schemars(range(min = 0, max = 10_000))]
    #[schemars(transform = Field::new("Buffer").symbol("B").unit("BDP").log_slider(0.05, 50.0)
        .states("buffer").common().live())]
    pub buffer_bdp: Option<f64>,

    /// The chance that a data packet is lost after the queue, whatever the load.
    #[serde(default)]
    #[schemars(range(min = 0, max = 1))]
    #[schemars(transform = Field::new("Random loss").log_slider(1e-5, 0.1).live())]
    pub loss_rate: f64,

    /// The queue discipline. Without one, it is drop-tail.
    #[serde(default)]
    #[schemars(transform = Field::new("Queue"))]
    pub queue: QueueConfig,
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
#[schemars(title = "Flow")]
pub struct Flow {
    /// The flow's name: unique, with no `.` or `*`. It also seeds the flow's random draws.
    #[schemars(length(min = 1, max = 100), transform = Field::new("Name"))]
    pub id: String,

    /// The round-trip time with an empty queue: propagation only, half each way.
    #[schemars(range(min = 0.001, max = 30_000))]
    #[schemars(transform = Field::new("RTT").unit("ms").log_slider(2.0, 800.0).common().live())]
    pub rtt_ms: f64,

    /// When its first data leaves. There is no handshake.
    #[serde(default)]
    #[schemars(range(min = 0, max = MOST_SECONDS))]
    #[schemars(transform = Field::new("Start").moment().common())]
    pub start_s: f64,

    /// When it stops sending new data. Without one, it goes on to the end of the run.
    #[schemars(range(min = 0, max = MOST_SECONDS))]
    #[schemars(transform = Field::new("Stop").moment())]
    pub stop_s: Option<f64>,

    /// The transfer ends after this many packets. Without a size, the flow always has data.
    #[schemars(range(min = 1, max = 2_000_000_000))]
    #[schemars(transform = Field::new("Size").unit("packets").log_slider(10.0, 100_000.0)
        .when_on(5000.0))]
    pub size_packets: Option<u32>,

    /// The receiver's window: the most packets that may be unacknowledged.
    #[schemars(range(min = 1, max = 1_000_000_000))]
    #[schemars(transform = Field::new("Receiver window").unit("packets").log_slider(1.0, 1000.0)
        .when_on(30.0).live())]
    pub max_window_packets: Option<u32>,

    /// The congestion window that it starts with.
    #[serde(default = "two")]
    #[schemars(range(min = 1, max = 10_000))]
    #[schemars(transform = Field::new("First window").unit("packets").slider(1.0, 40.0))]
    pub initial_window_packets: u32,

    /// The least retransmission timeout. RFC 6298 has 1000 ms, and Linux 200.
    #[serde(default = "linux_min_rto_ms")]
    #[schemars(range(min = 1, max = 60_000))]
    #[schemars(transform = Field::new("Least timeout").unit("ms").log_slider(10.0, 3000.0).live())]
    pub min_rto_ms: f64,

    /// The rule that sets its window. One of another kind, set by an event, takes over the window.
    #[schemars(transform = Field::new("Controller").common().live())]
    pub controller: ControllerConfig,
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
#[schemars(title = "Event")]
pub struct Event {
    /// When the change happens. One after the end of the run never does.
    #[schemars(range(min = 0, max = MOST_SECONDS), transform = Field::new("Time").unit("s"))]
    pub at_s: f64,

    /// The path of a field that can change in mid-run, such as `link.rateMbps` or
    /// `flows.late.controller.targetMs`. `flows.*.` means every flow that has the field.
    #[schemars(length(min = 1, max = 300))]
    pub set: String,

    /// The new value. `null` restores the default, which switches an optional field off.
    #[schemars(extend("tsType" = "unknown"))]
    pub to: Value,
}

#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
#[schemars(title = "Measure")]
pub struct Measure {
    /// Where the window begins: a time, or the start of the last flow. Without one, at 0.
    #[serde(default)]
    pub from_s: MeasureStart,

    /// Where the window ends. Without one, at the end of the run.
    #[schemars(range(min = 0, max = MOST_SECONDS))]
    pub to_s: Option<f64>,
}

#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
#[serde(untagged)]
pub enum MeasureStart {
    Seconds(#[schemars(range(min = 0, max = MOST_SECONDS))] f64),
    Named(Moment),
}

#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub enum Moment {
    /// When the last flow starts.
    LastStart,
}

impl Default for MeasureStart {
    fn default() -> Self {
        Self::Seconds(0.0)
    }
}

fn one<T: From<u8>>() -> T {
    1.into()
}

fn two() -> u32 {
    2
}

fn ethernet_bytes() -> u16 {
    1500
}

fn linux_min_rto_ms() -> f64 {
    200.0
}
