//! The channel's functions. The referee decides; this checks the signatures, and publishes the events.

use dots_table_interface::{Channel, ChannelOpened, ClockStarted, TurnsPosted};
use dots_table_rules::{Key, Line, Refusal, Seat, Signer, Standing, Statement, domain_parts};
use soroban_sdk::{Address, Bytes, BytesN};

use crate::{Table, joined, key};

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

impl Posted {
    fn first(&self, moves: u32) -> Bytes {
        self.log.slice(..moves * self.entry_len)
    }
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
        let who = self.key_signer(key.clone())?;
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
        self.verify(mover, Statement::Moves, &posted.log, last)?;
        self.verify(mover.other(), Statement::Moves, &posted.first(line.last_turn_at), previous)?;
        self.announce_post(line);
        Ok(())
    }

    pub fn finish_channel(
        &mut self,
        posted: Posted,
        one: &BytesN<64>,
        two: &BytesN<64>,
    ) -> Result<(), Refusal> {
        let line = self.referee.finish_channel(posted.stored, posted.line, self.now)?;
        self.verify(Seat::Zero, Statement::Moves, &posted.log, one)?;
        self.verify(Seat::One, Statement::Moves, &posted.log, two)?;
        self.announce_post(line);
        Ok(())
    }

    /// `signatures` are by seat. A winner who has not moved has signed nothing, and theirs is ignored.
    pub fn resign_channel(
        &mut self,
        posted: Posted,
        signatures: [&BytesN<64>; 2],
        seat: u32,
    ) -> Result<(), Refusal> {
        let loser = Seat::from_number(seat).ok_or(Refusal::NotAPlayer)?;
        let line = self.referee.resign_channel(loser, posted.stored, posted.line, self.now)?;
        self.verify(loser, Statement::Resignation, &posted.log, signatures[loser.index()])?;
        let (winner, moves) = (loser.other(), line.moves_signed_by(loser.other()));
        if moves > 0 {
            self.verify(winner, Statement::Moves, &posted.first(moves), signatures[winner.index()])?;
        }
        self.announce_post(line);
        Ok(())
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

    pub(crate) fn key_signer(&self, key: BytesN<32>) -> Result<Signer, Refusal> {
        self.signer(&key::account(&self.env, key)).ok_or(Refusal::InvalidKey)
    }

    /// A wrong signature traps in the host, which undoes the whole call.
    fn verify(
        &self,
        seat: Seat,
        statement: Statement,
        log: &Bytes,
        signature: &BytesN<64>,
    ) -> Result<(), Refusal> {
        let (domain, key) = self.domain().zip(self.public_key(seat)).ok_or(Refusal::ChannelNotOpen)?;
        // The log stays with the host.
        let mut text = joined(&self.env, &statement.parts(&domain.to_array(), &[]));
        text.append(log);
        self.env.crypto().ed25519_verify(&key, &text, signature);
        Ok(())
    }

    fn announce_post(&self, line: Line) {
        TurnsPosted { turns: line.turns, revision: self.referee.revision() }.publish(&self.env);
        self.announce_any_ending();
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
        let preimage = joined(env, &domain_parts(&network, payload(&contract), &opened_at, keys));
        Some(env.crypto().sha256(&preimage).to_bytes())
    }
}

fn payload([_, payload @ ..]: &Key) -> &[u8; 32] {
    payload
}
