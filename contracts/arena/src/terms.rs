//! What two players agree to, and the match that it makes.

use arena_interface::{DEFAULT_GRID_SIZE, Game, LiveSeat, LiveTerms, MAX_STAKE, MAX_STAKED_SECONDS};
use arena_rules::longest_match_seconds;
use dots_rules::Grid;
use soroban_sdk::deploy::DeployerWithAddress;
use soroban_sdk::{Address, ContractExecutable, Env, String};
use zerocopy::little_endian::{I128, U32};
use zerocopy_derive::{Immutable, IntoBytes, TryFromBytes};

use crate::record::key_of;
use crate::{Error, storage};

const MATCH_ID: &str = "arena";

/// A game and its size: dots each way, or 0 for Connect Four.
#[derive(Clone, Copy, Immutable, IntoBytes, TryFromBytes)]
#[repr(C)]
pub struct Board(pub u8);

impl Board {
    pub fn new(game: Game, grid_size: Option<u32>) -> Result<Self, Error> {
        match (game, grid_size) {
            (Game::Dots, _) => Ok(Self(square_grid(grid_size.unwrap_or(DEFAULT_GRID_SIZE))?.width() as u8)),
            (Game::ConnectFour, None) => Ok(Self(0)),
            (Game::ConnectFour, Some(_)) => Err(Error::GridNotAllowed),
        }
    }

    pub fn grid_size(self) -> Option<u32> {
        (self.0 != 0).then_some(self.0.into())
    }

    pub fn grid(self) -> Option<Grid> {
        square_grid(self.0.into()).ok()
    }

    pub fn game(self) -> Game {
        if self.grid_size().is_some() { Game::Dots } else { Game::ConnectFour }
    }

    /// Deploys a match from the pinned code. With a clock it is ranked; a pooled one has none yet.
    pub fn deploy(
        self,
        env: &Env,
        deployer: DeployerWithAddress,
        [one, two]: [&Address; 2],
        move_seconds: Option<u32>,
    ) -> Address {
        let (config, ranked) = (storage::config(env), Some(move_seconds.is_some()));
        match self.grid_size() {
            Some(size) => deployer.deploy_contract(
                ContractExecutable::Wasm(config.dots_wasm),
                (size, one, two, String::from_str(env, MATCH_ID), None::<u32>, move_seconds, ranked),
            ),
            None => deployer.deploy_contract(
                ContractExecutable::Wasm(config.connect_four_wasm),
                (one, two, move_seconds, ranked),
            ),
        }
    }
}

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

pub fn square_grid(size: u32) -> Result<Grid, Error> {
    Grid::new(size, size).map_err(|_| Error::InvalidGridSize)
}

fn check_stake(stake: i128) -> Result<(), Error> {
    match stake {
        ..0 => Err(Error::NegativeStake),
        0..=MAX_STAKE => Ok(()),
        _ => Err(Error::StakeTooLarge),
    }
}
