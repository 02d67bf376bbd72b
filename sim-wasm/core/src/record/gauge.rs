//! Quantities that hold a value until they are next set.

use crate::time::{Duration, Instant};

/// Keeps a count's integral over time. Each step is booked once, as if it lasted to the end, which
/// needs no look at the count or at the time before.
#[derive(Clone, Default)]
pub struct Level {
    count: u32,
    /// The sum of each step times the nanoseconds that had passed without it.
    shortfall: f64,
}

impl Level {
    /// `elapsed` counts from when the mean was last taken.
    #[inline(always)]
    pub fn rise(&mut self, elapsed: Duration) {
        self.count += 1;
        self.shortfall += elapsed.nanos();
    }

    #[inline(always)]
    pub fn fall(&mut self, elapsed: Duration) {
        self.count -= 1;
        self.shortfall -= elapsed.nanos();
    }

    /// The mean since it was last taken. The next mean begins here.
    pub fn take_mean(&mut self, elapsed: Duration) -> f64 {
        f64::from(self.count) - std::mem::take(&mut self.shortfall) / elapsed.nanos()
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

impl Reading {
    pub fn times(self, factor: f64) -> Self {
        Self {
            least: self.least * factor,
            greatest: self.greatest * factor,
            mean: self.mean * factor,
        }
    }
}

impl Default for Seen {
    fn default() -> Self {
        Self { least: f64::INFINITY, greatest: f64::NEG_INFINITY, value_nanos: 0.0, nanos: 0.0 }
    }
}

impl Gauge {
    /// A value that lasts no time leaves no trace.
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

    /// What it has read since it was last taken, if it has had a value in that time.
    pub fn take(&mut self, now: Instant) -> Option<Reading> {
        self.set(now, self.value);
        let Seen { least, greatest, value_nanos, nanos } = std::mem::take(&mut self.seen);
        (nanos > 0.0).then(|| Reading { least, greatest, mean: value_nanos / nanos })
    }
}
