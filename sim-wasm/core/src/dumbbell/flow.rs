//! One flow of the dumbbell: its two ends, and the path between them.

use super::path::Path;
use super::receiving_end::ReceivingEnd;
use super::sending_end::SendingEnd;
use crate::controller::{Controller, DelayOver};
use crate::network::{Direction, FlowIndex, LinkSettings};
use crate::observer::{FlowState, Observer};
use crate::scenario::{self, Instance, Plan};
use crate::time::{Duration, Instant};
use crate::transport::ReceiverSettings;

pub struct Flow {
    pub direction: Direction,
    pub sending: SendingEnd,
    pub path: Path,
    pub receiving: ReceivingEnd,
    has_reverse_link: bool,
}

impl Flow {
    pub fn new(index: FlowIndex, instance: &Instance, plan: &Plan) -> Self {
        Self {
            direction: instance.settings.direction,
            sending: SendingEnd::new(index, instance, plan),
            path: Path::new(index, instance, plan.seed),
            receiving: ReceivingEnd::default(),
            has_reverse_link: plan.links.len() > 1,
        }
    }

    /// How far one end may run ahead of the other, and still miss no packet. A turn lasts twice this
    /// at most, and must not pass a start that it has itself brought about.
    pub fn lookahead(&self) -> Duration {
        let delay = self.path.data.delay().min(self.path.acks.delay());
        self.sending.pause().map_or(delay, |pause| delay.min((pause + Duration::NANOSECOND) / 2))
    }

    /// The start of the next transfer that the receiving end does not know of.
    pub fn connects_at(&self) -> Instant {
        let began = self.sending.transfer.began;
        if began == self.receiving.began { self.sending.next_start } else { began }
    }

    /// There is no handshake: the receiving end learns of a transfer at once.
    pub fn connect(&mut self) {
        let SendingEnd { transfer, settings, acks_take_room, .. } = &self.sending;
        let clock_skew = settings.clock_skew_ppm / 1e6;
        let receiving = &mut self.receiving;
        receiving.follow(
            transfer.began,
            ReceiverSettings { delays_acks: settings.delayed_ack, clock_skew },
        );
        receiving.whole_packets = settings.size_packets.filter(|&size| size == transfer.packets);
        receiving.acks_cross_link = *acks_take_room && self.has_reverse_link;
    }

    pub fn stop(&mut self) {
        self.sending.stop();
        self.connect();
    }

    pub fn configure(&mut self, settings: Box<scenario::Flow>, observer: &mut impl Observer) {
        self.path.configure(&settings);
        self.sending.configure(settings, observer);
        self.connect();
    }

    /// `link` is the one that its data crosses.
    pub fn state(&self, link: &LinkSettings) -> Option<FlowState> {
        let sender = self.sending.sender()?;
        let beliefs = sender.controller().beliefs();
        let sending_time = link.sending_time(self.sending.transfer.packet_bytes);
        let one_way = sending_time + self.path.data.delay();
        let path_rtt = one_way + self.path.acks.delay();
        let true_base_delay = match beliefs.delays.map(|delays| delays.over) {
            Some(DelayOver::RoundTrip) => path_rtt,
            Some(DelayOver::OneWay) | None => one_way,
        };
        Some(FlowState {
            phase: sender.phase(),
            plotted: sender.controller().plotted(),
            beliefs,
            pipe_packets: sender.pipe_packets(),
            path_rtt,
            true_base_delay,
        })
    }
}
