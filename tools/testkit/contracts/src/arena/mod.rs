//! An arena on a real Stellar asset, with G-accounts that hold it.

pub mod live;
pub mod live_story;
pub mod story;

use arena::ArenaClient;
pub use arena::testutils::FUNDS;
use dots_interface::arena::{Error, Game};
use dots_interface::connect_four::ConnectFourClient;
use dots_interface::dots::DotsClient;
use dots_table_rules::Refusal;
use dots_testkit::{
    Account, Build, DAY_SECONDS, SavedLedger, advance, assert_signed, mainnet_env, use_as_source, wasm,
};
use soroban_sdk::testutils::{Address as _, AuthorizedFunction, AuthorizedInvocation, Events, IssuerFlags};
use soroban_sdk::token::StellarAssetClient;
use soroban_sdk::xdr::{LedgerKey, ScAddress};
use soroban_sdk::{
    Address, BytesN, ContractExecutable, Env, Event, IntoVal, InvokeError, Symbol, TryFromVal, Val,
};

pub const ALICE: usize = 0;
pub const BOB: usize = 1;
pub const CAROL: usize = 2;

pub const STAKE: i128 = 500;
pub const MOVE_SECONDS: u32 = 3_600;

/// Four squares, all closed by whoever moves second, in one turn.
pub const SECOND_SEAT_TAKES_FOUR: [Line; 12] = [
    ((0, 0), (1, 0)),
    ((1, 0), (2, 0)),
    ((0, 2), (1, 2)),
    ((1, 2), (2, 2)),
    ((0, 0), (0, 1)),
    ((0, 1), (0, 2)),
    ((2, 0), (2, 1)),
    ((2, 1), (2, 2)),
    ((1, 0), (1, 1)),
    ((0, 1), (1, 1)),
    ((1, 1), (2, 1)),
    ((1, 1), (1, 2)),
];

pub type Id = BytesN<32>;
pub type Line = ((u32, u32), (u32, u32));

#[derive(Clone, Copy, Debug)]
pub struct Terms {
    pub game: Game,
    pub stake: i128,
    pub move_seconds: u32,
    /// Seconds from now.
    pub expires_in: i64,
    pub grid_size: Option<u32>,
    pub opponent: Option<usize>,
    pub creator_starts: Option<bool>,
    /// With an amount, the challenge is made by `challenge_with_credit`.
    pub from_credit: Option<i128>,
}

pub const DOTS: Terms = Terms {
    game: Game::Dots,
    stake: STAKE,
    move_seconds: MOVE_SECONDS,
    expires_in: DAY_SECONDS as i64,
    grid_size: Some(3),
    opponent: None,
    creator_starts: None,
    from_credit: None,
};
pub const CONNECT_FOUR: Terms = Terms { game: Game::ConnectFour, grid_size: None, ..DOTS };

pub struct Fixture {
    pub env: Env,
    pub arena: ArenaClient<'static>,
    pub token: StellarAssetClient<'static>,
    pub players: Vec<Address>,
    build: Build,
    earlier: SavedLedger,
}

impl Default for Fixture {
    fn default() -> Self {
        Self::with(Build::Native, 3)
    }
}

impl Fixture {
    pub fn with(build: Build, player_count: u32) -> Self {
        let env = mainnet_env();
        env.mock_all_auths();
        let asset = env.register_stellar_asset_contract_v2(Account::create(&env, u32::MAX).address);
        asset.issuer().set_flag(IssuerFlags::RevocableFlag);
        asset.issuer().set_flag(IssuerFlags::ClawbackEnabledFlag);
        let [arena_code, dots_code, connect_four_code] = match build {
            Build::Native => arena::testutils::upload(&env),
            Build::Wasm => ["arena", "dots", "connect_four"]
                .map(|name| env.deployer().upload_contract_wasm(wasm(name).as_slice())),
        };
        let arena = env.deployer().with_address(Address::generate(&env), [0; 32]).deploy_contract(
            ContractExecutable::Wasm(arena_code),
            (asset.address(), dots_code, connect_four_code),
        );
        let fixture = Self {
            arena: ArenaClient::new(&env, &arena),
            token: StellarAssetClient::new(&env, &asset.address()),
            players: (0..player_count).map(|number| Account::create(&env, number).address).collect(),
            env,
            build,
            earlier: SavedLedger::default(),
        };
        for player in &fixture.players {
            fixture.token.trust(player);
            fixture.token.mint(player, &FUNDS);
        }
        fixture
    }

    /// A copy on a host of its own, which has touched nothing yet.
    pub fn fork(&self) -> Self {
        self.fork_keeping(|_| true)
    }

    pub fn fork_without_trustline(&self, player: usize) -> Self {
        let player = ScAddress::from(&self.players[player]);
        self.fork_keeping(|key| match key {
            LedgerKey::Trustline(line) => ScAddress::Account(line.account_id.clone()) != player,
            _ => true,
        })
    }

    pub fn fork_keeping(&self, keep: impl Fn(&LedgerKey) -> bool) -> Self {
        let mut earlier = self.earlier.clone();
        earlier.absorb(&self.env);
        earlier.retain(keep);
        let env = earlier.start_host();
        env.mock_all_auths();
        if self.build == Build::Native {
            arena::testutils::upload(&env);
        }
        let carry = |address: &Address| address_in(&env, &address.into());
        Self {
            arena: ArenaClient::new(&env, &carry(&self.arena.address)),
            token: StellarAssetClient::new(&env, &carry(&self.token.address)),
            players: self.players.iter().map(carry).collect(),
            build: self.build,
            earlier,
            env,
        }
    }

    /// An account that has no trustline for the token.
    pub fn add_player(&mut self) -> usize {
        self.players.push(Account::create(&self.env, self.players.len() as u32).address);
        self.players.len() - 1
    }

    /// Makes this player the source of the next calls.
    pub fn sender(&self, player: usize) -> &Address {
        use_as_source(&self.env, &self.players[player]);
        &self.players[player]
    }

    pub fn set_frozen(&self, holder: &Address, frozen: bool) {
        use_as_source(&self.env, &self.token.admin());
        self.token.set_authorized(holder, &!frozen);
    }

    pub fn now(&self) -> u64 {
        self.env.ledger().timestamp()
    }

    pub fn wait(&self, seconds: u64) {
        advance(&self.env, seconds);
    }

    /// Like `try_accept` and `try_withdraw`, this asserts the exact authorisation tree of a call that
    /// goes through.
    pub fn try_challenge(&self, creator: usize, terms: Terms) -> Attempt<Id> {
        let Terms { game, stake, move_seconds, grid_size, creator_starts, .. } = terms;
        let (creator, expires_at) =
            (self.sender(creator), self.now().saturating_add_signed(terms.expires_in));
        let opponent = terms.opponent.map(|opponent| self.players[opponent].clone());
        if let Some(from_credit) = terms.from_credit {
            let arguments: soroban_sdk::Vec<Val> = (
                creator,
                game,
                stake,
                move_seconds,
                expires_at,
                grid_size,
                opponent,
                creator_starts,
                from_credit,
            )
                .into_val(&self.env);
            let name = Symbol::new(&self.env, "challenge_with_credit");
            let id = flatten(self.env.try_invoke_contract::<Id, Error>(
                &self.arena.address,
                &name,
                arguments.clone(),
            ))?;
            self.assert_staked(creator, "challenge_with_credit", arguments, stake - from_credit);
            return Ok(id);
        }
        let id = flatten(self.arena.try_challenge(
            creator,
            &game,
            &stake,
            &move_seconds,
            &expires_at,
            &grid_size,
            &opponent,
            &creator_starts,
        ))?;
        let arguments = (creator, game, stake, move_seconds, expires_at, grid_size, opponent, creator_starts);
        self.assert_staked(creator, "challenge", arguments.into_val(&self.env), stake);
        Ok(id)
    }

    pub fn challenge(&self, creator: usize, terms: Terms) -> Id {
        self.try_challenge(creator, terms).unwrap()
    }

    pub fn try_accept(&self, player: usize, id: &Id) -> Attempt<Address> {
        let stake = flatten(self.arena.try_get_challenge(id)).map(|challenge| challenge.stake);
        let player = self.sender(player);
        let address = flatten(self.arena.try_accept(player, id))?;
        self.assert_staked(player, "accept", (player, id).into_val(&self.env), stake.unwrap());
        Ok(address)
    }

    pub fn try_withdraw(&self, player: usize) -> Attempt<i128> {
        let player = self.sender(player);
        let amount = flatten(self.arena.try_withdraw(player))?;
        assert_signed(player, &self.arena.address, "withdraw", (player,));
        Ok(amount)
    }

    /// The last call needed `player` alone, to authorise that call and, under it, only the stake's transfer.
    #[track_caller]
    pub fn assert_staked(
        &self,
        player: &Address,
        function: &str,
        arguments: soroban_sdk::Vec<Val>,
        stake: i128,
    ) {
        let (env, arena) = (&self.env, &self.arena.address);
        let call = |contract: &Address, name: &str, arguments, sub_invocations| AuthorizedInvocation {
            function: AuthorizedFunction::Contract((contract.clone(), Symbol::new(env, name), arguments)),
            sub_invocations,
        };
        let transfer = call(&self.token.address, "transfer", (player, arena, stake).into_val(env), vec![]);
        let under = if stake == 0 { vec![] } else { vec![transfer] };
        assert_eq!(env.auths(), [(player.clone(), call(arena, function, arguments, under))]);
    }

    /// The last call's last event was this one of the arena's.
    #[track_caller]
    pub fn assert_announced(&self, event: &dyn Event) {
        assert_eq!(
            self.env.events().all().events().last(),
            Some(&event.to_xdr(&self.env, &self.arena.address))
        );
    }

    pub fn start(&self, creator: usize, opponent: usize, terms: Terms) -> Address {
        self.try_accept(opponent, &self.challenge(creator, terms)).unwrap()
    }

    /// Both games have the table's functions, so this client also resigns and claims in Connect Four.
    pub fn dots(&self, address: &Address) -> DotsClient<'static> {
        DotsClient::new(&self.env, address)
    }

    pub fn connect_four(&self, address: &Address) -> ConnectFourClient<'static> {
        ConnectFourClient::new(&self.env, address)
    }

    pub fn play(&self, address: &Address, lines: &[Line]) {
        let game = self.dots(address);
        for (from, to) in lines {
            game.play(&game.get_state().turn, from, to);
        }
    }

    /// A whole match, which `loser` resigns, and its settlement.
    pub fn beat(&self, winner: usize, loser: usize, terms: Terms) -> Address {
        let address = self.start(winner, loser, terms);
        self.dots(&address).resign(self.sender(loser));
        self.arena.settle(&address);
        address
    }

    pub fn credit(&self, player: usize) -> i128 {
        self.arena.get_balance(&self.players[player])
    }

    pub fn wallet(&self, player: usize) -> i128 {
        self.token.balance(&self.players[player])
    }

    pub fn held(&self) -> i128 {
        self.token.balance(&self.arena.address)
    }

    pub fn elo(&self, player: usize, game: Game) -> u32 {
        self.arena.get_rating(&self.players[player], &game)
    }
}

pub fn address_in(env: &Env, address: &ScAddress) -> Address {
    Address::try_from_val(env, address).unwrap()
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Failure {
    Arena(Error),
    Match(Refusal),
    /// The token contract's number for it.
    Token(u32),
}

pub const TOO_POOR: Failure = Failure::Token(10);
pub const FROZEN: Failure = Failure::Token(11);
pub const NO_TRUSTLINE: Failure = Failure::Token(13);

pub type Attempt<T> = Result<T, Failure>;

pub fn flatten<T, E: std::fmt::Debug>(
    result: Result<Result<T, E>, Result<Error, InvokeError>>,
) -> Attempt<T> {
    match result {
        Ok(value) => Ok(value.unwrap()),
        Err(Ok(error)) => Err(Failure::Arena(error)),
        Err(Err(InvokeError::Contract(code @ 100..200))) => Err(Failure::Match(crate::table::refusal(code))),
        Err(Err(InvokeError::Contract(code))) => Err(Failure::Token(code)),
        Err(Err(InvokeError::Abort)) => panic!("the call trapped"),
    }
}

pub fn refused<T>(error: Error) -> Attempt<T> {
    Err(Failure::Arena(error))
}
