//! Limits on a scenario's size and on the work it asks for. All lie well above real use.

use serde_json::Value;

use super::Flow;
use super::error::ScenarioError;
use super::plan::{Action, Plan};
use crate::controller::AnyController;
use crate::network::{Calendar, LinkSettings};
use crate::time::Instant;

pub const MOST_SECONDS: u32 = 86_400;
/// With each copy counted.
pub const MOST_FLOWS: usize = 2000;
pub const MOST_EVENTS: usize = 10_000;
/// An event on `flows.*` makes one change for each flow.
pub const MOST_CHANGES: usize = 100_000;
pub const MOST_BUFFER_PACKETS: u32 = 1_000_000;
pub const MOST_TRACE_LINES: usize = 500_000;
pub const MOST_LEECHERS: u32 = 1000;
pub const MOST_AXES: usize = 6;
/// The combinations of a sweep's axes.
pub const MOST_POINTS: usize = 10_000;
pub const MOST_REPEATS: u32 = 10_000;
pub const MOST_RUNS: usize = 100_000;
/// What a link can carry in the run: minutes of work. It also keeps sequence numbers in 32 bits.
pub const MOST_PACKETS: f64 = 2e9;
/// What a link can carry in one RTT, which decides the memory that packets in flight take.
const MOST_PATH_PACKETS: f64 = 2e6;
/// Each copy of a flow, and each change to one, holds all of its settings, a script included.
const MOST_SETTINGS_MEGABYTES: f64 = 40.0;

// A flow takes one slot in a calendar, and a peer two, for its uplink and its downlink.
const _: () = assert!(MOST_FLOWS <= Calendar::MOST_SLOTS);
const _: () = assert!(2 * (MOST_LEECHERS as usize + 1) <= Calendar::MOST_SLOTS);

type Outcome = Result<(), ScenarioError>;

pub fn check_flow_count(flows: &[Flow]) -> Outcome {
    let count: usize = flows.iter().map(|flow| flow.count.unwrap_or(1) as usize).sum();
    if count > MOST_FLOWS {
        let problem = format!("with their copies they are {count}. Allowed: {MOST_FLOWS}");
        return Err(ScenarioError::new("flows", problem));
    }
    Ok(())
}

pub fn check_flow_bytes(flows: &[Flow], written: &Value) -> Outcome {
    let size = |(index, flow): (usize, &Flow)| {
        f64::from(flow.count.unwrap_or(1)) * written[index].to_string().len() as f64
    };
    check_settings_bytes("flows", flows.iter().enumerate().map(size).sum())
}

pub fn check_settings_bytes(field: &str, bytes: f64) -> Outcome {
    if bytes <= MOST_SETTINGS_MEGABYTES * 1e6 {
        return Ok(());
    }
    let problem = format!(
        "the flows' settings, scripts included, are too big once they are written out for each \
         copy and each change. Allowed: {MOST_SETTINGS_MEGABYTES} MB"
    );
    Err(ScenarioError::new(field, problem))
}

/// Refuses values that are each within their limits, but too much together.
pub fn check_work(plan: &Plan) -> Outcome {
    let changed = plan.changes.iter().filter_map(|change| match &change.action {
        Action::SetFlow(index, flow) => Some((*index, &**flow)),
        Action::SetLink(_) | Action::Stop(_) => None,
    });
    let mut longest_ms: f64 = 0.0;
    let mut stream_rates = vec![0.0; plan.flows.len()];
    for (index, flow) in plan.flows.iter().map(|it| &it.settings).enumerate().chain(changed) {
        let extra_ms = flow.extra_forward_ms + flow.extra_reverse_ms + flow.rtt_spread_ms;
        longest_ms =
            longest_ms.max(flow.rtt_ms + extra_ms + flow.jitter_ms + flow.reverse_jitter_ms);
        let rate = AnyController::stream_rate(&flow.controller, plan.flows[index].packet_bytes);
        stream_rates[index] = rate.unwrap_or(0.0).max(stream_rates[index]);
    }
    let streamed = (stream_rates.iter().sum::<f64>() * plan.end.seconds()).round();
    if streamed > MOST_PACKETS {
        let problem =
            format!("their constant rates send {streamed} packets. Allowed: {MOST_PACKETS}");
        return Err(ScenarioError::new("flows", problem));
    }

    // A stream's packets have been counted, and a window could fill a link with its own.
    let windowed = plan.flows.iter().zip(stream_rates).filter(|(_, rate)| *rate == 0.0);
    let packet_bytes =
        windowed.map(|(flow, _)| flow.packet_bytes).fold(plan.packet_bytes, u16::min);
    plan.links.iter().try_for_each(|link| check_link(plan, link, packet_bytes, longest_ms))
}

fn check_link(plan: &Plan, link: &LinkSettings, packet_bytes: u16, longest_ms: f64) -> Outcome {
    let (mut rate_mbps, mut since) = (link.rate_mbps, Instant::START);
    let (mut megabits, mut fastest_mbps) = (0.0, rate_mbps);
    for change in plan.changes.iter().take_while(|change| change.at < plan.end) {
        if let Action::SetLink(settings) = &change.action
            && settings.direction == link.direction
        {
            megabits += rate_mbps * (change.at - since).seconds();
            (rate_mbps, since) = (settings.rate_mbps, change.at);
            fastest_mbps = fastest_mbps.max(rate_mbps);
        }
    }
    megabits += rate_mbps * (plan.end - since).seconds();

    let packets_per_megabit = 1e6 / 8.0 / f64::from(packet_bytes);
    let packets = (megabits * packets_per_megabit).round();
    if packets > MOST_PACKETS {
        let problem = format!(
            "{} s at up to {fastest_mbps} Mbps is {packets} packets. Allowed: {MOST_PACKETS}",
            plan.end.seconds()
        );
        return Err(ScenarioError::new("durationS", problem));
    }
    let path_packets = (fastest_mbps * longest_ms / 1e3 * packets_per_megabit).round();
    if path_packets > MOST_PATH_PACKETS {
        let problem = format!(
            "{fastest_mbps} Mbps over an RTT of {longest_ms} ms keeps {path_packets} packets in \
             flight. Allowed: {MOST_PATH_PACKETS}"
        );
        return Err(ScenarioError::new(
            format!("{}.rateMbps", link.direction.link_name()),
            problem,
        ));
    }
    Ok(())
}
