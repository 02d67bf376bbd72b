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
use crate::network::{Calendar, FlowIndex, Header, Link};
use crate::observer::Observer;
use crate::random::Random;
use crate::scenario::{Action, Change, Plan};
use crate::time::{Duration, Instant};
use crate::transport::Answer;

pub struct Dumbbell {
    now: Instant,
    changes: Peekable<vec::IntoIter<Change>>,
    /// By direction. Without a reverse link, the second is never used.
    links: [Link; 2],
    flows: Vec<Flow>,
    /// Each flow has a slot in these three: its next data packet, its next ACK, and its timer.
    to_receivers: Calendar,
    to_senders: Calendar,
    timers: Calendar,
    /// `move_packets` goes no further than this.
    last_moment: Instant,
    /// The earlier of that and the first timer, so that one test an event serves for both.
    horizon: Instant,
}

impl Dumbbell {
    pub fn new(plan: &Plan) -> Self {
        let flows: Vec<Flow> =
            plan.flows.iter().enumerate().map(|(index, it)| Flow::new(index, it, plan)).collect();
        let mut timers = Calendar::new(flows.len());
        flows.iter().enumerate().for_each(|(index, flow)| timers.set(index, flow.wake_at()));
        let link = |index: usize| {
            let settings = &plan.links[index];
            Link::new(settings, Random::stream(plan.seed, settings.direction.link_name(), "queue"))
        };
        Self {
            now: Instant::START,
            changes: plan.changes.clone().into_iter().peekable(),
            links: [link(0), link(plan.links.len() - 1)],
            to_receivers: Calendar::new(flows.len()),
            to_senders: Calendar::new(flows.len()),
            flows,
            timers,
            last_moment: Instant::START,
            horizon: Instant::START,
        }
    }

    /// Everything before this moment has happened. It moves in steps, and not with each event.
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
    fn move_packets(
        &mut self,
        until: Instant,
        mut budget: u32,
        observer: &mut impl Observer,
    ) -> u32 {
        self.last_moment = Instant::START + (until - Instant::START - Duration::NANOSECOND);
        self.horizon = self.timers.first_time().min(self.last_moment);
        while budget > 0 {
            let departure = self.links[0].next_departure().min(self.links[1].next_departure());
            let (data, ack) = (self.to_receivers.first_time(), self.to_senders.first_time());
            let from_ack = ack.min(self.horizon);
            if departure <= data.min(from_ack) {
                observer.on_time(departure);
                self.on_departure(departure, observer);
            } else if data <= from_ack {
                observer.on_time(data);
                self.on_data(data, observer);
            } else if ack <= self.horizon {
                observer.on_time(ack);
                self.on_ack(ack, observer);
            } else if self.timers.first_time() == self.horizon {
                observer.on_time(self.horizon);
                self.on_timer(self.horizon, observer);
            } else {
                self.now = self.last_moment + Duration::NANOSECOND;
                observer.on_time(self.now);
                break;
            }
            budget -= 1;
        }
        budget
    }

    fn show_flows(&self, observer: &mut impl Observer) {
        let states = self.flows.iter().map(|flow| {
            let link = self.links[flow.direction as usize].settings();
            flow.state(link.sending_time(flow.packet_bytes()))
        });
        observer.on_look(&states.collect::<Vec<_>>());
    }

    #[inline(always)]
    fn on_departure(&mut self, now: Instant, observer: &mut impl Observer) {
        let [forward, reverse] = &mut self.links;
        let link = if forward.next_departure() == now { forward } else { reverse };
        if let Some(packet) = link.sending() {
            let flow = &mut self.flows[packet.flow];
            match &packet.header {
                _ if link.is_cut(now) => observer.on_drop(packet),
                Header::Data(_) if flow.loses_packet(link.settings().loss_rate) => {
                    observer.on_drop(packet)
                }
                Header::Data(data) => flow.path.data.carry(now, data, &mut self.to_receivers),
                Header::Ack(ack) => flow.path.acks.carry(now, ack, &mut self.to_senders),
            }
        }
        link.send_next(now, observer);
    }

    #[inline(always)]
    fn on_data(&mut self, now: Instant, observer: &mut impl Observer) {
        let index = self.to_receivers.first_slot();
        let flow = &mut self.flows[index];
        match flow.on_data(now, &mut self.to_receivers, observer) {
            Answer::Now => flow.send_ack(now, &mut self.links, &mut self.to_senders, observer),
            Answer::NotYet => {
                let at = flow.wake_at().min(flow.timer_at);
                self.set_timer(index, at);
            }
        }
    }

    #[inline(always)]
    fn on_ack(&mut self, now: Instant, observer: &mut impl Observer) {
        let index = self.to_senders.first_slot();
        let flow = &mut self.flows[index];
        flow.on_ack(now, &mut self.to_senders, observer);
        flow.transmit(now, &mut self.links, observer);
        // Timers are lazy: nearly every ACK postpones one, which is then left to fire for nothing.
        let wake_at = flow.sender_wake_at();
        if wake_at < flow.timer_at {
            self.set_timer(index, wake_at);
        }
    }

    #[inline(never)]
    fn on_timer(&mut self, now: Instant, observer: &mut impl Observer) {
        let index = self.timers.first_slot();
        let flow = &mut self.flows[index];
        if flow.on_timer(now, observer) == Answer::Now {
            flow.send_ack(now, &mut self.links, &mut self.to_senders, observer);
        }
        flow.transmit(now, &mut self.links, observer);
        let at = flow.wake_at();
        self.set_timer(index, at);
    }

    #[inline(never)]
    fn set_timer(&mut self, index: FlowIndex, at: Instant) {
        self.flows[index].timer_at = at;
        self.timers.set(index, at);
        self.horizon = self.timers.first_time().min(self.last_moment);
    }

    #[cold]
    fn apply(&mut self, action: Action, observer: &mut impl Observer) {
        match action {
            Action::SetLink(settings) => {
                self.links[settings.direction as usize].configure(self.now, &settings);
                observer.on_link_settings(&settings);
            }
            Action::SetFlow(index, settings) => {
                self.flows[index].configure(settings, observer);
                self.set_timer(index, self.now);
            }
            Action::Stop(index) => {
                self.flows[index].stop();
                self.set_timer(index, self.now);
            }
        }
    }
}
