//! The match as stored, and as worked on during a call.

use connect_four_interface::Moved;
use connect_four_rules::{CELLS, Move, Position, Refusal, Seat, log};
use dots_table::{ChannelMatch, PackedTable, Posted, StoredMatch, Table};
use dots_table_rules::{Agreement, Standing};
use soroban_sdk::{Bytes, BytesN, Env, contracttype};

/// Everything stored. No call changes its size: growth would pay rent for the entry's whole
/// lifetime, and could fail a move that the opponent had already simulated.
#[contracttype]
#[derive(Clone)]
pub struct World {
    pub table: PackedTable,
    /// A packed [`Position`].
    pub board: Bytes,
    /// A byte for each of a whole game's moves. Only the first `move_count` mean anything.
    pub log: Bytes,
}

/// The world, unpacked.
pub struct Match {
    pub table: Table,
    pub position: Position,
    log: [u8; CELLS as usize],
}

impl Match {
    pub fn new(table: Table) -> Self {
        Self { table, position: Position::new(Seat::Zero), log: [0; CELLS as usize] }
    }

    /// Logs and announces the move that the systems have just made.
    pub fn record(&mut self, env: &Env, Move { seat, cell, .. }: Move) {
        self.log[self.position.move_count() as usize - 1] = cell.column as u8;
        let revision = self.table.referee().revision().saturating_add(1);
        Moved { seat: seat.number(), column: cell.column, row: cell.row, revision }.publish(env);
        self.table.moved(self.position.standing());
    }

    /// The moves so far.
    pub fn columns(&self) -> &[u8] {
        &self.log[..self.position.move_count() as usize]
    }
}

impl StoredMatch for Match {
    type World = World;

    fn unpack(env: &Env, world: World) -> Option<Self> {
        Some(Self {
            table: Table::unpack(env, world.table)?,
            position: Position::unpack(&BytesN::try_from(world.board).ok()?.to_array())?,
            log: BytesN::try_from(world.log).ok()?.to_array(),
        })
    }

    fn pack(&self, env: &Env) -> World {
        World {
            table: self.table.pack(),
            board: Bytes::from_slice(env, &self.position.pack()),
            log: Bytes::from_slice(env, &self.log),
        }
    }

    fn table(&self) -> &Table {
        &self.table
    }

    fn table_mut(&mut self) -> &mut Table {
        &mut self.table
    }

    fn standing(&self) -> Standing {
        self.position.standing()
    }

    fn carry_out(&mut self, _: &Env, agreement: Agreement) -> Result<(), u32> {
        match agreement {
            Agreement::Draw => {}
            Agreement::Takeback { asker } => {
                self.position = log::take_back(self.position.first_seat(), self.columns(), asker)
                    .map_err(Refusal::code)?;
            }
            Agreement::Rematch { first_seat } => self.position = Position::new(first_seat),
        }
        Ok(())
    }
}

impl ChannelMatch for Match {
    fn replace_log(&mut self, posted: Bytes) -> Posted {
        let stored = self.position.standing();
        let checked = self.log.get_mut(..posted.len() as usize).and_then(|columns| {
            posted.copy_into_slice(columns);
            log::check(stored.first_seat, columns)
        });
        self.position = checked.map_or(self.position, |(position, _)| position);
        Posted { log: posted, entry_len: 1, line: checked.map(|(_, line)| line), stored }
    }

    /// Each move is a turn.
    fn turns(&self) -> u32 {
        self.position.move_count()
    }
}
