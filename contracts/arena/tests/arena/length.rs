//! Two cheats who agree to keep a staked match's clock running for as long as they can.

use arena_rules::{RENEWED_LEDGERS, StakeLifetime, longest_match_seconds};
use dots_interface::arena::MAX_STAKED_SECONDS;
use dots_interface::table::{ChannelClient, Reason};
use dots_rules::{Edge, Grid, Seat, log};
use dots_table_rules::Line;
use dots_testkit::fastrand::Rng;
use dots_testkit::{Cost, signers};
use soroban_sdk::{Address, Bytes, BytesN};
use testkit_channel::pen::log_text;
use testkit_contracts::arena::{ALICE, BOB, CONNECT_FOUR, DOTS, Fixture, Terms};
use testkit_contracts::table::pen;

struct Stall {
    f: Fixture,
    address: Address,
    grid: Option<Grid>,
    /// The captures that earned no time.
    idle_captures: u32,
}

impl Stall {
    /// Gives the seconds for which the clock ran, and the captures that earned none.
    fn run(size: Option<u32>, move_seconds: u32) -> (u64, u32) {
        let (f, grid) = (Fixture::default(), size.map(square));
        let game = if size.is_some() { DOTS } else { CONNECT_FOUR };
        let address = f.start(ALICE, BOB, Terms { grid_size: size, move_seconds, ..game });
        let (began, mut stall) = (f.now(), Self { f, address, grid, idle_captures: 0 });
        let game = grid.map_or_else(full_connect_four, most_turns);

        stall.use_the_time();
        for seat in [ALICE, BOB] {
            let key = BytesN::from_array(&stall.f.env, &pen(seat).key());
            stall.channel().open_channel(stall.f.sender(seat), &key);
        }
        stall.channel().start_clock(stall.f.sender(BOB));
        stall.use_the_time();
        stall.play(ALICE, game[0]);
        let mut stored = 1;
        for moves in 2..=game.len() {
            if stall.line(&game[..moves]).ends_turn() {
                stall.capture_all_but_the_last(&game[..stored]);
                stall.use_the_time();
                stall.post(&game[..moves]);
                stored = moves;
            }
        }
        stall.use_the_time();
        let ran = stall.f.now() - began;
        stall.collect();
        (ran, stall.idle_captures)
    }

    fn channel(&self) -> ChannelClient<'_> {
        ChannelClient::new(&self.f.env, &self.address)
    }

    fn deadline(&self) -> u64 {
        match self.grid {
            Some(_) => self.f.dots(&self.address).get_state().deadline.unwrap(),
            None => self.f.connect_four(&self.address).get_state().deadline.unwrap(),
        }
    }

    fn use_the_time(&self) {
        self.f.wait(self.deadline() - self.f.now());
    }

    fn line(&self, moves: &[u8]) -> Line {
        match self.grid {
            Some(grid) => log::check(grid, Seat::Zero, moves).unwrap().1,
            None => connect_four_rules::log::check(Seat::Zero, moves).unwrap().1,
        }
    }

    fn play(&self, seat: usize, number: u8) {
        let player = self.f.sender(seat);
        if let Some(grid) = self.grid {
            let (from, to) = grid.ends(grid.edge_at(number.into()).unwrap());
            self.f.dots(&self.address).play(player, &from, &to);
        } else {
            self.f.connect_four(&self.address).drop_piece(player, &number.into(), &None);
        }
        assert_eq!(signers(&self.f.env), std::slice::from_ref(player));
    }

    /// Each at the deadline. The next post undoes them.
    fn capture_all_but_the_last(&mut self, stored: &[u8]) {
        let Some(grid) = self.grid else { return };
        let mut position = log::check(grid, Seat::Zero, stored).unwrap().0;
        loop {
            let keeps_turn = |edge: &Edge| {
                let mut after = position.clone();
                after.play_edge(*edge).unwrap().squares_closed > 0 && after.finish().is_none()
            };
            let Some(edge) = position.free_edges().find(keeps_turn) else { return };
            self.use_the_time();
            self.play(position.turn().index(), edge.index() as u8);
            self.idle_captures += u32::from(self.deadline() == self.f.now());
            position.play_edge(edge).unwrap();
        }
    }

    fn post(&self, moves: &[u8]) {
        let (env, line) = (&self.f.env, self.line(moves));
        let domain = self.channel().get_channel().domain.unwrap().to_array();
        let sign = |seat: Seat, moves: &[u8]| {
            BytesN::from_array(env, &pen(seat.index()).sign(&log_text(&domain, moves)))
        };
        let mover = line.last_mover.unwrap();
        let (last, previous) =
            (sign(mover, moves), sign(mover.other(), &moves[..line.last_turn_at as usize]));
        self.channel().post_turns(
            self.f.sender(mover.index()),
            &Bytes::from_slice(env, moves),
            &last,
            &previous,
        );
    }

    /// The arena's entries have outlived the match.
    fn collect(&self) {
        self.f.wait(1);
        let game = self.f.dots(&self.address);
        game.claim_timeout();
        assert_eq!(game.get_outcome().reason, Reason::Played);
        self.f.arena.settle(&self.address);
        assert_eq!(Cost::of_last_call(&self.f.env).rent, 0);
    }
}

fn square(size: u32) -> Grid {
    Grid::new(size, size).unwrap()
}

/// Pairs the squares along a snake, and draws last the edge within each pair, so that one turn takes them all.
fn most_turns(grid: Grid) -> Vec<u8> {
    let side = grid.width() - 1;
    let snake = (0..side * side).map(|at| (at / side, at % side)).map(|(row, step)| {
        grid.sides(grid.square(row, if row % 2 == 0 { step } else { side - 1 - step }).unwrap())
    });
    let kept = |pair: &[[Edge; 4]]| *pair[0].iter().find(|edge| pair[pair.len() - 1].contains(edge)).unwrap();
    // An odd square out is the top left one, which keeps its top.
    let last: Vec<_> = snake.collect::<Vec<_>>().rchunks(2).map(kept).collect();
    let first = grid.edges().filter(|edge| !last.contains(edge));
    first.chain(last.iter().copied()).map(|edge| edge.index() as u8).collect()
}

fn full_connect_four() -> Vec<u8> {
    let (mut random, mut columns) = (Rng::with_seed(1), Vec::new());
    while columns.len() < connect_four_rules::CELLS as usize {
        columns.push(random.u8(..7));
        match connect_four_rules::log::check(Seat::Zero, &columns) {
            None => _ = columns.pop(),
            Some((_, line)) if line.standing.finish.is_some() && line.turns < 42 => columns.clear(),
            Some(_) => {}
        }
    }
    columns
}

#[test]
fn the_worst_cheats_reach_the_bound_and_do_not_pass_it() {
    for (size, move_seconds) in [(Some(6), 30), (Some(5), 301), (None, 30)] {
        let (ran, idle_captures) = Stall::run(size, move_seconds);
        assert_eq!(ran, longest_match_seconds(size.map(square), move_seconds), "{size:?}");
        assert_eq!(idle_captures > 0, size.is_some());
    }
    // These have too few captures to use up.
    for size in [2, 3] {
        assert!(Stall::run(Some(size), 60).0 < longest_match_seconds(Some(square(size)), 60));
    }
}

#[test]
fn the_longest_staked_clocks_end_within_the_arenas_limit() {
    assert_eq!(Stall::run(Some(6), 77_760).0, MAX_STAKED_SECONDS);
    assert_eq!(Stall::run(None, 176_727).0, MAX_STAKED_SECONDS - 12);
}

#[test]
fn a_stake_needs_its_code_until_a_day_after_the_longest_match() {
    let needs = |move_seconds, open_seconds| {
        let lifetime = StakeLifetime::new(Some(square(6)), move_seconds, open_seconds);
        (lifetime.least_ledgers, lifetime.extend_to_ledgers, lifetime.includes_instance)
    };
    assert_eq!(needs(300, 0), (6_000 + 17_280, 6_000 + 18_000, false));
    assert_eq!(needs(300, 1).0, 6_001 + 17_280);
    assert_eq!(needs(77_760, 9 * 86_400), (RENEWED_LEDGERS, RENEWED_LEDGERS + 720, false));
    assert!(needs(77_760, 9 * 86_400 + 1).2);
    assert_eq!(needs(u32::MAX, u64::MAX), (u32::MAX, u32::MAX, true));
}
