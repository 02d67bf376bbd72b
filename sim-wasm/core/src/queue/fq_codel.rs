//! FQ-CoDel (RFC 8290 §4).
//!
//! Departs from the RFC in one way: every flow has a queue of its own, with no hash to collide in.

use schemars::JsonSchema;
use serde::Deserialize;

use super::codel_law::{CodelParameters, Law};
use super::round_robin::{FlowQueue, RoundRobin};
use super::{Outlet, Queue, Waiting};
use crate::field::Field;
use crate::kinds::Kind;
use crate::network::FlowIndex;
use crate::observer::Observer;
use crate::random::Random;
use crate::time::Instant;

const MOST_EVICTED: usize = 64;

/// Gives each flow its own CoDel queue, and serves them in turn, with sparse flows first.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[schemars(title = "FqCodel", transform = Field::new("FQ-CoDel"))]
pub struct Config(CodelParameters);

pub struct FqCodel {
    law: Law,
    flows: Vec<FlowQueue>,
    rounds: RoundRobin,
    packets: usize,
}

impl Kind for FqCodel {
    type Config = Config;
    type Setup = Random;

    fn new(config: &Config, _: Random) -> Self {
        let law = Law::new(&config.0);
        Self { law, flows: Vec::new(), rounds: RoundRobin::default(), packets: 0 }
    }

    fn configure(&mut self, config: &Config) {
        self.law = Law::new(&config.0);
    }
}

impl FqCodel {
    /// §4.1: the queue with most bytes loses half its packets, from the head.
    #[cold]
    fn make_room(&mut self, observer: &mut impl Observer) {
        let listed = self.rounds.listed(&self.flows);
        let Some(fattest) = listed.max_by_key(|&flow| self.flows[flow].queue.fifo.bytes()) else {
            return;
        };
        let fifo = &mut self.flows[fattest].queue.fifo;
        let count = (fifo.len() / 2).clamp(1, MOST_EVICTED);
        (0..count).for_each(|_| fifo.evict(observer));
        self.packets -= count;
    }

    #[cold]
    fn add_queues_up_to(&mut self, index: FlowIndex) {
        self.flows.resize_with(index + 1, FlowQueue::default);
    }
}

impl Queue for FqCodel {
    #[inline(always)]
    fn enqueue(&mut self, arrival: Waiting, outlet: Outlet, observer: &mut impl Observer) {
        let index = arrival.packet.flow;
        if index >= self.flows.len() {
            self.add_queues_up_to(index);
        }
        let flow = &mut self.flows[index];
        self.packets += 1;
        flow.queue.fifo.push(arrival, observer);
        self.rounds.list(index, flow);
        if self.packets > outlet.room {
            self.make_room(observer);
        }
    }

    #[inline(always)]
    fn dequeue(&mut self, now: Instant, observer: &mut impl Observer) -> Option<&Waiting> {
        let flow = self.rounds.pick(&mut self.flows)?;
        // CoDel never drops a queue's last packet.
        let (head, dropped) = flow.queue.dequeue(now, &self.law, observer)?;
        self.packets -= 1 + dropped;
        flow.credit_bytes -= i32::from(head.packet.bytes);
        Some(head)
    }
}
