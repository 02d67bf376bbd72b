//! Which of FQ-CoDel's queues sends next: deficit round robin, with new flows first (RFC 8290 §4.2).

use super::codel_law::CodelQueue;
use crate::network::{FlowIndex, Ring};

const QUANTUM_BYTES: i32 = 1514;

#[derive(Default)]
pub struct FlowQueue {
    pub queue: CodelQueue,
    pub credit_bytes: i32,
    is_listed: bool,
    /// The old flows are linked in a circle, so that the first goes to the back in one step.
    next: FlowIndex,
}

#[derive(Default)]
pub struct RoundRobin {
    new: Ring<FlowIndex>,
    /// The first and the last.
    old: Option<(FlowIndex, FlowIndex)>,
}

#[derive(PartialEq)]
enum Turn {
    Sends,
    OutOfCredit,
    Empty,
}

impl RoundRobin {
    /// A packet has come for it.
    #[inline(always)]
    pub fn list(&mut self, index: FlowIndex, flow: &mut FlowQueue) {
        if !flow.is_listed {
            (flow.is_listed, flow.credit_bytes) = (true, QUANTUM_BYTES);
            self.new.push(|| index);
        }
    }

    pub fn listed(&self, flows: &[FlowQueue]) -> impl Iterator<Item = FlowIndex> {
        let (first, last) = self.old.unzip();
        std::iter::successors(first, move |&at| (Some(at) != last).then(|| flows[at].next))
            .chain(self.new.iter().copied())
    }

    /// The flow whose head leaves next.
    #[inline(always)]
    pub fn pick<'a>(&mut self, flows: &'a mut [FlowQueue]) -> Option<&'a mut FlowQueue> {
        while let Some(&index) = self.new.front() {
            if flows[index].take_turn() == Turn::Sends {
                return Some(&mut flows[index]);
            }
            // An emptied new queue takes one turn among the old, or it could starve them.
            self.new.pop();
            let (first, last) = self.old.unwrap_or((index, index));
            (flows[last].next, flows[index].next) = (index, first);
            self.old = Some((first, index));
        }
        let old = self.old.as_mut()?;
        loop {
            let (first, last) = *old;
            let flow = &mut flows[first];
            match flow.take_turn() {
                Turn::Sends => return Some(&mut flows[first]),
                Turn::OutOfCredit => *old = (flow.next, first),
                Turn::Empty => {
                    (flow.is_listed, old.0) = (false, flow.next);
                    flows[last].next = old.0;
                    if first == last {
                        self.old = None;
                        return None;
                    }
                }
            }
        }
    }
}

impl FlowQueue {
    #[inline(always)]
    fn take_turn(&mut self) -> Turn {
        if self.credit_bytes <= 0 {
            self.credit_bytes += QUANTUM_BYTES;
            Turn::OutOfCredit
        } else if self.queue.fifo.len() == 0 {
            self.queue.rest();
            Turn::Empty
        } else {
            Turn::Sends
        }
    }
}
