//! A scenario as the engine takes it: every value checked, and no path left to look up.

use std::ops::Range;

use serde_json::Value;

use super::{Flow, Scenario, ScenarioError, events, limits, rules};
use crate::network::{FlowIndex, LinkSettings};
use crate::time::Instant;

pub struct Plan {
    pub end: Instant,
    pub seed: u64,
    pub packet_bytes: u16,
    pub link: LinkSettings,
    pub flows: Vec<Flow>,
    /// In order of time.
    pub changes: Vec<Change>,
    pub measure: Range<Instant>,
}

#[derive(Clone)]
pub struct Change {
    pub at: Instant,
    pub action: Action,
}

#[derive(Clone)]
pub enum Action {
    SetLink(LinkSettings),
    SetFlow(FlowIndex, Box<Flow>),
    Start(FlowIndex),
    Stop(FlowIndex),
}

impl Plan {
    pub(super) fn new(scenario: &Scenario, document: &Value) -> Result<Self, ScenarioError> {
        rules::check_flows(&scenario.flows)?;
        let link = rules::link_settings(&scenario.link, scenario)?;
        let measure = rules::measure_window(scenario)?;
        rules::check_presentation(scenario)?;

        // Events come first, so that a flow starts with the settings made at that same moment.
        let mut changes = events::changes(scenario, document)?;
        for (index, flow) in scenario.flows.iter().enumerate() {
            let at = |seconds, action| Change { at: Instant::from_seconds(seconds), action };
            changes.push(at(flow.start_s, Action::Start(index)));
            changes.extend(flow.stop_s.map(|stop_s| at(stop_s, Action::Stop(index))));
        }
        changes.sort_by_key(|change| change.at);

        let plan = Self {
            end: Instant::from_seconds(scenario.duration_s),
            seed: scenario.seed,
            packet_bytes: scenario.packet_bytes,
            link,
            flows: scenario.flows.clone(),
            changes,
            measure,
        };
        limits::check_work(&plan)?;
        Ok(plan)
    }
}
