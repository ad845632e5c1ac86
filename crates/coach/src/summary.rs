//! The sentence on what decided a game, read from its report so that the two agree.
//!
//! A name only ever starts a clause, and its verb is in the past, so that a player can be called `You`.

use dots_match::{Ending, Result, Seat, State};

use crate::estimate::{EVEN, Loss};
use crate::prelude::*;
use crate::report::{Mistake, Report, chance_for, result, value_for};
use crate::tutor::tutor;

/// A player with no more than this chance, in percent, is behind.
const BEHIND: u8 = 35;

/// The words, and the index of the mistake that they name.
type Sentence = (String, Option<usize>);

pub struct Summary<'a> {
    pub state: &'a State,
    pub names: [&'a str; 2],
    pub report: &'a Report,
    pub loss: Loss,
}

impl Summary<'_> {
    pub fn write(&self) -> Result<Sentence> {
        match self.state.ending {
            _ if self.last() == 0 => Ok(("No move was played.".into(), None)),
            None | Some(Ending::Aborted) => Ok((self.unfinished(), None)),
            Some(ending) => match ending.winner() {
                Some(winner) => self.lost(winner.other(), ending),
                None => self.drawn(),
            },
        }
    }

    fn lost(&self, loser: Seat, ending: Ending) -> Result<Sentence> {
        let (name, last) = (self.name(loser), self.last());
        let ended = match ending {
            Ending::Resignation { .. } => "resigned",
            Ending::Timeout { .. } => "ran out of time",
            _ => "lost",
        };
        if let Some(value) = self.value(loser, last).filter(|value| *value >= 0) {
            let kept = self.result(value);
            return Ok((format!("{name} {ended}, though best play would still have given {kept}."), None));
        }
        let blamed = match self.loss {
            Loss::At { index, .. } => self.report.estimated_mistakes.iter().find(|it| it.index == index),
            _ => self.report.mistakes.iter().rfind(|it| it.seat == loser && it.before >= 0),
        };
        if let Some(mistake) = blamed {
            return self.blame(mistake, "lost the game", "would have saved it");
        }
        if self.report.unreached == 0 || matches!(self.loss, Loss::FromTheStart(_)) {
            return Ok(self.never_had_a_chance(loser));
        }
        let words = match (self.value(loser, last), self.chance(loser, last)) {
            (None, _) if matches!(self.loss, Loss::NotYet) => {
                format!("{name} {ended}, though best play would still have given at least a draw.")
            }
            (None, None) => format!("{name} {ended} after move {last}, too early for the game to be judged."),
            (None, Some(chance)) if chance > BEHIND => {
                format!("{name} {ended} after move {last}, with an estimated {chance}% chance of winning.")
            }
            _ => return self.lost_beyond_reach(loser),
        };
        Ok((words, None))
    }

    fn never_had_a_chance(&self, loser: Seat) -> Sentence {
        let opening = format!("{} never had a win or a draw against best play", self.name(loser));
        let own = self.report.mistakes.iter().filter(|mistake| mistake.seat == loser);
        match (own.max_by_key(|mistake| mistake.before - mistake.after), self.value(loser, 0)) {
            (Some(&Mistake { index, before, after, .. }), _) => {
                let (number, before, after) = (index + 1, self.result(before), self.result(after));
                let words =
                    format!("{opening}, and move {number} cost the most, turning {before} into {after}.");
                (words, Some(index))
            }
            (None, Some(value)) => (format!("{opening}: the empty board is {}.", self.result(value)), None),
            (None, None) => (format!("{opening}."), None),
        }
    }

    /// The loser is behind at the end, and in every position that is proved.
    fn lost_beyond_reach(&self, loser: Seat) -> Result<Sentence> {
        let Report { unreached, unjudged, ref estimated_mistakes, .. } = *self.report;
        let last_above = |least| (0..=unreached).rfind(|&at| self.chance(loser, at) > Some(least));
        let is_final = |mistake: &&Mistake| {
            let is_made_up_for = last_above(100 - BEHIND).is_some_and(|at| at > mistake.index);
            mistake.seat == loser && mistake.after < EVEN.into() && !is_made_up_for
        };
        if let Some(mistake) = estimated_mistakes.last().filter(is_final) {
            return self.blame(mistake, "probably lost the game", "looks better by the network's estimate");
        }
        let name = self.name(loser);
        let words = match last_above(BEHIND) {
            Some(at) => format!(
                "{name} fell behind for good at about move {}, by the network's estimate, with no clear mistake there.",
                at + 1
            ),
            None if unjudged == 0 => {
                format!("{name} started behind and stayed so, by the network's estimate.")
            }
            None if unjudged == unreached && self.value(loser, unreached).is_some() => {
                format!(
                    "{name} had a lost game by move {unjudged}, and the moves up to it could not be judged."
                )
            }
            None => format!(
                "{name} had fallen behind by move {unjudged}, by the estimate, and the moves up to it could not be judged."
            ),
        };
        Ok((words, None))
    }

    fn drawn(&self) -> Result<Sentence> {
        let (last, unreached) = (self.last(), self.report.unreached);
        let words = match (self.leader(), self.report.mistakes.last()) {
            (None, _) => {
                format!("The game was drawn after move {last}, too early to prove who stood better.")
            }
            (Some((seat, value @ 1..)), _) => {
                let (name, kept) = (self.name(seat), self.result(value));
                format!("{name} agreed to a draw, though best play would have given {kept}.")
            }
            (_, Some(mistake)) => return self.blame(mistake, "let the win go", "would have kept it"),
            _ if unreached == 0 => "Neither player ever had a win: every move kept the draw.".into(),
            _ => format!("The game was level by move {unreached}, and every move after it kept the draw."),
        };
        Ok((words, None))
    }

    fn unfinished(&self) -> String {
        let end = format!("after move {}, where the game stops", self.last());
        match (self.leader(), self.chance(Seat::Zero, self.last())) {
            (Some((_, 0)), _) => format!("Best play draws {end}."),
            (Some((seat, value)), _) => {
                format!("{} could force {} {end}.", self.name(seat), self.result(value))
            }
            (None, Some(chance)) => {
                format!("{} had an estimated {chance}% chance of winning {end}.", self.name(Seat::Zero))
            }
            (None, None) => format!("It is too early to say who stands better {end}."),
        }
    }

    fn blame(&self, mistake: &Mistake, did: &str, instead: &str) -> Result<Sentence> {
        let tutor = tutor(&self.state.board)?;
        let [played, better] = [mistake.played, mistake.better].map(|it| tutor.phrase(it));
        let (number, name) = (mistake.index + 1, self.name(mistake.seat));
        let words = format!("Move {number} {did}: {name} played {played}, where {better} {instead}.");
        Ok((words, Some(mistake.index)))
    }

    /// The seat that is proved not to be losing at the end, and its value.
    fn leader(&self) -> Option<(Seat, i32)> {
        let value = self.value(Seat::Zero, self.last())?;
        Some((if value < 0 { Seat::One } else { Seat::Zero }, value.abs()))
    }

    /// The number of the last move.
    fn last(&self) -> usize {
        self.state.board.steps().len()
    }

    fn name(&self, seat: Seat) -> &str {
        self.names[seat.index()]
    }

    fn value(&self, seat: Seat, moves: usize) -> Option<i32> {
        self.report.values[moves].map(|value| value_for(seat, value))
    }

    fn chance(&self, seat: Seat, moves: usize) -> Option<u8> {
        self.report.chances[moves].map(|chance| chance_for(seat, chance))
    }

    fn result(&self, value: i32) -> String {
        result(&self.state.board, value)
    }
}

/// A sentence for each stretch of the game: not judged, estimated and proved.
pub fn coverage(report: &Report) -> String {
    let stretches = [
        (0, report.unjudged, "not judged: there are too many positions to search"),
        (report.unjudged, report.unreached, "only estimated"),
        (report.unreached, report.values.len() - 1, "solved exactly"),
    ];
    let sentences = stretches.into_iter().filter_map(|(from, to, words)| match to - from {
        0 => None,
        1 => Some(format!("Move {to} is {words}.")),
        _ => Some(format!("Moves {} to {to} are {words}.", from + 1)),
    });
    sentences.collect::<Vec<_>>().join(" ")
}
