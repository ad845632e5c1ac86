//! What two players agree to, and the match that it makes.

use arena_interface::{Config, DEFAULT_GRID_SIZE, Game, MAX_STAKE, MAX_STAKED_SECONDS};
use arena_rules::longest_match_seconds;
use dots_rules::Grid;
use soroban_sdk::deploy::DeployerWithAddress;
use soroban_sdk::{Address, ContractExecutable, Env, String};
use zerocopy::little_endian::{I128, U32};
use zerocopy_derive::{Immutable, IntoBytes, TryFromBytes};

use crate::Error;

const MATCH_ID: &str = "arena";

#[derive(Immutable, IntoBytes, TryFromBytes)]
#[repr(C)]
pub struct Terms {
    /// Dots each way, or 0 for Connect Four.
    board: u8,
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
        if stake < 0 {
            return Err(Error::NegativeStake);
        }
        if stake > MAX_STAKE {
            return Err(Error::StakeTooLarge);
        }
        dots_table_rules::Terms::new(Some(move_seconds), true).map_err(|_| Error::InvalidClock)?;
        let grid = match (game, grid_size) {
            (Game::Dots, _) => Some(square_grid(grid_size.unwrap_or(DEFAULT_GRID_SIZE))?),
            (Game::ConnectFour, None) => None,
            (Game::ConnectFour, Some(_)) => return Err(Error::GridNotAllowed),
        };
        if stake > 0 && longest_match_seconds(grid, move_seconds) > MAX_STAKED_SECONDS {
            return Err(Error::MatchTooLong);
        }
        let board = grid.map_or(0, |grid| grid.width() as u8);
        Ok(Self { board, creator_starts, move_seconds: move_seconds.into(), stake: stake.into() })
    }

    pub fn grid_size(&self) -> Option<u32> {
        (self.board != 0).then_some(self.board.into())
    }

    pub fn game(&self) -> Game {
        if self.grid_size().is_some() { Game::Dots } else { Game::ConnectFour }
    }

    /// Deploys a ranked match from the pinned code.
    pub fn deploy(
        &self,
        env: &Env,
        config: Config,
        deployer: DeployerWithAddress,
        creator: &Address,
        opponent: &Address,
    ) -> Address {
        let (one, two) = if self.creator_starts { (creator, opponent) } else { (opponent, creator) };
        let (clock, ranked) = (Some(self.move_seconds.get()), Some(true));
        match self.grid_size() {
            Some(size) => deployer.deploy_contract(
                ContractExecutable::Wasm(config.dots_wasm),
                (size, one, two, String::from_str(env, MATCH_ID), None::<u32>, clock, ranked),
            ),
            None => deployer.deploy_contract(
                ContractExecutable::Wasm(config.connect_four_wasm),
                (one, two, clock, ranked),
            ),
        }
    }
}

pub fn square_grid(size: u32) -> Result<Grid, Error> {
    Grid::new(size, size).map_err(|_| Error::InvalidGridSize)
}
