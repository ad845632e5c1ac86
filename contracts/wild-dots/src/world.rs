//! The match as stored, and as worked on during a call.

use dots_table::{PackedTable, StoredMatch, Table};
use dots_table_rules::{Agreement, Refusal as TableRefusal, Standing};
use soroban_sdk::{Bytes, Env, contracttype};
use wild_dots_interface::{Acted, Action};
use wild_dots_rules::seal::FIRST_ROUND;
use wild_dots_rules::{self as rules, Card, Character, FACE_DOWN, Position, Refusal, Seat, log};

use crate::seals::{Opening, Seals};

/// Everything stored. No call changes its size.
#[contracttype]
#[derive(Clone)]
pub struct World {
    pub table: PackedTable,
    /// A packed [`Position`], with its journal.
    pub board: Bytes,
    pub seals: Bytes,
    /// Room for the longest game's log. Only as many bytes as there have been actions mean anything.
    pub log: Bytes,
}

/// The world, unpacked.
pub struct Match {
    pub table: Table,
    pub position: Position,
    pub seals: Bytes,
    log: Bytes,
}

impl Match {
    pub fn new(env: &Env, table: Table, position: Position) -> Self {
        let log = Bytes::from_slice(env, &[0; log::MAX_LEN][..log::capacity(position.grid())]);
        Self { table, position, seals: Seals::of_round(FIRST_ROUND).pack(env), log }
    }

    /// Takes one action by the rules, holds it to its seal, and logs and announces it.
    pub fn act(&mut self, env: &Env, seat: Seat, action: Action) -> Result<(), Refusal> {
        let grid = self.position.grid();
        let opening = |slot, salt, card| Opening { slot, salt, card };
        let taken = match action {
            Action::Drifter => self.take(seat, rules::Action::Pick(Character::Drifter)),
            Action::Judge => self.take(seat, rules::Action::Pick(Character::Judge)),
            Action::Sapper => self.take(seat, rules::Action::Pick(Character::Sapper)),
            Action::Edge(x, y, to_x, to_y) => {
                self.take(seat, rules::Action::Edge(grid.edge((x, y), (to_x, to_y))?))
            }
            Action::Allow => self.take(seat, rules::Action::Allow),
            Action::Seal(one, two, three) => {
                let taken = self.take(seat, rules::Action::Seal(FACE_DOWN))?;
                let mut seals = Seals::unpack(&self.seals);
                seals.seal(seat, [one, two, three].map(|hash| hash.to_array()))?;
                self.seals = seals.pack(env);
                Ok(taken)
            }
            Action::Pass(slot, salt) => self.play(env, seat, opening(slot, salt, Card::Pass)),
            Action::Shield(slot, salt) => self.play(env, seat, opening(slot, salt, Card::Shield)),
            Action::Veto(slot, salt) => self.play(env, seat, opening(slot, salt, Card::Veto)),
            Action::Mine(slot, salt, id) => {
                self.play(env, seat, opening(slot, salt, Card::Mine(grid.square_with_id(id)?)))
            }
        }?;
        self.record(env, seat, taken);
        Ok(())
    }

    /// Once the deadline has passed, takes the late seat's silence for an action, or else ends the match.
    pub fn claim_timeout(&mut self, env: &Env) -> Result<(), u32> {
        let standing = self.position.standing();
        let Some(action) = self.position.silence() else {
            return self.table.claim_timeout(standing).map_err(TableRefusal::code);
        };
        // The copy only says whether the claim is in order.
        let mut referee = self.table.referee().clone();
        referee.claim_timeout(standing, env.ledger().timestamp()).map_err(TableRefusal::code)?;
        self.take(standing.turn, action).map_err(Refusal::code)?;
        self.record(env, standing.turn, action);
        Ok(())
    }

    fn record(&mut self, env: &Env, seat: Seat, taken: rules::Action) {
        let (byte, standing) = (log::encode(taken), self.position.standing());
        self.log.copy_from_slice(standing.move_count - 1, &[byte]);
        let revision = self.table.referee().revision().saturating_add(1);
        Acted { seat: seat.number(), action: byte.into(), revision }.publish(env);
        self.table.moved(standing);
    }

    fn take(&mut self, seat: Seat, action: rules::Action) -> Result<rules::Action, Refusal> {
        self.position.act(seat, action).and(Ok(action))
    }

    /// The seal comes first, so that a card played twice is named as that wherever it is played.
    fn play(&mut self, env: &Env, seat: Seat, opening: Opening) -> Result<rules::Action, Refusal> {
        if self.position.hand(seat).is_some() {
            let mut seals = Seals::unpack(&self.seals);
            seals.open(env, seat, &opening, self.position.standing().move_count + 1)?;
            self.seals = seals.pack(env);
        }
        self.take(seat, rules::Action::Card(opening.card))
    }

    /// The actions so far.
    pub fn packed_log(&self) -> Bytes {
        self.log.slice(..self.position.standing().move_count)
    }
}

impl StoredMatch for Match {
    type World = World;

    fn unpack(env: &Env, World { table, board, seals, log }: World) -> Option<Self> {
        let table = Table::unpack(env, table)?;
        let mut buffer = [0; Position::MAX_PACKED_LEN];
        let packed = buffer.get_mut(..board.len() as usize)?;
        board.copy_into_slice(packed);
        let position = Position::unpack(packed)?;
        let is_sound = Seals::fits(&seals) && position.standing().move_count <= log.len();
        is_sound.then_some(Self { table, position, seals, log })
    }

    fn pack(&self, env: &Env) -> World {
        World {
            table: self.table.pack(),
            board: Bytes::from_slice(env, self.position.pack(&mut [0; Position::MAX_PACKED_LEN])),
            seals: self.seals.clone(),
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

    fn carry_out(&mut self, env: &Env, agreement: Agreement) -> Result<(), u32> {
        let (grid, mode) = (self.position.grid(), self.position.ruleset().mode());
        self.position = match agreement {
            Agreement::Draw => return Ok(()),
            Agreement::Rematch { first_seat } => {
                Position::new(grid, mode, first_seat).map_err(Refusal::code)?
            }
            Agreement::Takeback { asker } => {
                let (packed, mut buffer) = (self.packed_log(), [0; log::MAX_LEN]);
                let bytes = buffer.get_mut(..packed.len() as usize).ok_or(Refusal::InvalidGridSize.code())?;
                packed.copy_into_slice(bytes);
                let start =
                    Position::new(grid, mode, self.position.standing().first_seat).map_err(Refusal::code)?;
                log::take_back(&start, log::decode(grid, bytes), asker).map_err(Refusal::code)?
            }
        };
        let mut seals = Seals::unpack(&self.seals);
        seals.rewind(self.position.standing().move_count);
        self.seals = seals.pack(env);
        Ok(())
    }
}
