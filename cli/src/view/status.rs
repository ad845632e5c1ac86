//! The words around the board.

use std::time::Duration;

use dots_match::{
    Action, Ending, Finish, MatchResult, NO_EXPIRY, OfferKind, Refusal, Ruling, Seat, Series, Stage, State,
};

use super::{Names, Seating, counted, short, turn, turns};
use crate::error::{Error, Result};
use crate::output::printable;
use crate::style::{STRONG, colour, mark, paint};

/// An open channel, in a list of matches.
pub const OFF_CHAIN: &str = "Instant play, off chain; the clock is stopped";

/// A provisional result, in a list of matches. No time is `left` once the deadline has passed.
pub fn on_the_board(result: MatchResult, left: Option<u64>, command: &str) -> String {
    let when = left.map(|left| format!(" in {}", duration(left))).unwrap_or_default();
    format!("{result:?} on the board, provisionally; {command}{when} to make it final")
}

pub fn heading(state: &State) -> String {
    let mut parts = vec![paint(STRONG, state.board.game().title)];
    parts.extend(state.match_id.as_deref().filter(|id| !id.is_empty()).map(printable));
    if let Some(ruling) = &state.ruling {
        parts.extend(ruling.move_seconds.map(|seconds| format!("{} a move", duration(seconds.into()))));
        parts.extend(ruling.ranked.then(|| "ranked".to_owned()));
    }
    parts.join(" · ")
}

pub fn lines(state: &State, names: &Names, now: Option<u64>, seating: Option<&Seating>) -> Vec<String> {
    let mut lines = Seat::BOTH.map(|seat| player(state, names, seat, now)).to_vec();
    lines.extend(turns(&state.board).next_back().map(|steps| format!("Last turn, {}", turn(steps, names))));
    if let Some(ruling) = &state.ruling {
        lines.extend(series(ruling, state.ending));
        lines.extend(proposals(ruling, names));
    }
    lines.extend(seating.map(Seating::describe));
    lines.extend(channel(state, names, now, seating.is_some()));
    let verdict = state.ending.map_or_else(|| waiting(state, names, now), |ending| ended(ending, names));
    lines.push(paint(STRONG, verdict));
    lines
}

/// The two largest units, like `4m 32s`.
pub fn duration(seconds: u64) -> String {
    let exact = humantime::format_duration(Duration::from_secs(seconds)).to_string();
    exact.split(' ').take(2).collect::<Vec<_>>().join(" ")
}

/// What to tell `seat`, who asked for `action` in the match as `seen`, once it is done.
pub fn offer_remark(action: &Action, seat: Seat, seen: &State) -> Option<&'static str> {
    match (action, action.clone().answering(seat, seen.offer())) {
        (Action::Offer(_), Action::Accept(_)) => Some("Your opponent had offered the same, so you accepted."),
        (Action::Offer(_), _) if seen.turn() == Some(seat) => {
            Some("It is your turn, and your own move will void the offer.")
        }
        _ => None,
    }
}

/// As [`State::require_turn`], which would call a provisional board's match over.
pub fn require_turn(state: &State) -> Result<Seat> {
    if state.provisional().is_none() {
        return Ok(state.require_turn()?);
    }
    let message = "The board is finished, though its result is not final yet.".to_owned();
    Err(Error::Refused { code: Refusal::GameOver.code(), message })
}

fn player(state: &State, names: &Names, seat: Seat, now: Option<u64>) -> String {
    let width = names.get(seat).chars().count().max(names.get(seat.other()).chars().count());
    let mut line = format!("{} {:width$}", paint(colour(seat).bold(), mark(seat)), names.get(seat));
    if let Some(score) = state.board.score() {
        line += &format!("  {}", counted(score[seat.index()], "square"));
    }
    if let Some(delegate) = state.ruling.as_ref().and_then(|ruling| ruling.delegates[seat.index()].as_ref()) {
        let term = match delegate.expires_at {
            NO_EXPIRY if state.channel().is_some() => ", for this round",
            last if now.is_some_and(|now| now > last) => ", expired",
            _ => "",
        };
        line += &format!("  (delegate {}{term})", printable(&short(&delegate.address)));
    }
    line
}

/// Worth a line once a game other than this one has counted.
fn series(ruling: &Ruling, ending: Option<Ending>) -> Option<String> {
    let Series { wins: [one, two], draws } = ruling.series;
    let this_game = u64::from(ending.is_some_and(|ending| ending != Ending::Aborted));
    let games: u64 = [one, two, draws].into_iter().map(u64::from).sum();
    (games > this_game).then(|| format!("Series: {one} to {two}, {}", counted(draws.into(), "draw")))
}

fn proposals(ruling: &Ruling, names: &Names) -> impl Iterator<Item = String> {
    let offer = ruling.offer.map(|offer| match offer.kind {
        OfferKind::Draw => (offer.by, "offers a draw"),
        OfferKind::Takeback => (offer.by, "asks for a takeback"),
        OfferKind::Rematch => (offer.by, "offers a rematch"),
    });
    let reset = ruling.reset_asked_by.map(|seat| (seat, "asks for a reset"));
    offer.into_iter().chain(reset).map(|(seat, wish)| format!("{} {wish}.", names.get(seat)))
}

fn channel(state: &State, names: &Names, now: Option<u64>, is_pooled: bool) -> Option<String> {
    let channel = state.channel()?;
    let is_overdue = state.deadline().zip(now).is_some_and(|(deadline, now)| now > deadline);
    let is_ranked = is_pooled || state.ruling.as_ref().is_none_or(|it| it.ranked);
    let may_be_late = !is_ranked && !state.board.standing().both_have_moved();
    let words = match (channel.stage, state.ending) {
        (Stage::Waiting, None) => {
            let asker = Seat::BOTH.into_iter().find(|seat| channel.opened[seat.index()])?;
            return Some(format!(
                "{} asks for instant play. A move here keeps the match on chain.",
                names.get(asker)
            ));
        }
        (Stage::Open, None) => {
            "Instant play is open: turns are signed off chain, so this board is not the game."
        }
        (Stage::Open, Some(Ending::Resignation { .. })) => "Any turns signed off chain were never posted.",
        (Stage::OnChain, None) if is_overdue && !may_be_late => "Instant play has gone on chain.",
        (Stage::OnChain, None) => {
            "Instant play has gone on chain. More signed turns can still replace this board."
        }
        _ => return None,
    };
    Some(words.to_owned())
}

fn provisional(ending: Ending, names: &Names, clock: Option<(u64, u64)>) -> String {
    let result = match ending.winner() {
        Some(winner) => format!("Provisional: {} wins on the board.", names.get(winner)),
        None => "Provisional: the board is drawn.".to_owned(),
    };
    match clock.map(|(deadline, now)| deadline.checked_sub(now)) {
        Some(Some(left)) => {
            format!("{result} It is final once both sign it, or by `claim` in {}.", duration(left))
        }
        Some(None) => format!("{result} The deadline has passed: `claim` makes it final."),
        None => result,
    }
}

fn waiting(state: &State, names: &Names, now: Option<u64>) -> String {
    if let Some(ending) = state.provisional() {
        return provisional(ending, names, state.deadline().zip(now));
    }
    if state.is_clock_stopped() {
        return "The clock is stopped.".to_owned();
    }
    let standing = state.board.standing();
    let name = names.get(standing.turn);
    let Some((deadline, now)) = state.deadline().zip(now) else { return format!("{name} to move.") };
    match deadline.checked_sub(now) {
        Some(left) => format!("{name} to move, {} left.", duration(left)),
        None if state.board.after_silence().is_some() => {
            format!("{name} is out of time: `claim` lets the board stand for them.")
        }
        None if standing.both_have_moved() => format!("{name} is out of time: `claim` ends the match."),
        None => format!("{name} is late: `claim` aborts the match."),
    }
}

fn ended(ending: Ending, names: &Names) -> String {
    match ending {
        Ending::Played(Finish::Won(winner)) => format!("{} wins.", names.get(winner)),
        Ending::Resignation { winner } => format!("{} wins by resignation.", names.get(winner)),
        Ending::Timeout { winner } => format!("{} wins on time.", names.get(winner)),
        Ending::Played(Finish::Drawn) => "A draw.".to_owned(),
        Ending::AgreedDraw => "A draw, by agreement.".to_owned(),
        Ending::Aborted => "Aborted: time ran out before both players had moved.".to_owned(),
    }
}
