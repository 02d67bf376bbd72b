//! The dumbbell: every sender feeds one bottleneck, and each flow has its own delay beyond it.
//!
//! ```text
//! senders ──▶ queue ──▶ link ──▶ half the RTT ──▶ receivers
//!    ▲                                               │
//!    └───────────────── half the RTT ◀───────────────┘
//! ```

mod flow;

use std::iter::Peekable;
use std::vec;

use self::flow::Flow;
use crate::network::{AckHeader, Calendar, DataHeader, DelayLines, FlowIndex, Header, Link};
use crate::observer::Observer;
use crate::scenario::{Action, Change, Plan};
use crate::time::Instant;

pub struct Dumbbell {
    now: Instant,
    changes: Peekable<vec::IntoIter<Change>>,
    link: Link,
    flows: Vec<Flow>,
    to_receivers: DelayLines<DataHeader>,
    to_senders: DelayLines<AckHeader>,
    timers: Calendar,
}

impl Dumbbell {
    pub fn new(plan: &Plan) -> Self {
        let count = plan.flows.len();
        Self {
            now: Instant::START,
            changes: plan.changes.clone().into_iter().peekable(),
            link: Link::new(&plan.link),
            flows: (0..count).map(|index| Flow::new(index, plan)).collect(),
            to_receivers: DelayLines::new(count),
            to_senders: DelayLines::new(count),
            timers: Calendar::new(count),
        }
    }

    /// Everything before this moment has happened.
    pub fn now(&self) -> Instant {
        self.now
    }

    /// Runs up to, but not including, `until`, or until it has spent its `budget` of events.
    /// Where it pauses makes no difference to the run.
    pub fn advance(&mut self, until: Instant, budget: &mut u32, observer: &mut impl Observer) {
        while self.now < until && *budget > 0 {
            while let Some(change) = self.changes.next_if(|change| change.at <= self.now) {
                observer.on_time(self.now);
                self.apply(change.action, observer);
            }
            let next_change = self.changes.peek().map_or(Instant::NEVER, |change| change.at);
            *budget = self.move_packets(until.min(next_change), *budget, observer);
        }
    }

    /// Of events at one moment, the link's goes first, to free its place in the buffer.
    #[inline(never)]
    fn move_packets(&mut self, until: Instant, budget: u32, observer: &mut impl Observer) -> u32 {
        for left in (1..=budget).rev() {
            let departure = self.link.next_departure();
            let data = self.to_receivers.next_arrival();
            let ack = self.to_senders.next_arrival();
            let now = departure.min(data).min(ack.min(self.timers.first_time()));
            if now >= until {
                self.now = until;
                return left;
            }
            self.now = now;
            observer.on_time(now);
            if now == departure {
                self.on_departure(observer);
            } else if now == data {
                self.on_data(observer);
            } else if now == ack {
                self.on_ack(observer);
            } else {
                self.on_timer(observer);
            }
        }
        0
    }

    #[inline(always)]
    fn on_departure(&mut self, observer: &mut impl Observer) {
        if let Some(packet) = self.link.sending() {
            let flow = &mut self.flows[packet.flow];
            let due = self.now + flow.one_way_delay();
            match packet.header {
                Header::Data(_) if flow.loses_packet(self.link.loss_rate()) => {
                    observer.on_drop(packet)
                }
                Header::Data(data) => self.to_receivers.push(packet.flow, due, data),
                Header::Ack(ack) => self.to_senders.push(packet.flow, due, ack),
            }
        }
        self.link.send_next(self.now, observer);
    }

    #[inline(always)]
    fn on_data(&mut self, observer: &mut impl Observer) {
        let (index, data) = self.to_receivers.pop();
        let flow = &mut self.flows[index];
        let ack = flow.on_data(self.now, data, observer);
        self.to_senders.push(index, self.now + flow.one_way_delay(), ack);
    }

    #[inline(always)]
    fn on_ack(&mut self, observer: &mut impl Observer) {
        let (index, ack) = self.to_senders.pop();
        self.flows[index].on_ack(self.now, &ack, observer);
        let wake_at = self.transmit(index, observer);
        // Timers are lazy: nearly every ACK postpones one, which is then left to fire for nothing.
        if wake_at < self.timers.time_of(index) {
            self.timers.set(index, wake_at);
        }
    }

    #[inline(always)]
    fn on_timer(&mut self, observer: &mut impl Observer) {
        let index = self.timers.first_slot();
        self.flows[index].on_timer(self.now, observer);
        let wake_at = self.transmit(index, observer);
        self.timers.set(index, wake_at);
    }

    /// Sends all that a flow may, and returns when its sender next needs its timer.
    #[inline(always)]
    fn transmit(&mut self, index: FlowIndex, observer: &mut impl Observer) -> Instant {
        let flow = &mut self.flows[index];
        while let Some(packet) = flow.poll(self.now, observer) {
            self.link.offer(self.now, packet, observer);
        }
        flow.wake_at()
    }

    #[cold]
    fn apply(&mut self, action: Action, observer: &mut impl Observer) {
        match action {
            Action::SetLink(settings) => {
                self.link.configure(&settings);
                observer.on_link_settings(&settings);
            }
            Action::SetFlow(index, settings) => {
                self.flows[index].configure(*settings, observer);
                self.timers.set(index, self.now);
            }
            Action::Start(index) => {
                self.flows[index].start(self.now, observer);
                // Through the calendar, so that flows that start together go in no fixed order.
                self.timers.set(index, self.now);
            }
            Action::Stop(index) => self.flows[index].stop(observer),
        }
    }
}
