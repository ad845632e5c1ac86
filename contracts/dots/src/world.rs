//! The match as stored, and as worked on during a call.

use dots_game_interface::{Moved, PlayResult};
use dots_rules::{Dot, Edge, Grid, Move, Position, Refusal, Seat, log};
use dots_table::{ChannelMatch, PackedTable, Posted, StoredMatch, Table};
use dots_table_rules::{Agreement, Line, Standing};
use soroban_sdk::{Bytes, Env, String, contracttype};

/// Everything stored. No call changes its size: growth would pay rent for the entry's whole
/// lifetime, and could fail a move that the opponent had already simulated.
#[contracttype]
#[derive(Clone)]
pub struct World {
    pub match_id: String,
    pub table: PackedTable,
    /// A packed [`Position`].
    pub board: Bytes,
    /// Room for a whole game's packed log. Only the first `move_count` entries mean anything.
    pub log: Bytes,
}

/// The world, unpacked. The log stays with the host, since a move only writes one entry of it.
pub struct Match {
    pub match_id: String,
    pub table: Table,
    pub position: Position,
    log: Bytes,
}

impl Match {
    pub fn new(env: &Env, match_id: String, table: Table, grid: Grid) -> Self {
        let log = Bytes::from_slice(env, &[0; log::MAX_LEN][..log_len(grid, grid.edge_count()) as usize]);
        Self { match_id, table, position: Position::new(grid, Seat::Zero), log }
    }

    /// Logs and announces the move that the systems have just made.
    pub fn record(&mut self, env: &Env, played: &Move) {
        let grid = self.position.grid();
        let entry = &log::encode(played.edge)[..log::entry_len(grid)];
        self.log.copy_from_slice(log_len(grid, self.position.move_count() - 1), entry);
        let (from, to) = grid.ends(played.edge);
        let revision = self.table.referee().revision().saturating_add(1);
        Moved { seat: played.seat.number(), from, to, squares_closed: played.squares_closed, revision }
            .publish(env);
        self.table.moved_with_captures(self.position.standing(), grid.square_count());
    }

    pub fn play_result(&self, seat: Seat, squares_closed: u32) -> PlayResult {
        let status = self.table.status(self.position.standing());
        PlayResult { squares_closed, submitter: self.table.player(seat), status }
    }

    fn check(&self, packed: &Bytes, buffer: &mut [u8; log::MAX_LEN]) -> Option<(Position, Line)> {
        let bytes = buffer.get_mut(..packed.len() as usize)?;
        packed.copy_into_slice(bytes);
        log::check(self.position.grid(), self.position.first_seat(), bytes)
    }

    /// The moves so far, packed.
    pub fn packed_log(&self) -> Bytes {
        self.log.slice(..log_len(self.position.grid(), self.position.move_count()))
    }

    /// The moves so far, read through `buffer`.
    pub fn edges<'a>(&self, buffer: &'a mut [u8; log::MAX_LEN]) -> impl Iterator<Item = Edge> + use<'a> {
        let packed = self.packed_log();
        let bytes = &mut buffer[..packed.len() as usize];
        packed.copy_into_slice(bytes);
        log::decode(self.position.grid(), bytes)
    }

    pub fn last_move(&self) -> Option<(Dot, Dot)> {
        let edge = self.edges(&mut [0; log::MAX_LEN]).last()?;
        Some(self.position.grid().ends(edge))
    }
}

impl StoredMatch for Match {
    type World = World;

    fn unpack(env: &Env, world: World) -> Option<Self> {
        let table = Table::unpack(env, world.table)?;
        let mut buffer = [0; Position::MAX_PACKED_LEN];
        let board = buffer.get_mut(..world.board.len() as usize)?;
        world.board.copy_into_slice(board);
        Some(Self { match_id: world.match_id, table, position: Position::unpack(board)?, log: world.log })
    }

    fn pack(&self, env: &Env) -> World {
        World {
            match_id: self.match_id.clone(),
            table: self.table.pack(),
            board: Bytes::from_slice(env, self.position.pack(&mut [0; Position::MAX_PACKED_LEN])),
            log: self.log.clone(),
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
        let grid = self.position.grid();
        match agreement {
            Agreement::Draw => {}
            Agreement::Takeback { asker } => {
                let mut buffer = [0; log::MAX_LEN];
                self.position =
                    log::take_back(grid, self.position.first_seat(), self.edges(&mut buffer), asker)
                        .map_err(Refusal::code)?;
            }
            Agreement::Rematch { first_seat } => self.position = Position::new(grid, first_seat),
        }
        Ok(())
    }
}

impl ChannelMatch for Match {
    fn replace_log(&mut self, posted: Bytes) -> Posted {
        let (stored, entry_len) = (self.position.standing(), log_len(self.position.grid(), 1));
        let mut buffer = [0; log::MAX_LEN];
        let line = self.check(&posted, &mut buffer).map(|(position, line)| {
            self.position = position;
            self.log.copy_from_slice(0, &buffer[..posted.len() as usize]);
            line
        });
        Posted { log: posted, entry_len, line, stored }
    }

    fn turns(&self) -> u32 {
        self.check(&self.packed_log(), &mut [0; log::MAX_LEN]).map_or(0, |(_, line)| line.turns)
    }
}

fn log_len(grid: Grid, moves: u32) -> u32 {
    moves * log::entry_len(grid) as u32
}
