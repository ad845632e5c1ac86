//! A pooled match's seating, and its result by round.

use dots_table_interface::{Outcome, Seated, Seating};
use dots_table_rules::{Key, Referee, Refusal, Standing};
use soroban_sdk::{Address, BytesN, Env, Vec};

use crate::host::Host;
use crate::{Table, key};

impl Table {
    /// As [`Table::new`], except that a match which names itself as player two is pooled. It is then vacant, player
    /// one is its host, and each seating gives its terms.
    pub fn new_or_vacant(
        env: &Env,
        player_one: &Address,
        player_two: &Address,
        move_seconds: Option<u32>,
        ranked: bool,
    ) -> Result<Self, Refusal> {
        let mut table = Self::new(env, player_one, player_two, move_seconds, ranked)?;
        if table.players.first_index_of(env.current_contract_address()) == Some(1) {
            if move_seconds.is_some() {
                return Err(Refusal::PooledMatch);
            }
            table.host = Some(Host { address: player_one.clone(), seated: keys_of(&table.players)? });
            table.referee = Referee::vacant();
        }
        Ok(table)
    }

    /// The only address that may call [`Table::seat`].
    pub fn host(&self) -> Result<&Address, Refusal> {
        self.host.as_ref().map(|host| &host.address).ok_or(Refusal::NotPooled)
    }

    /// Begins a round and gives its number. The game must empty its board.
    pub fn seat(
        &mut self,
        [one, two]: [Address; 2],
        keys: [BytesN<32>; 2],
        move_seconds: u32,
    ) -> Result<u32, Refusal> {
        self.players = Self::distinct(&self.env, &one, &two)?;
        self.host.as_mut().ok_or(Refusal::NotPooled)?.seated = keys_of(&self.players)?;
        let [key_one, key_two] = keys;
        let signers = [self.key_signer(key_one)?, self.key_signer(key_two)?];
        let round = self.referee.seat(&signers, move_seconds, self.now)?;
        Seated { round }.publish(&self.env);
        Ok(round)
    }

    /// None for an ordinary match.
    pub fn seating(&self) -> Option<Seating> {
        let host = self.host().ok()?.clone();
        Some(Seating { host, round: self.referee.round(), abandoned_at: self.referee.abandoned_at() })
    }

    /// The outcome of this round, for as long as the match holds it.
    pub fn result(&self, round: u32, standing: Standing) -> Result<Outcome, Refusal> {
        self.referee.require_round(round).map(|()| self.outcome(standing))
    }
}

fn keys_of(players: &Vec<Address>) -> Result<[Key; 2], Refusal> {
    let key = |seat| key::from_address(&players.get_unchecked(seat)).ok_or(Refusal::NotAPlayer);
    Ok([key(0)?, key(1)?])
}
