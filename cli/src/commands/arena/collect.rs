//! Taking out all that is a player's, a transaction at a time.

use dots_match::Call;
use dots_match::arena::{Agenda, CollectStep, is_overtaken};

use super::contract::{self, Arena};
use super::records::{self, Player};
use super::sharing::SharedSettling;
use crate::contract::Contract;
use crate::error::{Error, Result};
use crate::outbox::CommandRun;
use crate::output::{self, printable};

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
        match sharing.give_way(&subject).and_then(|()| take_step(arena, run, step, &subject)) {
            Err(trouble) if trouble.code().is_some_and(is_overtaken) => {}
            // The next step would have to wait for this one's fate.
            Err(trouble) if trouble.is_outage() => return Err(trouble),
            Err(trouble) => {
                output::note(format_args!("Skipped {}. {trouble}", printable(&subject)));
                skipped.push(subject);
                last_trouble = Some(trouble);
            }
            Ok(()) => {
                if step == CollectStep::Settle {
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

fn take_step(arena: &Arena, run: &CommandRun, step: CollectStep, subject: &str) -> Result<()> {
    let sent = match step {
        CollectStep::ClaimTimeout => {
            let overdue = Contract::new(arena.stellar, subject)?;
            run.send(&overdue.request(&Call::new("claim_timeout"))?)
        }
        CollectStep::Settle => arena.send(run, &contract::settle(subject)),
        CollectStep::Cancel => arena.send(run, &contract::cancel(subject)?),
    };
    sent.map(drop)
}

fn done(agenda: &Agenda, step: CollectStep, subject: &str) -> String {
    let found = agenda.matches.iter().find(|found| found.challenge["match_address"] == subject);
    match (step, found.and_then(|found| found.provisional)) {
        (CollectStep::ClaimTimeout, Some(result)) => format!("{result:?} on the board, now final:"),
        (CollectStep::ClaimTimeout, None) => "Ended on time:".to_owned(),
        (CollectStep::Settle, _) => "Settled".to_owned(),
        (CollectStep::Cancel, _) => "Closed".to_owned(),
    }
}
