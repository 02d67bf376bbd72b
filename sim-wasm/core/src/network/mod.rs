//! What carries packets: links, delay lines, and the calendar that orders their events.

mod calendar;
mod delay_line;
mod link;
mod packet;
mod ring;
mod trace;

pub use calendar::Calendar;
pub use delay_line::DelayLine;
pub use link::{Direction, Link, LinkSettings};
pub use packet::{
    ACK_BYTES, AckHeader, Block, DataHeader, Ecn, FlowIndex, Header, Packet, Sequence,
};
pub use ring::Ring;
pub use trace::Trace;
