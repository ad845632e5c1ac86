//! What is played, and the match that it takes.

use arena_interface::{Config, DEFAULT_GRID_SIZE, Game};
use dots_rules::Grid;
use soroban_sdk::deploy::DeployerWithAddress;
use soroban_sdk::{Address, ContractExecutable, Env, String};
use zerocopy_derive::{Immutable, IntoBytes, TryFromBytes};

use crate::Error;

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
        config: Config,
        deployer: DeployerWithAddress,
        [one, two]: [&Address; 2],
        move_seconds: Option<u32>,
    ) -> Address {
        let ranked = Some(move_seconds.is_some());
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

pub fn square_grid(size: u32) -> Result<Grid, Error> {
    Grid::new(size, size).map_err(|_| Error::InvalidGridSize)
}
