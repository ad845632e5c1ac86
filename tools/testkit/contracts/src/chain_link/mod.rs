//! The Chain Link contract and a player, with the rules beside it to give hints.

pub mod walk;

use chain_link::ChainLink;
use chain_link_rules::{self as rules, Cell, Game, presets};
use dots_interface::chain_link::*;
use dots_testkit::{Account, Build, START_TIME, ledger_entries, mainnet_env, wasm};
use soroban_sdk::{Address, ConversionError, Env, InvokeError, Vec};

pub type Path = Vec<(u32, u32)>;

pub const TODAY: u32 = (START_TIME / dots_testkit::DAY_SECONDS) as u32;

pub struct Fixture {
    pub env: Env,
    pub client: ChainLinkClient<'static>,
    pub alice: Address,
}

impl Fixture {
    pub fn new(build: Build) -> Self {
        let env = mainnet_env();
        env.mock_all_auths();
        let address = match build {
            Build::Native => env.register(ChainLink, ()),
            Build::Wasm => env.register(wasm("chain_link").as_slice(), ()),
        };
        Self { client: ChainLinkClient::new(&env, &address), alice: Account::create(&env, 0).address, env }
    }

    pub fn player(&self, number: u32) -> Address {
        Account::create(&self.env, number).address
    }

    pub fn path(&self, cells: &[(u32, u32)]) -> Path {
        Vec::from_slice(&self.env, cells)
    }

    pub fn path_of(&self, cells: &[Cell]) -> Path {
        Vec::from_iter(&self.env, cells.iter().map(|cell| (cell.x.into(), cell.y.into())))
    }

    /// Follows up to `moves` hints, and gives the paths played.
    pub fn follow_hints(&self, game: &mut Game, moves: u32) -> Vec<Path> {
        let mut paths = Vec::new(&self.env);
        while let Some(hint) = game.hint().filter(|_| paths.len() < moves) {
            game.link(&hint).unwrap();
            paths.push_back(self.path_of(&hint));
        }
        paths
    }

    /// The first `moves` hints on a day's board, and their score.
    pub fn daily_paths(&self, day: u32, moves: u32) -> (Vec<Path>, u64) {
        let mut game = Game::new(presets::DAILY, presets::daily_seed(day)).unwrap();
        (self.follow_hints(&mut game, moves), game.score())
    }

    /// Starts a puzzle for Alice and plays up to `moves` hints in one batch.
    pub fn play(&self, puzzle: &Puzzle, moves: u32) -> Summary {
        let mut game = game_of(&self.client.start(&self.alice, puzzle));
        self.client.link_many(&self.alice, &self.follow_hints(&mut game, moves))
    }

    /// Four colours with loops, and no goals or limit, on a given board.
    pub fn colours(&self, width: u32, pieces: &[u32]) -> Config {
        let goals = Vec::new(&self.env);
        Config {
            width,
            height: pieces.len() as u32 / width,
            adjacency: Adjacency::Four,
            mode: Mode::Colours(Colours {
                count: 4,
                loops: true,
                loop_refill: LoopRefill::SkipColour,
                goals,
            }),
            move_limit: None,
            on_stuck: OnStuck::Shuffle,
            board: Some(Vec::from_slice(&self.env, pieces)),
            seed: 1,
        }
    }

    /// The custom puzzle with these rules.
    pub fn custom(&self, config: &rules::Config, seed: u64) -> Puzzle {
        let mode = match config.mode {
            rules::Mode::Colours(colours) => Mode::Colours(Colours {
                count: colours.count,
                loops: colours.loops,
                loop_refill: mirrored(colours.loop_refill, [LoopRefill::SkipColour, LoopRefill::AnyColour]),
                goals: Vec::from_iter(&self.env, (0..).zip(colours.goals).filter(|&(_, count)| count > 0)),
            }),
            rules::Mode::Numbers(rules::Numbers { merge, lowest, highest, rises_at }) => {
                let merge = mirrored(merge, [Merge::RoundUp, Merge::RoundDown, Merge::DoubleBiggest]);
                Mode::Numbers(Numbers { merge, lowest, highest, rises_at })
            }
        };
        Puzzle::Custom(Config {
            width: config.width,
            height: config.height,
            adjacency: mirrored(config.adjacency, [Adjacency::Four, Adjacency::Eight]),
            mode,
            move_limit: config.move_limit,
            on_stuck: mirrored(config.on_stuck, [OnStuck::Shuffle, OnStuck::End]),
            board: None,
            seed,
        })
    }

    /// Asserts that a call is refused for this reason, and leaves the ledger as it was.
    #[track_caller]
    pub fn assert_refused<T: std::fmt::Debug>(
        &self,
        reason: Error,
        call: impl FnOnce() -> Result<Result<T, ConversionError>, Result<Error, InvokeError>>,
    ) {
        let before = ledger_entries(&self.env);
        assert_eq!(call().unwrap_err(), Ok(reason));
        assert_eq!(ledger_entries(&self.env), before);
    }
}

/// The choice that has the same name as the rules' `value`.
fn mirrored<T: std::fmt::Debug, const N: usize>(value: impl std::fmt::Debug, choices: [T; N]) -> T {
    choices.into_iter().find(|choice| format!("{choice:?}") == format!("{value:?}")).unwrap()
}

pub fn game_of(run: &Run) -> Game {
    Game::unpack(&run.packed.iter().collect::<std::vec::Vec<u8>>()).unwrap()
}
