use std::collections::BTreeSet;

use super::*;

const FOUR_PIECES: File = File { bytes: 4 * 256 * 1024 };

struct Leecher(Picker, Random);

impl Leecher {
    /// `copies` is how many neighbours have each piece.
    fn new(copies: [i16; 4], seed: u64) -> Self {
        let mut picker = Picker::new(FOUR_PIECES, false);
        copies.into_iter().enumerate().for_each(|(piece, count)| picker.count_copy(piece, count));
        Self(picker, Random::stream(seed, "peer", "test"))
    }

    fn ask(
        &mut self,
        neighbour: Slot,
        has: &[Piece],
        pending: &[BlockIndex],
    ) -> Option<BlockIndex> {
        let has = FixedBitSet::from_iter(has.iter().copied());
        self.0.pick(neighbour, &has, pending, &mut self.1)
    }

    fn fetch(&mut self, piece: Piece) {
        for _ in 0..BLOCKS_PER_PIECE {
            let block = self.ask(9, &[piece], &[]).expect("a block is missing");
            self.0.on_block(block);
        }
        assert!(self.0.complete().contains(piece));
    }
}

fn pieces_opened(copies: [i16; 4], has_one: bool) -> BTreeSet<Piece> {
    let open = |seed| {
        let mut leecher = Leecher::new(copies, seed);
        if has_one {
            leecher.fetch(0);
        }
        leecher.ask(1, &[0, 1, 2, 3], &[]).map(|block| block / BLOCKS_PER_PIECE)
    };
    (0..50).filter_map(open).collect()
}

#[test]
fn the_first_piece_is_any_and_the_next_is_one_of_the_rarest() {
    assert_eq!(pieces_opened([1, 5, 2, 9], false), [0, 1, 2, 3].into());
    assert_eq!(pieces_opened([1, 5, 2, 9], true), [2].into());
    assert_eq!(pieces_opened([1, 2, 5, 2], true), [1, 3].into());
}

#[test]
fn a_neighbour_goes_on_with_its_own_piece_and_joins_anothers_only_as_a_last_resort() {
    let mut leecher = Leecher::new([1, 9, 2, 9], 1);
    leecher.fetch(0);
    assert_eq!(leecher.ask(1, &[1], &[]), Some(16));
    assert_eq!(leecher.ask(1, &[1, 2], &[]), Some(17), "though piece 2 is rarer");
    assert_eq!(leecher.ask(2, &[1, 3], &[]), Some(48));
    assert_eq!(leecher.ask(3, &[1], &[]), Some(18));
}

#[test]
fn what_a_choke_frees_is_taken_up_before_a_new_piece() {
    let mut leecher = Leecher::new([1, 9, 1, 1], 1);
    assert_eq!(leecher.ask(1, &[1], &[]), Some(16));
    leecher.0.release(1, &[16]);
    assert_eq!(leecher.ask(2, &[0, 1, 2, 3], &[]), Some(16));
}

#[test]
fn a_block_is_asked_for_twice_only_in_the_endgame() {
    let mut leecher = Leecher::new([1; 4], 1);
    (0..2).for_each(|piece| leecher.fetch(piece));
    let owed: Vec<_> = std::iter::from_fn(|| leecher.ask(1, &[2], &[])).collect();
    assert_eq!(owed, Vec::from_iter(32..48), "piece 3 has not been asked for");
    leecher.fetch(3);
    assert_eq!(leecher.ask(1, &[2], &owed), None);
    assert_eq!(leecher.ask(2, &[2], &[32]), Some(33));
    assert_eq!([33, 33].map(|block| leecher.0.on_block(block)), [Arrival::New, Arrival::Duplicate]);
}
