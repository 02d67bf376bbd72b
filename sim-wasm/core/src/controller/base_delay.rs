//! LEDBAT's base delay: the least one-way delay of the last few minutes (RFC 6817 §2.4.2).

use std::collections::VecDeque;

use crate::time::{Duration, Instant};

pub struct BaseDelay {
    history: Duration,
    /// The minutes that had samples, oldest first.
    minutes: VecDeque<Minute>,
    least: Duration,
}

struct Minute {
    end: Instant,
    least: Duration,
}

impl BaseDelay {
    /// The running minute is one of the `minutes`.
    pub fn new(minutes: u32) -> Self {
        let history = Duration::MINUTE * i64::from(minutes);
        Self { history, minutes: VecDeque::new(), least: Duration::ZERO }
    }

    /// Takes effect when the next minute begins.
    pub fn remember(&mut self, minutes: u32) {
        self.history = Duration::MINUTE * i64::from(minutes);
    }

    pub fn least(&self) -> Duration {
        self.least
    }

    /// Corrects all that it remembers for a clock's drift.
    pub fn raise(&mut self, by: Duration) {
        self.minutes.iter_mut().for_each(|minute| minute.least = minute.least + by);
        self.least = self.least + by;
    }

    /// Notes a sample, and returns the base delay.
    #[inline(always)]
    pub fn update(&mut self, now: Instant, delay: Duration) -> Duration {
        match self.minutes.back_mut() {
            Some(minute) if now < minute.end => {
                minute.least = minute.least.min(delay);
                self.least = self.least.min(delay);
            }
            _ => self.begin_minute(now, delay),
        }
        self.least
    }

    #[cold]
    fn begin_minute(&mut self, now: Instant, delay: Duration) {
        let whole_minutes = ((now - Instant::START) / Duration::MINUTE) as i64;
        let end = Instant::START + Duration::MINUTE * (whole_minutes + 1);
        self.minutes.retain(|minute| end - minute.end < self.history);
        self.least = self.minutes.iter().fold(delay, |least, minute| least.min(minute.least));
        self.minutes.push_back(Minute { end, least: delay });
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_minimum_is_forgotten_when_its_minute_leaves_the_history_even_across_idle_minutes() {
        let mut base = BaseDelay::new(3);
        let mut sample = |seconds, millis| {
            base.update(Instant::from_seconds(seconds), Duration::from_millis(millis)).millis()
        };
        assert_eq!(sample(10.0, 25.0), 25.0);
        assert_eq!(sample(70.0, 40.0), 25.0);
        assert_eq!(sample(179.9, 50.0), 25.0);
        assert_eq!(sample(180.0, 60.0), 40.0);
        assert_eq!(sample(400.0, 70.0), 70.0);
    }
}
