use dots_match::games::{ConnectFour, Dots};
use dots_match::{Board, GameInfo, Grid, Seat};
use fastrand::Rng;

/// The seconds that the clock gives for a move.
pub const ALLOWANCE: u64 = 60;
/// When every match is created.
pub const START: u64 = 1_800_000_000;

#[derive(Clone, Debug)]
pub struct Setup {
    /// An empty one.
    pub board: Board,
    pub ranked: bool,
    /// Steers all else: the seats, the network, the relay, the user and the cheat.
    pub seed: u64,
}

impl Setup {
    /// Any game on a small board.
    pub fn random(seed: u64) -> Self {
        let mut random = Rng::with_seed(!seed);
        let sizes =
            [None, Some((2, 2)), Some((3, 2)), Some((3, 2)), Some((4, 2)), Some((3, 3)), Some((3, 3))];
        Self { ranked: random.bool(), ..Self::ranked(random.choice(sizes).unwrap(), seed) }
    }

    /// Dots of this size, or else Connect Four.
    pub fn ranked(size: Option<(u32, u32)>, seed: u64) -> Self {
        let size = size.map(|(width, height)| Grid::new(width, height).unwrap());
        let game = if size.is_some() { GameInfo::of::<Dots>() } else { GameInfo::of::<ConnectFour>() };
        Self { board: Board::new(game, size, Seat::Zero).unwrap(), ranked: true, seed }
    }
}
