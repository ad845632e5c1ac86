//! What two players agree to.

use arena_interface::{Game, LiveSeat, LiveTerms, MAX_STAKE, MAX_STAKED_SECONDS};
use arena_rules::longest_match_seconds;
use zerocopy::little_endian::{I128, U32};
use zerocopy_derive::{Immutable, IntoBytes, TryFromBytes};

use crate::Error;
use crate::board::Board;
use crate::id::key_of;

/// A challenge's.
#[derive(Immutable, IntoBytes, TryFromBytes)]
#[repr(C)]
pub struct Terms {
    pub board: Board,
    pub creator_starts: bool,
    pub move_seconds: U32,
    pub stake: I128,
}

impl Terms {
    /// Uses the games' own validators, so whatever passes here deploys on acceptance.
    pub fn new(
        game: Game,
        stake: i128,
        move_seconds: u32,
        grid_size: Option<u32>,
        creator_starts: bool,
    ) -> Result<Self, Error> {
        check_stake(stake)?;
        dots_table_rules::Terms::new(Some(move_seconds), true).map_err(|_| Error::InvalidClock)?;
        let board = Board::new(game, grid_size)?;
        if stake > 0 && longest_match_seconds(board.grid(), move_seconds) > MAX_STAKED_SECONDS {
            return Err(Error::MatchTooLong);
        }
        Ok(Self { board, creator_starts, move_seconds: move_seconds.into(), stake: stake.into() })
    }
}

/// A live game's terms as its keys sign them, if a game may start on them now.
pub fn live(given: &LiveTerms, now: u64) -> Result<arena_rules::LiveTerms, Error> {
    check_stake(given.stake)?;
    let seat = |LiveSeat { player, key, starts }: &LiveSeat| {
        key_of(player).map(|player| arena_rules::LiveSeat {
            player,
            key: key.to_array(),
            starts: (*starts).into(),
        })
    };
    let terms = arena_rules::LiveTerms {
        seats: [seat(&given.one)?, seat(&given.two)?],
        board: Board::new(given.game, given.grid_size)?.0,
        stake: given.stake.into(),
        move_seconds: given.move_seconds.into(),
        game_seconds: given.game_seconds.into(),
        increment_seconds: given.increment_seconds.into(),
        expires_at: given.expires_at.into(),
    };
    terms.check(now)?;
    Ok(terms)
}

fn check_stake(stake: i128) -> Result<(), Error> {
    match stake {
        ..0 => Err(Error::NegativeStake),
        0..=MAX_STAKE => Ok(()),
        _ => Err(Error::StakeTooLarge),
    }
}
