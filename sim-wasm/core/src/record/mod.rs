//! Listens to a run, and keeps its results and its time series in memory that does not grow
//! with its duration.

mod gauge;
mod histogram;
mod result;
mod series;
mod sheet;
mod tally;

pub use result::{FlowResult, RunResult};
pub use series::{Series, SeriesRecorder, SeriesRequest};
pub use tally::Tally;

use crate::network::{FlowIndex, LinkSettings, Packet};
use crate::observer::{Observer, Transmission};
use crate::time::{Duration, Instant};

/// The tally, and the series if anybody wants to draw the run.
pub struct Recorder {
    pub tally: Tally,
    pub series: Option<SeriesRecorder>,
}

macro_rules! tell_both {
    ($($report:ident($($name:ident: $type:ty),*);)+) => {
        $(#[inline(always)]
        fn $report(&mut self, $($name: $type),*) {
            self.tally.$report($($name),*);
            if let Some(series) = &mut self.series {
                series.$report($($name),*);
            }
        })+
    };
}

impl Observer for Recorder {
    tell_both! {
        on_time(now: Instant);
        on_link_settings(settings: &LinkSettings);
        on_offer(packet: &Packet);
        on_enqueue(packet: &Packet);
        on_dequeue(packet: &Packet, waited: Duration);
        on_drop(packet: &Packet);
        on_send(flow: FlowIndex, copy: Transmission);
        on_receive(flow: FlowIndex, copy: Transmission);
        on_rtt(flow: FlowIndex, rtt: Duration);
        on_timeout(flow: FlowIndex);
        on_window(flow: FlowIndex, packets: f64);
        on_delay_target(flow: FlowIndex, target: Option<Duration>);
        on_complete(flow: FlowIndex, took: Duration);
        on_close(flow: FlowIndex);
    }
}
