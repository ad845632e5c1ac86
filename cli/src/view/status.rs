//! The words around the board.

use std::time::Duration;

use dots_table_rules::{Ending, Finish, OfferKind, Seat};

use super::{Names, STRONG, colour, counted, mark, paint, short, turn, turns};
use crate::game::Board;
use crate::output::printable;
use crate::snapshot::{Snapshot, Table};

pub fn heading(snapshot: &Snapshot) -> String {
    let mut parts = vec![paint(STRONG, snapshot.game.kind().title())];
    parts.extend(snapshot.match_id.as_deref().filter(|id| !id.is_empty()).map(printable));
    if let Some(table) = &snapshot.table {
        parts.extend(table.move_seconds.map(|seconds| format!("{} a move", duration(seconds.into()))));
        parts.extend(table.ranked.then(|| "ranked".to_owned()));
    }
    parts.join(" · ")
}

pub fn lines(snapshot: &Snapshot, names: &Names, now: Option<u64>) -> Vec<String> {
    let mut lines = Seat::BOTH.map(|seat| player(snapshot, names, seat, now)).to_vec();
    lines.extend(turns(&snapshot.game).next_back().map(|steps| format!("Last turn, {}", turn(steps, names))));
    if let Some(table) = &snapshot.table {
        lines.extend(series(table, snapshot.ending));
        lines.extend(proposals(table, names));
    }
    let verdict =
        snapshot.ending.map_or_else(|| waiting(snapshot, names, now), |ending| ended(ending, names));
    lines.push(paint(STRONG, verdict));
    lines
}

/// The two largest units, like `4m 32s`.
pub fn duration(seconds: u64) -> String {
    let exact = humantime::format_duration(Duration::from_secs(seconds)).to_string();
    exact.split(' ').take(2).collect::<Vec<_>>().join(" ")
}

fn player(snapshot: &Snapshot, names: &Names, seat: Seat, now: Option<u64>) -> String {
    let width = names.get(seat).chars().count().max(names.get(seat.other()).chars().count());
    let mut line = format!("{} {:width$}", paint(colour(seat).bold(), mark(seat)), names.get(seat));
    if let Board::Dots(position) = snapshot.game.board() {
        line += &format!("  {}", counted(position.score(seat), "square"));
    }
    if let Some(delegate) = snapshot.table.as_ref().and_then(|table| table.delegates[seat.index()].as_ref()) {
        let expired = if now.is_some_and(|now| now > delegate.expires_at) { ", expired" } else { "" };
        line += &format!("  (delegate {}{expired})", printable(&short(&delegate.address)));
    }
    line
}

/// Worth a line once a game other than this one has counted.
fn series(table: &Table, ending: Option<Ending>) -> Option<String> {
    let ([one, two], draws) = (table.wins, table.draws);
    let this_game = u64::from(ending.is_some_and(|ending| ending != Ending::Aborted));
    let games: u64 = [one, two, draws].into_iter().map(u64::from).sum();
    (games > this_game).then(|| format!("Series: {one} to {two}, {}", counted(draws, "draw")))
}

fn proposals(table: &Table, names: &Names) -> impl Iterator<Item = String> {
    let offer = table.offer.map(|offer| match offer.kind {
        OfferKind::Draw => (offer.by, "offers a draw"),
        OfferKind::Takeback => (offer.by, "asks for a takeback"),
        OfferKind::Rematch => (offer.by, "offers a rematch"),
    });
    let reset = table.reset_asked_by.map(|seat| (seat, "asks for a reset"));
    offer.into_iter().chain(reset).map(|(seat, wish)| format!("{} {wish}.", names.get(seat)))
}

fn waiting(snapshot: &Snapshot, names: &Names, now: Option<u64>) -> String {
    let standing = snapshot.game.standing();
    let name = names.get(standing.turn);
    let Some((deadline, now)) = snapshot.deadline().zip(now) else { return format!("{name} to move.") };
    match deadline.checked_sub(now) {
        Some(left) => format!("{name} to move, {} left.", duration(left)),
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
