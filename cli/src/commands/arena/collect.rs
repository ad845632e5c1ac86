//! Taking out all that is a player's, a transaction at a time.

use dots_match::arena::{Agenda, CollectStep, is_overtaken};
use dots_match::{ANSWER_SECONDS, Argument, Call};

use super::contract::{self, Arena};
use super::records::{self, LiveGame, Player};
use super::sharing::SharedSettling;
use crate::contract::Contract;
use crate::error::{Error, Result};
use crate::outbox::CommandRun;
use crate::output::{self, printable};
use crate::view::duration;

const WITHDRAW: &str = "withdraw";

#[derive(Default)]
pub struct Payout {
    /// In the token's smallest unit.
    pub paid: i128,
    /// The matches and challenges that were left as they were.
    pub skipped: Vec<String>,
}

pub fn withdraw(arena: &Arena, run: &CommandRun) -> Result<Payout> {
    let receipt = arena.finish(run, &contract::about(WITHDRAW, run.signer))?;
    Ok(Payout { paid: receipt.text()?.parse().map_err(Error::failed)?, ..Payout::default() })
}

/// Goes on past a step that fails or is too dear, and fails only if nothing could be paid.
pub fn collect(arena: &Arena, run: &CommandRun) -> Result<Payout> {
    if run.last().is_some_and(|entry| entry.label == WITHDRAW) {
        return withdraw(arena, run);
    }
    let (mut skipped, mut last_trouble) = (Vec::new(), None);
    let agenda = arena.agenda(&run.signer.address)?;
    let mut sharing = SharedSettling::new(arena, run.signer, &agenda)?;
    for (step, subject) in sharing.in_order(&agenda.steps) {
        if skipped.contains(&subject) {
            continue;
        }
        let live = agenda.live_games.iter().find(|found| found.game["match_address"] == subject);
        let live: Option<LiveGame> = live.map(|found| records::read(&found.game)).transpose()?;
        match sharing.give_way(&subject).and_then(|()| take_step(arena, run, step, &subject, live.as_ref())) {
            Err(trouble) if trouble.code().is_some_and(is_overtaken) => {}
            // The next step would have to wait for this one's fate.
            Err(trouble) if trouble.is_outage() => return Err(trouble),
            Err(trouble) => {
                output::note(format_args!("Skipped {}. {trouble}", printable(&subject)));
                skipped.push(subject);
                last_trouble = Some(trouble);
            }
            Ok(()) => {
                if step == CollectStep::Settle && live.is_none() {
                    sharing.note_settled();
                }
                output::note(format_args!("{} {}", done(&agenda, step, &subject), printable(&subject)));
            }
        }
    }
    let Player { credit } = records::read(&arena.read(&contract::about("get_player", run.signer))?)?;
    match (credit, last_trouble) {
        (0, Some(trouble)) => Err(trouble.after("Nothing could be collected.")),
        (0, None) => Ok(Payout::default()),
        _ => Ok(Payout { skipped, ..withdraw(arena, run)? }),
    }
}

/// `live` is the game that the step is for, if it is a live one.
fn take_step(
    arena: &Arena,
    run: &CommandRun,
    step: CollectStep,
    subject: &str,
    live: Option<&LiveGame>,
) -> Result<()> {
    let of_match = |call| Contract::new(arena.stellar, subject).map(|contract| (Some(contract), call));
    let (other, call) = match step {
        CollectStep::StartClock => {
            of_match(Call::new("start_clock").with("submitter", Argument::address(&run.signer.address)))?
        }
        CollectStep::ClaimTimeout => of_match(Call::new("claim_timeout"))?,
        CollectStep::Settle => (None, contract::settle(subject)),
        CollectStep::Cancel => (None, contract::cancel(subject)?),
    };
    let check = live.map(|game| move || arena.require_unsettled(game));
    let mut request = other.as_ref().unwrap_or(&arena.contract).request(&call)?;
    request.check = check.as_ref().map(|check| check as _);
    run.send(&request).map(drop)
}

fn done(agenda: &Agenda, step: CollectStep, subject: &str) -> String {
    let of_matches = agenda.matches.iter().map(|found| (&found.challenge, found.outlook));
    let of_live_games = agenda.live_games.iter().map(|found| (&found.game, found.outlook));
    let found = of_matches.chain(of_live_games).find(|(record, _)| record["match_address"] == subject);
    match (step, found.and_then(|(_, outlook)| outlook.provisional)) {
        (CollectStep::StartClock, _) => {
            format!(
                "Started the clock; collect again in {} to end the game in",
                duration(ANSWER_SECONDS.into())
            )
        }
        (CollectStep::ClaimTimeout, Some(result)) => format!("{result:?} on the board, now final:"),
        (CollectStep::ClaimTimeout, None) => "Ended on time:".to_owned(),
        (CollectStep::Settle, _) => "Settled".to_owned(),
        (CollectStep::Cancel, _) => "Closed".to_owned(),
    }
}
