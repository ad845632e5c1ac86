//! The match as callers see it, which is as a spectator does.

use dots_table::empty_vec;
use soroban_sdk::{BytesN, Env, vec};
use wild_dots_interface::{Decision, Mode, State};
use wild_dots_rules::{self as rules, Answerable, Seat};

use crate::seals::Seals;
use crate::world::Match;

pub fn state(env: &Env, game: &Match) -> State {
    let (position, referee, seals) = (&game.position, game.table.referee(), Seals::unpack(&game.seals));
    let (board, standing) = (position.board(), position.standing());
    let mut hashes = empty_vec(env);
    for hash in seals.hashes() {
        hashes.push_back(BytesN::from_array(env, hash));
    }
    State {
        width: position.grid().width(),
        height: position.grid().height(),
        mode: [Mode::Cards, Mode::Characters][position.ruleset().mode() as usize],
        status: game.table.status(standing),
        turn: game.table.player(standing.turn),
        decision: position
            .decision()
            .filter(|_| referee.ending().is_none())
            .map_or(Decision::Nothing, decision),
        move_count: standing.move_count,
        revision: referee.revision(),
        deadline: referee.deadline(),
        score: vec![env, board.score(Seat::Zero), board.score(Seat::One)],
        actions: game.packed_log(),
        round: seals.round(),
        seals: hashes,
        opened: seals.opened(),
        table: game.table.state(standing),
    }
}

fn decision(open: rules::Decision) -> Decision {
    match open {
        rules::Decision::Pick => Decision::Pick,
        rules::Decision::Seal => Decision::Seal,
        rules::Decision::Move => Decision::Move,
        rules::Decision::Answer(Answerable::Turn) => Decision::AnswerTurn,
        rules::Decision::Answer(Answerable::Pass) => Decision::AnswerPass,
        rules::Decision::Answer(Answerable::Mine(_)) => Decision::AnswerMine,
        rules::Decision::Answer(Answerable::Shield(_)) => Decision::AnswerShield,
        rules::Decision::Answer(Answerable::Veto(_)) => Decision::AnswerVeto,
        rules::Decision::LastCall => Decision::LastCall,
    }
}
