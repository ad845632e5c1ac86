//! An arena with a token and two funded players, for the tests of another contract.
#![warn(missing_docs)]

use arena_interface::{ArenaClient, Game, LiveSeat, LiveTerms, MAX_LIVE_MOVE_SECONDS};
use dots_table::testutils::{self as table, Game as _, MOVE_SECONDS};
use soroban_sdk::testutils::Address as _;
use soroban_sdk::token::StellarAssetClient;
use soroban_sdk::{Address, BytesN, Env, IntoVal};

/// What each player of a new arena holds of its token.
pub const FUNDS: i128 = 1_000_000;

/// An arena in a test's `Env`. Only its own calls are mocked, so that `Env`'s authorisation stays as it is.
pub struct Arena {
    /// The arena's address.
    pub address: Address,
    /// Its calls need authorisation, as any client's do.
    pub client: ArenaClient<'static>,
    /// The Stellar asset that is staked.
    pub token: StellarAssetClient<'static>,
    /// The first makes each challenge and starts its match; the second accepts.
    pub players: [Address; 2],
}

impl Arena {
    /// An arena with no challenge yet, whose players each hold [`FUNDS`].
    pub fn new(env: &Env) -> Self {
        let asset = env.register_stellar_asset_contract_v2(Address::generate(env)).address();
        let [arena, dots, connect_four] = upload(env);
        let address = table::deploy(arena, (&asset, dots, connect_four).into_val(env));
        let token = StellarAssetClient::new(env, &asset);
        let players = [Address::generate(env), Address::generate(env)];
        players.iter().for_each(|player| token.mock_all_auths().mint(player, &FUNDS));
        Self { client: ArenaClient::new(env, &address), address, token, players }
    }

    /// A match of Dots and Boxes for which each player has paid this stake, and in which nobody has moved.
    pub fn dots(&self, stake: i128) -> dots::testutils::Match {
        self.start(Game::Dots, Some(dots::testutils::GRID_SIZE), stake)
    }

    /// The same, of Connect Four.
    pub fn connect_four(&self, stake: i128) -> connect_four::testutils::Match {
        self.start(Game::ConnectFour, None, stake)
    }

    /// A live game of Dots and Boxes in a new pooled match. Each player has given a key with this stake as its budget.
    pub fn live_dots(&self, stake: i128) -> dots::testutils::Match {
        self.start_live(Game::Dots, Some(dots::testutils::GRID_SIZE), stake)
    }

    /// The same, of Connect Four.
    pub fn live_connect_four(&self, stake: i128) -> connect_four::testutils::Match {
        self.start_live(Game::ConnectFour, None, stake)
    }

    fn start_live<G: table::Game>(&self, game: Game, grid_size: Option<u32>, stake: i128) -> table::Match<G> {
        let (env, client) = (self.address.env(), self.client.mock_all_auths());
        let (now, keys) = (env.ledger().timestamp(), table::public_keys(env));
        let [one, two] = [0, 1].map(|seat| {
            let (player, key) = (self.players[seat].clone(), keys[seat].clone());
            client.set_key(&player, &key, &(now + 1), &0, &stake);
            LiveSeat { starts: client.get_live_player(&player).starts, player, key }
        });
        let terms = LiveTerms {
            one,
            two,
            game,
            grid_size,
            stake,
            move_seconds: MAX_LIVE_MOVE_SECONDS,
            game_seconds: 0,
            increment_seconds: 0,
            expires_at: now,
        };
        let signed = crate::terms::live(&terms, now).expect("the stake is in range");
        let id = crate::id::of_match(&self.address).expect("the arena is a contract");
        let [one, two] = table::signatures(env, &signed.parts(&env.ledger().network_id().to_array(), &id));
        let address =
            client.add_match(&game, &grid_size, &client.get_pool(&game, &grid_size, &None, &None).size);
        client.start(&terms, &address, &one, &two);
        table::Match::at(address, self.players.clone())
    }

    fn start<G: table::Game>(&self, game: Game, grid_size: Option<u32>, stake: i128) -> table::Match<G> {
        let (client, [creator, opponent]) = (self.client.mock_all_auths(), &self.players);
        let expiry = self.address.env().ledger().timestamp() + 1;
        let id = client.challenge(creator, &game, &stake, &MOVE_SECONDS, &expiry, &grid_size, &None, &None);
        table::Match::at(client.accept(opponent, &id), self.players.clone())
    }
}

/// Registers the native arena, Dots and Connect Four as code, and gives their hashes in that order.
pub fn upload(env: &Env) -> [BytesN<32>; 3] {
    [env.upload_at([1; 32], crate::Arena), dots::Dots::upload(env), connect_four::ConnectFour::upload(env)]
}
