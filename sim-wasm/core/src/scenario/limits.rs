//! Limits on a scenario's size and on the work it asks for. All lie well above real use.

use super::error::ScenarioError;
use super::plan::{Action, Plan};
use crate::time::Instant;

pub const MOST_SECONDS: u32 = 86_400;
pub const MOST_FLOWS: usize = 2000;
pub const MOST_EVENTS: usize = 10_000;
/// An event on `flows.*` makes one change for each flow.
pub const MOST_CHANGES: usize = 100_000;
pub const MOST_BUFFER_PACKETS: u32 = 1_000_000;
/// What the link can carry in the run: minutes of work. It also keeps sequence numbers in 32 bits.
const MOST_PACKETS: f64 = 2e9;
/// What the link can carry in one RTT, which decides the memory that packets in flight take.
const MOST_PATH_PACKETS: f64 = 2e6;

/// Refuses values that are each within their limits, but too much together.
pub fn check_work(plan: &Plan) -> Result<(), ScenarioError> {
    let (mut rate_mbps, mut since) = (plan.link.rate_mbps, Instant::START);
    let (mut megabits, mut fastest_mbps) = (0.0, rate_mbps);
    let mut longest_ms = plan.flows.iter().map(|flow| flow.rtt_ms).fold(0.0, f64::max);
    for change in plan.changes.iter().take_while(|change| change.at < plan.end) {
        match &change.action {
            Action::SetLink(link) => {
                megabits += rate_mbps * (change.at - since).seconds();
                (rate_mbps, since) = (link.rate_mbps, change.at);
                fastest_mbps = fastest_mbps.max(rate_mbps);
            }
            Action::SetFlow(_, flow) => longest_ms = longest_ms.max(flow.rtt_ms),
            Action::Start(_) | Action::Stop(_) => {}
        }
    }
    megabits += rate_mbps * (plan.end - since).seconds();

    let packets_per_megabit = 1e6 / 8.0 / f64::from(plan.packet_bytes);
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
        return Err(ScenarioError::new("link.rateMbps", problem));
    }
    Ok(())
}
