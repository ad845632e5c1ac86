//! Random histories of an arena, with a model of who is owed what. Steps name nothing that belongs to
//! one host, so a fork can take them too.

use dots_interface::arena::Game;
use dots_interface::table::{OfferKind, Status};
use dots_rules::Grid;
use dots_testkit::fastrand::Rng;
use soroban_sdk::address_payload::AddressPayload;
use soroban_sdk::{Address, BytesN};

use super::live_story::{LiveModel, LiveStep};
use super::*;

#[derive(Clone, Copy, Debug)]
pub enum Step {
    Challenge(usize, Terms),
    /// The player, and an index into [`Story::wagers`].
    Accept(usize, usize),
    Cancel(usize),
    Settle(usize),
    Withdraw(usize),
    Play {
        wager: usize,
        moves: u32,
    },
    Resign(usize),
    AgreeDraw(usize),
    ClaimTimeout(usize),
    SetFrozen(usize, bool),
    Wait(u64),
    Live(LiveStep),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    Open,
    Playing { opponent: usize },
    Closed,
}

#[derive(Clone, Copy)]
pub struct Wager {
    id: [u8; 32],
    pub creator: usize,
    pub terms: Terms,
    pub phase: Phase,
}

pub struct Story {
    pub f: Fixture,
    pub wagers: Vec<Wager>,
    /// What the model says each player may withdraw.
    pub credits: Vec<i128>,
    pub live: LiveModel,
}

impl Story {
    pub fn new(f: Fixture) -> Self {
        Self { wagers: Vec::new(), credits: vec![0; f.players.len()], live: LiveModel::default(), f }
    }

    pub fn fork(&self) -> Self {
        Self {
            f: self.f.fork(),
            wagers: self.wagers.clone(),
            credits: self.credits.clone(),
            live: self.live.clone(),
        }
    }

    /// Usually a step that makes sense, sometimes one aimed at any challenge at all.
    pub fn random_step(&self, random: &mut Rng) -> Step {
        let player = random.usize(..self.credits.len());
        let mut pick = |wanted: fn(Phase) -> bool| {
            let careless = random.u8(..5) == 0;
            let fitting =
                (0..self.wagers.len()).filter(|&index| careless || wanted(self.wagers[index].phase));
            random.choice(fitting.collect::<Vec<usize>>())
        };
        let open = pick(|phase| phase == Phase::Open);
        let playing = pick(|phase| matches!(phase, Phase::Playing { .. }));
        match (random.u8(..100), open, playing) {
            (0..16, Some(wager), _) => Step::Accept(player, wager),
            (16..20, Some(wager), _) => Step::Cancel(wager),
            (20..38, _, Some(wager)) => Step::Settle(wager),
            (38..52, _, Some(wager)) => Step::Play { wager, moves: random.choice([1, 2, 3, 42]).unwrap() },
            (52..55, _, Some(wager)) => Step::Resign(wager),
            (55..58, _, Some(wager)) => Step::AgreeDraw(wager),
            (58..66, _, Some(wager)) => Step::ClaimTimeout(wager),
            (66..76, ..) => Step::Withdraw(player),
            (76..80, ..) => Step::SetFrozen(player, random.bool()),
            (80..84, ..) => Step::Wait(random.choice([5, 4_000, 90_000]).unwrap()),
            _ => Step::Challenge(player, self.random_terms(random)),
        }
    }

    fn random_terms(&self, random: &mut Rng) -> Terms {
        Terms {
            stake: random.choice([0, 1, 777, 40_000, FUNDS / 2]).unwrap(),
            opponent: (random.u8(..8) == 0).then(|| random.usize(..self.credits.len())),
            creator_starts: Some(random.bool()),
            ..random.choice([DOTS, DOTS, Terms { grid_size: Some(2), ..DOTS }, CONNECT_FOUR]).unwrap()
        }
    }

    /// False if the step was refused. Panics if it went through when the model says that it must not.
    pub fn take(&mut self, step: Step) -> bool {
        match step {
            Step::Challenge(creator, terms) => self.challenge(creator, terms),
            Step::Accept(player, wager) => self.accept(player, wager),
            Step::Cancel(wager) => self.cancel(wager),
            Step::Settle(wager) => self.settle(wager),
            Step::Withdraw(player) => self.withdraw(player),
            Step::Play { wager, moves } => (0..moves).take_while(|_| self.play_one_move(wager)).count() > 0,
            Step::Resign(wager) => self.opponent(wager).is_some_and(|opponent| {
                self.f.dots(&self.address(wager)).try_resign(self.f.sender(opponent)).is_ok()
            }),
            Step::AgreeDraw(wager) => self.agree_draw(wager),
            Step::ClaimTimeout(wager) => {
                self.opponent(wager).is_some()
                    && self.f.dots(&self.address(wager)).try_claim_timeout().is_ok()
            }
            Step::SetFrozen(player, frozen) => {
                self.f.set_frozen(&self.f.players[player], frozen);
                true
            }
            Step::Wait(seconds) => {
                self.f.wait(seconds);
                true
            }
            Step::Live(step) => self.take_live(step),
        }
    }

    pub fn assert_books_balance(&self) {
        let staked = self.wagers.iter().map(|wager| match wager.phase {
            Phase::Open => wager.terms.stake,
            Phase::Playing { .. } => 2 * wager.terms.stake,
            Phase::Closed => 0,
        });
        let credits: Vec<i128> = (0..self.credits.len()).map(|player| self.f.credit(player)).collect();
        assert_eq!(credits, self.credits);
        assert_eq!(self.f.held(), staked.sum::<i128>() + credits.iter().sum::<i128>() + self.live.held());
        self.assert_live_books_balance();
    }

    pub fn address(&self, wager: usize) -> Address {
        AddressPayload::ContractIdHash(self.id(wager)).to_address(&self.f.env)
    }

    /// Some while the match is unsettled.
    pub fn opponent(&self, wager: usize) -> Option<usize> {
        if let Phase::Playing { opponent } = self.wagers[wager].phase { Some(opponent) } else { None }
    }

    pub fn turn(&self, wager: usize) -> Address {
        let address = self.address(wager);
        match self.wagers[wager].terms.game {
            Game::Dots => self.f.dots(&address).get_state().turn,
            Game::ConnectFour => self.f.connect_four(&address).get_state().turn,
        }
    }

    /// What an ended match owes this player, by the match's own account.
    pub fn share(&self, wager: usize, player: usize) -> i128 {
        let outcome = self.f.dots(&self.address(wager)).get_outcome();
        let stake = self.wagers[wager].terms.stake;
        match outcome.status {
            Status::Won if outcome.winner.as_ref() == Some(&self.f.players[player]) => 2 * stake,
            Status::Won => 0,
            Status::Drawn | Status::Aborted => stake,
            Status::NotStarted | Status::InProgress => panic!("a match was paid before its end"),
        }
    }

    fn id(&self, wager: usize) -> Id {
        BytesN::from_array(&self.f.env, &self.wagers[wager].id)
    }

    fn challenge(&mut self, creator: usize, terms: Terms) -> bool {
        let Ok(id) = self.f.try_challenge(creator, terms) else { return false };
        assert!(self.wagers.iter().all(|wager| wager.id != id.to_array()), "an id was given twice");
        self.credits[creator] -= terms.from_credit.unwrap_or(0);
        self.wagers.push(Wager { id: id.to_array(), creator, terms, phase: Phase::Open });
        true
    }

    fn accept(&mut self, opponent: usize, wager: usize) -> bool {
        let accepted = self.f.try_accept(opponent, &self.id(wager)).is_ok();
        if accepted {
            assert_eq!(self.wagers[wager].phase, Phase::Open);
            self.wagers[wager].phase = Phase::Playing { opponent };
        }
        accepted
    }

    fn cancel(&mut self, wager: usize) -> bool {
        let Wager { creator, terms, phase, .. } = self.wagers[wager];
        self.f.sender(creator);
        let cancelled = flatten(self.f.arena.try_cancel(&self.id(wager))).is_ok();
        assert_eq!(cancelled, phase == Phase::Open);
        if cancelled {
            self.credits[creator] += terms.stake;
            self.wagers[wager].phase = Phase::Closed;
        }
        cancelled
    }

    /// Settles last, so that the host's costs and signers are that call's.
    fn settle(&mut self, wager: usize) -> bool {
        let address = self.address(wager);
        let ended = self.opponent(wager).filter(|_| self.f.dots(&address).get_outcome().status.is_over());
        if let Some(opponent) = ended {
            for player in [self.wagers[wager].creator, opponent] {
                self.credits[player] += self.share(wager, player);
            }
            self.wagers[wager].phase = Phase::Closed;
        }
        let settled = flatten(self.f.arena.try_settle(&address)).is_ok();
        assert_eq!(settled, ended.is_some(), "an ended match pays exactly once");
        settled
    }

    fn withdraw(&mut self, player: usize) -> bool {
        let Ok(amount) = self.f.try_withdraw(player) else { return false };
        assert_eq!(amount, std::mem::take(&mut self.credits[player]));
        true
    }

    fn agree_draw(&self, wager: usize) -> bool {
        let Some(opponent) = self.opponent(wager) else { return false };
        let game = self.f.dots(&self.address(wager));
        game.try_offer(self.f.sender(self.wagers[wager].creator), &OfferKind::Draw).is_ok()
            && game.try_accept(self.f.sender(opponent), &OfferKind::Draw, &None).is_ok()
    }

    /// Each match has an order of its own in which its edges are drawn or its columns filled.
    fn play_one_move(&self, wager: usize) -> bool {
        if self.opponent(wager).is_none() {
            return false;
        }
        let (address, mut order) = (self.address(wager), Rng::with_seed(wager as u64));
        if let Some(size) = self.wagers[wager].terms.grid_size {
            let (game, grid) = (self.f.dots(&address), Grid::new(size, size).unwrap());
            let mut lines: Vec<Line> = grid.edges().map(|edge| grid.ends(edge)).collect();
            order.shuffle(&mut lines);
            let state = game.get_state();
            let line = lines.get(state.move_count as usize);
            line.is_some_and(|(from, to)| game.try_play(self.as_sender(&state.turn), from, to).is_ok())
        } else {
            let game = self.f.connect_four(&address);
            let mut columns: Vec<u32> = (0..42).map(|cell| cell % 7).collect();
            order.shuffle(&mut columns);
            let state = game.get_state();
            let column = columns.get(state.move_count as usize);
            column
                .is_some_and(|column| game.try_drop_piece(self.as_sender(&state.turn), column, &None).is_ok())
        }
    }

    fn as_sender<'a>(&self, player: &'a Address) -> &'a Address {
        dots_testkit::use_as_source(&self.f.env, player);
        player
    }
}
