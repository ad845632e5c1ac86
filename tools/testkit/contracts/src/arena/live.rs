//! Keys, pools and live games. The signed bytes are written from the docs, and share no code with the contracts.

use dots_interface::arena::{Game, LivePlayer, LiveSeat, LiveTerms};
use dots_interface::table::{ChannelClient, Outcome, PoolClient};
use dots_table::testutils::Game as _;
use dots_testkit::{DAY_SECONDS, assert_signed};
use soroban_sdk::xdr::{AccountId, PublicKey, ScAddress};
use soroban_sdk::{Address, Bytes, BytesN, IntoVal};
use testkit_channel::pen::{Pen, log_text};

use super::{Attempt, Fixture, Terms, address_in, flatten};

pub const BUDGET: i128 = 2_000;
pub const KEY_SECONDS: u64 = 60 * DAY_SECONDS;
pub const LIVE_MOVE_SECONDS: u32 = 60;
pub const OFFER_SECONDS: u64 = 60;

/// A key. Unless a test says otherwise, a player's has their number.
pub fn pen(number: usize) -> Pen {
    Pen::new(&[number as u8 + 10; 32])
}

/// Terms that both keys have signed. Like a [`Round`], they belong to no one host.
#[derive(Clone, Copy, Debug)]
pub struct Offer {
    pub players: [usize; 2],
    pub pens: [usize; 2],
    pub starts: [u32; 2],
    pub game: Game,
    pub grid_size: Option<u32>,
    pub stake: i128,
    pub move_seconds: u32,
    pub game_seconds: u32,
    pub increment_seconds: u32,
    pub expires_at: u64,
}

/// A game that has started.
#[derive(Clone, Debug)]
pub struct Round {
    pub table: ScAddress,
    pub number: u32,
    pub offer: Offer,
}

/// The last four arguments of `conclude`.
#[derive(Clone, Debug)]
pub struct Conclusion {
    pub log: Vec<u8>,
    pub signatures: [[u8; 64]; 2],
    pub resigned: Option<u32>,
}

impl Round {
    /// A game that player one wins, on 3x3 dots or in Connect Four. Each of its first three moves is a turn.
    pub fn winning_log(&self) -> &'static [u8] {
        match self.offer.game {
            Game::Dots => dots::Dots::WIN,
            Game::ConnectFour => connect_four::ConnectFour::WIN,
        }
    }
}

impl Fixture {
    /// Gives each player their key, with [`BUDGET`] from their wallet.
    pub fn keyed(self) -> Self {
        for player in 0..self.players.len() {
            self.try_set_key(player, player, 0, BUDGET).unwrap();
        }
        self
    }

    /// Asserts the exact authorisation tree of a call that goes through.
    pub fn try_set_key(
        &self,
        player: usize,
        number: usize,
        from_credit: i128,
        from_wallet: i128,
    ) -> Attempt<()> {
        let (player, key) = (self.sender(player), BytesN::from_array(&self.env, &pen(number).key()));
        let expires_at = self.now() + KEY_SECONDS;
        flatten(self.arena.try_set_key(player, &key, &expires_at, &from_credit, &from_wallet))?;
        let arguments = (player, key, expires_at, from_credit, from_wallet).into_val(&self.env);
        self.assert_staked(player, "set_key", arguments, from_wallet);
        Ok(())
    }

    pub fn try_revoke_key(&self, player: usize) -> Attempt<()> {
        let player = self.sender(player);
        flatten(self.arena.try_revoke_key(player))?;
        assert_signed(player, &self.arena.address, "revoke_key", (player,));
        Ok(())
    }

    pub fn live(&self, player: usize) -> LivePlayer {
        self.arena.get_live_player(&self.players[player])
    }

    /// The account of a key.
    pub fn key_account(&self, number: usize) -> Address {
        let key = PublicKey::PublicKeyTypeEd25519(pen(number).key().into());
        address_in(&self.env, &ScAddress::Account(AccountId(key)))
    }

    /// Adds one to the pool for the board of `terms`.
    pub fn add_match(&self, Terms { game, grid_size, .. }: Terms) -> ScAddress {
        let size = self.arena.get_pool(&game, &grid_size, &None, &Some(0)).size;
        let address = self.arena.add_match(&game, &grid_size, &size);
        assert_eq!(self.env.auths(), []);
        address.into()
    }

    /// What these two would sign now, for the board and the stake of `terms`.
    pub fn offer(&self, players: [usize; 2], Terms { game, grid_size, stake, .. }: Terms) -> Offer {
        Offer {
            players,
            pens: players,
            starts: players.map(|player| self.live(player).starts),
            game,
            grid_size,
            stake,
            move_seconds: LIVE_MOVE_SECONDS,
            game_seconds: 0,
            increment_seconds: 0,
            expires_at: self.now() + OFFER_SECONDS,
        }
    }

    pub fn live_terms(&self, offer: &Offer) -> LiveTerms {
        let [one, two] = [0, 1].map(|seat| LiveSeat {
            player: self.players[offer.players[seat]].clone(),
            key: BytesN::from_array(&self.env, &pen(offer.pens[seat]).key()),
            starts: offer.starts[seat],
        });
        let Offer {
            game, grid_size, stake, move_seconds, game_seconds, increment_seconds, expires_at, ..
        } = *offer;
        LiveTerms {
            one,
            two,
            game,
            grid_size,
            stake,
            move_seconds,
            game_seconds,
            increment_seconds,
            expires_at,
        }
    }

    pub fn sign_offer(&self, offer: &Offer) -> [BytesN<64>; 2] {
        let mut text = b"dots-live-terms-v1\0".to_vec();
        text.extend(self.env.ledger().network_id().to_array());
        text.extend(kind_and_bytes(&(&self.arena.address).into()).1);
        for seat in 0..2 {
            let (kind, bytes) = kind_and_bytes(&(&self.players[offer.players[seat]]).into());
            text.push(kind);
            text.extend(bytes.into_iter().chain(pen(offer.pens[seat]).key()));
            text.extend(offer.starts[seat].to_le_bytes());
        }
        text.push(offer.grid_size.unwrap_or(0) as u8);
        text.extend(offer.stake.to_le_bytes());
        text.extend(
            [offer.move_seconds, offer.game_seconds, offer.increment_seconds].map(u32::to_le_bytes).concat(),
        );
        text.extend(offer.expires_at.to_le_bytes());
        offer.pens.map(|number| BytesN::from_array(&self.env, &pen(number).sign(&text)))
    }

    /// Like `try_conclude`, this asserts that a call which goes through needed nobody's authorisation.
    pub fn try_start(&self, offer: Offer, table: &ScAddress) -> Attempt<Round> {
        let [one, two] = self.sign_offer(&offer);
        let number =
            flatten(self.arena.try_start(&self.live_terms(&offer), &self.address(table), &one, &two))?;
        assert_eq!(self.env.auths(), []);
        Ok(Round { table: table.clone(), number, offer })
    }

    /// A game in a new match.
    pub fn start_live(&self, players: [usize; 2], terms: Terms) -> Round {
        self.try_start(self.offer(players, terms), &self.add_match(terms)).unwrap()
    }

    /// Both keys' signatures of this log.
    pub fn finished(&self, round: &Round, log: &[u8]) -> Conclusion {
        let signatures = round.offer.pens.map(|number| pen(number).sign(&self.log_text(round, log)));
        Conclusion { log: log.to_vec(), signatures, resigned: None }
    }

    /// `loser` resigns after up to three moves.
    pub fn resigned(&self, round: &Round, loser: usize, moves: usize) -> Conclusion {
        let log = &round.winning_log()[..moves];
        let winners_moves = if moves % 2 == loser { moves } else { moves.saturating_sub(1) };
        let mut signatures = self.finished(round, &log[..winners_moves]).signatures;
        let text = [b"dots-resignation-v1\0", &self.log_text(round, log)[..]].concat();
        signatures[loser] = pen(round.offer.pens[loser]).sign(&text);
        Conclusion { log: log.to_vec(), signatures, resigned: Some(loser as u32) }
    }

    pub fn try_conclude(&self, round: &Round, conclusion: &Conclusion) -> Attempt<()> {
        let (table, log) = (self.address(&round.table), Bytes::from_slice(&self.env, &conclusion.log));
        let [one, two] = conclusion.signatures.map(|signature| BytesN::from_array(&self.env, &signature));
        flatten(self.arena.try_conclude(&table, &round.number, &log, &one, &two, &conclusion.resigned))?;
        assert_eq!(self.env.auths(), []);
        Ok(())
    }

    /// Concludes the game with player one's win on the board.
    pub fn try_finish(&self, round: &Round) -> Attempt<()> {
        self.try_conclude(round, &self.finished(round, round.winning_log()))
    }

    /// Posts the game's first two or three turns. False if the match refuses them.
    pub fn post(&self, round: &Round, submitter: &Address, moves: usize) -> bool {
        let log = &round.winning_log()[..moves];
        let [last, previous] = [moves, moves - 1].map(|count| {
            BytesN::from_array(&self.env, &self.finished(round, &log[..count]).signatures[(count + 1) % 2])
        });
        self.channel(round)
            .try_post_turns(submitter, &Bytes::from_slice(&self.env, log), &last, &previous)
            .is_ok()
    }

    pub fn channel(&self, round: &Round) -> ChannelClient<'static> {
        ChannelClient::new(&self.env, &self.address(&round.table))
    }

    /// By the match's own account.
    pub fn result(&self, round: &Round) -> Outcome {
        PoolClient::new(&self.env, &self.address(&round.table)).get_result(&round.number)
    }

    pub fn address(&self, address: &ScAddress) -> Address {
        address_in(&self.env, address)
    }

    fn log_text(&self, round: &Round, log: &[u8]) -> Vec<u8> {
        let (network, id) = (self.env.ledger().network_id().to_array(), kind_and_bytes(&round.table).1);
        let [one, two] = round.offer.pens.map(|number| pen(number).key());
        let parts: [&[u8]; 6] =
            [b"dots-channel-v1\0", &network, &id, &round.number.to_le_bytes(), &one, &two];
        log_text(&self.env.crypto().sha256(&Bytes::from_slice(&self.env, &parts.concat())).to_array(), log)
    }
}

fn kind_and_bytes(address: &ScAddress) -> (u8, [u8; 32]) {
    match address {
        ScAddress::Account(AccountId(PublicKey::PublicKeyTypeEd25519(key))) => (0, key.0),
        ScAddress::Contract(id) => (1, id.0.0),
        _ => panic!("{address:?} cannot play"),
    }
}
