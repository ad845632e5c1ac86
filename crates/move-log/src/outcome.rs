//! The file's `outcome`: the contracts' `Outcome`, with a seat as the winner.

use alloc::string::String;

use dots_rules::{Finish, Seat, Standing};
use serde_json::Value;

use crate::{Ending, Error, fields};

/// An [`Ending`] in the contracts' words.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Outcome {
    /// 3 won, 4 drawn, 5 aborted.
    pub status: u32,
    pub winner: Option<Seat>,
    pub reason: &'static str,
}

impl From<Ending> for Outcome {
    fn from(ending: Ending) -> Self {
        let reason = match ending {
            Ending::Played(_) => "Played",
            Ending::Resignation { .. } => "Resigned",
            Ending::Timeout { .. } => "Timeout",
            Ending::AgreedDraw => "Agreed",
            Ending::Aborted => "NoShow",
        };
        Self { status: ending.status() as u32, winner: ending.winner(), reason }
    }
}

impl Outcome {
    /// The ending that a contract or a file means by this reason and winner, if any.
    pub fn ending(reason: &str, winner: Option<Seat>) -> Option<Ending> {
        let endings = match winner {
            Some(winner) => [
                Ending::Played(Finish::Won(winner)),
                Ending::Resignation { winner },
                Ending::Timeout { winner },
            ],
            None => [Ending::Played(Finish::Drawn), Ending::AgreedDraw, Ending::Aborted],
        };
        endings.into_iter().find(|ending| Self::from(*ending).reason == reason)
    }
}

/// Also takes the answer of a contract's `get_outcome` as it is: `NotOver`, or a player as the winner.
pub fn read(
    outcome: &Value,
    standing: Standing,
    players: Option<&[String; 2]>,
) -> Result<Option<Ending>, Error> {
    let played = standing.finish.map(Ending::Played);
    if outcome.is_null() {
        return Ok(played);
    }
    let expected = "a status, winner and reason that agree, the reason being \
                    Played, Resigned, Timeout, Agreed, NoShow or NotOver";
    let malformed = Error::BadField { name: "outcome", expected };
    let stated = parse(outcome, standing, players).ok_or(malformed)?;
    let follows = match stated {
        None | Some(Ending::Played(_)) => stated == played,
        Some(_) if played.is_some() => false,
        Some(Ending::Timeout { winner }) => winner != standing.turn,
        Some(_) => true,
    };
    if follows { Ok(stated) } else { Err(Error::WrongOutcome) }
}

fn parse(outcome: &Value, standing: Standing, players: Option<&[String; 2]>) -> Option<Option<Ending>> {
    let winner = match &outcome["winner"] {
        Value::Null => None,
        Value::String(name) => Some(Seat::BOTH[players?.iter().position(|player| player == name)?]),
        seat => Some(fields::seat(seat)?),
    };
    let ending = match outcome["reason"].as_str()? {
        "NotOver" if winner.is_none() => None,
        reason => Some(Outcome::ending(reason, winner)?),
    };
    let status = ending.map_or(Standing { finish: None, ..standing }.status(), Ending::status);
    (fields::whole(&outcome["status"])? == status as u32).then_some(ending)
}
