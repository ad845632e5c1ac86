//! The channel's calls, signed with the keys of [`pen`].

use dots_interface::table::{Channel, ChannelClient};
use dots_table::testutils::Game as _;
use dots_table_rules::{Line, Seat};
use dots_testkit::fastrand::Rng;
use soroban_sdk::xdr::{AccountId, PublicKey, ScAddress};
use soroban_sdk::{Address, Bytes, BytesN, IntoVal};
use testkit_channel::pen::{Pen, log_text};

use super::{Answer, Fixture, Game, refusal};
use crate::arena::address_in;

/// The key that a seat opens its channels with.
pub fn pen(seat: usize) -> Pen {
    Pen::new(&[100 + seat as u8; 32])
}

impl Fixture {
    /// With both seats' keys given.
    pub fn opened(self) -> Self {
        for (seat, player) in self.players.iter().enumerate() {
            self.open_channel(player, pen(seat).key()).unwrap();
        }
        self
    }

    pub fn channel(&self) -> Channel {
        ChannelClient::new(&self.env, &self.contract).get_channel()
    }

    /// The account of a seat's key.
    pub fn key_account(&self, seat: usize) -> Address {
        let key = PublicKey::PublicKeyTypeEd25519(pen(seat).key().into());
        address_in(&self.env, &ScAddress::Account(AccountId(key)))
    }

    pub fn open_channel(&self, player: &Address, key: [u8; 32]) -> Answer {
        self.signed(player, "open_channel", (player, BytesN::from_array(&self.env, &key)))
    }

    pub fn start_clock(&self, submitter: &Address) -> Answer {
        self.signed(submitter, "start_clock", (submitter,))
    }

    pub fn post(&self, submitter: &Address, log: &[u8]) -> Answer {
        let [last, previous] = self.last_two_signatures(log);
        self.signed(submitter, "post_turns", (submitter, Bytes::from_slice(&self.env, log), last, previous))
    }

    pub fn finish(&self, log: &[u8]) -> Answer {
        let arguments = (Bytes::from_slice(&self.env, log), self.signature(0, log), self.signature(1, log));
        self.call(None, "finish_channel", arguments.into_val(&self.env)).map_err(refusal)
    }

    /// What a key signs for this log. While there is no domain, zeros stand for it.
    pub fn text(&self, log: &[u8]) -> Vec<u8> {
        log_text(&self.channel().domain.map_or([0; 32], |domain| domain.to_array()), log)
    }

    pub fn signature(&self, seat: usize, log: &[u8]) -> BytesN<64> {
        BytesN::from_array(&self.env, &pen(seat).sign(&self.text(log)))
    }

    /// `last` and `previous`. Of a log that does not replay, any two.
    pub fn last_two_signatures(&self, log: &[u8]) -> [BytesN<64>; 2] {
        let line = self.line(self.seen().table.first_seat, log).unwrap_or(Line::new(Seat::Zero));
        let mover = line.last_mover.map_or(0, Seat::index);
        [self.signature(mover, log), self.signature(1 - mover, &log[..line.last_turn_at as usize])]
    }

    /// The game that [`Self::after`] plays.
    pub fn finished_log(&self) -> &'static [u8] {
        match self.game {
            Game::Dots => &[0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11],
            Game::ConnectFour => connect_four::ConnectFour::WIN,
        }
    }

    /// None unless the log replays.
    pub fn line(&self, first_seat: u32, log: &[u8]) -> Option<Line> {
        let first_seat = Seat::from_number(first_seat)?;
        match self.game {
            Game::Dots => Some(dots_rules::log::check(dots_rules::Grid::new(3, 3).ok()?, first_seat, log)?.1),
            Game::ConnectFour => Some(connect_four_rules::log::check(first_seat, log)?.1),
        }
    }

    /// A finished game.
    pub(super) fn random_log(&self, first_seat: u32, random: &mut Rng) -> Vec<u8> {
        let mut log = Vec::new();
        loop {
            log.push(random.u8(..12));
            match self.line(first_seat, &log) {
                Some(line) if line.standing.finish.is_some() => return log,
                Some(_) => {}
                None => _ = log.pop(),
            }
        }
    }
}
