//! Each of the arena's calls, with few players and with many. Every measured call runs on a fresh
//! host, signed by its source account, with stakes in a Stellar asset.

use dots_interface::arena::{ArenaClient, Game};
use dots_interface::dots::DotsClient;
use dots_rules::Grid;
use dots_testkit::fastrand::Rng;
use dots_testkit::{
    Account, Cost, DAY_SECONDS, SavedLedger, advance, mainnet_env, preload_like, use_as_source, wasm,
};
use soroban_sdk::testutils::Address as _;
use soroban_sdk::token::StellarAssetClient;
use soroban_sdk::xdr::ScAddress;
use soroban_sdk::{Address, BytesN, Env};
use testkit_contracts::arena::address_in;

use crate::report::{grouped, print_table};

/// Enough to fill the top lists.
pub const FEW: u32 = 10;
pub const MANY: u32 = 1_000;

const STAKE: i128 = 100_000_000;
const MOVE_SECONDS: u32 = 300;
const GRID_SIZE: u32 = 6;
const LOBBY_SIZE: u32 = 32;
const MATCHES_PER_HOST: usize = 20;

/// An arena between hosts.
#[derive(Clone)]
struct World {
    ledger: SavedLedger,
    arena: ScAddress,
    token: ScAddress,
    issuer: ScAddress,
    players: Vec<ScAddress>,
    costs: Vec<(&'static str, Cost)>,
}

/// An arena on one host.
struct Visit<'a> {
    env: Env,
    arena: ArenaClient<'static>,
    world: &'a mut World,
}

impl World {
    fn deploy() -> Self {
        let env = mainnet_env();
        env.mock_all_auths();
        let issuer = Account::create(&env, u32::MAX).address;
        let token = env.register_stellar_asset_contract_v2(issuer.clone()).address();
        let [dots, four] =
            ["dots", "connect_four"].map(|name| env.deployer().upload_contract_wasm(wasm(name).as_slice()));
        let arena = env.register_at(&Address::generate(&env), wasm("arena").as_slice(), (&token, dots, four));
        let mut ledger = SavedLedger::default();
        ledger.absorb(&env);
        let (arena, token, issuer) = (arena.into(), token.into(), issuer.into());
        Self { ledger, arena, token, issuer, players: Vec::new(), costs: Vec::new() }
    }

    fn visit<T>(&mut self, calls: impl FnOnce(&mut Visit) -> T) -> T {
        let env = self.ledger.start_host();
        env.mock_all_auths();
        let arena = ArenaClient::new(&env, &address_in(&env, &self.arena));
        let result = calls(&mut Visit { env: env.clone(), arena, world: self });
        self.ledger.absorb(&env);
        result
    }

    fn measure<T>(&mut self, name: &'static str, call: impl Fn(&mut Visit) -> T) -> T {
        let rehearsal = self.clone().visit(|visit| {
            call(visit);
            visit.env.clone()
        });
        let (result, cost) = self.visit(|visit| {
            preload_like(&visit.env, &rehearsal);
            (call(visit), Cost::of_last_call(&visit.env))
        });
        self.costs.push((name, cost));
        result
    }

    /// Everybody plays one rated match. The first ten play theirs out, which fills both kinds of top list.
    fn populate(&mut self, player_count: u32) {
        let creators: Vec<u32> = (0..player_count).step_by(2).collect();
        for batch in creators.chunks(MATCHES_PER_HOST) {
            self.visit(|visit| batch.iter().for_each(|&creator| visit.first_match(creator)));
        }
        self.visit(|visit| {
            for _ in 0..LOBBY_SIZE {
                visit.challenge(2, Game::Dots);
            }
            assert_eq!(visit.arena.get_top_ratings(&Game::Dots).len(), FEW);
            assert_eq!(visit.arena.get_top_chains(&GRID_SIZE).len(), FEW);
            advance(&visit.env, DAY_SECONDS);
        });
    }
}

impl Visit<'_> {
    fn sender(&self, number: u32) -> Address {
        let player = address_in(&self.env, &self.world.players[number as usize]);
        use_as_source(&self.env, &player);
        player
    }

    fn enrol(&mut self) -> u32 {
        let number = self.world.players.len() as u32;
        self.world.players.push(Account::create(&self.env, number).address.into());
        let token = StellarAssetClient::new(&self.env, &address_in(&self.env, &self.world.token));
        let player = self.sender(number);
        token.trust(&player);
        use_as_source(&self.env, &address_in(&self.env, &self.world.issuer));
        token.mint(&player, &(100 * STAKE));
        number
    }

    fn challenge(&self, creator: u32, game: Game) -> [u8; 32] {
        let creator = self.sender(creator);
        self.arena
            .challenge(&creator, &game, &STAKE, &MOVE_SECONDS, &u64::MAX, &None, &None, &None)
            .to_array()
    }

    fn accept(&self, player: u32, id: &[u8; 32]) -> ScAddress {
        self.arena.accept(&self.sender(player), &BytesN::from_array(&self.env, id)).into()
    }

    fn game(&self, game: &ScAddress) -> DotsClient<'static> {
        DotsClient::new(&self.env, &address_in(&self.env, game))
    }

    fn first_match(&mut self, creator: u32) {
        let [_, opponent] = [self.enrol(), self.enrol()];
        let game = self.accept(opponent, &self.challenge(creator, Game::Dots));
        if creator < FEW {
            self.play_out(&game, creator.into());
        } else {
            self.game(&game).resign(&self.sender(opponent));
        }
        self.arena.settle(&address_in(&self.env, &game));
    }

    fn play_out(&self, game: &ScAddress, seed: u64) {
        let (game, grid) = (self.game(game), Grid::new(GRID_SIZE, GRID_SIZE).expect("a legal size"));
        let mut lines: Vec<_> = grid.edges().map(|edge| grid.ends(edge)).collect();
        Rng::with_seed(seed).shuffle(&mut lines);
        for (from, to) in lines {
            let mover = game.get_state().turn;
            use_as_source(&self.env, &mover);
            game.play(&mover, &from, &to);
        }
    }
}

/// The same calls in the same order, whatever the number of players.
pub fn calls(player_count: u32) -> Vec<(&'static str, Cost)> {
    let mut world = World::deploy();
    world.populate(player_count);
    world.measure("get_lobby, full", |visit| visit.arena.get_lobby().len());

    let newcomer = world.visit(|visit| visit.enrol());
    let spare = world.measure("challenge, a player's first", |visit| visit.challenge(newcomer, Game::Dots));
    world.measure("cancel", |visit| {
        visit.sender(newcomer);
        visit.arena.cancel(&BytesN::from_array(&visit.env, &spare));
    });
    let id = world.measure("challenge", |visit| visit.challenge(0, Game::Dots));
    let dots = world.measure("accept, 6x6 Dots", |visit| visit.accept(1, &id));
    let id = world.visit(|visit| visit.challenge(2, Game::ConnectFour));
    let four = world.measure("accept, Connect Four", |visit| visit.accept(3, &id));
    world.visit(|visit| {
        visit.play_out(&dots, FEW.into());
        visit.game(&four).resign(&visit.sender(3));
    });
    world.measure("settle, played out", |visit| visit.arena.settle(&address_in(&visit.env, &dots)));
    world.measure("settle, resigned", |visit| visit.arena.settle(&address_in(&visit.env, &four)));
    world.measure("withdraw", |visit| visit.arena.withdraw(&visit.sender(2)));

    world.measure("get_config", |visit| visit.arena.get_config());
    world.measure("get_balance", |visit| visit.arena.get_balance(&visit.sender(0)));
    world.measure("get_rating", |visit| visit.arena.get_rating(&visit.sender(0), &Game::Dots));
    world.measure("get_player", |visit| visit.arena.get_player(&visit.sender(0)));
    world.measure("get_challenge", |visit| {
        visit.arena.get_challenge(&BytesN::from_array(&visit.env, &id)).stage
    });
    world.measure("get_match", |visit| visit.arena.get_match(&address_in(&visit.env, &dots)).stage);
    world.measure("get_challenges, 20", |visit| {
        visit.arena.get_challenges(&visit.sender(2), &None, &None).len()
    });
    world.measure("get_matches, 2", |visit| visit.arena.get_matches(&visit.sender(0), &None, &None).len());
    world.measure("get_top_ratings", |visit| visit.arena.get_top_ratings(&Game::Dots).len());
    world.measure("get_top_chains", |visit| visit.arena.get_top_chains(&GRID_SIZE).len());
    world.costs
}

pub fn print() {
    let rows: Vec<Vec<String>> = (calls(FEW).into_iter().zip(calls(MANY)))
        .map(|((name, few), (_, many))| {
            let figures = [few.instructions, many.instructions, few.fee, many.fee, many.rent];
            [name.to_owned()].into_iter().chain(figures.map(grouped)).collect()
        })
        .collect();
    let header =
        ["Call", "Instructions, 10", "Instructions, 1,000", "Fee, 10", "Fee, 1,000", "Of which rent"];
    print_table("The arena, with 10 and with 1,000 players", &header, &rows);
}
