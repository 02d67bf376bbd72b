//! RED and CoDel alone, fed by hand, against values worked from their definitions.

use cwndlab_core::network::{DataHeader, Direction, Ecn, Header, LinkSettings, Packet};
use cwndlab_core::observer::Observer;
use cwndlab_core::queue::{AnyQueue, Outlet};
use cwndlab_core::random::Random;
use cwndlab_core::time::{Duration, Instant};
use serde_json::{Value, json};

/// A queue in front of a link that takes 1 ms for a packet.
struct Bench {
    queue: AnyQueue,
    link: LinkSettings,
    ecn: Ecn,
    drops: Drops,
}

#[derive(Default)]
struct Drops(u32);

impl Observer for Drops {
    fn on_drop(&mut self, _: &Packet) {
        self.0 += 1;
    }
}

fn at(millis: u32) -> Instant {
    Instant::START + Duration::from_millis(millis.into())
}

impl Bench {
    fn new(config: Value) -> Self {
        let link = LinkSettings {
            outage: Duration::ZERO,
            direction: Direction::Forward,
            rate_mbps: 12.0,
            trace: None,
            buffer_packets: 10_000,
            loss_rate: 0.0,
            queue: serde_json::from_value(config).expect("a queue's settings"),
        };
        let queue = AnyQueue::new(&link.queue, Random::stream(1, "link", "test"));
        Self { queue, link, ecn: Ecn::NotCapable, drops: Drops::default() }
    }

    /// False if the packet is dropped.
    fn offer(&mut self, millis: u32) -> bool {
        let data =
            DataHeader { sequence: 0, sent_at: at(millis), ecn: self.ecn, is_reliable: true };
        let header = Header::Data(data);
        let packet = Packet { flow: 0, direction: Direction::Forward, bytes: 1500, header };
        let outlet = Outlet { room: self.link.buffer_packets, link: &self.link };
        let before = self.drops.0;
        self.queue.offer(at(millis), packet, outlet, &mut self.drops);
        self.drops.0 == before
    }

    /// Whether the queue dropped or marked as it served a packet.
    fn serve(&mut self, millis: u32) -> bool {
        let before = self.drops.0;
        let served = self.queue.dequeue(at(millis), &mut self.drops);
        let header = served.map(|it| it.packet.header);
        self.drops.0 > before
            || matches!(header, Some(Header::Data(DataHeader { ecn: Ecn::Marked, .. })))
    }

    fn fill(&mut self, packets: u32) {
        (0..packets).for_each(|_| while !self.offer(0) {});
    }

    /// When it signals, while a backlog drains at a packet a millisecond.
    fn signals_draining(&mut self, packets: u32, for_ms: u32) -> Vec<u32> {
        self.fill(packets);
        (0..for_ms).filter(|&millis| self.serve(millis)).collect()
    }
}

// RFC 8289 §5: the wait reaches 5 ms at 5 ms. Drops then fall due 100 ms later, and after a further
// 100, 100/√2, 100/√3 and 100/√4 ms: at 105, 205, 275.7, 333.4 and 383.4 ms.
const CODEL_SIGNALS: [u32; 5] = [105, 205, 276, 334, 384];

#[test]
fn codel_drops_after_an_interval_and_then_ever_faster() {
    let mut bench = Bench::new(json!({ "kind": "codel" }));
    assert_eq!(bench.signals_draining(1000, 400), CODEL_SIGNALS);
}

#[test]
fn codel_with_ecn_marks_at_the_same_moments_and_drops_nothing() {
    let mut bench = Bench::new(json!({ "kind": "codel", "ecn": true }));
    bench.ecn = Ecn::Capable;
    assert_eq!(bench.signals_draining(1000, 400), CODEL_SIGNALS);
    assert_eq!(bench.drops.0, 0);
}

#[test]
fn codel_spares_a_burst_that_drains_within_an_interval() {
    assert_eq!(Bench::new(json!({ "kind": "codel" })).signals_draining(100, 400), [0; 0]);
}

// Floyd and Jacobson §7: halfway between the marks p_b is 0.05, and the arrivals from one drop to
// the next are uniform in 1 to 1/p_b.
#[test]
fn red_spaces_its_drops_uniformly() {
    let mut bench = Bench::new(json!({ "kind": "red", "weight": 1 }));
    bench.fill(10);
    let mut gaps = vec![0];
    for _ in 0..100_000 {
        *gaps.last_mut().expect("there is always one") += 1;
        if bench.offer(0) {
            bench.serve(0);
        } else {
            gaps.push(0);
        }
    }
    let mean = 100_000.0 / gaps.len() as f64;
    assert!((mean - 10.5).abs() < 0.2, "{mean}");
    assert_eq!(gaps.iter().max(), Some(&20));
}

#[test]
fn red_drops_every_arrival_from_its_upper_mark_on() {
    let mut bench = Bench::new(json!({ "kind": "red", "weight": 1 }));
    bench.fill(15);
    assert!((0..100).all(|_| !bench.offer(0)));
}

// §6, equation 2: after a burst of L into an empty queue the average is
// L + 1 + ((1 − w)^(L+1) − 1) / w. With w = 0.002 that passes 5 at L = 72.
#[test]
fn red_lets_a_burst_in_until_its_average_reaches_the_mark() {
    let mut bench = Bench::new(json!({ "kind": "red", "minPackets": 5, "maxPackets": 5 }));
    assert_eq!((0..200).position(|_| !bench.offer(0)), Some(72));
}
