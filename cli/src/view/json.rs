//! A match for programs: its move log, with what follows from the moves beside them.

use connect_four_rules::Cell;
use dots_table_rules::Seat;
use serde_json::{Value, json};

use crate::error::{Error, Result};
use crate::game::Board;
use crate::snapshot::{Snapshot, Table};

/// `now` is the ledger's time.
pub fn state(snapshot: &Snapshot, now: Option<u64>) -> Result<Value> {
    let log = snapshot.to_log();
    let mut state: Value = serde_json::from_str(&log.write()).map_err(Error::failed)?;
    let derived = json!({
        "game": log.moves.game(),
        "status": snapshot.status() as u32,
        "turn": snapshot.turn().map(Seat::number),
        "move_count": snapshot.game.steps().len(),
        "last_move": snapshot.game.steps().last().map(|step| step.made.to_json()),
    });
    let table = snapshot.table.as_ref().map(|table| table_fields(table, now));
    for fields in [derived, board_fields(snapshot.game.board())].into_iter().chain(table) {
        for (name, value) in fields.as_object().into_iter().flatten() {
            state[name] = value.clone();
        }
    }
    Ok(state)
}

fn board_fields(board: &Board) -> Value {
    match board {
        Board::Dots(position) => {
            let owners = position.grid().squares().map(|square| position.owner(square).map(Seat::number));
            json!({
                "score": Seat::BOTH.map(|seat| position.score(seat)),
                "longest_chain": Seat::BOTH.map(|seat| position.longest_chain(seat)),
                "owners": owners.collect::<Value>(),
            })
        }
        Board::ConnectFour(position) => {
            let winning = position.winning_cells().cells().map(|cell| json!([cell.row, cell.column]));
            json!({
                "owners": Cell::all().map(|cell| position.owner(cell).map(Seat::number)).collect::<Value>(),
                "winning_cells": winning.collect::<Value>(),
            })
        }
    }
}

fn table_fields(table: &Table, now: Option<u64>) -> Value {
    let delegates = table.delegates.each_ref().map(|delegate| {
        delegate
            .as_ref()
            .map(|delegate| json!({"address": delegate.address, "expires_at": delegate.expires_at}))
    });
    json!({
        "revision": table.revision,
        "ranked": table.ranked,
        "move_seconds": table.move_seconds,
        "deadline": table.deadline,
        "seconds_left": table.deadline.zip(now).map(|(deadline, now)| deadline.wrapping_sub(now).cast_signed()),
        "offer": table.offer.map(|offer| json!({"seat": offer.by.number(), "kind": format!("{:?}", offer.kind)})),
        "reset_asked_by": table.reset_asked_by.map(Seat::number),
        "delegates": delegates,
        "series": {"wins": table.wins, "draws": table.draws},
    })
}
