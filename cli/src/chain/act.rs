//! Acting in a match.

use dots_match::{Action, Ending, Move, Refusal, Seat, State, json, notation};
use serde_json::json;

use super::{Match, channel};
use crate::error::{Error, Result};
use crate::outbox::{CommandRun, Entry, Intent};
use crate::stellar::Identity;

impl Match<'_> {
    /// Acts for `seat` as a command run of its own, for a command that stays with the match.
    pub fn act_alone(&self, action: &Action, seen: &State, seat: Seat, signer: &Identity) -> Result<()> {
        let address = self.address();
        let command = format!("play {address} at revision {}: {}", seen.revision(), in_words(action));
        let intent = Intent { command, about: Some(address), is_unattended: true };
        CommandRun::perform(self.stellar, signer, intent, |run| {
            if self.resume(run, seen)? { Ok(()) } else { self.act(run, action, seen, Some(seat)) }
        })
    }

    /// Acts on the position in `seen`. Should that have changed, the contract refuses moves and acceptances.
    pub fn act(&self, run: &CommandRun, action: &Action, seen: &State, seat: Option<Seat>) -> Result<()> {
        if let Action::Play(moves) = action {
            return self.play(
                run,
                seen,
                &Batch { moves, played: 0, revision: seen.revision() },
                seen.deadline(),
            );
        }
        let check_claim =
            || self.require_round_goes_on().and_then(|()| require_not_own_loss(&self.read()?, seat));
        let check_round = || self.require_round_goes_on();
        for call in seen.board.calls(action, &run.signer.address, seen.revision())? {
            let mut request = self.contract.request(&call)?;
            if *action == Action::ClaimTimeout {
                request.check = Some(&check_claim);
            } else {
                request.deadline = seen.deadline();
                request.check = self.round().map(|_| &check_round as _);
            }
            if matches!(action, Action::Offer(_)) {
                request.memo = json!({"revision": seen.revision()});
            }
            run.send(&request).map_err(channel::advise)?;
        }
        Ok(())
    }

    /// Whether the entry is of a command that made the moves which `typed` meant on its board.
    pub fn is_same_turn(&self, entry: &Entry, typed: &str, seen: &State) -> bool {
        let meant = || {
            let since = seen.revision().saturating_sub(json::whole(&entry.memo["revision"])?);
            let then = seen.board.rewound(seen.board.steps().len().checked_sub(since as usize)?).ok()?;
            notation::moves(typed, &then).ok()
        };
        entry.command.contains(&self.address())
            && meant().is_some_and(|moves| json!(moves) == entry.memo["moves"])
    }

    /// Whether an earlier run of the same command got through. If that was a long run of moves, this plays
    /// what is left of it.
    pub fn resume(&self, run: &CommandRun, seen: &State) -> Result<bool> {
        let Some(Entry { memo, is_overtaken, .. }) = run.last() else { return Ok(false) };
        let listed = memo["moves"].as_array().into_iter().flatten();
        let moves: Vec<_> = listed.filter_map(|made| seen.board.game().read_move(made)).collect();
        // Once the opponent has answered, the same words may be a second try or the next move.
        let until =
            json::whole(&memo["revision"]).map(|revision| revision.saturating_add(moves.len() as u32));
        let is_answered = seen.ending.is_none() && until.is_some_and(|until| seen.revision() > until);
        if is_answered || is_overtaken && moves.is_empty() {
            let message =
                "The match has moved on since then. To do the same again now, repeat the command.".to_owned();
            return Err(Error::Refused { code: Refusal::StaleRevision.code(), message });
        }
        if let Some((played, revision)) = json::whole(&memo["played"]).zip(json::whole(&memo["revision"])) {
            self.play(run, seen, &Batch { moves: &moves, played: played as usize, revision }, None)?;
        }
        Ok(true)
    }

    fn play(&self, run: &CommandRun, seen: &State, batch: &Batch, deadline: Option<u64>) -> Result<()> {
        let Batch { moves, mut played, revision } = *batch;
        let game = seen.board.game();
        if played >= moves.len() {
            return Ok(());
        }
        let board = self.opened_to_move(seen, run.signer)?.board;
        let revision_after = |played: usize| revision.saturating_add(played as u32);
        let rest = Action::Play(moves[played..].to_vec());
        for call in board.calls(&rest, &run.signer.address, revision_after(played))? {
            let next = moves.len().min(played + game.contract.moves_per_call);
            let mut request = self.contract.request(&call)?;
            request.deadline = deadline;
            request.memo = json!({"moves": moves, "played": next, "revision": revision});
            run.send(&request).map_err(|trouble| match played {
                0 => trouble,
                _ => trouble.after(format_args!("{played} of the {} moves were played.", moves.len())),
            })?;
            played = next;
            self.least_revision.set(self.least_revision.get().max(revision_after(played)));
        }
        Ok(())
    }
}

/// The moves of one turn, which may take several transactions.
#[derive(Clone, Copy)]
struct Batch<'a> {
    moves: &'a [Move],
    played: usize,
    /// Before the first move.
    revision: u32,
}

/// The contract ends an overdue match against whoever is on turn, whoever asks. A player who claims has
/// usually not seen that the opponent moved. On a finished board nobody is on turn, and the board decides.
fn require_not_own_loss(latest: &State, seat: Option<Seat>) -> Result<()> {
    if seat.is_none() || latest.turn() != seat || !matches!(latest.ending_on_time(), Ending::Timeout { .. }) {
        return Ok(());
    }
    Err(Error::Refused {
        code: Refusal::StaleRevision.code(),
        message: "Your opponent has moved, and it is your own time that ran out. To concede, use `resign`."
            .to_owned(),
    })
}

/// As on the command line.
pub fn in_words(action: &Action) -> String {
    match action {
        Action::Play(moves) => format!("move {}", notation::list(moves)),
        Action::Offer(kind) => format!("offer {kind:?}").to_lowercase(),
        Action::Accept(kind) => format!("accept {kind:?}").to_lowercase(),
        Action::ClaimTimeout => "claim".to_owned(),
        Action::RevokeDelegate => "delegate --revoke".to_owned(),
        other => format!("{other:?}").to_lowercase(),
    }
}
