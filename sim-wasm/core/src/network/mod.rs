//! What carries packets: links, delay lines, and the calendar that orders their events.

mod calendar;
mod delay_line;
mod link;
mod packet;

pub use calendar::Calendar;
pub use delay_line::DelayLines;
pub use link::{Link, LinkSettings};
pub use packet::{AckHeader, Block, DataHeader, FlowIndex, Header, Packet, Sequence};
