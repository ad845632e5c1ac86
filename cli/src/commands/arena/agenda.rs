//! What one player has going on, and taking out all that is theirs.

use serde::Serialize;

use super::contract::{Arena, PAGE};
use super::records::{Challenge, Player, Stage};
use crate::chain::{Action, Match};
use crate::error::{Error, Result};
use crate::output;
use crate::snapshot::Snapshot;
use crate::stellar::Identity;

/// Anyone may claim, settle or cancel, so a step can find its work done or its deadline not quite
/// passed: GameOver, TooEarly, ChallengeCancelled, MatchUnfinished and AlreadySettled.
const OVERTAKEN: [u32; 5] = [100, 110, 413, 415, 416];

#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Situation {
    YourTurn,
    TheirTurn,
    Overdue,
    Won,
    Lost,
    Drawn,
    Aborted,
}

#[derive(Serialize)]
pub struct Unsettled {
    #[serde(skip)]
    pub address: String,
    pub challenge: Challenge,
    pub situation: Situation,
    pub deadline: Option<u64>,
}

#[derive(Serialize)]
pub struct Agenda {
    pub player: Player,
    /// Open or expired, newest first.
    pub challenges: Vec<Challenge>,
    pub matches: Vec<Unsettled>,
}

impl Agenda {
    /// Reads back from the newest, only until the player's counts are met.
    pub fn read(arena: &Arena, address: &str) -> Result<Self> {
        let player = arena.player(address)?;
        let (mut challenges, mut end) = (Vec::new(), player.challenges);
        while end > 0 && challenges.len() < player.open_challenges {
            let start = end.saturating_sub(PAGE);
            let page = arena.challenges(address, start, end - start)?.into_iter().rev();
            challenges.extend(page.filter(|found| matches!(found.stage, Stage::Open | Stage::Expired)));
            end = start;
        }

        let (mut matches, mut before) = (Vec::new(), None);
        while matches.len() < player.unsettled_matches {
            let page = arena.matches(address, before.as_deref())?;
            let Some(oldest) = page.last().and_then(|found| found.match_address.clone()) else { break };
            before = Some(oldest);
            for challenge in page.into_iter().filter(|found| found.stage == Stage::Accepted) {
                matches.push(Unsettled::read(arena, challenge, address)?);
            }
        }
        Ok(Self { player, challenges, matches })
    }
}

impl Unsettled {
    fn read(arena: &Arena, challenge: Challenge, player: &str) -> Result<Self> {
        let address = challenge.match_address.clone().ok_or(Error::failed("A match has no address."))?;
        let game = Match::open(arena.stellar, &address)?;
        let snapshot = game.read()?;
        let situation = situation(&snapshot, player, game.now_for(&snapshot));
        Ok(Self { address, challenge, situation, deadline: snapshot.deadline() })
    }
}

fn situation(snapshot: &Snapshot, player: &str, now: Option<u64>) -> Situation {
    let is_player = |seat: Option<dots_rules::Seat>| {
        seat.zip(snapshot.players.as_ref()).is_some_and(|(seat, players)| players[seat.index()] == player)
    };
    match snapshot.ending {
        Some(dots_table_rules::Ending::Aborted) => Situation::Aborted,
        Some(ending) if ending.winner().is_none() => Situation::Drawn,
        Some(ending) if is_player(ending.winner()) => Situation::Won,
        Some(_) => Situation::Lost,
        None if now > snapshot.deadline() => Situation::Overdue,
        None if is_player(snapshot.turn()) => Situation::YourTurn,
        None => Situation::TheirTurn,
    }
}

/// Gives the amount paid. After a failure it can simply be run again.
pub fn collect(arena: &Arena, signer: &Identity) -> Result<i128> {
    let agenda = Agenda::read(arena, &signer.address)?;
    for Unsettled { address, situation, .. } in &agenda.matches {
        match situation {
            Situation::YourTurn | Situation::TheirTurn => continue,
            Situation::Overdue => {
                let game = Match::open(arena.stellar, address)?;
                report(game.act(&Action::Claim, &game.read()?, signer), "Ended on time:", address)?;
            }
            _ => {}
        }
        report(arena.settle(address, signer), "Settled", address)?;
    }
    for challenge in agenda.challenges.iter().filter(|found| found.stage == Stage::Expired) {
        report(arena.cancel(&challenge.id, signer), "Closed", &challenge.id)?;
    }
    if arena.player(&signer.address)?.credit.0 == 0 { Ok(0) } else { arena.withdraw(signer) }
}

fn report(step: Result<()>, done: &str, subject: &str) -> Result<()> {
    match step {
        Ok(()) => output::note(format_args!("{done} {}", output::printable(subject))),
        Err(error) if error.code().is_some_and(|code| OVERTAKEN.contains(&code)) => {}
        Err(error) => return Err(error),
    }
    Ok(())
}
