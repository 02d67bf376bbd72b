//! FQ-CoDel (RFC 8290 §4).
//!
//! Departs from the RFC in one way: every flow has a queue of its own, with no hash to collide in.

use schemars::JsonSchema;
use serde::Deserialize;

use super::codel_law::{CodelParameters, CodelQueue, Law};
use super::{Outlet, Queue, Waiting, evict};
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
        for waiting in std::iter::from_fn(|| fifo.pop()).take(count) {
            evict(&waiting.packet, observer);
            self.packets -= 1;
        }
    }
}

impl Queue for FqCodel {
    #[inline(never)]
    fn enqueue(&mut self, arrival: Waiting, outlet: Outlet, observer: &mut impl Observer) {
        let index = arrival.packet.flow;
        if index >= self.flows.len() {
            self.flows.resize_with(index + 1, FlowQueue::default);
        }
        let flow = &mut self.flows[index];
        flow.queue.fifo.admit(arrival, usize::MAX, observer);
        if !flow.is_listed {
            (flow.is_listed, flow.credit_bytes) = (true, QUANTUM_BYTES);
            self.new.push(|| index);
        }
        self.packets += 1;
        if self.packets > outlet.room {
            self.make_room(observer);
        }
    }

    #[inline(never)]
    fn dequeue(&mut self, now: Instant, observer: &mut impl Observer) -> Option<Waiting> {
        loop {
            let is_new = !self.new.is_empty();
            let list = if is_new { &mut self.new } else { &mut self.old };
            let index = *list.front()?;
            let flow = &mut self.flows[index];
            if flow.credit_bytes <= 0 {
                flow.credit_bytes += QUANTUM_BYTES;
            } else {
                self.packets -= flow.queue.fifo.len();
                let head = flow.queue.dequeue(now, self.law, observer);
                self.packets += flow.queue.fifo.len();
                if let Some(Waiting { packet, .. }) = &head {
                    flow.credit_bytes -= i32::from(packet.bytes);
                    return head;
                }
                // An emptied new queue takes one turn among the old, or it could starve them.
                flow.is_listed = is_new;
            }
            list.pop();
            if flow.is_listed {
                self.old.push(|| index);
            }
        }
    }
}
