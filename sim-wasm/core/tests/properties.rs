//! What must hold for any scenario. The cases are random, from a fixed seed.

use cwndlab_core::dumbbell::Dumbbell;
use cwndlab_core::network::{FlowIndex, LinkSettings, Packet};
use cwndlab_core::observer::{Observer, Transmission};
use cwndlab_core::record::SeriesRequest;
use cwndlab_core::scenario::Checked;
use cwndlab_core::simulation::{self, Simulation};
use cwndlab_core::time::{Duration, Instant};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use proptest::{collection, option, sample};
use serde_json::{Value, json};

/// Every flow has stopped by then, and random loss has ended.
const BUSY_S: f64 = 6.0;
/// Time enough to repair all losses, even with the timer backed off.
const DRAINED_S: f64 = 400.0;

fn controller() -> impl Strategy<Value = Value> {
    let ledbat = (
        (1.0..200.0, 0.1..20.0, 1.0..4.0),
        sample::select(vec!["even", "burst", "random"]),
        any::<bool>(),
        (option::of(0.0..0.1), option::of(0.3..1.0)),
    )
        .prop_map(|((target, gain, least), pacing, slow_start, (drop, factor))| {
            json!({
                "kind": "ledbat", "targetMs": target, "gain": gain, "minWindowPackets": least,
                "pacing": pacing, "slowStart": slow_start,
                "randomDrop": drop, "decreaseFactor": factor,
            })
        });
    let plain = (sample::select(vec!["newreno", "vegas"]), any::<bool>())
        .prop_map(|(kind, slow_start)| json!({ "kind": kind, "slowStart": slow_start }));
    prop_oneof![ledbat, plain]
}

fn flow() -> impl Strategy<Value = Value> {
    let limits = (option::of(1..2000), option::of(1..100), 1..30);
    (controller(), 1.0..300.0, 0.0..3.0, limits).prop_map(
        |(controller, rtt, start, (size, receiver_window, first_window))| {
            json!({
                "rttMs": rtt, "startS": start, "stopS": BUSY_S, "sizePackets": size,
                "maxWindowPackets": receiver_window, "initialWindowPackets": first_window,
                "controller": controller,
            })
        },
    )
}

fn event() -> impl Strategy<Value = Value> {
    let change = prop_oneof![
        (0.5..20.0).prop_map(|to| ("link.rateMbps", json!(to))),
        (0..100).prop_map(|to| ("link.bufferPackets", json!(to))),
        (0.0..=1.0).prop_map(|to| ("link.lossRate", json!(to))),
        (1.0..300.0).prop_map(|to| ("flows.*.rttMs", json!(to))),
        controller().prop_map(|to| ("flows.f0.controller", to)),
    ];
    (0.0..BUSY_S, change).prop_map(|(at, (set, to))| json!({ "atS": at, "set": set, "to": to }))
}

fn scenario() -> impl Strategy<Value = Value> {
    let link = (0.5..20.0, 0..100, sample::select(vec![0.0, 0.01, 0.2]));
    (link, collection::vec(flow(), 1..5), collection::vec(event(), 0..4), any::<u32>()).prop_map(
        |((rate, buffer, loss), mut flows, mut events, seed)| {
            for (index, flow) in flows.iter_mut().enumerate() {
                flow["id"] = format!("f{index}").into();
            }
            events.push(json!({ "atS": BUSY_S, "set": "link.lossRate", "to": 0 }));
            json!({
                "durationS": DRAINED_S, "seed": seed, "flows": flows, "events": events,
                "link": { "rateMbps": rate, "bufferPackets": buffer, "lossRate": loss },
                "measure": { "fromS": 1, "toS": 5 },
            })
        },
    )
}

/// Keeps its own books, and checks each report against them.
#[derive(Default)]
struct Auditor {
    now: Instant,
    rate_mbps: f64,
    buffer_packets: usize,
    waiting: usize,
    link_free_at: Instant,
    sent: [u32; 2],
    received: [u32; 2],
    dropped: u32,
    closed: usize,
}

impl Observer for Auditor {
    fn on_time(&mut self, now: Instant) {
        assert!(now >= self.now, "time went backward");
        let is_idle = self.link_free_at < now;
        assert!(!is_idle || self.waiting == 0, "the link idled while packets waited");
        self.now = now;
    }

    fn on_link_settings(&mut self, settings: &LinkSettings) {
        (self.rate_mbps, self.buffer_packets) = (settings.rate_mbps, settings.buffer_packets);
    }

    fn on_enqueue(&mut self, _: &Packet) {
        let need_not_wait = self.waiting == 0 && self.link_free_at <= self.now;
        assert!(self.waiting < self.buffer_packets || need_not_wait, "the buffer overflowed");
        self.waiting += 1;
    }

    fn on_dequeue(&mut self, packet: &Packet, _: Duration) {
        assert!(self.now >= self.link_free_at, "the link beat its rate");
        let nanos = f64::from(packet.bytes) * 8e3 / self.rate_mbps;
        self.link_free_at = self.now + Duration::from_nanos(nanos);
        self.waiting -= 1;
    }

    fn on_drop(&mut self, _: &Packet) {
        self.dropped += 1;
    }

    fn on_send(&mut self, _: FlowIndex, copy: Transmission) {
        self.sent[copy as usize] += 1;
    }

    fn on_receive(&mut self, _: FlowIndex, copy: Transmission) {
        self.received[copy as usize] += 1;
    }

    fn on_window(&mut self, _: FlowIndex, packets: f64) {
        assert!(packets.is_finite() && packets > 0.0, "a window of {packets}");
    }

    fn on_close(&mut self, _: FlowIndex) {
        self.closed += 1;
    }
}

fn audit(scenario: &Checked) -> Auditor {
    let plan = scenario.plan();
    let mut auditor = Auditor::default();
    auditor.on_link_settings(&plan.link);
    Dumbbell::new(plan).advance(plan.end, &mut { u32::MAX }, &mut auditor);
    auditor
}

fn recorded(scenario: &Checked, request: SeriesRequest, events_per_step: u32) -> Simulation {
    let mut simulation = Simulation::new(scenario.plan(), Some(request));
    while !simulation.advance(events_per_step) {}
    simulation
}

fn series_bits(simulation: &Simulation) -> Vec<u32> {
    simulation.series().unwrap().values().iter().map(|value| value.to_bits()).collect()
}

proptest! {
    #![proptest_config(Config {
        cases: 300,
        rng_seed: RngSeed::Fixed(6817),
        failure_persistence: None,
        ..Config::default()
    })]

    // The auditor also holds the link to its buffer and its rate throughout.
    #[test]
    fn every_packet_is_dropped_or_received_and_all_data_arrives_once(scenario in scenario()) {
        let scenario = Checked::new(scenario)?;
        let Auditor { sent, received, dropped, closed, .. } = audit(&scenario);
        prop_assert_eq!(sent[0] + sent[1], received[0] + received[1] + dropped);
        prop_assert_eq!(received[Transmission::First as usize], sent[Transmission::First as usize]);
        prop_assert_eq!(closed, scenario.plan().flows.len());
    }

    #[test]
    fn a_run_is_the_same_in_one_step_or_many_recorded_or_not(
        scenario in scenario(),
        events_per_step in 1..500u32,
    ) {
        let scenario = Checked::new(scenario)?;
        let request = SeriesRequest { from_s: 0.5, to_s: BUSY_S, buckets: 77 };
        let at_once = recorded(&scenario, request, u32::MAX);
        let in_steps = recorded(&scenario, request, events_per_step);
        let unrecorded = simulation::run(scenario.plan());
        prop_assert_eq!(at_once.result(), Some(&unrecorded));
        prop_assert_eq!(in_steps.result(), Some(&unrecorded));
        prop_assert_eq!(series_bits(&at_once), series_bits(&in_steps));
    }

    #[test]
    fn an_event_changes_nothing_before_its_time(mut scenario in scenario(), mut event in event()) {
        let without = simulation::run(Checked::new(scenario.clone())?.plan());
        event["atS"] = 5.into();
        scenario["events"].as_array_mut().unwrap().push(event);
        let request = SeriesRequest { from_s: 0.0, to_s: BUSY_S, buckets: 1 };
        let with = recorded(&Checked::new(scenario)?, request, u32::MAX);
        prop_assert_eq!(with.result(), Some(&without));
    }

    #[test]
    fn an_event_at_the_start_is_the_same_as_an_edit(mut scenario in scenario(), mut event in event()) {
        let edit = [(event["set"].as_str().unwrap().to_owned(), event["to"].clone())];
        let edited = Checked::new(scenario.clone())?.with(&edit)?;
        event["atS"] = 0.into();
        scenario["events"].as_array_mut().unwrap().insert(0, event);
        let (edited, evented) = (audit(&edited), audit(&Checked::new(scenario)?));
        prop_assert_eq!((edited.sent, edited.now), (evented.sent, evented.now));
    }
}
