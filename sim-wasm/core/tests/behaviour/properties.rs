//! What must hold for any scenario. The cases are random, from a fixed seed.

use cwndlab_core::dumbbell::Dumbbell;
use cwndlab_core::network::{FlowIndex, LinkSettings, Packet};
use cwndlab_core::observer::{Observer, Transmission};
use cwndlab_core::record::{RunResult, SeriesRequest};
use cwndlab_core::scenario::{AnyPlan, Checked, Plan, Scenario, input_schema};
use cwndlab_core::simulation::DumbbellRun;
use cwndlab_core::time::{Duration, Instant};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use proptest::{collection, option, sample};
use serde_json::{Value, json};

/// Every flow has stopped by then, and random loss has ended.
const BUSY_S: f64 = 6.0;
/// Time enough to repair all losses, even with the timer backed off.
const DRAINED_S: f64 = 3000.0;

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
    let plain =
        sample::select(kinds(&["flows", "controller"])).prop_map(|kind| json!({ "kind": kind }));
    let windowed = plain.prop_filter("a stream has no window, and a script no host", |it| {
        it["kind"] != "cbr" && it["kind"] != "script"
    });
    prop_oneof![1 => ledbat, 5 => windowed]
}

/// From the schema, so that a new controller or queue is tested without being listed here.
fn kinds(path: &[&str]) -> Vec<Value> {
    let schema = input_schema::<Scenario>();
    let node = path
        .iter()
        .fold(&schema, |node, name| &node.get("items").unwrap_or(node)["properties"][name]);
    let forms = node["oneOf"].as_array().unwrap();
    forms.iter().map(|form| form["properties"]["kind"]["const"].clone()).collect()
}

/// A size, and perhaps a pause before the next: often shorter than any path, or none at all.
fn transfers() -> impl Strategy<Value = (u32, Option<f64>)> {
    (prop_oneof![1..10u32, 1..2000u32], option::of(prop_oneof![Just(0.0), 0.0..0.01, 0.0..1.0]))
}

fn stream() -> impl Strategy<Value = Value> {
    (0.1..5.0, option::of(transfers())).prop_map(|(rate, size)| {
        json!({
            "rttMs": 30, "stopS": BUSY_S, "controller": { "kind": "cbr", "rateMbps": rate },
            "sizePackets": size.map(|it| it.0), "repeatAfterS": size.and_then(|it| it.1),
        })
    })
}

fn flow() -> impl Strategy<Value = Value> {
    let limits = (option::of(transfers()), option::of(1..100), 1..30);
    let path = (sample::select(vec![0.0, 0.0, 20.0]), -200.0..200.0, any::<[bool; 4]>());
    (controller(), 1.0..300.0, 0.0..3.0, limits, path).prop_map(
        |(controller, rtt, start, (size, receiver_window, first_window), (jitter, skew, flags))| {
            json!({
                "rttMs": rtt, "startS": start, "stopS": BUSY_S, "controller": controller,
                "sizePackets": size.map(|it| it.0), "repeatAfterS": size.and_then(|it| it.1),
                "maxWindowPackets": receiver_window, "initialWindowPackets": first_window,
                "jitterMs": jitter, "reverseJitterMs": jitter, "clockSkewPpm": skew,
                "reorder": flags[0], "delayedAck": flags[1], "ecn": flags[2],
                "direction": if flags[3] { "reverse" } else { "forward" },
            })
        },
    )
}

fn link() -> impl Strategy<Value = Value> {
    let queue = (sample::select(kinds(&["link", "queue"])), any::<bool>());
    (0.5..20.0, 0..100, sample::select(vec![0.0, 0.01, 0.2]), queue).prop_map(
        |(rate, buffer, loss, (kind, ecn))| {
            json!({
                "rateMbps": rate, "bufferPackets": buffer, "lossRate": loss,
                "queue": { "kind": kind, "ecn": ecn },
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
        (1..30).prop_map(|to| ("flows.*.dropPackets", json!(to))),
        (1..3000).prop_map(|to| ("link.outageMs", json!(to))),
        controller().prop_map(|to| ("flows.f0.controller", to)),
    ];
    (0.0..BUSY_S, change).prop_map(|(at, (set, to))| json!({ "atS": at, "set": set, "to": to }))
}

fn scenario() -> impl Strategy<Value = Value> {
    let links = (link(), option::of(link()));
    let lists = (collection::vec(flow(), 1..5), collection::vec(event(), 0..4));
    (links, lists, option::of(stream()), any::<u32>()).prop_map(
        |((link, reverse), (mut flows, mut events), stream, seed)| {
            flows.extend(stream);
            for (index, flow) in flows.iter_mut().enumerate() {
                flow["id"] = format!("f{index}").into();
                if reverse.is_none() {
                    flow["direction"] = "forward".into();
                }
            }
            let calm = |name| json!({ "atS": BUSY_S, "set": format!("{name}.lossRate"), "to": 0 });
            events.push(calm("link"));
            events.extend(reverse.as_ref().map(|_| calm("reverseLink")));
            json!({
                "durationS": DRAINED_S, "seed": seed, "flows": flows, "events": events,
                "link": link, "reverseLink": reverse, "measure": { "fromS": 1, "toS": 5 },
            })
        },
    )
}

/// Keeps its own books, and checks each report against them.
#[derive(Default)]
struct Auditor {
    now: Instant,
    links: [LinkBook; 2],
    flows: [FlowBook; 5],
}

#[derive(Default)]
struct LinkBook {
    rate_mbps: f64,
    buffer_packets: usize,
    waiting: usize,
    /// What waited when the buffer last changed: a smaller one evicts nobody.
    left_over: usize,
    free_at: Instant,
    seen_at: Instant,
}

/// The counts are of first copies, and then of repeats.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct FlowBook {
    sent: [u32; 2],
    received: [u32; 2],
    dropped: u32,
    window_packets: Option<f64>,
    greatest_window_packets: f64,
}

impl Auditor {
    /// The two sides take turns, so each link has its own clock.
    fn link_of(&mut self, packet: &Packet) -> &mut LinkBook {
        let link = &mut self.links[packet.direction as usize];
        assert!(self.now >= link.seen_at, "time went backward");
        let was_busy = link.free_at >= self.now || link.seen_at == self.now;
        assert!(was_busy || link.waiting == 0, "a link idled while packets waited");
        link.seen_at = self.now;
        link
    }
}

impl Observer for Auditor {
    fn on_time(&mut self, now: Instant) {
        for link in &mut self.links {
            link.left_over = link.left_over.min(link.waiting);
            assert!(link.waiting <= link.buffer_packets.max(link.left_over), "a buffer overflowed");
        }
        self.now = now;
    }

    fn on_link_settings(&mut self, settings: &LinkSettings) {
        let link = &mut self.links[settings.direction as usize];
        (link.rate_mbps, link.buffer_packets) = (settings.rate_mbps, settings.buffer_packets);
        link.left_over = link.waiting;
    }

    fn on_enqueue(&mut self, packet: &Packet) {
        self.link_of(packet).waiting += 1;
    }

    fn on_dequeue(&mut self, packet: &Packet, waited: Option<Duration>) {
        let (now, link) = (self.now, self.link_of(packet));
        link.waiting -= 1;
        if waited.is_some() {
            assert!(now >= link.free_at, "a link beat its rate");
            link.free_at =
                now + Duration::from_nanos(f64::from(packet.bytes) * 8e3 / link.rate_mbps);
        }
    }

    fn on_drop(&mut self, packet: &Packet) {
        self.flows[packet.flow].dropped += u32::from(packet.is_data());
    }

    fn on_send(&mut self, flow: FlowIndex, copy: Transmission) {
        self.flows[flow].sent[copy as usize] += 1;
    }

    fn on_receive(&mut self, flow: FlowIndex, copy: Transmission, _: Duration) {
        self.flows[flow].received[copy as usize] += 1;
    }

    fn on_window(&mut self, flow: FlowIndex, packets: f64) {
        assert!(packets > 0.0, "a window of {packets}");
        let flow = &mut self.flows[flow];
        flow.window_packets = Some(packets);
        flow.greatest_window_packets = flow.greatest_window_packets.max(packets);
    }

    fn on_close(&mut self, flow: FlowIndex) {
        self.flows[flow].window_packets = None;
    }
}

fn audit(scenario: &Checked) -> [FlowBook; 5] {
    let plan = plan_of(scenario);
    let mut auditor = Auditor::default();
    plan.links.iter().for_each(|link| auditor.on_link_settings(link));
    Dumbbell::new(plan).advance(plan.end, &mut { u32::MAX }, &mut auditor);
    auditor.flows
}

fn plan_of(scenario: &Checked) -> &Plan {
    let AnyPlan::Dumbbell(plan) = scenario.plan() else { panic!("it is no swarm") };
    plan
}

fn run(scenario: &Checked) -> RunResult {
    let mut run = DumbbellRun::new(plan_of(scenario), None);
    while !run.advance(u32::MAX) {}
    run.result().unwrap().clone()
}

fn recorded(scenario: &Checked, request: SeriesRequest, events_per_step: u32) -> DumbbellRun {
    let mut simulation = DumbbellRun::new(plan_of(scenario), Some(request));
    while !simulation.advance(events_per_step) {}
    simulation
}

fn series_bits(simulation: &DumbbellRun) -> Vec<u32> {
    simulation.series().unwrap().values().iter().map(|value| value.to_bits()).collect()
}

proptest! {
    #![proptest_config(Config {
        cases: 300,
        rng_seed: RngSeed::Fixed(6817),
        failure_persistence: None,
        ..Config::default()
    })]

    // The auditor also holds each link to its buffer and its rate, and each window to a number.
    #[test]
    fn every_packet_is_dropped_or_received_and_no_flow_stalls_once_loss_ends(scenario in scenario()) {
        let books = audit(&Checked::new(scenario.clone())?);
        for (book, flow) in books.iter().zip(scenario["flows"].as_array().unwrap()) {
            let FlowBook { sent, received, dropped, window_packets, .. } = *book;
            prop_assert_eq!(sent[0] + sent[1], received[0] + received[1] + dropped);
            prop_assert_eq!(window_packets, None, "{} has not finished", &flow["id"]);
            if flow["controller"]["kind"] != "cbr" {
                prop_assert_eq!(received[0], sent[0]);
            }
        }
    }

    // The slack is one ACK's growth.
    #[test]
    fn a_window_that_the_receiver_holds_back_does_not_grow(controller in controller(), limit in 20..60) {
        let flow = json!({ "id": "a", "rttMs": 40, "maxWindowPackets": limit, "controller": controller });
        let link = json!({ "rateMbps": 100, "bufferPackets": 100 });
        let [book, ..] = audit(&Checked::new(json!({ "durationS": 10, "link": link, "flows": [flow] }))?);
        prop_assert!(book.greatest_window_packets <= f64::from(limit) + 2.0, "{:?}", book);
    }

    // JSON would hide a NaN as `null`, which is why this reads the result's debug form.
    #[test]
    fn no_figure_is_nan_or_infinite(scenario in scenario()) {
        let result = format!("{:?}", run(&Checked::new(scenario)?));
        prop_assert!(!result.contains("NaN") && !result.contains("inf"), "{}", result);
    }

    #[test]
    fn a_run_is_the_same_in_one_step_or_many_recorded_or_not(
        scenario in scenario(),
        events_per_step in 1..500u32,
    ) {
        let scenario = Checked::new(scenario)?;
        let request = SeriesRequest { from_s: 0.5, to_s: BUSY_S, buckets: 77, inquiry: None };
        let at_once = recorded(&scenario, request, u32::MAX);
        let in_steps = recorded(&scenario, request, events_per_step);
        let unrecorded = run(&scenario);
        prop_assert_eq!(at_once.result(), Some(&unrecorded));
        prop_assert_eq!(in_steps.result(), Some(&unrecorded));
        prop_assert_eq!(series_bits(&at_once), series_bits(&in_steps));
    }

    // A flow that has not started changes nothing but the length of the sides' turns.
    #[test]
    fn a_run_is_the_same_in_long_turns_as_with_its_events_in_one_order(scenario in scenario()) {
        let with_idle_flow = |rtt_ms: f64| {
            let mut scenario = scenario.clone();
            let controller = json!({ "kind": "newreno" });
            let idle = json!({ "id": "idle", "rttMs": rtt_ms, "startS": 100, "controller": controller });
            scenario["flows"].as_array_mut().unwrap().push(idle);
            run(&Checked::new(scenario).unwrap())
        };
        prop_assert_eq!(with_idle_flow(300.0), with_idle_flow(0.001));
    }

    #[test]
    fn an_event_changes_nothing_before_its_time(mut scenario in scenario(), mut event in event()) {
        let without = run(&Checked::new(scenario.clone())?);
        event["atS"] = 5.into();
        scenario["events"].as_array_mut().unwrap().push(event);
        let request = SeriesRequest { from_s: 0.0, to_s: BUSY_S, buckets: 1, inquiry: None };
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
        prop_assert_eq!(edited, evented);
    }
}

// Every timeout sends the whole window again, and nearly all of it is dropped at once.
#[test]
fn a_step_ends_soon_even_if_each_of_its_events_sends_a_whole_window() {
    let (budget, window) = (20_000, 10_000);
    let controller = json!({ "kind": "fixed", "windowPackets": window });
    let flow = json!({ "id": "a", "rttMs": 0.1, "minRtoMs": 1, "controller": controller });
    let link = json!({ "rateMbps": 10, "bufferPackets": 0 });
    let scenario = Checked::new(json!({ "durationS": 2, "link": link, "flows": [flow] })).unwrap();
    let (plan, mut auditor) = (plan_of(&scenario), Auditor::default());
    auditor.on_link_settings(&plan.links[0]);
    Dumbbell::new(plan).advance(plan.end, &mut { budget }, &mut auditor);
    let [first, repeated] = auditor.flows[0].sent;
    // The burst that spends the budget is finished. Each new packet after the first window is an ACK's.
    assert!((1..=budget + window).contains(&repeated), "{repeated}");
    assert!(first <= window + auditor.flows[0].received[0], "{first}");
}
