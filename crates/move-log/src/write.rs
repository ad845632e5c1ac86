use alloc::string::String;
use alloc::vec::Vec;
use alloc::{format, vec};

use dots_match::{GAMES, Move, State, Viewer};

use crate::{Outcome, VERSION};

/// The file's text: a field or an edge to a line, so that two saves of one game diff well. It holds what a
/// spectator sees, whoever's view `state` is.
pub fn write(state: &State) -> String {
    let board = &state.board;
    let (game, moves) = (board.game(), Vec::from_iter(board.moves_seen_by(Viewer::Spectator)));
    let mut fields = vec![format!("\"version\": {VERSION}")];
    fields.extend((game != GAMES[0]).then(|| format!("\"game\": \"{}\"", game.name)));
    fields.extend(board.size().map(|grid| format!("\"dots\": [{}, {}]", grid.width(), grid.height())));
    fields.extend(board.mode().map(|mode| format!("\"mode\": \"{mode}\"")));
    if let Some(match_id) = &state.match_id {
        fields.push(format!("\"match_id\": {}", quoted(match_id)));
    }
    if let Some([one, two]) = &state.players {
        fields.push(format!("\"players\": [{}, {}]", quoted(one), quoted(two)));
    }
    fields.push(format!("\"first_seat\": {}", board.standing().first_seat.number()));
    if let Some(Outcome { status, winner, reason }) = state.ending.map(Outcome::from) {
        let winner = winner.map_or("null", |seat| ["0", "1"][seat.index()]);
        fields
            .push(format!(r#""outcome": {{"status": {status}, "winner": {winner}, "reason": "{reason}"}}"#));
    }
    // Not the outcome `NotOver`, which the first release refuses on a finished board.
    fields.extend(state.provisional().is_some().then(|| "\"provisional\": true".into()));
    fields.push(format!("\"moves\": [{}]", listed(&moves)));
    format!("{{\n  {}\n}}\n", fields.join(",\n  "))
}

/// Moves that are one number each share a line.
fn listed(moves: &[Move]) -> String {
    let texts: Vec<_> =
        moves.iter().map(|next| serde_json::to_string(next).unwrap_or_default().replace(',', ", ")).collect();
    let is_long = texts.iter().any(|text| text.starts_with('['));
    if is_long { format!("\n    {}\n  ", texts.join(",\n    ")) } else { texts.join(", ") }
}

/// A JSON string in ASCII. serde_json leaves DEL, the C1 controls and the marks that reorder text as
/// they are, and a log is often printed to a terminal.
fn quoted(text: &str) -> String {
    let mut json = String::from('"');
    for unit in text.encode_utf16() {
        match u8::try_from(unit) {
            Ok(special @ (b'"' | b'\\')) => json.extend(['\\', special.into()]),
            Ok(plain @ b' '..=b'~') => json.push(plain.into()),
            _ => json += &format!("\\u{unit:04x}"),
        }
    }
    json + "\""
}
