//! Turns events, which name paths, into the new settings of one link or flow.

use serde_json::Value;

use super::error::{ScenarioError, brief};
use super::format::{Event, Scenario};
use super::limits::MOST_CHANGES;
use super::path::{self, Refusal, Touched, When};
use super::plan::{Action, Change};
use super::{rules, typed};
use crate::time::Instant;

pub fn changes(scenario: &Scenario, document: &Value) -> Result<Vec<Change>, ScenarioError> {
    let mut document = document.clone();
    let mut changes = Vec::new();
    let mut last_of_flow = vec![None; scenario.flows.len()];
    let events = in_order(&scenario.events);
    for moment in events.chunk_by(|(_, a), (_, b)| a.at_s == b.at_s) {
        let at = Instant::from_seconds(moment[0].1.at_s);
        let mut flows = Vec::new();
        let mut last_of_link = None;
        for &(number, event) in moment {
            match apply(&mut document, number, event)? {
                Touched::Other => last_of_link = Some(number),
                Touched::Flows(touched) => {
                    touched.iter().for_each(|&index| last_of_flow[index] = Some(number));
                    flows.extend(touched);
                }
            }
            if changes.len() + flows.len() > MOST_CHANGES {
                let problem = format!(
                    "they make too many changes, with \"flows.*\" counted once for each flow. \
                     Allowed: {MOST_CHANGES}"
                );
                return Err(ScenarioError::new("events", problem));
            }
        }

        // Settings need to agree only once all of a moment's events have applied.
        if let Some(number) = last_of_link {
            let link = rules::link_settings(&typed(&document["link"])?, scenario);
            changes.push(Change { at, action: Action::SetLink(link.map_err(blame(number))?) });
        }
        for index in flows {
            if let Some(number) = last_of_flow[index].take() {
                let flow = typed(&document["flows"][index])?;
                rules::check_flow(&flow, index).map_err(blame(number))?;
                changes.push(Change { at, action: Action::SetFlow(index, Box::new(flow)) });
            }
        }
    }
    Ok(changes)
}

pub fn settings_at(
    mut document: Value,
    events: &[Event],
    seconds: f64,
) -> Result<Value, ScenarioError> {
    for (number, event) in in_order(events) {
        if event.at_s <= seconds {
            apply(&mut document, number, event)?;
        }
    }
    Ok(document)
}

/// By time, each with its place in the list.
fn in_order(events: &[Event]) -> Vec<(usize, &Event)> {
    let mut events: Vec<_> = events.iter().enumerate().collect();
    events.sort_by_key(|(_, event)| Instant::from_seconds(event.at_s));
    events
}

fn apply(document: &mut Value, number: usize, event: &Event) -> Result<Touched, ScenarioError> {
    let field = || format!("events[{number}].set");
    path::set(document, &event.set, &event.to, When::InMidRun).map_err(|refusal| match refusal {
        Refusal::BadValue(error) => blame(number)(error),
        Refusal::Fixed(problem) => ScenarioError::new(field(), problem),
        Refusal::NoField(problem) => {
            ScenarioError::new(field(), format!("in \"{}\", {problem}", brief(&event.set)))
        }
    })
}

fn blame(number: usize) -> impl Fn(ScenarioError) -> ScenarioError {
    move |ScenarioError { field, problem }| {
        ScenarioError::new(format!("events[{number}].to"), format!("for {field}, {problem}"))
    }
}
