//! The `moveLog` array of the npm package dots-engine.
//!
//! Its records repeat what the rules derive. Checking them catches a dropped or reordered record,
//! and most wrong grid sizes.

use alloc::string::String;

use dots_match::games::Dots;
use dots_match::{Board, GameInfo, Grid, Seat, State, json};
use serde_json::Value;

use crate::error::{self, Error};
use crate::fields::{self, optional};

const RECORD: &str = "a dots-engine record, with \"edge\": [[x, y], [x, y]] and a \"submitter\"";

pub fn read(records: &[Value], grid: Option<Grid>) -> Result<State, Error> {
    let mut board = Board::new(GameInfo::of::<Dots>(), grid, Seat::Zero).or(Err(Error::GridNeeded))?;
    let mut players = Players::default();
    for (number, record) in (1..).zip(records) {
        let (edge, submitter) = board
            .game()
            .read_move(&record["edge"])
            .zip(fields::name(&record["submitter"]))
            .ok_or(Error::BadMove { number, expected: RECORD })?;
        let check = |field: &'static str, agrees: &mut dyn FnMut(&Value) -> bool| match &record[field] {
            value if value.is_null() || agrees(value) => Ok(()),
            _ => Err(Error::WrongRecord { number, field }),
        };
        check("moveIndex", &mut |index| json::whole(index) == Some(board.standing().move_count))?;
        check("matchId", &mut |id| id.as_str() == records[0]["matchId"].as_str())?;

        let turn = board.standing().turn;
        let seat = if players.claim(turn, submitter) { turn } else { turn.other() };
        error::play(&mut board, seat, edge)?;

        let closed = board.steps().last().map(|step| step.squares_closed);
        check("squaresClosed", &mut |count| json::whole(count) == closed)?;
        check("turnAfter", &mut |next| {
            fields::name(next).is_some_and(|next| players.claim(board.standing().turn, next))
        })?;
    }
    let [one, two] = players.0;
    let mut state = State::of(board);
    state.match_id =
        optional(records.first().unwrap_or(&Value::Null), "matchId", fields::NAME, fields::name)?;
    state.players = one.zip(two).map(Into::into);
    Ok(state)
}

/// The log has no list of players: each is whoever first appears at their seat.
#[derive(Default)]
struct Players([Option<String>; 2]);

impl Players {
    /// Whether `name` sits at `seat`, or now does. Like dots-engine, it ignores the case of an address.
    fn claim(&mut self, seat: Seat, name: String) -> bool {
        let sits_at =
            |seat: Seat| self.0[seat.index()].as_ref().map(|known| known.eq_ignore_ascii_case(&name));
        match (sits_at(seat), sits_at(seat.other())) {
            (Some(same), _) => same,
            (None, Some(true)) => false,
            (None, _) => {
                self.0[seat.index()] = Some(name);
                true
            }
        }
    }
}
