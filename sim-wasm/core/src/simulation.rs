//! A run: a world, and the recorder that listens to it.

use std::ops::Range;

use crate::dumbbell::Dumbbell;
use crate::observer::Observer;
use crate::record::{Recorder, RunResult, SeriesRecorder, SeriesRequest, Tally};
use crate::scenario::Plan;
use crate::time::Instant;

pub struct Simulation {
    world: Dumbbell,
    recorder: Recorder,
    measure: Range<Instant>,
    end: Instant,
    stage: Stage,
}

enum Stage {
    WarmingUp,
    Measuring,
    Measured(Box<RunResult>),
}

/// Runs a plan to its end.
pub fn run(plan: &Plan) -> RunResult {
    let mut simulation = Simulation::new(plan, None);
    loop {
        simulation.advance(u32::MAX);
        if let Some(result) = simulation.result() {
            return result.clone();
        }
    }
}

impl Simulation {
    /// With a request for series, it runs to the end of their stretch, and has a result only if
    /// that covers the measure window. Without, it runs to the end of that window.
    pub fn new(plan: &Plan, request: Option<SeriesRequest>) -> Self {
        let series = request.map(|request| SeriesRecorder::new(request, plan));
        let mut recorder = Recorder { tally: Tally::new(plan), series };
        plan.links.iter().for_each(|link| recorder.on_link_settings(link));
        let last_needed = request.map_or(plan.measure.end, |it| Instant::from_seconds(it.to_s));
        Self {
            world: Dumbbell::new(plan),
            recorder,
            measure: plan.measure.clone(),
            end: last_needed.min(plan.end),
            stage: Stage::WarmingUp,
        }
    }

    /// Runs at most this many events. True once there is nothing left to do.
    pub fn advance(&mut self, mut events: u32) -> bool {
        while events > 0 && self.world.now() < self.end {
            let edge = match self.stage {
                Stage::WarmingUp => self.measure.start,
                Stage::Measuring => self.measure.end,
                Stage::Measured(_) => Instant::NEVER,
            };
            self.world.advance(edge.min(self.end), &mut events, &mut self.recorder);
            if self.world.now() == edge {
                self.cross(edge);
            }
        }
        self.world.now() >= self.end
    }

    pub fn result(&self) -> Option<&RunResult> {
        match &self.stage {
            Stage::Measured(result) => Some(result),
            Stage::WarmingUp | Stage::Measuring => None,
        }
    }

    pub fn series(&self) -> Option<&SeriesRecorder> {
        self.recorder.series.as_ref()
    }

    fn cross(&mut self, edge: Instant) {
        let tally = &mut self.recorder.tally;
        self.stage = if matches!(self.stage, Stage::WarmingUp) {
            tally.clear(edge);
            Stage::Measuring
        } else {
            Stage::Measured(Box::new(tally.take_result(edge)))
        };
    }
}
