//! What peers say to each other (BEP 3), and how the file is cut up.

use std::rc::Rc;

use fixedbitset::FixedBitSet;

pub const BLOCK_BYTES: u32 = 16 * 1024;
pub const BLOCKS_PER_PIECE: usize = 16;
const HANDSHAKE_BYTES: u32 = 68;

pub type Piece = usize;
/// Counted from the start of the file.
pub type BlockIndex = usize;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Message {
    /// With the handshake before it.
    Bitfield(Rc<FixedBitSet>),
    Have(Piece),
    /// BEP 6. It makes up for the `Have`s that were not sent, to those who had the pieces.
    HaveAll,
    Interested(bool),
    Choke(bool),
    Request(BlockIndex),
    Cancel(BlockIndex),
    Block(BlockIndex),
}

#[derive(Clone, Copy)]
pub struct File {
    pub bytes: u64,
}

impl File {
    pub fn blocks(self) -> usize {
        self.bytes.div_ceil(BLOCK_BYTES.into()) as usize
    }

    pub fn pieces(self) -> usize {
        self.blocks().div_ceil(BLOCKS_PER_PIECE)
    }

    /// The last piece may be short.
    pub fn blocks_in(self, piece: Piece) -> usize {
        (self.blocks() - piece * BLOCKS_PER_PIECE).min(BLOCKS_PER_PIECE)
    }

    fn block_bytes(self, block: BlockIndex) -> u32 {
        (self.bytes - block as u64 * u64::from(BLOCK_BYTES)).min(BLOCK_BYTES.into()) as u32
    }
}

impl Message {
    /// In the TCP stream, with its length and its type.
    pub fn bytes(&self, file: File) -> u32 {
        match self {
            Self::Bitfield(pieces) => HANDSHAKE_BYTES + 5 + pieces.len().div_ceil(8) as u32,
            Self::Have(_) => 9,
            Self::HaveAll | Self::Interested(_) | Self::Choke(_) => 5,
            Self::Request(_) | Self::Cancel(_) => 17,
            Self::Block(block) => 13 + file.block_bytes(*block),
        }
    }
}
