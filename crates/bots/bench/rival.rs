//! The expert against another build of itself, which answers as `seat` does, at equal CPU time.

use std::error::Error;
use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};

use dots_bots::Budget;
use dots_bots::dots::{Level, choose_with};
use dots_rules::{Edge, Finish, Position, Seat};
use testkit_bots::games::empty;

use crate::meter::{timed, verdict};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

const GAMES: u64 = 100;
/// For the rival's moves. Ours get whatever keeps the two totals of CPU time level.
const NODES: u64 = 1_000_000;
/// A board's dots, and the fewest wins that count as progress there.
const BOARDS: [(u32, u64); 3] = [(6, 50), (7, 85), (8, 85)];

struct Rival {
    process: Child,
    input: ChildStdin,
    output: BufReader<ChildStdout>,
    seconds: f64,
}

impl Rival {
    fn start(program: &str) -> Result<Self> {
        let mut process =
            Command::new(program).arg("seat").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
        let input = process.stdin.take().ok_or("the rival has no input")?;
        let output = BufReader::new(process.stdout.take().ok_or("the rival has no output")?);
        Ok(Self { process, input, output, seconds: 0.0 })
    }

    fn choose(&mut self, position: &Position, edges: &[Edge], seed: u64) -> Result<Edge> {
        let grid = position.grid();
        let edges: Vec<_> = edges.iter().map(|edge| edge.index().to_string()).collect();
        writeln!(self.input, "{} {} {NODES} {seed} {}", grid.width(), grid.height(), edges.join(" "))?;
        let mut line = String::new();
        self.output.read_line(&mut line)?;
        let (edge, seconds) = line.trim().split_once(' ').ok_or("the rival did not answer")?;
        self.seconds += seconds.parse::<f64>()?;
        Ok(grid.edge_at(edge.parse()?).ok_or("the rival named no edge")?)
    }

    fn stop(mut self) -> Result<f64> {
        drop(self.input);
        self.process.wait()?;
        Ok(self.seconds)
    }
}

pub fn contest(program: &str) -> Result<bool> {
    println!(
        "The expert against {program}, which has {NODES} nodes a move: {GAMES} games, sides alternating"
    );
    BOARDS.into_iter().try_fold(true, |is_met, (dots, least)| Ok(is_met & on_board(program, dots, least)?))
}

fn on_board(program: &str, dots: u32, least: u64) -> Result<bool> {
    let mut rival = Rival::start(program)?;
    let (mut wins, mut draws, mut seconds, mut nodes_given) = (0, 0, 0.0, 0.0);
    let mut budget = Budget::DEFAULT.with_nodes(NODES / 2);
    for game in 0..GAMES {
        let seat = Seat::BOTH[game as usize % 2];
        let (mut position, mut edges) = (empty(dots, dots), Vec::new());
        while position.finish().is_none() {
            let edge = if position.turn() == seat {
                let (choice, took) = timed(|| choose_with(&position, Level::Expert, game, budget));
                seconds += took;
                choice.ok_or("the expert did not move")?.edge
            } else {
                rival.choose(&position, &edges, game)?
            };
            position.play_edge(edge)?;
            edges.push(edge);
        }
        match position.finish() {
            Some(Finish::Won(winner)) => wins += u64::from(winner == seat),
            _ => draws += 1,
        }
        // The next game gets the rival's mean time, and makes up a fifth of the difference so far.
        nodes_given += budget.nodes as f64;
        let due = rival.seconds / (game + 1) as f64 + (rival.seconds - seconds) / 5.0;
        budget.nodes = ((due * nodes_given / seconds) as u64).clamp(NODES / 20, NODES * 20);
    }
    let theirs = rival.stop()?;
    let figure =
        format!("{dots}x{dots} dots: {wins} wins and {draws} draws, in {seconds:.0} s against {theirs:.0} s");
    Ok(verdict(&figure, &format!("{least} wins"), wins >= least))
}
