//! A match of either 1v1 game, behind the calls that the table gives both.

mod channel;
mod pool;
pub mod walk;

use dots_interface::connect_four::ConnectFourClient;
use dots_interface::dots::DotsClient;
use dots_interface::table::{OfferKind, Outcome, OutcomeClient, TableState};
use dots_table::testutils::Game as _;
use dots_table_rules::Refusal;
use dots_testkit::{
    Account, Build, assert_signed, instance_entry, instance_entry_bytes, mainnet_env, use_as_source, wasm,
};
use soroban_sdk::testutils::{Address as _, Events, Ledger};
use soroban_sdk::xdr::ScAddress;
use soroban_sdk::{Address, Env, Event, IntoVal, Symbol, Val, Vec};

pub use channel::pen;
pub use dots_table::testutils::Terms;

pub const MOVE_SECONDS: u32 = 60;
pub const GAMES: [Game; 2] = [Game::Dots, Game::ConnectFour];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Game {
    /// On 3x3 dots.
    Dots,
    ConnectFour,
}

pub const UNCLOCKED: Terms = Terms { move_seconds: None, ranked: false };
pub const CLOCKED: Terms = Terms { move_seconds: Some(MOVE_SECONDS), ranked: false };
pub const RANKED: Terms = Terms { move_seconds: Some(MOVE_SECONDS), ranked: true };

/// What `get_state` says in either game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Seen {
    pub turn: Address,
    /// Edge numbers, or columns.
    pub moves: std::vec::Vec<u32>,
    pub revision: u32,
    pub deadline: Option<u64>,
    pub table: TableState,
}

pub type Answer = Result<(), Refusal>;

pub struct Fixture {
    pub env: Env,
    pub game: Game,
    pub contract: Address,
    pub players: [Address; 2],
}

impl Fixture {
    pub fn new(game: Game, terms: Terms) -> Self {
        Self::on(Build::Native, game, terms)
    }

    pub fn on(build: Build, game: Game, terms: Terms) -> Self {
        let env = mainnet_env();
        let players = [0, 1].map(|number| Account::create(&env, number).address);
        Self::between(players, build, game, terms)
    }

    pub fn between(players: [Address; 2], build: Build, game: Game, terms: Terms) -> Self {
        let env = players[0].env().clone();
        env.mock_all_auths();
        let contract = Address::generate(&env);
        register(&contract, &players, build, game, terms);
        Self { env, game, contract, players }
    }

    /// Makes this many moves, each by the player on turn.
    pub fn after(self, moves: u32) -> Self {
        for _ in 0..moves {
            self.play(&self.seen().turn).unwrap();
        }
        self
    }

    pub fn seen(&self) -> Seen {
        match self.game {
            Game::Dots => {
                let state = DotsClient::new(&self.env, &self.contract).get_state();
                let moves = state.log.iter().map(u32::from).collect();
                Seen {
                    turn: state.turn,
                    moves,
                    revision: state.revision,
                    deadline: state.deadline,
                    table: state.table,
                }
            }
            Game::ConnectFour => {
                let state = ConnectFourClient::new(&self.env, &self.contract).get_state();
                let moves = state.moves.iter().collect();
                Seen {
                    turn: state.turn,
                    moves,
                    revision: state.revision,
                    deadline: state.deadline,
                    table: state.table,
                }
            }
        }
    }

    pub fn outcome(&self) -> Outcome {
        OutcomeClient::new(&self.env, &self.contract).get_outcome()
    }

    pub fn now(&self) -> u64 {
        self.env.ledger().timestamp()
    }

    pub fn set_time(&self, timestamp: u64) {
        self.env.ledger().set_timestamp(timestamp);
    }

    #[track_caller]
    pub fn assert_announced(&self, events: &[&dyn Event]) {
        let events: std::vec::Vec<_> =
            events.iter().map(|event| event.to_xdr(&self.env, &self.contract)).collect();
        assert_eq!(self.env.events().all().events(), events);
    }

    /// Calls the match and gives any refusal's number. Checks what holds for every call: it does not
    /// trap, the entry keeps its size, a refusal changes nothing, and `signer` alone had to sign.
    pub fn call(&self, signer: Option<&Address>, function: &str, arguments: Vec<Val>) -> Result<(), u32> {
        let (env, contract) = (&self.env, &self.contract);
        if let Some(account) = signer.filter(|signer| matches!((*signer).into(), ScAddress::Account(_))) {
            use_as_source(env, account);
        }
        let (entry, bytes) = (instance_entry(env, contract), instance_entry_bytes(env, contract));
        let name = Symbol::new(env, function);
        let answer = env.try_invoke_contract::<Val, soroban_sdk::Error>(contract, &name, arguments.clone());
        assert_eq!(instance_entry_bytes(env, contract), bytes);
        if let Err(error) = answer {
            let error = error.unwrap();
            assert!(error.is_type(soroban_sdk::xdr::ScErrorType::Contract), "{function}: {error:?}");
            assert_eq!(instance_entry(env, contract), entry);
            self.assert_announced(&[]);
            return Err(error.get_code());
        }
        match signer {
            Some(signer) => assert_signed(signer, contract, function, arguments),
            None => assert_eq!(env.auths(), []),
        }
        Ok(())
    }

    /// The function and arguments with which `signer` plays the edge or column with this number.
    pub fn move_call(
        &self,
        signer: &Address,
        number: u32,
        revision: Option<u32>,
    ) -> (&'static str, Vec<Val>) {
        let env = &self.env;
        if self.game == Game::ConnectFour {
            return ("drop_piece", (signer, number, revision).into_val(env));
        }
        let grid = dots_rules::Grid::new(3, 3).unwrap();
        let (from, to) = grid.edge_at(number as usize).map_or(((0, 0), (0, 3)), |edge| grid.ends(edge));
        match revision {
            None => ("play", (signer, from, to).into_val(env)),
            Some(_) => ("play_turn", (signer, Vec::from_array(env, [(from, to)]), revision).into_val(env)),
        }
    }

    /// A move that the board allows, in a game where none but such moves were made.
    pub fn next_move(&self) -> u32 {
        let made = self.seen().moves.len() as u32;
        if self.game == Game::Dots { made } else { made % 2 }
    }

    pub fn play(&self, signer: &Address) -> Answer {
        let (function, arguments) = self.move_call(signer, self.next_move(), None);
        self.signed(signer, function, arguments)
    }

    pub fn resign(&self, player: &Address) -> Answer {
        self.signed(player, "resign", (player,))
    }

    pub fn claim_timeout(&self) -> Answer {
        self.call(None, "claim_timeout", Vec::new(&self.env)).map_err(refusal)
    }

    pub fn offer(&self, player: &Address, kind: OfferKind) -> Answer {
        self.signed(player, "offer", (player, kind))
    }

    pub fn accept(&self, player: &Address, kind: OfferKind, revision: Option<u32>) -> Answer {
        self.signed(player, "accept", (player, kind, revision))
    }

    pub fn decline(&self, player: &Address) -> Answer {
        self.signed(player, "decline", (player,))
    }

    pub fn set_delegate(&self, player: &Address, delegate: &Address, expires_at: u64) -> Answer {
        self.signed(player, "set_delegate", (player, delegate, expires_at))
    }

    pub fn revoke_delegate(&self, player: &Address) -> Answer {
        self.signed(player, "revoke_delegate", (player,))
    }

    fn signed(&self, signer: &Address, function: &str, arguments: impl IntoVal<Env, Vec<Val>>) -> Answer {
        self.call(Some(signer), function, arguments.into_val(&self.env)).map_err(refusal)
    }
}

/// Runs the constructor of a match at this address.
pub fn register(contract: &Address, players: &[Address; 2], build: Build, game: Game, terms: Terms) {
    let env = contract.env();
    let dots = dots::Dots::arguments(players, terms);
    let four = connect_four::ConnectFour::arguments(players, terms);
    match (game, build) {
        (Game::Dots, Build::Native) => env.register_at(contract, dots::Dots, dots),
        (Game::Dots, Build::Wasm) => env.register_at(contract, wasm("dots").as_slice(), dots),
        (Game::ConnectFour, Build::Native) => env.register_at(contract, connect_four::ConnectFour, four),
        (Game::ConnectFour, Build::Wasm) => env.register_at(contract, wasm("connect_four").as_slice(), four),
    };
}

pub(crate) fn refusal(code: u32) -> Refusal {
    *Refusal::ALL.iter().find(|refusal| refusal.code() == code).unwrap_or_else(|| panic!("error {code}"))
}
