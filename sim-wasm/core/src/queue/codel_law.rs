//! CoDel's parameters and its control law (RFC 8289 §5), which FQ-CoDel runs on each of its queues.

use schemars::JsonSchema;
use serde::Deserialize;

use super::fifo::Fifo;
use super::{Waiting, evict};
use crate::field::Field;
use crate::observer::Observer;
use crate::time::{Duration, Instant};

#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(default, rename_all = "camelCase", deny_unknown_fields)]
pub struct CodelParameters {
    /// The wait that packets may have for as long as they like.
    #[schemars(range(min = 0.001, max = 60_000))]
    #[schemars(transform = Field::new("Target").unit("ms").log_slider(1.0, 200.0).common().live())]
    pub target_ms: f64,

    /// How long the wait must stay above the target before the first drop.
    #[schemars(range(min = 0.01, max = 60_000))]
    #[schemars(transform = Field::new("Interval").unit("ms").log_slider(10.0, 1000.0).live())]
    pub interval_ms: f64,

    /// Mark the packets of flows that use ECN, in place of dropping them early.
    #[schemars(transform = Field::new("ECN").common().live())]
    pub ecn: bool,
}

impl Default for CodelParameters {
    fn default() -> Self {
        Self { target_ms: 5.0, interval_ms: 100.0, ecn: false }
    }
}

#[derive(Clone, Copy)]
pub struct Law {
    target: Duration,
    interval: Duration,
    ecn: bool,
}

impl Law {
    pub fn new(parameters: &CodelParameters) -> Self {
        Self {
            target: Duration::from_millis(parameters.target_ms),
            interval: Duration::from_millis(parameters.interval_ms),
            ecn: parameters.ecn,
        }
    }

    fn gap(self, count: u32) -> Duration {
        Duration::from_nanos(self.interval.nanos() / f64::from(count).sqrt())
    }
}

#[derive(Default)]
pub struct CodelQueue {
    pub fifo: Fifo,
    largest_bytes: usize,
    /// When the wait will have been above the target for a whole interval.
    droppable_at: Option<Instant>,
    is_dropping: bool,
    count: u32,
    count_on_entry: u32,
    next_drop: Instant,
}

impl CodelQueue {
    pub fn dequeue(
        &mut self,
        now: Instant,
        law: Law,
        observer: &mut impl Observer,
    ) -> Option<Waiting> {
        let mut has_just_entered = false;
        loop {
            let head = self.fifo.pop();
            let is_droppable = self.judge(head.as_ref(), now, law);
            self.is_dropping &= is_droppable || has_just_entered;
            let mut head = head?;
            if !is_droppable || has_just_entered || (self.is_dropping && now < self.next_drop) {
                return Some(head);
            }
            if self.is_dropping {
                self.count += 1;
                self.next_drop = self.next_drop + law.gap(self.count);
            } else {
                self.begin_dropping(now, law);
                has_just_entered = true;
            }
            if law.ecn && head.packet.mark() {
                return Some(head);
            }
            evict(&head.packet, observer);
        }
    }

    fn judge(&mut self, head: Option<&Waiting>, now: Instant, law: Law) -> bool {
        self.largest_bytes = self.largest_bytes.max(head.map_or(0, |it| it.packet.bytes.into()));
        let is_late = head.is_some_and(|head| now - head.since >= law.target);
        if is_late && self.fifo.bytes() > self.largest_bytes {
            now >= *self.droppable_at.get_or_insert(now + law.interval)
        } else {
            self.droppable_at = None;
            false
        }
    }

    /// If it was dropping not long ago, it goes on at about the rate that worked then.
    fn begin_dropping(&mut self, now: Instant, law: Law) {
        let gained = self.count - self.count_on_entry;
        let is_recent = now - self.next_drop < law.interval * 16;
        self.count = if gained > 1 && is_recent { gained } else { 1 };
        self.count_on_entry = self.count;
        self.next_drop = now + law.gap(self.count);
        self.is_dropping = true;
    }
}
