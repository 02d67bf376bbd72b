//! Percentiles of durations, to within 0.4%, in a bounded amount of memory.

use crate::time::Duration;

/// Each doubling is cut into 2⁷ bins: the exponent of a float, and the top bits of its mantissa.
const DROPPED_BITS: u32 = f64::MANTISSA_DIGITS - 1 - 7;

#[derive(Clone, Default)]
pub struct Histogram {
    /// Only the bins between the least sample and the greatest, which for one flow are few.
    counts: Vec<u32>,
    first_bin: usize,
    total_nanos: f64,
}

impl Histogram {
    #[inline(always)]
    pub fn add(&mut self, sample: Duration) {
        // One more, so that no wait at all has a bin.
        let nanos = (sample + Duration::NANOSECOND).nanos();
        self.total_nanos += nanos;
        let bin = (nanos.to_bits() >> DROPPED_BITS) as usize;
        match self.counts.get_mut(bin.wrapping_sub(self.first_bin)) {
            Some(count) => *count += 1,
            None => self.add_bin(bin),
        }
    }

    #[cold]
    fn add_bin(&mut self, bin: usize) {
        if self.counts.is_empty() {
            self.first_bin = bin;
        }
        let first_bin = self.first_bin.min(bin);
        self.counts.splice(..0, vec![0; self.first_bin - first_bin]);
        self.counts.resize(self.counts.len().max(bin - first_bin + 1), 0);
        self.first_bin = first_bin;
        self.counts[bin - first_bin] = 1;
    }

    pub fn mean_millis(&self) -> Option<f64> {
        let count = self.count();
        (count > 0.0).then(|| (self.total_nanos - count) / count / 1e6)
    }

    /// The middle of the first bin that brings the count to this fraction of the samples.
    pub fn percentile_millis(&self, fraction: f64) -> Option<f64> {
        let wanted = (fraction * self.count()).max(1.0);
        let mut seen = 0.0;
        let bin = self.counts.iter().position(|&count| {
            seen += f64::from(count);
            seen >= wanted
        })?;
        let middle = (((self.first_bin + bin) as u64) << DROPPED_BITS) + (1 << (DROPPED_BITS - 1));
        Some(Duration::from_nanos(f64::from_bits(middle) - 1.0).millis())
    }

    pub fn count(&self) -> f64 {
        self.counts.iter().copied().map(f64::from).sum()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_percentile_is_within_the_stated_error_at_every_scale() {
        for step_ms in [0.001, 0.37, 900.0] {
            let mut histogram = Histogram::default();
            (1..=1000).for_each(|n| histogram.add(Duration::from_millis(f64::from(n) * step_ms)));
            let error = histogram.percentile_millis(0.95).unwrap() / (950.0 * step_ms) - 1.0;
            assert!(error.abs() < 0.004, "{error}");
        }
    }

    #[test]
    fn no_samples_give_no_figure_and_no_waiting_gives_zero() {
        let mut histogram = Histogram::default();
        assert_eq!((histogram.mean_millis(), histogram.percentile_millis(0.95)), (None, None));
        histogram.add(Duration::ZERO);
        assert_eq!(histogram.percentile_millis(0.95), Some(0.0));
    }
}
