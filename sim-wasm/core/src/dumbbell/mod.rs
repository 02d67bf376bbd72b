//! The dumbbell: the flows share one link each way, and each has its own delay beyond it.
//!
//! ```text
//! senders ──▶ queue ──▶ link ──▶ half the RTT ──▶ receivers
//!    ▲                                               │
//!    └── half the RTT ◀── reverse link, if any ◀─────┘
//! ```

mod flow;
mod path;

use std::iter::Peekable;
use std::vec;

use self::flow::Flow;
use crate::network::{
    AckHeader, Calendar, DataHeader, DelayLines, Direction, FlowIndex, Header, Link, Packet,
};
use crate::observer::Observer;
use crate::random::Random;
use crate::scenario::{Action, Change, Plan};
use crate::time::Instant;

pub struct Dumbbell {
    now: Instant,
    changes: Peekable<vec::IntoIter<Change>>,
    /// By direction.
    links: [Link; 2],
    /// Without one, ACKs return with no queue and no rate, and the second link is never used.
    has_reverse_link: bool,
    flows: Vec<Flow>,
    to_receivers: DelayLines<DataHeader>,
    to_senders: DelayLines<AckHeader>,
    timers: Calendar,
}

impl Dumbbell {
    pub fn new(plan: &Plan) -> Self {
        let flows: Vec<Flow> = plan
            .flows
            .iter()
            .enumerate()
            .map(|(index, it)| Flow::new(index, it, plan.seed))
            .collect();
        let mut timers = Calendar::new(flows.len());
        flows.iter().enumerate().for_each(|(index, flow)| timers.set(index, flow.wake_at()));
        let link = |index: usize, name| {
            Link::new(&plan.links[index], Random::stream(plan.seed, name, "queue"))
        };
        Self {
            now: Instant::START,
            changes: plan.changes.clone().into_iter().peekable(),
            links: [link(0, "link"), link(plan.links.len() - 1, "reverseLink")],
            has_reverse_link: plan.links.len() > 1,
            to_receivers: DelayLines::new(flows.len()),
            to_senders: DelayLines::new(flows.len()),
            flows,
            timers,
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
                self.apply(change.action, observer);
            }
            let next_change = self.changes.peek().map_or(Instant::NEVER, |change| change.at);
            let next_look = observer.next_look();
            *budget = self.move_packets(until.min(next_change).min(next_look), *budget, observer);
            if self.now == next_look {
                self.show_flows(observer);
            }
        }
    }

    /// Of events at one moment, a link's goes first, to free its place in the buffer.
    #[inline(never)]
    fn move_packets(&mut self, until: Instant, budget: u32, observer: &mut impl Observer) -> u32 {
        for left in (1..=budget).rev() {
            let forward = self.links[0].next_departure();
            let departure = forward.min(self.links[1].next_departure());
            let data = self.to_receivers.next_arrival();
            let ack = self.to_senders.next_arrival();
            let now = departure.min(data).min(ack.min(self.timers.first_time()));
            if now >= until {
                self.move_clock(until, observer);
                return left;
            }
            self.move_clock(now, observer);
            if now == departure {
                self.on_departure(
                    if now == forward { Direction::Forward } else { Direction::Reverse },
                    observer,
                );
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
    fn move_clock(&mut self, now: Instant, observer: &mut impl Observer) {
        self.now = now;
        observer.on_time(now);
    }

    fn show_flows(&self, observer: &mut impl Observer) {
        let states = self.flows.iter().map(|flow| {
            let link = self.links[flow.direction as usize].settings();
            flow.state(link.sending_time(flow.packet_bytes()))
        });
        observer.on_look(&states.collect::<Vec<_>>());
    }

    #[inline(always)]
    fn on_departure(&mut self, direction: Direction, observer: &mut impl Observer) {
        let (now, link) = (self.now, &mut self.links[direction as usize]);
        if let Some(packet) = link.sending() {
            let (index, flow) = (packet.flow, &mut self.flows[packet.flow]);
            match packet.header {
                Header::Data(_) if flow.loses_packet(link.settings().loss_rate) => {
                    observer.on_drop(packet)
                }
                Header::Data(data) => {
                    flow.path.data.carry(now, data, &mut self.to_receivers, index)
                }
                Header::Ack(ack) => flow.path.acks.carry(now, ack, &mut self.to_senders, index),
            }
        }
        link.send_next(now, observer);
    }

    #[inline(always)]
    fn on_data(&mut self, observer: &mut impl Observer) {
        let (index, data) = self.to_receivers.pop();
        match self.flows[index].on_data(self.now, data, observer) {
            Some(ack) => self.send_ack(index, ack, observer),
            None => self.wake_by(index, self.flows[index].wake_at()),
        }
    }

    #[inline(always)]
    fn send_ack(&mut self, index: FlowIndex, ack: AckHeader, observer: &mut impl Observer) {
        let flow = &mut self.flows[index];
        match flow.ack_direction.filter(|_| self.has_reverse_link) {
            Some(direction) => self.queue_ack(Packet::ack(index, direction, ack), observer),
            None => flow.path.acks.carry(self.now, ack, &mut self.to_senders, index),
        }
    }

    #[inline(never)]
    fn queue_ack(&mut self, ack: Packet, observer: &mut impl Observer) {
        self.links[ack.direction as usize].offer(self.now, ack, observer);
    }

    #[inline(always)]
    fn on_ack(&mut self, observer: &mut impl Observer) {
        let (index, ack) = self.to_senders.pop();
        self.flows[index].on_ack(self.now, &ack, observer);
        let wake_at = self.transmit(index, observer);
        self.wake_by(index, wake_at);
    }

    #[inline(always)]
    fn on_timer(&mut self, observer: &mut impl Observer) {
        let index = self.timers.first_slot();
        if let Some(ack) = self.flows[index].on_timer(self.now, observer) {
            self.send_ack(index, ack, observer);
        }
        let wake_at = self.transmit(index, observer);
        self.timers.set(index, wake_at);
    }

    /// Timers are lazy: nearly every ACK postpones one, which is then left to fire for nothing.
    #[inline(always)]
    fn wake_by(&mut self, index: FlowIndex, at: Instant) {
        if at < self.timers.time_of(index) {
            self.timers.set(index, at);
        }
    }

    /// Sends all that a flow may, and returns when it next needs its timer.
    #[inline(always)]
    fn transmit(&mut self, index: FlowIndex, observer: &mut impl Observer) -> Instant {
        let flow = &mut self.flows[index];
        while let Some(packet) = flow.poll(self.now, observer) {
            self.links[packet.direction as usize].offer(self.now, packet, observer);
        }
        flow.rest(self.now, observer)
    }

    #[cold]
    fn apply(&mut self, action: Action, observer: &mut impl Observer) {
        match action {
            Action::SetLink(settings) => {
                self.links[settings.direction as usize].configure(&settings);
                observer.on_link_settings(&settings);
            }
            Action::SetFlow(index, settings) => {
                self.flows[index].configure(settings, observer);
                self.timers.set(index, self.now);
            }
            Action::Stop(index) => {
                self.flows[index].stop();
                self.timers.set(index, self.now);
            }
        }
    }
}
