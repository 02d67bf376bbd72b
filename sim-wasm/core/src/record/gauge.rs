//! Quantities that hold a value until they are next set.

use crate::time::Instant;

/// Keeps a quantity's integral over time.
#[derive(Clone, Default)]
pub struct Integral {
    value: f64,
    since: Instant,
    value_nanos: f64,
}

impl Integral {
    #[inline(always)]
    pub fn set(&mut self, now: Instant, value: f64) {
        self.value_nanos += self.value * (now - self.since).nanos();
        self.since = now;
        self.value = value;
    }

    #[inline(always)]
    pub fn add(&mut self, now: Instant, change: f64) {
        self.set(now, self.value + change);
    }

    /// The mean from `from`, when it was last taken, to `to`. The next mean begins there.
    pub fn take_mean(&mut self, from: Instant, to: Instant) -> f64 {
        self.add(to, 0.0);
        std::mem::take(&mut self.value_nanos) / (to - from).nanos()
    }
}

/// Keeps the least, the greatest and the mean of a quantity that may also have no value.
#[derive(Clone, Default)]
pub struct Gauge {
    value: Option<f64>,
    since: Instant,
    seen: Seen,
}

#[derive(Clone)]
struct Seen {
    least: f64,
    greatest: f64,
    value_nanos: f64,
    nanos: f64,
}

pub struct Reading {
    pub least: f64,
    pub greatest: f64,
    pub mean: f64,
}

impl Default for Seen {
    fn default() -> Self {
        Self {
            least: f64::INFINITY,
            greatest: f64::NEG_INFINITY,
            value_nanos: 0.0,
            nanos: 0.0,
        }
    }
}

impl Gauge {
    /// A value that lasts no time, like a packet's passage through an empty queue, leaves no trace.
    #[inline(always)]
    pub fn set(&mut self, now: Instant, value: Option<f64>) {
        if let Some(held) = self.value
            && now > self.since
        {
            let nanos = (now - self.since).nanos();
            let seen = &mut self.seen;
            seen.value_nanos += held * nanos;
            seen.nanos += nanos;
            // In WebAssembly `f64::min` is a function call, for NaN's sake.
            if held < seen.least {
                seen.least = held;
            }
            if held > seen.greatest {
                seen.greatest = held;
            }
        }
        self.since = now;
        self.value = value;
    }

    #[inline(always)]
    pub fn add(&mut self, now: Instant, change: f64) {
        self.set(now, Some(self.value.unwrap_or(0.0) + change));
    }

    /// What it has read since it was last taken, if it has had a value in that time.
    pub fn take(&mut self, now: Instant) -> Option<Reading> {
        self.set(now, self.value);
        let Seen {
            least,
            greatest,
            value_nanos,
            nanos,
        } = std::mem::take(&mut self.seen);
        (nanos > 0.0).then(|| Reading {
            least,
            greatest,
            mean: value_nanos / nanos,
        })
    }
}
