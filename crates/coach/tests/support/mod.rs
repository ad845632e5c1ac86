use dots_match::{Board, Budget, GameInfo, Seat, notation};

pub fn empty(size: &str) -> Board {
    Board::new(GameInfo::named("dots").unwrap(), Some(notation::size(size).unwrap()), Seat::Zero).unwrap()
}

/// `levels` are by seat.
pub fn played_out(mut board: Board, levels: [&str; 2], seed: u64) -> Board {
    while board.ending().is_none() {
        let level = levels[board.standing().turn.index()];
        let bot = board.game().bot(Some(level), seed, Budget::BROWSER.with_nodes(20_000)).unwrap();
        board = board.after_turn(&board.bot_turn(bot)).unwrap();
    }
    board
}
