//! One flow of the dumbbell: its transfer, and the two ends that carry it.

use crate::controller::{AnyController, Controller, Setup};
use crate::network::{AckHeader, DataHeader, FlowIndex, Packet, Sequence};
use crate::observer::{Observer, Transmission};
use crate::random::Random;
use crate::scenario::{self, Plan};
use crate::time::{Duration, Instant};
use crate::transport::{Receiver, Sender, SenderSettings, Source};

pub struct Flow {
    index: FlowIndex,
    seed: u64,
    settings: scenario::Flow,
    one_way_delay: Duration,
    loss_random: Random,
    transfer: Transfer,
    /// There from the flow's start until all it sent is acknowledged.
    sender: Option<Sender>,
    receiver: Receiver,
}

/// Segments of one size, all written at once.
struct Transfer {
    packet_bytes: u16,
    packets: Sequence,
    began: Instant,
}

impl Source for Transfer {
    fn segment_bytes(&self, sequence: Sequence) -> Option<u16> {
        (sequence < self.packets).then_some(self.packet_bytes)
    }
}

impl Flow {
    pub fn new(index: FlowIndex, plan: &Plan) -> Self {
        let settings = plan.flows[index].clone();
        Self {
            index,
            seed: plan.seed,
            one_way_delay: one_way_delay(&settings),
            loss_random: Random::stream(plan.seed, &settings.id, "loss"),
            transfer: Transfer {
                packet_bytes: plan.packet_bytes,
                packets: settings.size_packets.unwrap_or(Sequence::MAX),
                began: Instant::START,
            },
            sender: None,
            receiver: Receiver::default(),
            settings,
        }
    }

    pub fn one_way_delay(&self) -> Duration {
        self.one_way_delay
    }

    pub fn loses_packet(&mut self, loss_rate: f64) -> bool {
        self.loss_random.chance(loss_rate)
    }

    pub fn start(&mut self, now: Instant, observer: &mut impl Observer) {
        let window_packets = f64::from(self.settings.initial_window_packets);
        let controller = new_controller(&self.settings, self.seed, window_packets);
        let sender = Sender::new(self.index, controller, sender_settings(&self.settings));
        self.sender.insert(sender).report_controller(observer);
        self.transfer.began = now;
    }

    /// No new data leaves after this, but what was lost is still resent.
    pub fn stop(&mut self, observer: &mut impl Observer) {
        if let Some(sender) = &self.sender {
            self.transfer.packets = sender.segments_taken();
            self.close_if_drained(observer);
        }
    }

    /// A controller of another kind takes over the old one's window, and nothing else.
    pub fn configure(&mut self, settings: scenario::Flow, observer: &mut impl Observer) {
        if let Some(sender) = &mut self.sender {
            sender.configure(sender_settings(&settings));
            let adjust = |controller: &mut AnyController| {
                if !controller.try_configure(&settings.controller) {
                    *controller = new_controller(&settings, self.seed, controller.window_packets());
                }
            };
            sender.adjust_controller(adjust, observer);
        }
        self.one_way_delay = one_way_delay(&settings);
        self.settings = settings;
    }

    #[inline(always)]
    pub fn poll(&mut self, now: Instant, observer: &mut impl Observer) -> Option<Packet> {
        self.sender.as_mut()?.poll(now, &self.transfer, observer)
    }

    pub fn wake_at(&self) -> Instant {
        self.sender.as_ref().map_or(Instant::NEVER, Sender::wake_at)
    }

    #[inline(always)]
    pub fn on_data(
        &mut self,
        now: Instant,
        data: DataHeader,
        observer: &mut impl Observer,
    ) -> AckHeader {
        let (ack, copy) = self.receiver.on_data(now, data);
        observer.on_receive(self.index, copy);
        let is_whole = self.settings.size_packets == Some(self.receiver.in_order());
        if is_whole && copy == Transmission::First {
            observer.on_complete(self.index, now - self.transfer.began);
        }
        ack
    }

    #[inline(always)]
    pub fn on_ack(&mut self, now: Instant, ack: &AckHeader, observer: &mut impl Observer) {
        if let Some(sender) = &mut self.sender {
            sender.on_ack(now, ack, &self.transfer, observer);
            self.close_if_drained(observer);
        }
    }

    #[inline(always)]
    pub fn on_timer(&mut self, now: Instant, observer: &mut impl Observer) {
        if let Some(sender) = &mut self.sender {
            sender.on_timer(now, observer);
        }
    }

    #[inline(always)]
    fn close_if_drained(&mut self, observer: &mut impl Observer) {
        if self.sender.as_ref().is_some_and(|sender| sender.is_drained(&self.transfer)) {
            self.sender = None;
            observer.on_close(self.index);
        }
    }
}

fn one_way_delay(settings: &scenario::Flow) -> Duration {
    Duration::from_millis(settings.rtt_ms / 2.0)
}

fn sender_settings(settings: &scenario::Flow) -> SenderSettings {
    SenderSettings {
        receiver_window_packets: settings.max_window_packets,
        least_timeout: Duration::from_millis(settings.min_rto_ms),
    }
}

fn new_controller(settings: &scenario::Flow, seed: u64, window_packets: f64) -> AnyController {
    let random = Random::stream(seed, &settings.id, "controller");
    AnyController::new(
        &settings.controller,
        Setup { initial_window_packets: window_packets, random },
    )
}
