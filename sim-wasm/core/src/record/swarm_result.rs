//! What a swarm reports.

use schemars::JsonSchema;
use serde::Serialize;

use crate::field::Field;

/// The figures of a swarm, after its warm-up. One that is undefined is `null`.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
#[schemars(title = "SwarmResult")]
pub struct SwarmResult {
    #[serde(flatten)]
    pub all: PeersResult,
    /// When the last download finished, counted from the start.
    #[schemars(transform = Field::new("Duration").unit("s"))]
    pub duration_s: f64,
    /// The packets that left an uplink in the whole run, ACKs included.
    #[schemars(transform = Field::new("Packets"))]
    pub packets: u64,
    /// The same figures for each group, in the scenario's order.
    pub groups: Vec<SwarmGroupResult>,
}

#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
#[schemars(title = "SwarmGroupResult")]
pub struct SwarmGroupResult {
    /// The group's name.
    pub id: String,
    #[serde(flatten)]
    pub peers: PeersResult,
    /// How much shorter its mean download is than the first group's, as a part of that one.
    #[schemars(transform = Field::new("Lead").unit("fraction"))]
    pub lead: Option<f64>,
}

#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct PeersResult {
    /// How many downloads were measured.
    #[schemars(transform = Field::new("Downloads"))]
    pub downloads: usize,
    /// The mean time from a leecher's arrival until it had the whole file.
    #[schemars(transform = Field::new("Download time").unit("s"))]
    pub mean_completion_s: Option<f64>,
    /// The time within which a quarter of those downloads finished.
    #[schemars(transform = Field::new("Download time, p25").unit("s"))]
    pub p25_completion_s: Option<f64>,
    /// The time within which three quarters did.
    #[schemars(transform = Field::new("Download time, p75").unit("s"))]
    pub p75_completion_s: Option<f64>,
    /// The packets waiting at a peer's uplink, ACKs and requests included, sampled every 100 ms.
    #[schemars(transform = Field::new("Uplink queue").unit("packets"))]
    pub mean_queue_packets: Option<f64>,
    /// The length that 80% of those samples did not exceed.
    #[schemars(transform = Field::new("Uplink queue, p80").unit("packets"))]
    pub p80_queue_packets: Option<usize>,
    /// The mean wait of the packets that the uplinks sent.
    #[schemars(transform = Field::new("Uplink delay").unit("ms"))]
    pub mean_queue_delay_ms: Option<f64>,
    /// Packets lost at the uplinks over those that were offered to them.
    #[schemars(transform = Field::new("Loss").unit("fraction"))]
    pub loss_rate: Option<f64>,
}
