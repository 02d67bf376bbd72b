//! FQ-CoDel (RFC 8290 §4).
//!
//! Departs from the RFC in one way: every flow has a queue of its own, with no hash to collide in.

use schemars::JsonSchema;
use serde::Deserialize;

use super::codel_law::{CodelParameters, CodelQueue, Law};
use super::{Outlet, Queue, Waiting};
use crate::field::Field;
use crate::kinds::Kind;
use crate::network::{FlowIndex, Ring};
use crate::observer::Observer;
use crate::random::Random;
use crate::time::Instant;

const QUANTUM_BYTES: i32 = 1514;
const MOST_EVICTED: usize = 64;

/// Gives each flow its own CoDel queue, and serves them in turn, with sparse flows first.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[schemars(title = "FqCodel", transform = Field::new("FQ-CoDel"))]
pub struct Config(CodelParameters);

pub struct FqCodel {
    law: Law,
    flows: Vec<FlowQueue>,
    new: Ring<FlowIndex>,
    old: Ring<FlowIndex>,
    packets: usize,
}

#[derive(Default)]
struct FlowQueue {
    queue: CodelQueue,
    credit_bytes: i32,
    is_listed: bool,
}

#[derive(PartialEq)]
enum Turn {
    Sends,
    OutOfCredit,
    Empty,
}

impl Kind for FqCodel {
    type Config = Config;
    type Setup = Random;

    fn new(config: &Config, _: Random) -> Self {
        let law = Law::new(&config.0);
        Self { law, flows: Vec::new(), new: Ring::default(), old: Ring::default(), packets: 0 }
    }

    fn configure(&mut self, config: &Config) {
        self.law = Law::new(&config.0);
    }
}

impl FqCodel {
    /// §4.1: the queue with most bytes loses half its packets, from the head.
    #[cold]
    fn make_room(&mut self, observer: &mut impl Observer) {
        let listed = self.old.iter().chain(self.new.iter());
        let Some(&fattest) = listed.max_by_key(|&&flow| self.flows[flow].queue.fifo.bytes()) else {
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

    /// §4.2: the flow whose head leaves next.
    #[inline(always)]
    fn pick(&mut self) -> Option<FlowIndex> {
        while let Some(&index) = self.new.front() {
            if self.take_turn(index) == Turn::Sends {
                return Some(index);
            }
            // An emptied new queue takes one turn among the old, or it could starve them.
            self.new.pop();
            self.old.push(|| index);
        }
        loop {
            let index = *self.old.front()?;
            match self.take_turn(index) {
                Turn::Sends => return Some(index),
                Turn::OutOfCredit => self.old.rotate(),
                Turn::Empty => {
                    self.flows[index].is_listed = false;
                    self.old.pop();
                }
            }
        }
    }

    #[inline(always)]
    fn take_turn(&mut self, index: FlowIndex) -> Turn {
        let flow = &mut self.flows[index];
        if flow.credit_bytes <= 0 {
            flow.credit_bytes += QUANTUM_BYTES;
            Turn::OutOfCredit
        } else if flow.queue.fifo.len() == 0 {
            flow.queue.rest();
            Turn::Empty
        } else {
            Turn::Sends
        }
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
        flow.queue.fifo.admit(arrival, usize::MAX, observer);
        if !flow.is_listed {
            (flow.is_listed, flow.credit_bytes) = (true, QUANTUM_BYTES);
            self.new.push(|| index);
        }
        if self.packets > outlet.room {
            self.make_room(observer);
        }
    }

    #[inline(always)]
    fn dequeue(&mut self, now: Instant, observer: &mut impl Observer) -> Option<&Waiting> {
        let index = self.pick()?;
        let flow = &mut self.flows[index];
        // CoDel never drops a queue's last packet.
        self.packets -= 1 + flow.queue.prepare_head(now, &self.law, observer);
        let head = flow.queue.fifo.pop()?;
        flow.credit_bytes -= i32::from(head.packet.bytes);
        Some(head)
    }
}
