//! The file's `outcome`: the contracts' `Outcome`, with a seat as the winner.

use dots_match::notation::same_word;
use dots_match::{Reason, Seat, Standing, State, json};
use serde_json::Value;

use crate::{Ending, Error};

/// An [`Ending`] in the contracts' words.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Outcome {
    /// 3 won, 4 drawn, 5 aborted.
    pub status: u32,
    /// None unless the game is won.
    pub winner: Option<Seat>,
    /// Why it ended, as the contracts spell it.
    pub reason: &'static str,
}

impl From<Ending> for Outcome {
    fn from(ending: Ending) -> Self {
        let dots_match::Outcome { winner, reason } = ending.into();
        Self { status: ending.status() as u32, winner, reason: reason.stored_name() }
    }
}

impl Outcome {
    /// The ending that a contract, a client or a file means by this reason and winner, if any.
    pub fn ending(reason: &str, winner: Option<Seat>) -> Option<Ending> {
        dots_match::Outcome { winner, reason: Reason::named(reason)? }.ending()
    }
}

/// Also takes an outcome as a contract gives it (`NotOver`, or a player as the winner) and as the npm
/// client does (no status).
pub fn read(file: &Value, state: &State) -> Result<Option<Ending>, Error> {
    let (outcome, played) = (&file["outcome"], state.board.ending());
    if outcome.is_null() {
        // The npm client's state has it under `channel`.
        let is_provisional = file["provisional"] == true || file["channel"]["provisional"] == true;
        return Ok(played.filter(|_| !is_provisional));
    }
    let expected = "a status, winner and reason that agree, the reason being \
                    Played, Resigned, Timeout, Agreed, NoShow or NotOver";
    let malformed = Error::BadField { name: "outcome", expected };
    let stated = parse(outcome, state).ok_or(malformed)?;
    let follows = match stated {
        // In a channel, these can also come with a finished board.
        None | Some(Ending::Resignation { .. } | Ending::AgreedDraw) => true,
        Some(Ending::Played(_)) => stated == played,
        Some(_) if played.is_some() => false,
        Some(Ending::Timeout { winner }) => winner != state.board.standing().turn,
        Some(Ending::Aborted) => true,
    };
    if follows { Ok(stated) } else { Err(Error::WrongOutcome) }
}

fn parse(outcome: &Value, state: &State) -> Option<Option<Ending>> {
    let winner = match &outcome["winner"] {
        Value::Null => None,
        Value::String(name) => Some(state.seat_of(name)?),
        seat => Some(json::seat(seat)?),
    };
    let ending = match outcome["reason"].as_str()? {
        reason if same_word(reason, "NotOver") && winner.is_none() => None,
        reason => Some(Outcome::ending(reason, winner)?),
    };
    let status = ending.map_or(Standing { finish: None, ..state.board.standing() }.status(), Ending::status);
    (outcome["status"].is_null() || json::whole(&outcome["status"]) == Some(status as u32)).then_some(ending)
}
