//! Matches for the tests of a contract that calls one. Each game's crate names its own `testutils::Match`.
//!
//! The real contract plays them, natively. Only their own calls are mocked, so your `Env`'s authorisation stays as it is.
#![warn(missing_docs)]

use dots_table_interface::{ChannelClient, OfferKind, PoolClient};
use dots_table_rules::Statement;
use ed25519_dalek::{Signer, SigningKey};
use soroban_sdk::testutils::{Address as _, Ledger};
use soroban_sdk::{Address, Bytes, BytesN, ContractExecutable, Env, Val, Vec, contract};

use crate::TableClient;

/// The edges, by number, of a game on 3x3 dots in which player one takes all four squares.
pub const FOUR_SQUARES: &[u8] = &[0, 1, 2, 6, 7, 4, 3, 8, 5, 9, 10, 11];

/// The clock of a match that is given no other [`Terms`].
pub const MOVE_SECONDS: u32 = 3_600;

/// What a match's constructor takes in every game.
#[derive(Clone, Copy, Debug)]
pub struct Terms {
    /// The time for each move; none for no clock.
    pub move_seconds: Option<u32>,
    /// Whether the result is final.
    pub ranked: bool,
}

impl Default for Terms {
    /// Ranked, with an hour a move.
    fn default() -> Self {
        Self { move_seconds: Some(MOVE_SECONDS), ranked: true }
    }
}

/// What [`Match`] needs of a game's contract.
pub trait Game {
    /// The game's client.
    type Client;
    /// The moves of a game that player one wins. Each of the first three passes the turn.
    const WIN: &[u8];

    /// Registers the native contract as code, and gives its hash. That is the same in every `Env`.
    fn upload(env: &Env) -> BytesN<32>;
    /// The constructor's arguments.
    fn arguments(players: &[Address; 2], terms: Terms) -> Vec<Val>;
    /// A client of the match at this address.
    fn client(address: &Address) -> Self::Client;
    /// Plays the edge or column with this number, for the player on turn.
    fn play(client: &Self::Client, number: u8);
}

/// A game that has a channel.
pub trait ChannelGame: Game {}

/// A match in a test's `Env`. Whenever it has a winner, that is `players[0]`.
pub struct Match<G: Game> {
    /// The match's address.
    pub address: Address,
    /// Player one, then player two.
    pub players: [Address; 2],
    /// Its calls need authorisation, as any client's do.
    pub client: G::Client,
}

impl<G: Game> Match<G> {
    /// The hash that `Address::executable` gives for these matches. It stands for a released Wasm's.
    pub fn wasm_hash(env: &Env) -> BytesN<32> {
        G::upload(env)
    }

    /// A ranked match between two new addresses, in which nobody has moved.
    pub fn new(env: &Env) -> Self {
        Self::between([Address::generate(env), Address::generate(env)], Terms::default())
    }

    /// A match between these players, in which nobody has moved.
    pub fn between(players: [Address; 2], terms: Terms) -> Self {
        let env = players[0].env();
        Self::at(deploy(G::upload(env), G::arguments(&players, terms)), players)
    }

    /// A match that something else deployed, on the same board, and in which nobody has moved.
    pub fn at(address: Address, players: [Address; 2]) -> Self {
        Self { client: G::client(&address), address, players }
    }

    /// A new match, after [`Self::win`].
    pub fn won(env: &Env) -> Self {
        Self::new(env).after(Self::win)
    }

    /// A new match, after [`Self::draw`].
    pub fn drawn(env: &Env) -> Self {
        Self::new(env).after(Self::draw)
    }

    /// A new match, after [`Self::time_out`].
    pub fn timed_out(env: &Env) -> Self {
        Self::new(env).after(Self::time_out)
    }

    /// Plays a whole game on the empty board.
    pub fn win(&self) {
        self.play(G::WIN);
    }

    /// Plays a move for each player on the empty board, and has them agree to a draw.
    pub fn draw(&self) {
        self.play(&G::WIN[..2]);
        self.table().mock_all_auths().offer(&self.players[0], &OfferKind::Draw);
        self.table().mock_all_auths().accept(&self.players[1], &OfferKind::Draw, &None);
    }

    /// Plays three moves on the empty board, and has player two lose on time. The ledger's time moves on by
    /// [`MOVE_SECONDS`] and a second, so the match must have a clock of at most that.
    pub fn time_out(&self) {
        self.play(&G::WIN[..3]);
        let ledger = self.address.env().ledger();
        ledger.set_timestamp(ledger.timestamp() + u64::from(MOVE_SECONDS) + 1);
        self.table().claim_timeout();
    }

    fn after(self, step: fn(&Self)) -> Self {
        step(&self);
        self
    }

    fn play(&self, moves: &[u8]) {
        moves.iter().for_each(|number| G::play(&self.client, *number));
    }

    /// Every game has the table's functions, under the names that Dots has them.
    fn table(&self) -> TableClient<'static> {
        TableClient::new(self.address.env(), &self.address)
    }
}

impl<G: ChannelGame> Match<G> {
    /// A new match, after [`Self::finish_in_channel`].
    pub fn finished_in_channel(env: &Env) -> Self {
        Self::new(env).after(Self::finish_in_channel)
    }

    /// A pooled match in its first round, hosted by a stranger. Its result proves nothing about its players.
    pub fn pooled(env: &Env) -> Self {
        let [host, one, two] = [(); 3].map(|()| Address::generate(env));
        let vacant = Terms { move_seconds: None, ranked: false };
        let address = deploy_with(G::upload(env), |own| G::arguments(&[host, own], vacant));
        let [key_one, key_two] = public_keys(env);
        PoolClient::new(env, &address).mock_all_auths().seat(&one, &two, &key_one, &key_two, &MOVE_SECONDS);
        Self::at(address, [one, two])
    }

    /// Opens a channel on the empty board unless it has one, and ends the match with a whole game that both keys have
    /// signed. In a pooled match, this is the way to win on the board.
    pub fn finish_in_channel(&self) {
        let env = self.address.env();
        let channel = ChannelClient::new(env, &self.address);
        if channel.get_channel().domain.is_none() {
            for (player, key) in self.players.iter().zip(public_keys(env)) {
                channel.mock_all_auths().open_channel(player, &key);
            }
        }
        let domain = channel.get_channel().domain.expect("both seats have opened").to_array();
        let [one, two] = signatures(env, &Statement::Moves.parts(&domain, G::WIN));
        channel.finish_channel(&Bytes::from_slice(env, G::WIN), &one, &two);
    }
}

/// The keys with which the seats of every match here sign.
pub fn public_keys(env: &Env) -> [BytesN<32>; 2] {
    signing_keys().map(|key| BytesN::from_array(env, key.verifying_key().as_bytes()))
}

/// Both keys' signatures of these bytes, joined.
pub fn signatures(env: &Env, parts: &[&[u8]]) -> [BytesN<64>; 2] {
    signing_keys().map(|key| BytesN::from_array(env, &key.sign(&parts.concat()).to_bytes()))
}

fn signing_keys() -> [SigningKey; 2] {
    [[1; 32], [2; 32]].map(|secret| SigningKey::from_bytes(&secret))
}

/// Deploys uploaded code from a contract made for that, which needs nobody's authorisation.
pub fn deploy(wasm_hash: BytesN<32>, arguments: Vec<Val>) -> Address {
    deploy_with(wasm_hash, |_| arguments)
}

/// `arguments` is given the address that the contract will have.
fn deploy_with(wasm_hash: BytesN<32>, arguments: impl FnOnce(Address) -> Vec<Val>) -> Address {
    #[contract]
    struct Deployer;

    let env = wasm_hash.env().clone();
    env.as_contract(&env.register(Deployer, ()), || {
        let deployer = env.deployer().with_current_contract([0; 32]);
        let arguments = arguments(deployer.deployed_address());
        deployer.deploy_contract(ContractExecutable::Wasm(wasm_hash), arguments)
    })
}
