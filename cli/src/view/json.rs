//! A match for programs: its move log, with what follows from the moves beside them.

use dots_match::{Ruling, Seat, State, Viewer};
use serde_json::{Value, json};

use crate::error::{Error, Result};
use crate::games;

/// `now` is the ledger's time.
pub fn state(state: &State, now: Option<u64>) -> Result<Value> {
    let mut all: Value = serde_json::from_str(&dots_move_log::write(state)).map_err(Error::failed)?;
    let derived = json!({
        "game": state.board.game().name,
        "status": state.status() as u32,
        "turn": state.turn().map(Seat::number),
        "move_count": state.board.steps().len(),
        "last_move": state.board.moves_seen_by(Viewer::Spectator).last(),
    });
    let of_game = games::look(&state.board).map(|look| look.fields(&state.board));
    let of_ruling = state.ruling.as_ref().map(|ruling| ruling_fields(ruling, now));
    let of_board =
        state.provisional().map(|ending| json!({"provisional_winner": ending.winner().map(Seat::number)}));
    for fields in [Some(derived), of_game, of_ruling, of_board].into_iter().flatten() {
        for (name, value) in fields.as_object().into_iter().flatten() {
            all[name] = value.clone();
        }
    }
    Ok(all)
}

fn ruling_fields(ruling: &Ruling, now: Option<u64>) -> Value {
    let delegates = ruling.delegates.each_ref().map(|delegate| {
        delegate
            .as_ref()
            .map(|delegate| json!({"address": delegate.address, "expires_at": delegate.expires_at}))
    });
    json!({
        "revision": ruling.revision,
        "ranked": ruling.ranked,
        "move_seconds": ruling.move_seconds,
        "deadline": ruling.deadline,
        "seconds_left": ruling.deadline.zip(now).map(|(deadline, now)| deadline.wrapping_sub(now).cast_signed()),
        "offer": ruling.offer.map(|offer| json!({"seat": offer.by.number(), "kind": format!("{:?}", offer.kind)})),
        "reset_asked_by": ruling.reset_asked_by.map(Seat::number),
        "delegates": delegates,
        "series": ruling.series,
        "channel": ruling.channel.as_ref().map(|channel| json!({"stage": channel.stage, "opened": channel.opened, "turns": channel.turns})),
    })
}
