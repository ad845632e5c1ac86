//! The channel's functions. The referee decides; this checks the signatures, and publishes the events.

use dots_table_interface::{Channel, ChannelOpened, ClockStarted, TurnsPosted};
use dots_table_rules::{Key, Line, Refusal, Seat, Standing, domain_parts};
use soroban_sdk::{Address, Bytes, BytesN};

use crate::{Table, key};

/// A log that a caller has brought, as the game has replayed it.
pub struct Posted {
    pub log: Bytes,
    /// The bytes that one move takes.
    pub entry_len: u32,
    /// None unless every byte of it is a legal move.
    pub line: Option<Line>,
    /// The board that it would replace.
    pub stored: Standing,
}

impl Table {
    /// The first seat's call and the second's do the same work, since both are often simulated as the first.
    pub fn open_channel(
        &mut self,
        player: &Address,
        key: BytesN<32>,
        standing: Standing,
    ) -> Result<(), Refusal> {
        let seat = self.seat_of(player)?;
        let who = self.signer(&key::account(&self.env, key.clone())).ok_or(Refusal::InvalidKey)?;
        self.referee.open_channel(seat, &who, standing, self.now)?;
        ChannelOpened { seat: seat.number(), key }.publish(&self.env);
        Ok(())
    }

    pub fn start_clock(&mut self, submitter: &Address) -> Result<(), Refusal> {
        let signer = self.signer(submitter).ok_or(Refusal::NotAPlayer)?;
        self.referee.start_clock(&signer, self.now)?;
        ClockStarted { revision: self.referee.revision() }.publish(&self.env);
        Ok(())
    }

    pub fn post_turns(
        &mut self,
        submitter: &Address,
        posted: Posted,
        last: &BytesN<64>,
        previous: &BytesN<64>,
    ) -> Result<(), Refusal> {
        let signer = self.signer(submitter).ok_or(Refusal::NotAPlayer)?;
        let line = self.referee.post_turns(&signer, posted.stored, posted.line, self.now)?;
        let mover = line.last_mover.ok_or(Refusal::IncompleteLog)?;
        let before = posted.log.slice(..line.last_turn_at * posted.entry_len);
        self.verify_and_announce(line, [(mover, &posted.log, last), (mover.other(), &before, previous)])
    }

    pub fn finish_channel(
        &mut self,
        posted: Posted,
        one: &BytesN<64>,
        two: &BytesN<64>,
    ) -> Result<(), Refusal> {
        let line = self.referee.finish_channel(posted.stored, posted.line, self.now)?;
        self.verify_and_announce(line, [(Seat::Zero, &posted.log, one), (Seat::One, &posted.log, two)])
    }

    /// `count_turns` replays the stored log, which is needed only if no channel has counted them.
    pub fn channel(&self, count_turns: impl FnOnce() -> u32) -> Channel {
        Channel {
            stage: self.referee.stage().into(),
            domain: self.domain(),
            turns: self.referee.turns().unwrap_or_else(count_turns),
            revision: self.referee.revision(),
            key_one: self.public_key(Seat::Zero),
            key_two: self.public_key(Seat::One),
        }
    }

    /// A wrong signature traps in the host, which undoes the whole call.
    fn verify_and_announce(
        &self,
        line: Line,
        signed: [(Seat, &Bytes, &BytesN<64>); 2],
    ) -> Result<(), Refusal> {
        let domain = self.domain().ok_or(Refusal::ChannelNotOpen)?;
        for (seat, log, signature) in signed {
            let mut message = Bytes::from(domain.clone());
            message.append(log);
            let key = self.public_key(seat).ok_or(Refusal::ChannelNotOpen)?;
            self.env.crypto().ed25519_verify(&key, &message, signature);
        }
        TurnsPosted { turns: line.turns, revision: self.referee.revision() }.publish(&self.env);
        self.announce_any_ending();
        Ok(())
    }

    fn public_key(&self, seat: Seat) -> Option<BytesN<32>> {
        self.referee.channel_key(seat).map(|key| BytesN::from_array(&self.env, payload(key)))
    }

    fn domain(&self) -> Option<BytesN<32>> {
        let env = &self.env;
        let opened_at = self.referee.opened_at()?.to_le_bytes();
        let keys = [self.referee.channel_key(Seat::Zero)?, self.referee.channel_key(Seat::One)?].map(payload);
        let network = env.ledger().network_id().to_array();
        let contract = key::from_address(&env.current_contract_address())?;
        let [tag, parts @ ..] = domain_parts(&network, payload(&contract), &opened_at, keys);
        let mut preimage = Bytes::from_slice(env, tag);
        for part in parts {
            preimage.extend_from_slice(part);
        }
        Some(env.crypto().sha256(&preimage).to_bytes())
    }
}

fn payload([_, payload @ ..]: &Key) -> &[u8; 32] {
    payload
}
