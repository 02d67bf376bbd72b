//! Drop-tail: first in, first out, counted in packets.

use std::collections::VecDeque;

use schemars::JsonSchema;
use serde::Deserialize;

use super::{Queue, Waiting};
use crate::field::Field;
use crate::kinds::Kind;
use crate::observer::Observer;

/// Serves packets in the order they came, and drops those that find the buffer full.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(title = "DropTail", transform = Field::new("Drop-tail"))]
pub struct Config {}

pub struct DropTail {
    waiting: VecDeque<Waiting>,
}

impl Kind for DropTail {
    type Config = Config;
    type Setup = ();

    fn new(_: &Config, (): ()) -> Self {
        Self { waiting: VecDeque::new() }
    }

    fn configure(&mut self, _: &Config) {}
}

impl Queue for DropTail {
    #[inline(always)]
    fn enqueue(&mut self, arrival: Waiting, room: usize, observer: &mut impl Observer) {
        if self.waiting.len() < room {
            observer.on_enqueue(&arrival.packet);
            self.waiting.push_back(arrival);
        } else {
            observer.on_drop(&arrival.packet);
        }
    }

    #[inline(always)]
    fn dequeue(&mut self) -> Option<Waiting> {
        self.waiting.pop_front()
    }
}
