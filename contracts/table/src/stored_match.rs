//! What the table needs of a game.

use dots_table_rules::{Agreement, Standing};
use soroban_sdk::{Bytes, Env, IntoVal, TryFromVal, Val};

use crate::{Posted, Table};

/// A game's match during one call: its table and its board.
pub trait StoredMatch: Sized {
    /// The match as it is stored, of one size for good.
    type World: IntoVal<Env, Val> + TryFromVal<Env, Val>;

    /// None if the world is not one that `pack` could have made.
    fn unpack(env: &Env, world: Self::World) -> Option<Self>;
    fn pack(&self, env: &Env) -> Self::World;

    fn table(&self) -> &Table;
    fn table_mut(&mut self) -> &mut Table;
    fn standing(&self) -> Standing;

    /// Changes the board as the players have agreed. A refusal is the number of one of the game's errors.
    fn carry_out(&mut self, env: &Env, agreement: Agreement) -> Result<(), u32>;
}

/// A match whose turns can be signed off chain.
pub trait ChannelMatch: StoredMatch {
    /// Puts a log that replays in place of the stored one. The table has yet to accept it.
    fn replace_log(&mut self, posted: Bytes) -> Posted;

    /// The completed turns so far.
    fn turns(&self) -> u32;
}
