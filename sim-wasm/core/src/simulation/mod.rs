//! A run: a world, and the recorders that listen to it. Results and series leave as JSON.

mod dumbbell;
mod swarm;

use serde_json::to_string;

pub use self::dumbbell::DumbbellRun;
pub use self::swarm::SwarmRun;
use crate::record::{Series, SeriesRequest};
use crate::scenario::{AnyPlan, ScenarioError};

pub enum Simulation {
    Dumbbell(Box<DumbbellRun>),
    Swarm(Box<SwarmRun>),
}

impl Simulation {
    /// A swarm is recorded whole, whatever stretch the request names.
    pub fn new(plan: &AnyPlan, request: Option<SeriesRequest>) -> Self {
        match plan {
            AnyPlan::Dumbbell(plan) => Self::Dumbbell(Box::new(DumbbellRun::new(plan, request))),
            AnyPlan::Swarm(plan) => Self::Swarm(Box::new(SwarmRun::new(plan, request.is_some()))),
        }
    }

    /// Runs at most this many events. True once there is nothing left to do. A swarm that cannot
    /// finish says why.
    pub fn advance(&mut self, events: u32) -> Result<bool, ScenarioError> {
        match self {
            Self::Dumbbell(run) => Ok(run.advance(events)),
            Self::Swarm(run) => run.advance(events),
        }
    }

    /// `null` until there is one.
    #[inline]
    pub fn result(&self) -> serde_json::Result<String> {
        match self {
            Self::Dumbbell(run) => to_string(&run.result()),
            Self::Swarm(run) => to_string(&run.result()),
        }
    }

    /// Each column is given by its place in `values`. `null` without a request.
    #[inline]
    pub fn series(&self) -> serde_json::Result<String> {
        match self {
            Self::Dumbbell(run) => to_string(&run.series().map(|recorder| Series {
                findings: run.findings().cloned(),
                ..recorder.series().clone()
            })),
            Self::Swarm(run) => to_string(&run.series()),
        }
    }

    pub fn values(&self) -> &[f32] {
        match self {
            Self::Dumbbell(run) => run.series().map_or(&[], |recorder| recorder.values()),
            Self::Swarm(run) => run.values(),
        }
    }
}
