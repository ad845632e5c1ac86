//! The live games of a [`Story`]. Every signature is kept, and is tried again long after it has gone stale.

use dots_interface::arena::{MAX_LIVE_GAMES, REST_SECONDS};
use dots_interface::table::{OfferKind, Status};
use dots_testkit::fastrand::Rng;

use super::live::{KEY_SECONDS, Offer, Round};
use super::story::{Step, Story};
use super::*;

/// The numbers index [`LiveModel`]'s lists.
#[derive(Clone, Copy, Debug)]
pub enum LiveStep {
    /// The player, their key, and the amounts from credit and from the wallet.
    SetKey(usize, usize, i128, i128),
    RevokeKey(usize),
    AddMatch(Terms),
    /// An offer, and the match to try.
    Start(Offer, usize),
    Finish(usize),
    /// The game, the loser's seat, and the moves before.
    Resign(usize, usize, usize),
    /// The game, and who sends it.
    StartClock(usize, usize),
    Post(usize),
    AgreeDraw(usize),
    ClaimTimeout(usize),
    Settle(usize),
}

/// What the model says of keys, matches and games.
#[derive(Clone, Default)]
pub struct LiveModel {
    /// Every key that was ever given.
    keys: Vec<KeyModel>,
    pub tables: Vec<TableModel>,
    offers: Vec<Offer>,
    pub games: Vec<GameModel>,
}

#[derive(Clone)]
struct KeyModel {
    player: usize,
    pen: usize,
    expires_at: u64,
    limit: i128,
    budget: i128,
    is_current: bool,
    /// Its stakes, less their payouts.
    lost: i128,
}

#[derive(Clone)]
pub struct TableModel {
    address: ScAddress,
    terms: Terms,
    /// None during a game.
    free_at: Option<u64>,
}

#[derive(Clone)]
pub struct GameModel {
    pub round: Round,
    pub is_settled: bool,
    table: usize,
    keys: [usize; 2],
}

impl LiveModel {
    /// All budgets, and the stakes of unsettled games.
    pub fn held(&self) -> i128 {
        let staked = self.games.iter().filter(|game| !game.is_settled).map(|game| 2 * game.round.offer.stake);
        staked.chain(self.keys.iter().map(|key| key.budget)).sum()
    }

    pub fn budget(&self, player: usize) -> i128 {
        self.key(player).map_or(0, |key| self.keys[key].budget)
    }

    pub fn unsettled(&self, player: usize) -> Vec<usize> {
        let is_open = |game: &GameModel| !game.is_settled && game.round.offer.players.contains(&player);
        (0..self.games.len()).filter(|&game| is_open(&self.games[game])).collect()
    }

    fn key(&self, player: usize) -> Option<usize> {
        self.keys.iter().position(|key| key.player == player && key.is_current)
    }

    fn starts(&self, player: usize) -> u32 {
        self.games.iter().filter(|game| game.round.offer.players.contains(&player)).count() as u32
    }

    /// Ends the player's key, and gives what was left of its budget.
    fn retire(&mut self, player: usize) -> i128 {
        let Some(key) = self.key(player) else { return 0 };
        self.keys[key].is_current = false;
        std::mem::take(&mut self.keys[key].budget)
    }

    fn may_start(&self, offer: &Offer, table: usize, now: u64) -> bool {
        let table = &self.tables[table];
        let is_ready = |seat: usize| {
            let player = offer.players[seat];
            self.key(player).map(|key| &self.keys[key]).is_some_and(|key| {
                key.pen == offer.pens[seat] && now <= key.expires_at && offer.stake <= key.budget
            }) && offer.starts[seat] == self.starts(player)
                && self.unsettled(player).len() < MAX_LIVE_GAMES
        };
        let is_free =
            table.terms.grid_size == offer.grid_size && table.free_at.is_some_and(|time| time <= now);
        is_free
            && now <= offer.expires_at
            && offer.players[0] != offer.players[1]
            && is_ready(0)
            && is_ready(1)
    }
}

impl Story {
    /// A step of a challenge one time in four, and otherwise of a live game.
    pub fn random_mixed_step(&self, random: &mut Rng) -> Step {
        if random.u8(..4) == 0 { self.random_step(random) } else { self.random_live_step(random) }
    }

    fn random_live_step(&self, random: &mut Rng) -> Step {
        let (model, player) = (&self.live, random.usize(..self.credits.len()));
        let careless = random.u8(..5) == 0;
        let games = (0..model.games.len()).filter(|&game| careless || !model.games[game].is_settled);
        let game = random.choice(games.collect::<Vec<usize>>());
        let is_free = |table: &usize| model.tables[*table].free_at.is_some_and(|time| time <= self.f.now());
        let tables = (0..model.tables.len()).filter(|table| careless || is_free(table));
        let table = random.choice(tables.collect::<Vec<usize>>());
        let from_credit = random.choice([0, self.credits[player], 1]).unwrap();
        Step::Live(match (random.u8(..100), game, table) {
            (0..10, Some(game), _) => LiveStep::Finish(game),
            (10..18, Some(game), _) => LiveStep::Resign(game, random.usize(..2), random.usize(..4)),
            (18..24, Some(game), _) => LiveStep::StartClock(game, player),
            (24..28, Some(game), _) => LiveStep::Post(game),
            (28..30, Some(game), _) => LiveStep::AgreeDraw(game),
            (30..37, Some(game), _) => LiveStep::ClaimTimeout(game),
            (37..45, Some(game), _) => LiveStep::Settle(game),
            (45..53, ..) => return Step::Wait(random.choice([5, 301, REST_SECONDS, 3_600]).unwrap()),
            (53..55, ..) => LiveStep::RevokeKey(player),
            (55..57, ..) => {
                return Step::Challenge(player, Terms { from_credit: Some(from_credit.min(STAKE)), ..DOTS });
            }
            (roll, ..) if (57..61).contains(&roll) || model.key(player).is_none() => {
                let (pen, from_wallet) =
                    (2 * player + random.usize(..2), random.choice([0, 900, 5_000]).unwrap());
                LiveStep::SetKey(player, pen, from_credit, from_wallet)
            }
            (61..67, _, Some(table)) if !model.offers.is_empty() => {
                LiveStep::Start(*random.choice(model.offers.iter().rev().take(3)).unwrap(), table)
            }
            (_, _, Some(table)) => {
                let players = [player, random.usize(..self.credits.len())];
                let stake = random.choice([0, 1, 700, model.budget(player)]).unwrap();
                let pens =
                    players.map(|player| model.key(player).map_or(2 * player, |key| model.keys[key].pen));
                let offer = self.f.offer(players, Terms { stake, ..model.tables[table].terms });
                LiveStep::Start(Offer { pens, ..offer }, table)
            }
            _ => LiveStep::AddMatch(random.choice([DOTS, CONNECT_FOUR]).unwrap()),
        })
    }

    pub(super) fn take_live(&mut self, step: LiveStep) -> bool {
        match step {
            LiveStep::SetKey(player, pen, from_credit, from_wallet) => {
                self.set_key(player, pen, from_credit, from_wallet)
            }
            LiveStep::RevokeKey(player) => {
                let revoked = self.f.try_revoke_key(player).is_ok();
                assert_eq!(revoked, self.live.key(player).is_some(), "nothing stops a revocation");
                self.credits[player] += self.live.retire(player);
                revoked
            }
            LiveStep::AddMatch(terms) => {
                self.live.tables.push(TableModel {
                    address: self.f.add_match(terms),
                    terms,
                    free_at: Some(0),
                });
                true
            }
            LiveStep::Start(offer, table) => self.start_live(offer, table),
            LiveStep::Finish(game) => self.conclude(game, None),
            LiveStep::Resign(game, loser, moves) => self.conclude(game, Some((loser, moves))),
            LiveStep::StartClock(game, player) => {
                self.f.channel(&self.live.games[game].round).try_start_clock(self.f.sender(player)).is_ok()
            }
            LiveStep::Post(game) => {
                let round = &self.live.games[game].round;
                self.f.post(round, self.f.sender(round.offer.players[0]), 3)
            }
            LiveStep::AgreeDraw(game) => {
                let Round { table, offer, .. } = &self.live.games[game].round;
                let (table, [one, two]) = (self.f.dots(&self.f.address(table)), offer.players);
                table.try_offer(self.f.sender(one), &OfferKind::Draw).is_ok()
                    && table.try_accept(self.f.sender(two), &OfferKind::Draw, &None).is_ok()
            }
            LiveStep::ClaimTimeout(game) => {
                self.f.dots(&self.f.address(&self.live.games[game].round.table)).try_claim_timeout().is_ok()
            }
            LiveStep::Settle(game) => self.settle_live(self.live.games[game].table),
        }
    }

    pub(super) fn assert_live_books_balance(&self) {
        for player in 0..self.credits.len() {
            let live = self.f.live(player);
            let modelled =
                (self.live.budget(player), self.live.starts(player), self.live.unsettled(player).len());
            assert_eq!((live.budget, live.starts, live.games.len() as usize), modelled);
        }
        assert!(self.live.keys.iter().all(|key| key.lost <= key.limit), "a key lost more than its budget");
    }

    /// What an ended game owes each seat, by the match's own account. None while it goes on.
    pub fn live_shares(&self, game: usize) -> Option<[i128; 2]> {
        let round = &self.live.games[game].round;
        let (outcome, stake) = (self.f.result(round), round.offer.stake);
        let share = |player: usize| match outcome.status {
            Status::Won if outcome.winner.as_ref() == Some(&self.f.players[player]) => 2 * stake,
            Status::Won => 0,
            _ => stake,
        };
        outcome.status.is_over().then(|| round.offer.players.map(share))
    }

    fn set_key(&mut self, player: usize, pen: usize, from_credit: i128, from_wallet: i128) -> bool {
        if self.f.try_set_key(player, pen, from_credit, from_wallet).is_err() {
            return false;
        }
        self.credits[player] += self.live.retire(player) - from_credit;
        assert!(self.credits[player] >= 0);
        let (limit, expires_at) = (from_credit + from_wallet, self.f.now() + KEY_SECONDS);
        self.live.keys.push(KeyModel {
            player,
            pen,
            expires_at,
            limit,
            budget: limit,
            is_current: true,
            lost: 0,
        });
        true
    }

    fn start_live(&mut self, offer: Offer, table: usize) -> bool {
        let (model, now) = (&mut self.live, self.f.now());
        model.offers.push(offer);
        let started = self.f.try_start(offer, &model.tables[table].address);
        assert_eq!(started.is_ok(), model.may_start(&offer, table, now), "{started:?}");
        let Ok(round) = started else { return false };
        let keys = offer.players.map(|player| model.key(player).unwrap());
        for key in keys {
            model.keys[key].budget -= offer.stake;
            model.keys[key].lost += offer.stake;
        }
        model.tables[table].free_at = None;
        model.games.push(GameModel { round, is_settled: false, table, keys });
        true
    }

    /// Concludes last, so that the host's costs and signers are that call's.
    fn conclude(&mut self, game: usize, resignation: Option<(usize, usize)>) -> bool {
        let GameModel { round, is_settled, .. } = self.live.games[game].clone();
        let ended = if is_settled { None } else { self.live_shares(game) };
        let (answer, winner) = match resignation {
            Some((loser, moves)) => {
                (self.f.try_conclude(&round, &self.f.resigned(&round, loser, moves)), 1 - loser)
            }
            None => (self.f.try_finish(&round), 0),
        };
        let is_late = resignation.is_none() && answer == Err(Failure::Match(Refusal::TooLate));
        assert_eq!(answer.is_ok(), !is_settled && !is_late, "a game pays exactly once: {answer:?}");
        if answer.is_ok() {
            let signed = [0, 1].map(|seat| if seat == winner { 2 * round.offer.stake } else { 0 });
            self.pay(game, ended.unwrap_or(signed));
        }
        answer.is_ok()
    }

    fn settle_live(&mut self, table: usize) -> bool {
        let game = self.live.games.iter().position(|game| game.table == table && !game.is_settled);
        let ended = game.and_then(|game| Some((game, self.live_shares(game)?)));
        let settled =
            flatten(self.f.arena.try_settle(&self.f.address(&self.live.tables[table].address))).is_ok();
        assert_eq!(settled, ended.is_some(), "an ended game pays exactly once");
        if let Some((game, shares)) = ended {
            self.pay(game, shares);
        }
        settled
    }

    fn pay(&mut self, game: usize, shares: [i128; 2]) {
        let game = &mut self.live.games[game];
        game.is_settled = true;
        self.live.tables[game.table].free_at = Some(self.f.now() + REST_SECONDS);
        for (key, share) in game.keys.into_iter().zip(shares) {
            let key = &mut self.live.keys[key];
            let refill = if key.is_current { share.min(key.limit - key.budget) } else { 0 };
            key.budget += refill;
            key.lost -= share;
            self.credits[key.player] += share - refill;
        }
    }
}
