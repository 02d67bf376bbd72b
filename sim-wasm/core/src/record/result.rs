//! What a run reports.

use schemars::JsonSchema;
use serde::Serialize;

/// The figures of a run, all over its `measure` window. One that is undefined is `null`.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
#[schemars(title = "Result")]
pub struct RunResult {
    #[serde(flatten)]
    pub link: LinkResult,
    /// The same figures for the reverse link and the flows whose data crosses it, if there is one.
    pub reverse: Option<LinkResult>,
    /// Each flow's figures, in the scenario's order.
    pub flows: Vec<FlowResult>,
    /// The totals of each flow that has a `count`.
    pub groups: Vec<GroupResult>,
}

#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
#[schemars(title = "LinkResult")]
pub struct LinkResult {
    /// The throughput of the flows whose data crosses the link, over its mean rate.
    pub utilization: Option<f64>,
    /// Jain's index of their throughputs, probes apart: 1 if they are equal, 1/N if one takes all.
    pub fairness: Option<f64>,
    /// Data packets dropped at the link over data packets that reached it.
    pub loss_rate: Option<f64>,
    /// The time average of the packets waiting, ACKs included.
    pub mean_queue_packets: f64,
    /// The mean wait of the packets that were sent.
    pub mean_queue_delay_ms: Option<f64>,
    /// The wait that 95% of those packets did not exceed, to within 0.4%.
    pub p95_queue_delay_ms: Option<f64>,
    /// When the link first dropped a packet within the window.
    pub first_loss_s: Option<f64>,
}

#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
#[schemars(title = "GroupResult")]
pub struct GroupResult {
    /// The name that its copies share.
    pub id: String,
    /// The sum of their throughputs.
    pub throughput_mbps: f64,
    /// The sum of their shares.
    pub share: Option<f64>,
}

#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
#[schemars(title = "FlowResult")]
pub struct FlowResult {
    /// The flow's name.
    pub id: String,
    /// Distinct data packets that reached the receiver: a duplicate counts once.
    pub delivered_packets: u32,
    /// Those packets, headers included, over the window's length.
    pub throughput_mbps: f64,
    /// Its part of the throughput of the flows in its direction. A probe has none.
    pub share: Option<f64>,
    /// Its data packets dropped at the link over those that reached it.
    pub loss_rate: Option<f64>,
    /// The part of the packets it sent that it had sent before.
    pub retransmit_rate: Option<f64>,
    /// How often its retransmission timer expired.
    pub timeouts: u32,
    /// The mean of its RTT samples, one for each ACK.
    pub mean_rtt_ms: Option<f64>,
    /// The RTT that 95% of those samples did not exceed.
    pub p95_rtt_ms: Option<f64>,
    /// The time from sender to receiver that 95% of its data packets did not exceed.
    pub p95_one_way_delay_ms: Option<f64>,
    /// Transfers with a size whose last packet arrived.
    pub completed_transfers: u32,
    /// The mean time from such a transfer's start until the receiver had all of it.
    pub mean_completion_s: Option<f64>,
}
