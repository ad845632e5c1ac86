//! The `moveLog` array of the npm package dots-engine.
//!
//! Its records repeat what the rules derive. Checking them catches a dropped or reordered record,
//! and most wrong grid sizes.

use alloc::string::String;
use alloc::vec::Vec;

use dots_rules::{Grid, Position, Refusal, Seat};
use serde_json::Value;

use crate::fields::{self, optional};
use crate::{Ending, Error, MoveLog, Moves};

const RECORD: &str = "a dots-engine record, with \"edge\": [[x, y], [x, y]] and a \"submitter\"";

pub fn read(records: &[Value], grid: Grid) -> Result<MoveLog, Error> {
    let mut position = Position::new(grid, Seat::Zero);
    let mut players = Players::default();
    let mut edges = Vec::new();
    for (number, record) in (1..).zip(records) {
        let ((from, to), submitter) = fields::edge(&record["edge"])
            .zip(fields::name(&record["submitter"]))
            .ok_or(Error::BadMove { number, expected: RECORD })?;
        let check = |field: &'static str, agrees: &mut dyn FnMut(&Value) -> bool| match &record[field] {
            value if value.is_null() || agrees(value) => Ok(()),
            _ => Err(Error::WrongRecord { number, field }),
        };
        check("moveIndex", &mut |index| fields::whole(index) == Some(position.move_count()))?;
        check("matchId", &mut |id| id.as_str() == records[0]["matchId"].as_str())?;

        let turn = position.turn();
        let seat = if players.claim(turn, submitter) { turn } else { turn.other() };
        let illegal = |refusal: Refusal| Error::IllegalEdge { number, from, to, refusal };
        let played = position.play(seat, from, to).map_err(illegal)?;
        edges.push(played.edge);

        check("squaresClosed", &mut |count| fields::whole(count) == Some(played.squares_closed))?;
        check("turnAfter", &mut |next| {
            fields::name(next).is_some_and(|next| players.claim(played.turn_after, next))
        })?;
    }
    let [one, two] = players.0;
    Ok(MoveLog {
        moves: Moves::Dots { grid, edges },
        first_seat: Seat::Zero,
        match_id: optional(records.first().unwrap_or(&Value::Null), "matchId", fields::NAME, fields::name)?,
        players: one.zip(two).map(<[_; 2]>::from),
        ending: position.finish().map(Ending::Played),
    })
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
