//! A pooled match, whose host is an account.

use dots_interface::table::{Outcome, PoolClient, Seating};
use dots_table_rules::{Refusal, Seat};
use dots_testkit::{Account, Build, mainnet_env};
use soroban_sdk::testutils::Address as _;
use soroban_sdk::{Address, Bytes, BytesN, IntoVal};

use super::{Answer, Fixture, Game, MOVE_SECONDS, UNCLOCKED, pen, refusal, register};

impl Fixture {
    /// Its `players` have yet to be seated.
    pub fn vacant(build: Build, game: Game) -> Self {
        let env = mainnet_env();
        env.mock_all_auths();
        let [one, two, host] = [0, 1, 9].map(|number| Account::create(&env, number).address);
        let contract = Address::generate(&env);
        register(&contract, &[host, contract.clone()], build, game, UNCLOCKED);
        Self { env, game, contract, players: [one, two] }
    }

    /// In its first round.
    pub fn pooled(game: Game) -> Self {
        let table = Self::vacant(Build::Native, game);
        table.seat_again().unwrap();
        table
    }

    pub fn seating(&self) -> Option<Seating> {
        PoolClient::new(&self.env, &self.contract).get_seating()
    }

    pub fn round(&self) -> u32 {
        self.seating().unwrap().round.unwrap()
    }

    pub fn result(&self, round: u32) -> Result<Outcome, Refusal> {
        let answer = PoolClient::new(&self.env, &self.contract).try_get_result(&round);
        answer.map(Result::unwrap).map_err(|error| refusal(error.unwrap().get_code()))
    }

    /// Checks that the host alone had to sign.
    pub fn seat(&self, [one, two]: &[Address; 2], keys: [[u8; 32]; 2], move_seconds: u32) -> Answer {
        let [key_one, key_two] = keys.map(|key| BytesN::from_array(&self.env, &key));
        let arguments = (one, two, key_one, key_two, move_seconds).into_val(&self.env);
        self.call(self.seating().map(|seating| seating.host).as_ref(), "seat", arguments).map_err(refusal)
    }

    /// Seats `players` with the keys of [`pen`].
    pub fn seat_again(&self) -> Answer {
        self.seat(&self.players, [pen(0).key(), pen(1).key()], MOVE_SECONDS)
    }

    /// By seat: the loser's resignation, and the winner's signature of their last turn.
    pub fn resignation(&self, loser: usize, log: &[u8]) -> [BytesN<64>; 2] {
        let winner = Seat::BOTH[loser].other();
        let signed = self.line(0, log).map_or(0, |line| line.moves_signed_by(winner));
        let text = [b"dots-resignation-v1\0", &self.text(log)[..]].concat();
        let mut signatures = [0, 1].map(|seat| self.signature(seat, &log[..signed as usize]));
        signatures[loser] = BytesN::from_array(&self.env, &pen(loser).sign(&text));
        signatures
    }

    pub fn resign_channel(&self, loser: usize, log: &[u8]) -> Answer {
        let [one, two] = self.resignation(loser, log);
        let arguments = (Bytes::from_slice(&self.env, log), one, two, loser as u32);
        self.call(None, "resign_channel", arguments.into_val(&self.env)).map_err(refusal)
    }
}
