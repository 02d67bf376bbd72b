//! One flow of the dumbbell: its transfers, and the two ends that carry them.

use super::path::Path;
use crate::controller::script::Scripts;
use crate::controller::{AnyController, Controller, DelayOver, Phase, Setup, Tone};
use crate::network::{Calendar, Direction, FlowIndex, Link, Packet, Sequence};
use crate::observer::{Cue, FlowState, Observer, Transmission};
use crate::random::Random;
use crate::scenario::{self, Instance, Plan};
use crate::time::{Duration, Instant};
use crate::transport::{Answer, Receiver, ReceiverSettings, Sender, SenderSettings, Source};

pub struct Flow {
    pub path: Path,
    pub direction: Direction,
    /// Without one, ACKs return with no queue and no rate.
    has_reverse_link: bool,
    /// The link that its ACKs cross. A stream that is no probe would have none in real life, so
    /// its ACKs only time it, and take no room.
    ack_direction: Option<Direction>,
    /// The time that it has in the calendar.
    pub timer_at: Instant,
    receiver: Receiver,
    index: FlowIndex,
    transfer: Transfer,
    /// There from a transfer's start until all it sent is acknowledged.
    sender: Option<Sender>,
    next_start: Instant,
    has_stopped: bool,
    /// How many of its next packets the link is to lose.
    doomed_packets: u32,
    loss_random: Random,
    scripts: Scripts,
    controller_random: Random,
    settings: Box<scenario::Flow>,
}

/// Segments of one size, all written at once.
struct Transfer {
    packet_bytes: u16,
    packets: Sequence,
    /// Packets that were sent before this belong to a connection that has closed.
    began: Instant,
}

impl Source for Transfer {
    fn segment_bytes(&self, sequence: Sequence) -> Option<u16> {
        (sequence < self.packets).then_some(self.packet_bytes)
    }
}

impl Flow {
    pub fn new(index: FlowIndex, instance: &Instance, plan: &Plan) -> Self {
        let Instance { id, settings, packet_bytes, .. } = instance;
        let seed = plan.seed;
        Self {
            path: Path::new(index, instance, seed),
            direction: settings.direction,
            has_reverse_link: plan.links.len() > 1,
            ack_direction: None,
            timer_at: instance.start,
            index,
            transfer: Transfer { packet_bytes: *packet_bytes, packets: 0, began: Instant::START },
            sender: None,
            receiver: Receiver::default(),
            next_start: instance.start,
            has_stopped: false,
            doomed_packets: settings.drop_packets,
            scripts: plan.scripts.clone(),
            loss_random: Random::stream(seed, id, "loss"),
            controller_random: Random::stream(seed, id, "controller"),
            settings: Box::new(settings.clone()),
        }
    }

    pub fn packet_bytes(&self) -> u16 {
        self.transfer.packet_bytes
    }

    #[inline(always)]
    pub fn loses_packet(&mut self, loss_rate: f64) -> bool {
        if self.doomed_packets > 0 {
            self.doomed_packets -= 1;
            return true;
        }
        self.loss_random.chance(loss_rate)
    }

    /// No new data leaves after this, but what was lost is still resent.
    pub fn stop(&mut self) {
        (self.has_stopped, self.next_start) = (true, Instant::NEVER);
        self.transfer.packets = self.sender.as_ref().map_or(0, Sender::segments_taken);
    }

    /// A controller of another kind takes over the old one's window, and nothing else.
    pub fn configure(&mut self, settings: Box<scenario::Flow>, observer: &mut impl Observer) {
        self.doomed_packets = self.doomed_packets.saturating_add(settings.drop_packets);
        self.settings = settings;
        self.path.configure(&self.settings);
        self.receiver.configure(receiver_settings(&self.settings));
        if let Some(mut sender) = self.sender.take() {
            let controller = sender.controller_mut();
            if !controller.try_configure(&self.settings.controller) {
                *controller = self.new_controller(controller.window_packets());
            }
            sender.configure(sender_settings(&self.settings), observer);
            self.sender = Some(sender);
        }
    }

    /// Sends all that it may. That is seldom more than a packet, and a loop here would have V8
    /// spill the event loop's registers.
    #[inline(always)]
    pub fn transmit(&mut self, now: Instant, links: &mut [Link; 2], observer: &mut impl Observer) {
        if self.send_one(now, links, observer) {
            self.send_all(now, links, observer);
        }
    }

    #[inline(never)]
    fn send_all(&mut self, now: Instant, links: &mut [Link; 2], observer: &mut impl Observer) {
        while self.send_one(now, links, observer) {}
    }

    /// True if another may follow.
    #[inline(always)]
    fn send_one(
        &mut self,
        now: Instant,
        links: &mut [Link; 2],
        observer: &mut impl Observer,
    ) -> bool {
        let Some(sender) = &mut self.sender else { return false };
        if let Some(packet) = sender.poll(now, self.direction, &self.transfer, observer) {
            links[packet.direction as usize].offer(now, packet, observer);
            return !sender.is_full();
        }
        if sender.is_drained(&self.transfer) {
            self.close(now, observer);
        }
        false
    }

    /// When it next needs `on_timer`.
    #[inline(always)]
    pub fn wake_at(&self) -> Instant {
        self.sender_wake_at().min(self.receiver.wake_at())
    }

    #[inline(always)]
    pub fn sender_wake_at(&self) -> Instant {
        self.sender.as_ref().map_or(self.next_start, Sender::wake_at)
    }

    #[inline(always)]
    pub fn on_data(
        &mut self,
        now: Instant,
        arrivals: &mut Calendar,
        observer: &mut impl Observer,
    ) -> Answer {
        let data = *self.path.data.line.pop(arrivals);
        if data.sent_at < self.transfer.began {
            let copy = if data.is_reliable { Transmission::Repeat } else { Transmission::First };
            observer.on_receive(self.index, copy, now - data.sent_at);
            return Answer::NotYet;
        }
        let (answer, copy) = self.receiver.on_data(now, data);
        observer.on_receive(self.index, copy, now - data.sent_at);
        let is_whole = self.receiver.in_order() == self.transfer.packets;
        if is_whole
            && copy == Transmission::First
            && self.settings.size_packets == Some(self.transfer.packets)
        {
            observer.on_complete(self.index, now - self.transfer.began);
        }
        answer
    }

    #[inline(always)]
    pub fn send_ack(
        &mut self,
        now: Instant,
        links: &mut [Link; 2],
        arrivals: &mut Calendar,
        observer: &mut impl Observer,
    ) {
        match self.ack_direction {
            Some(direction) => self.queue_ack(now, &mut links[direction as usize], observer),
            None => self.path.acks.carry(now, self.receiver.ack(), arrivals),
        }
    }

    #[inline(never)]
    fn queue_ack(&self, now: Instant, link: &mut Link, observer: &mut impl Observer) {
        let ack = Packet::ack(self.index, link.settings().direction, *self.receiver.ack());
        link.offer(now, ack, observer);
    }

    #[inline(always)]
    pub fn on_ack(&mut self, now: Instant, arrivals: &mut Calendar, observer: &mut impl Observer) {
        let ack = self.path.acks.line.pop(arrivals);
        observer.on_rtt(self.index, now - ack.echoed_sent_at);
        if let Some(sender) = &mut self.sender
            && ack.echoed_sent_at >= self.transfer.began
        {
            sender.on_ack(now, ack, &self.transfer, observer);
        }
    }

    /// An ACK may have been held back for long enough.
    #[inline(always)]
    pub fn on_timer(&mut self, now: Instant, observer: &mut impl Observer) -> Answer {
        match &mut self.sender {
            Some(sender) => sender.on_timer(now, observer),
            None if now >= self.next_start => self.open(now, observer),
            None => {}
        }
        self.receiver.on_timer(now)
    }

    /// `sending_time` is what a link adds to this flow's delay even when its queue is empty.
    pub fn state(&self, sending_time: Duration) -> Option<FlowState> {
        let sender = self.sender.as_ref()?;
        let beliefs = sender.controller().beliefs();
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

    #[cold]
    fn open(&mut self, now: Instant, observer: &mut impl Observer) {
        let controller = self.new_controller(self.settings.initial_window_packets.into());
        let settings = sender_settings(&self.settings);
        self.sender = Some(Sender::new(self.index, controller, settings, observer));
        self.receiver = Receiver::new(receiver_settings(&self.settings));
        self.transfer.packets = self.settings.size_packets.unwrap_or(Sequence::MAX);
        (self.transfer.began, self.next_start) = (now, Instant::NEVER);
    }

    #[cold]
    fn close(&mut self, now: Instant, observer: &mut impl Observer) {
        let busy_until = self.sender.take().map_or(now, |sender| sender.busy_until());
        observer.on_close(self.index);
        if observer.why(self.index).is_heard() {
            observer
                .why(self.index)
                .say("All that it sent is acknowledged, and it has no more.", || []);
            observer.on_step(Cue::End, Phase::new("Idle", Tone::Steady), f64::NAN);
        }
        if let Some(pause_s) = self.settings.repeat_after_s.filter(|_| !self.has_stopped) {
            let pause = Duration::from_seconds(pause_s).max(Duration::NANOSECOND);
            self.next_start = (now + pause).max(busy_until).min(Instant::NEVER);
        }
    }

    /// `window_packets` is infinite if it comes from a controller that has no window.
    fn new_controller(&mut self, window_packets: f64) -> AnyController {
        let first_packets = self.settings.initial_window_packets.into();
        let setup = Setup {
            initial_window_packets: if window_packets.is_finite() {
                window_packets.max(1.0)
            } else {
                first_packets
            },
            packet_bytes: self.transfer.packet_bytes,
            random: self.controller_random.split(),
            scripts: self.scripts.clone(),
        };
        let controller = AnyController::new(&self.settings.controller, setup);
        let takes_room = controller.needs().reliability || self.settings.probe;
        self.ack_direction =
            (takes_room && self.has_reverse_link).then_some(self.direction.opposite());
        controller
    }
}

fn sender_settings(settings: &scenario::Flow) -> SenderSettings {
    SenderSettings {
        receiver_window_packets: settings.max_window_packets,
        least_timeout: Duration::from_millis(settings.min_rto_ms),
        ecn: settings.ecn,
    }
}

fn receiver_settings(settings: &scenario::Flow) -> ReceiverSettings {
    ReceiverSettings {
        delays_acks: settings.delayed_ack,
        clock_skew: settings.clock_skew_ppm / 1e6,
    }
}
