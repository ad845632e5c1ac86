//! Instant play for stakes: the honest player and a random cheat, on the real contracts and the host's ed25519.

use dots_match::{Argument, Call, Seat, State};
use dots_testkit::{Build, START_TIME, signers, use_as_source};
use serde_json::{Value, json};
use soroban_sdk::testutils::Ledger;
use soroban_sdk::xdr::{AccountId, PublicKey, ScAddress, ScErrorType, ScVal};
use soroban_sdk::{Address, Bytes, IntoVal, Symbol, TryFromVal, Val, vec};
use testkit_channel::chain::PLAYERS;
use testkit_channel::{
    ALLOWANCE, Chain, Failure, PureChain, Setup, Site, Tally, against_cheat, between_honest,
};
use testkit_contracts::arena::{CONNECT_FOUR, DOTS, FUNDS, Fixture, STAKE, Terms, address_in};

/// A match that Alice, who starts, and Bob have staked on.
struct Staked {
    f: Fixture,
    contract: Address,
}

impl Staked {
    fn new(arena: &Fixture, setup: &Setup) -> Self {
        assert_eq!(testkit_channel::START, START_TIME);
        let (f, grid_size) = (arena.fork(), setup.board.size().map(|grid| grid.width()));
        let game = if grid_size.is_some() { DOTS } else { CONNECT_FOUR };
        let terms = Terms { grid_size, move_seconds: ALLOWANCE as u32, creator_starts: Some(true), ..game };
        Self { contract: f.start(0, 1, terms), f }
    }

    /// The pot goes where the match's result says, and then the arena holds nothing.
    fn assert_pays_out(&self) {
        let (f, winner) = (&self.f, self.read(self.f.now()).ending.unwrap().winner());
        assert_eq!(f.held(), 2 * STAKE);
        f.arena.settle(&self.contract);
        for seat in Seat::BOTH {
            let gain = winner.map_or(0, |winner| if winner == seat { STAKE } else { -STAKE });
            assert_eq!(f.try_withdraw(seat.index()).unwrap_or(0), STAKE + gain);
            assert_eq!(f.wallet(seat.index()), FUNDS + gain);
        }
        assert_eq!(f.held(), 0);
    }

    fn address(&self, name: &str) -> Address {
        if let Some(seat) = PLAYERS.iter().position(|player| *player == name) {
            return self.f.players[seat].clone();
        }
        let key = PublicKey::PublicKeyTypeEd25519(hex::decode(name).unwrap().try_into().unwrap());
        address_in(&self.f.env, &ScAddress::Account(AccountId(key)))
    }

    fn value(&self, argument: &Argument) -> Val {
        let env = &self.f.env;
        match argument {
            Argument::U32(number) => number.into_val(env),
            Argument::Bytes(bytes) => Bytes::from_slice(env, bytes).to_val(),
            Argument::Address(name) => self.address(name).to_val(),
            Argument::Case { tag } => vec![env, Symbol::new(env, tag)].to_val(),
            Argument::List(items) => {
                soroban_sdk::Vec::from_iter(env, items.iter().map(|item| self.value(item))).to_val()
            }
            other => unimplemented!("{other:?}"),
        }
    }

    fn view(&self, function: &str) -> Value {
        let env = &self.f.env;
        let answer: Val = env.invoke_contract(&self.contract, &Symbol::new(env, function), vec![env]);
        self.json(&ScVal::try_from_val(env, &answer).unwrap())
    }

    /// As the Stellar CLI prints it, but for the addresses.
    fn json(&self, value: &ScVal) -> Value {
        match value {
            ScVal::Void => Value::Null,
            ScVal::Bool(flag) => json!(flag),
            ScVal::U32(number) => json!(number),
            ScVal::U64(number) => json!(number),
            ScVal::Bytes(bytes) => json!(hex::encode(bytes.as_slice())),
            ScVal::String(text) => json!(text.to_string()),
            ScVal::Symbol(name) => json!(name.to_string()),
            ScVal::Address(address) => {
                let seat = self.f.players.iter().position(|player| ScAddress::from(player) == *address);
                json!(seat.map_or("a delegate", |seat| PLAYERS[seat]))
            }
            ScVal::Vec(Some(items)) => match items.as_slice() {
                [case @ ScVal::Symbol(_)] => self.json(case),
                items => items.iter().map(|item| self.json(item)).collect(),
            },
            ScVal::Map(Some(fields)) => {
                let name = |key| self.json(key).as_str().unwrap().to_owned();
                fields.iter().map(|field| (name(&field.key), self.json(&field.val))).collect()
            }
            other => unimplemented!("{other:?}"),
        }
    }
}

impl Chain for Staked {
    fn send(&mut self, call: &Call, now: u64) -> Result<(), Failure> {
        let env = &self.f.env;
        env.ledger().set_timestamp(now);
        let signer = match call.arguments.first() {
            Some((_, Argument::Address(name))) => Some(self.address(name)),
            _ => None,
        };
        signer.iter().for_each(|signer| use_as_source(env, signer));
        let arguments =
            soroban_sdk::Vec::from_iter(env, call.arguments.iter().map(|(_, value)| self.value(value)));
        let function = Symbol::new(env, call.function);
        match env.try_invoke_contract::<Val, soroban_sdk::Error>(&self.contract, &function, arguments) {
            Ok(_) => assert_eq!(signers(env), Vec::from_iter(signer)),
            Err(Ok(error)) if error.is_type(ScErrorType::Contract) => {
                return Err(Failure::Refused(error.get_code()));
            }
            Err(_) => return Err(Failure::Trapped),
        }
        if self.read(now).provisional().is_some() {
            assert_eq!(self.f.arena.try_settle(&self.contract), Err(Ok(arena::Error::MatchUnfinished)));
        }
        Ok(())
    }

    fn read(&self, _: u64) -> State {
        State::from_contract(&self.view("get_state"))
            .unwrap()
            .with_channel(&self.view("get_channel"))
            .unwrap()
    }

    fn site(&self) -> Site {
        let ScAddress::Contract(contract) = ScAddress::from(&self.contract) else { panic!("not a contract") };
        Site { network: self.f.env.ledger().network_id().to_array(), contract: contract.0.0 }
    }
}

fn setup(seed: u64) -> Setup {
    Setup::ranked([Some((3, 3)), None, Some((3, 3)), Some((2, 2))][seed as usize % 4], seed)
}

/// Each match must also take the paths that it takes on the pure referee, which the long run is made on.
fn dispute(build: Build, seeds: impl Iterator<Item = u64>) -> Tally {
    let (arena, mut tally) = (Fixture::with(build, 2), Tally::default());
    for setup in seeds.map(setup) {
        let mut staked = Staked::new(&arena, &setup);
        let paths =
            against_cheat(&setup, &mut staked).unwrap_or_else(|violation| panic!("{violation:?}: {setup:?}"));
        let mut pure = PureChain::new(&setup, None);
        assert_eq!(against_cheat(&setup, &mut pure).as_ref(), Ok(&paths), "{setup:?}");
        let result = |state: State| (state.revision(), state.ending, state.board);
        assert_eq!(result(staked.read(0)), result(pure.read(0)));
        staked.assert_pays_out();
        tally.add(&paths);
    }
    tally
}

#[test]
fn the_honest_player_is_safe_on_every_path_and_the_arena_stays_solvent() {
    assert_eq!(dispute(Build::Native, 0..120).missed(), []);
}

#[test]
#[ignore = "needs the built Wasm: make test"]
fn the_wasm_settles_the_same_disputes() {
    dispute(Build::Wasm, 0..8);
}

#[test]
fn two_honest_players_take_four_transactions_with_the_deployment() {
    let arena = Fixture::with(Build::Native, 2);
    for setup in [Setup::ranked(Some((6, 6)), 1), Setup::ranked(None, 2)] {
        let mut staked = Staked::new(&arena, &setup);
        assert_eq!(between_honest(&setup, &mut staked), ["open_channel", "open_channel", "finish_channel"]);
        staked.assert_pays_out();
    }
}
