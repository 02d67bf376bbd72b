//! CoDel's parameters and its control law (RFC 8289 §5), which FQ-CoDel runs on each of its queues.

use std::hint::select_unpredictable;

use schemars::JsonSchema;
use serde::Deserialize;

use super::Waiting;
use super::fifo::Fifo;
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

    fn gap(&self, count: u32) -> Duration {
        Duration::from_nanos(self.interval.nanos() / f64::from(count).sqrt())
    }
}

pub struct CodelQueue {
    pub fifo: Fifo,
    largest_bytes: usize,
    /// When the wait will have been above the target for a whole interval: never, while it is below.
    droppable_at: Instant,
    is_dropping: bool,
    count: u32,
    count_on_entry: u32,
    next_drop: Instant,
}

impl Default for CodelQueue {
    fn default() -> Self {
        Self {
            fifo: Fifo::default(),
            largest_bytes: 0,
            droppable_at: Instant::NEVER,
            is_dropping: false,
            count: 0,
            count_on_entry: 0,
            next_drop: Instant::START,
        }
    }
}

impl CodelQueue {
    /// The packet that leaves, and how many the law dropped before it.
    #[inline(always)]
    pub fn dequeue(
        &mut self,
        now: Instant,
        law: &Law,
        observer: &mut impl Observer,
    ) -> Option<(&Waiting, usize)> {
        let is_droppable = self.judge_head(now, law);
        self.is_dropping &= is_droppable;
        let due_at = select_unpredictable(self.is_dropping, self.next_drop, self.droppable_at);
        let dropped = if now < due_at { 0 } else { self.drop_some(now, law, observer) };
        Some((self.fifo.pop()?, dropped))
    }

    /// Its turn has come, and it is empty.
    pub fn rest(&mut self) {
        (self.droppable_at, self.is_dropping) = (Instant::NEVER, false);
    }

    /// Drops or marks what the law asks. Returns how many it dropped.
    #[cold]
    fn drop_some(&mut self, now: Instant, law: &Law, observer: &mut impl Observer) -> usize {
        let before = self.fifo.len();
        loop {
            let has_just_entered = !self.is_dropping;
            if has_just_entered {
                self.begin_dropping(now, law);
            } else {
                self.count += 1;
                self.next_drop = self.next_drop + law.gap(self.count);
            }
            if law.ecn && self.fifo.mark_head() {
                break;
            }
            self.fifo.evict(observer);
            let is_droppable = self.judge_head(now, law);
            self.is_dropping = is_droppable || has_just_entered;
            if !is_droppable || has_just_entered || now < self.next_drop {
                break;
            }
        }
        before - self.fifo.len()
    }

    /// Whether it may be dropped: waits have been long for an interval, and more is behind it.
    #[inline(always)]
    fn judge_head(&mut self, now: Instant, law: &Law) -> bool {
        let Some(head) = self.fifo.head() else {
            self.rest();
            return false;
        };
        let bytes = usize::from(head.packet.bytes);
        self.largest_bytes = self.largest_bytes.max(bytes);
        // Waits hover about the target, so a branch here would often be mispredicted.
        let was_short = self.droppable_at == Instant::NEVER;
        let at = select_unpredictable(was_short, now + law.interval, self.droppable_at);
        let at = select_unpredictable(now - head.since < law.target, Instant::NEVER, at);
        let is_last = self.fifo.bytes() - bytes <= self.largest_bytes;
        self.droppable_at = select_unpredictable(is_last, Instant::NEVER, at);
        now >= self.droppable_at
    }

    /// If it was dropping not long ago, it goes on at about the rate that worked then.
    fn begin_dropping(&mut self, now: Instant, law: &Law) {
        let gained = self.count - self.count_on_entry;
        let is_recent = now - self.next_drop < law.interval * 16;
        self.count = if gained > 1 && is_recent { gained } else { 1 };
        self.count_on_entry = self.count;
        self.next_drop = now + law.gap(self.count);
        self.is_dropping = true;
    }
}
