//! The expert's games on 5x5 dots, with every edge checked by the solver.

use dots_bots::Budget;
use dots_bots::dots::{Level, choose_with, verdicts_of_games};
use dots_rules::{Edge, Finish, Seat};
use testkit_bots::games::empty;

use crate::meter::{timed, verdict};

const GAMES: u64 = 200;
/// One table serves all the games, so that the check reaches back to the empty board.
const CHECKING: Budget = Budget { nodes: u64::MAX, table_bytes: 3 << 30 };

struct Game {
    edges: Vec<Edge>,
    /// For each edge, the seconds that the expert took, or none if its opponent drew it.
    seconds: Vec<Option<f64>>,
    is_lost: bool,
}

fn play(number: u64) -> Game {
    let seat = Seat::BOTH[number as usize % 2];
    let opponent = Level::ALL[number as usize / 2 % Level::ALL.len()];
    let (mut position, mut edges, mut seconds) = (empty(5, 5), Vec::new(), Vec::new());
    while position.finish().is_none() {
        let is_ours = position.turn() == seat;
        // Short of nodes, the opposing expert leaves the book's lines and errs.
        let (level, budget) = if is_ours {
            (Level::Expert, Budget::DEFAULT)
        } else {
            (opponent, Budget::DEFAULT.with_nodes(300_000))
        };
        let (choice, took) = timed(|| choose_with(&position, level, number, budget));
        let edge = choice.expect("the game goes on").edge;
        position.play_edge(edge).expect("a legal move");
        edges.push(edge);
        seconds.push(is_ours.then_some(took));
    }
    Game { edges, seconds, is_lost: position.finish() == Some(Finish::Won(seat.other())) }
}

pub fn check() -> bool {
    println!("The expert on 5x5 dots against each level in turn: {GAMES} games, sides alternating");
    let games: Vec<_> = (0..GAMES).map(play).collect();
    let mut seconds: Vec<_> = games.iter().flat_map(|game| &game.seconds).flatten().copied().collect();
    seconds.sort_by(f64::total_cmp);
    let (moves, slow) = (seconds.len(), seconds.iter().filter(|&&took| took > 1.0).count());
    let (total, slowest) = (seconds.iter().sum::<f64>(), seconds[moves - 1]);
    println!("  {moves} moves in {total:.0} s; {slow} took over a second, and the slowest {slowest:.1} s");

    let edges = games.iter().map(|game| &game.edges[..]);
    let (verdicts, took) = timed(|| verdicts_of_games(&empty(5, 5), edges, CHECKING).expect("legal games"));
    let (mut kept, mut their_mistakes) = (0, 0);
    for (game, verdicts) in games.iter().zip(verdicts) {
        for (verdict, ours) in verdicts.iter().rev().zip(game.seconds.iter().rev()) {
            kept += usize::from(ours.is_some() && verdict.played == verdict.best);
            their_mistakes += usize::from(ours.is_none() && verdict.played < verdict.best);
        }
    }
    println!("  the check took {took:.0} s, and found {their_mistakes} mistakes by the opponents");
    let losses = games.iter().filter(|game| game.is_lost).count();
    verdict(&format!("{losses} games lost"), "0", losses == 0)
        & verdict(&format!("{kept} of the expert's {moves} moves keep the value"), "all", kept == moves)
}
