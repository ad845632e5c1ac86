mod agenda;
mod channel;
mod clock;
mod contract;
mod games;
mod local;
mod money;
mod notation;
mod wild_dots;
mod wire;

use dots_match::{Board, GameInfo, Seat, notation as typed};

/// A board after these turns, as typed.
fn board(game: &str, size: Option<&str>, turns: &[&str]) -> Board {
    let size = size.map(|size| typed::size(size).unwrap());
    let empty = Board::new(GameInfo::named(game).unwrap(), size, Seat::Zero).unwrap();
    turns.iter().fold(empty, |board, turn| board.after_turn(&typed::moves(turn, &board).unwrap()).unwrap())
}

fn dots(turns: &[&str]) -> Board {
    board("dots", Some("4x2"), turns)
}

fn four(turns: &[&str]) -> Board {
    board("connect-four", None, turns)
}
