//! Rules that span several fields, which a schema cannot state.

use std::collections::BTreeSet;
use std::ops::Range;

use super::error::{ScenarioError, brief};
use super::format::{Flow, Link, MeasureStart, Moment, Scenario};
use super::limits::MOST_BUFFER_PACKETS;
use crate::kinds::Conflict;
use crate::network::{FlowIndex, LinkSettings};
use crate::time::Instant;

type Outcome<T = ()> = Result<T, ScenarioError>;

pub fn check_flows(flows: &[Flow]) -> Outcome {
    let mut ids = BTreeSet::new();
    for (index, flow) in flows.iter().enumerate() {
        let refuse = |problem: &str| {
            let problem = format!("\"{}\" {problem}", brief(&flow.id));
            Err(ScenarioError::new(format!("flows[{index}].id"), problem))
        };
        if flow.id.contains(|c: char| c == '.' || c == '*' || c.is_control()) {
            return refuse("cannot be a name. Allowed: text on one line, with no \".\" or \"*\"");
        }
        if !ids.insert(&flow.id) {
            return refuse("is another flow's name. Allowed: a name of its own");
        }
        check_flow(flow, index)?;
    }
    Ok(())
}

pub fn check_flow(flow: &Flow, index: FlowIndex) -> Outcome {
    if let Some(stop_s) = flow.stop_s.filter(|&stop_s| stop_s <= flow.start_s) {
        let problem = format!("{stop_s} is too early. Allowed: after startS, {}", flow.start_s);
        return Err(ScenarioError::new(format!("flows[{index}].stopS"), problem));
    }
    refuse_conflict(flow.controller.conflict(), &format!("flows[{index}].controller"))
}

fn refuse_conflict(conflict: Option<Conflict>, holder: &str) -> Outcome {
    let Some(Conflict { low, high }) = conflict else {
        return Ok(());
    };
    let problem = format!("{} is too high. Allowed: up to {}, {}", low.1, high.0, high.1);
    Err(ScenarioError::new(format!("{holder}.{}", low.0), problem))
}

pub fn link_settings(link: &Link, scenario: &Scenario) -> Outcome<LinkSettings> {
    refuse_conflict(link.queue.conflict(), "link.queue")?;
    Ok(LinkSettings {
        rate_mbps: link.rate_mbps,
        buffer_packets: buffer_packets(link, scenario)?,
        loss_rate: link.loss_rate,
        queue: link.queue.clone(),
    })
}

/// To the nearest packet.
fn buffer_packets(link: &Link, scenario: &Scenario) -> Outcome<usize> {
    const ALLOWED: &str = "Allowed: exactly one of bufferPackets, bufferMs and bufferBdp";
    let packets_per_ms = link.rate_mbps * 1e3 / 8.0 / f64::from(scenario.packet_bytes);
    let longest_rtt_ms = scenario.flows.iter().map(|flow| flow.rtt_ms).fold(0.0, f64::max);
    let units = [
        ("link.bufferPackets", link.buffer_packets.map(f64::from), 1.0),
        ("link.bufferMs", link.buffer_ms, packets_per_ms),
        ("link.bufferBdp", link.buffer_bdp, packets_per_ms * longest_rtt_ms),
    ];
    let mut stated = units.iter().filter_map(|&(field, size, unit)| Some((field, size?, unit)));
    let Some((field, size, unit_packets)) = stated.next() else {
        return Err(ScenarioError::new("link.bufferPackets", format!("is missing. {ALLOWED}")));
    };
    if let Some((second, size, _)) = stated.next() {
        return Err(ScenarioError::new(second, format!("{size} repeats {field}. {ALLOWED}")));
    }
    let packets = (size * unit_packets).round();
    if packets > f64::from(MOST_BUFFER_PACKETS) {
        let problem = format!("{size} is {packets} packets. Allowed: {MOST_BUFFER_PACKETS}");
        return Err(ScenarioError::new(field, problem));
    }
    Ok(packets as usize)
}

pub fn measure_window(scenario: &Scenario) -> Outcome<Range<Instant>> {
    let from_s = match scenario.measure.from_s {
        MeasureStart::Seconds(seconds) => seconds,
        MeasureStart::Named(Moment::LastStart) => {
            scenario.flows.iter().map(|flow| flow.start_s).fold(0.0, f64::max)
        }
    };
    stretch("measure", from_s, scenario.measure.to_s, scenario.duration_s)
}

pub fn check_presentation(scenario: &Scenario) -> Outcome {
    let figure = &scenario.figure;
    stretch("figure", figure.from_s.unwrap_or(0.0), figure.to_s, scenario.duration_s)?;
    match scenario.expect.iter().find(|(_, [low, high])| low > high) {
        Some((name, [low, high])) => {
            let problem =
                format!("[{low}, {high}] is empty. Allowed: [low, high], the lower first");
            Err(ScenarioError::new(format!("expect.{}", brief(name)), problem))
        }
        None => Ok(()),
    }
}

/// A `fromS` and a `toS` that must lie in order within the run.
fn stretch(holder: &str, from_s: f64, to_s: Option<f64>, run_s: f64) -> Outcome<Range<Instant>> {
    let (end_name, to_s) = to_s.map_or(("durationS", run_s), |to_s| ("toS", to_s));
    if to_s > run_s {
        let problem = format!("{to_s} is after the run's end. Allowed: up to durationS, {run_s}");
        return Err(ScenarioError::new(format!("{holder}.toS"), problem));
    }
    let stretch = Instant::from_seconds(from_s)..Instant::from_seconds(to_s);
    if stretch.is_empty() {
        let problem = format!("{from_s} is too late. Allowed: before {end_name}, {to_s}");
        return Err(ScenarioError::new(format!("{holder}.fromS"), problem));
    }
    Ok(stretch)
}
