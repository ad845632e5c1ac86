//! Random calls to every entry point, by everybody, with jumps in time.
//!
//! `Fixture::call` checks each call's signer, the entry's size and that a refusal changes nothing.
//! The other promises are checked here, from what `get_state` shows before and after.

use std::rc::Rc;

use dots_interface::table::OfferKind::{self, Draw, Rematch, Takeback};
use dots_interface::table::{Reason, Stage};
use dots_table_rules::Refusal;
use dots_testkit::fastrand::Rng;
use dots_testkit::{Account, Build, instance_entry};
use soroban_sdk::testutils::Address as _;
use soroban_sdk::{Address, Bytes, BytesN, IntoVal, Val};

use super::{CLOCKED, Fixture, Game, RANKED, Seen, Terms, UNCLOCKED, pen};

struct Call {
    signer: Option<Address>,
    function: &'static str,
    arguments: soroban_sdk::Vec<Val>,
    kind: OfferKind,
    /// The log that it brings.
    log: Vec<u8>,
}

pub struct Walk {
    table: Fixture,
    terms: Terms,
    random: Rng,
    /// The players, then an account and a contract that may become delegates, then a stranger.
    people: [Address; 5],
    changed_at: u64,
    /// When this round's channel left `Open`.
    left_open_at: Option<u64>,
    /// Each player's moves that kept the turn since then.
    captures: [u32; 2],
    /// Who has asked for a reset since the last move, ending or missed deadline.
    reset_askers: Vec<Address>,
    /// Whether the players set out to open a channel in each round.
    wants_channel: bool,
    /// The channel's stage after the last call.
    stage: Stage,
}

impl Walk {
    pub fn new(build: Build, game: Game, seed: u64) -> Self {
        let terms = [CLOCKED, RANKED, CLOCKED, UNCLOCKED][seed as usize % 4];
        let table = Fixture::on(build, game, terms);
        let ([alice, bob], env) = (table.players.clone(), &table.env);
        let people = [
            alice,
            bob,
            Account::create(env, 2).address,
            Address::generate(env),
            Account::create(env, 3).address,
        ];
        Self {
            terms,
            random: Rng::with_seed(seed),
            people,
            changed_at: table.now(),
            left_open_at: None,
            captures: [0; 2],
            reset_askers: Vec::new(),
            wants_channel: seed / 4 % 3 == 2,
            stage: Stage::Closed,
            table,
        }
    }

    /// Makes the call that `seed` picks. Gives its function and how the match stands, or its refusal.
    pub fn step(&mut self, seed: u64) -> Result<(&'static str, Reason), u32> {
        self.random.seed(seed);
        self.let_time_pass(&self.table.seen());
        let before = self.table.seen();
        let call = self.choose_for_channel(&before).unwrap_or_else(|| self.choose(&before));
        self.table.call(call.signer.as_ref(), call.function, call.arguments.clone())?;
        let after = self.table.seen();
        self.check_channel(&call, &before, &after);
        self.check_accepted(&call, &before, &after);
        self.check_that_waiting_ends_it(&after);
        Ok((call.function, after.table.outcome.reason))
    }

    fn let_time_pass(&mut self, seen: &Seen) {
        let now = self.table.now();
        // The opening is short, and has rules of its own for lateness.
        let odds = if seen.moves.len() < 2 { 8 } else { 40 };
        let later = match (self.random.u32(..odds), seen.deadline) {
            (0, Some(deadline)) => deadline - 1 + self.random.u64(..3),
            (1, _) => now + self.random.u64(..100),
            _ => now + self.random.u64(..2),
        };
        if seen.deadline.is_some_and(|deadline| now <= deadline && deadline < later) {
            self.reset_askers.clear();
        }
        self.table.set_time(later.max(now));
    }

    fn choose(&mut self, seen: &Seen) -> Call {
        let (table, random, env) = (&self.table, &mut self.random, &self.table.env);
        let among = if random.u32(..4) == 0 { 5 } else { 2 };
        let mut who = self.people[random.usize(..among)].clone();
        let open = seen.table.offers.first().filter(|_| random.u32(..4) > 0);
        let kind = open.map_or([Draw, Takeback, Rematch][random.usize(..3)], |offer| offer.kind);
        let revision =
            [None, Some(seen.revision), Some(seen.revision), Some(seen.revision + 1)][random.usize(..4)];
        let (function, arguments) = match random.u32(..60) {
            0 => ("resign", (&who,).into_val(env)),
            1..5 => {
                return Call {
                    signer: None,
                    function: "claim_timeout",
                    arguments: soroban_sdk::vec![env],
                    kind,
                    log: Vec::new(),
                };
            }
            5..11 => ("offer", (&who, kind).into_val(env)),
            11..18 => ("accept", (&who, kind, revision).into_val(env)),
            18..20 => ("decline", (&who,).into_val(env)),
            20..23 => {
                let expires_at = table.now() - 5 + random.u64(..60);
                ("set_delegate", (&who, &self.people[random.usize(..4)], expires_at).into_val(env))
            }
            23 => ("revoke_delegate", (&who,).into_val(env)),
            24..26 if table.game == Game::ConnectFour => ("reset_game", (&who,).into_val(env)),
            roll => {
                if roll % 3 == 0 {
                    who = self.people[random.usize(2..4)].clone();
                } else if roll % 3 == 1 {
                    who = seen.turn.clone();
                }
                // Few columns make for quick wins, and 12 is neither a column nor an edge.
                let number = if table.game == Game::Dots {
                    random.u32(..=12)
                } else {
                    [0, 1, 1, 12][random.usize(..4)]
                };
                table.move_call(&who, number, revision)
            }
        };
        Call { signer: Some(who), function, arguments, kind, log: Vec::new() }
    }

    /// Its signatures are sound, since a wrong one traps.
    fn choose_for_channel(&mut self, seen: &Seen) -> Option<Call> {
        let (table, random, env) = (&self.table, &mut self.random, &self.table.env);
        let is_opening = matches!(self.stage, Stage::Closed | Stage::Waiting) && seen.moves.is_empty();
        let in_twenty = match self.stage {
            _ if !self.wants_channel => 1,
            _ if is_opening => 17,
            Stage::Open => 12,
            _ => 4,
        };
        if random.u32(..20) >= in_twenty {
            return None;
        }
        let seat = random.usize(..2);
        let who = if random.u32(..8) == 0 { &self.people[4] } else { &self.people[seat] };
        let mut log = table.random_log(seen.table.first_seat, random);
        let roll = if is_opening && self.wants_channel { 0 } else { random.u32(..14) };
        if roll > 3 {
            log.truncate(random.usize(..=log.len().min(seen.moves.len() + 4)));
            log.extend((roll == 4).then(|| random.u8(..)));
        }
        let (function, arguments) = match roll {
            0 => {
                let key = pen(if random.u32(..4) == 0 { 0 } else { seat }).key();
                ("open_channel", (who, BytesN::from_array(env, &key)).into_val(env))
            }
            1 | 12.. => ("start_clock", (who,).into_val(env)),
            2 | 5 => {
                let [one, two] = [0, 1].map(|seat| table.signature(seat, &log));
                ("finish_channel", (Bytes::from_slice(env, &log), one, two).into_val(env))
            }
            _ => {
                let [last, previous] = table.last_two_signatures(&log);
                ("post_turns", (who, Bytes::from_slice(env, &log), last, previous).into_val(env))
            }
        };
        Some(Call {
            signer: (function != "finish_channel").then(|| who.clone()),
            function,
            arguments,
            kind: Draw,
            log,
        })
    }

    /// The stage moves only as the interface says, and the rank is the stored log's and only rises.
    fn check_channel(&mut self, call: &Call, before: &Seen, after: &Seen) {
        let (channel, is_live) = (self.table.channel(), !before.table.outcome.status.is_over());
        let turns = |seen: &Seen| {
            let log: Vec<u8> = seen.moves.iter().map(|number| *number as u8).collect();
            self.table.line(seen.table.first_seat, &log).unwrap().turns
        };
        assert_eq!(channel.turns, turns(after));
        let was_open = matches!(self.stage, Stage::Open | Stage::OnChain);
        let allowed: &[Stage] = match (self.stage, call.function) {
            (Stage::Closed, "open_channel") => &[Stage::Waiting],
            (_, "open_channel") => &[Stage::Open],
            (stage, _) if !was_open || !is_live => &[stage, Stage::Closed],
            (stage, "resign" | "finish_channel") => &[stage],
            _ => &[Stage::OnChain],
        };
        assert!(allowed.contains(&channel.stage), "{}: {:?} to {channel:?}", call.function, self.stage);
        if was_open && is_live {
            assert!(!["set_delegate", "revoke_delegate", "reset_game"].contains(&call.function));
            let least = turns(before) + u32::from(call.function == "post_turns");
            assert!(channel.turns >= least || call.function == "finish_channel");
            let may_end = ["finish_channel", "claim_timeout"].contains(&call.function);
            assert!(may_end || after.table.outcome.reason != Reason::Played);
        }
        if (self.stage, channel.stage) == (Stage::Open, Stage::OnChain) {
            (self.changed_at, self.left_open_at) = (self.table.now(), Some(self.table.now()));
        } else if channel.stage != Stage::OnChain {
            (self.left_open_at, self.captures) = (None, [0; 2]);
        }
        if channel.stage == Stage::Open {
            self.reset_askers.clear();
        }
        self.stage = channel.stage;
    }

    fn check_accepted(&mut self, call: &Call, before: &Seen, after: &Seen) {
        let now = self.table.now();
        let opponent_of =
            |who: &Address| self.table.players.iter().position(|player| player == who).map(|seat| 1 - seat);
        let is_move = ["play", "play_turn", "drop_piece"].contains(&call.function);
        let is_post = ["post_turns", "finish_channel"].contains(&call.function);
        let may_be_late = !self.terms.ranked && before.moves.len() < 2;
        let is_in_time = may_be_late || before.deadline.is_none_or(|deadline| now <= deadline);
        let mut agreed_restart = false;
        let mut agreed_takeback = false;
        match (call.function, &call.signer) {
            ("claim_timeout", _) => assert!(now > self.deadline().expect("a claim needs a clock")),
            (_, who) if is_post => {
                let is_party = who.as_ref().is_none_or(|who| self.table.players.contains(who));
                assert!(is_in_time && (is_party || before.deadline.is_some()));
                assert!(after.moves.iter().copied().eq(call.log.iter().copied().map(u32::from)));
            }
            (_, Some(who)) if is_move => {
                let seat = before.table.seats.iter().find(|seat| seat.player == before.turn).unwrap();
                let delegated = seat.delegate.as_ref() == Some(who) && Some(now) <= seat.delegate_expires_at;
                assert!(*who == before.turn || delegated);
                assert!(is_in_time);
            }
            ("accept", Some(who)) => {
                let offer = before.table.offers.first().expect("an open offer");
                assert_eq!((Some(offer.seat as usize), offer.kind), (opponent_of(who), call.kind));
                (agreed_restart, agreed_takeback) = (call.kind == Rematch, call.kind == Takeback);
            }
            ("reset_game", Some(who)) => {
                agreed_restart = self.reset_askers.contains(&self.table.players[opponent_of(who).unwrap()]);
                self.reset_askers.push(who.clone());
            }
            (_, who) => assert!(self.table.players.contains(who.as_ref().unwrap())),
        }

        assert!(!(self.terms.ranked && (agreed_restart || agreed_takeback)));
        if before.table.outcome.status.is_over() && !agreed_restart {
            assert_eq!((&after.table.outcome, &after.moves), (&before.table.outcome, &before.moves));
        }
        if before.table.outcome != after.table.outcome {
            self.reset_askers.clear();
        }
        if is_move || is_post || agreed_restart || agreed_takeback {
            let added = after.moves.len().saturating_sub(before.moves.len()) as u32;
            assert_eq!(after.revision, before.revision + added.max(1));
            if !is_move || self.earns_time(before, after) {
                self.changed_at = now;
            }
            self.reset_askers.clear();
        } else {
            assert_eq!(
                (after.revision, &after.moves, &after.turn),
                (before.revision, &before.moves, &before.turn)
            );
        }
        assert_eq!(after.deadline, self.deadline().filter(|_| !after.table.outcome.status.is_over()));
    }

    /// In a channel, a player's captures restart the clock once for each of the four squares.
    fn earns_time(&mut self, before: &Seen, after: &Seen) -> bool {
        let is_capture = self.table.game == Game::Dots && before.turn == after.turn && after.moves.len() < 12;
        if !is_capture || self.stage != Stage::OnChain {
            return true;
        }
        let captures = &mut self.captures[usize::from(after.turn == self.table.players[1])];
        *captures += 1;
        *captures <= 4
    }

    /// A full allowance after the clock last restarted and not within the answer window, unless a channel has
    /// stopped the clock.
    fn deadline(&self) -> Option<u64> {
        let window_end = self.left_open_at.map_or(0, |at| at + 300);
        self.terms
            .move_seconds
            .filter(|_| self.stage != Stage::Open)
            .map(|seconds| window_end.max(self.changed_at + u64::from(seconds)))
    }

    /// Waits and claims, which needs nobody's signature, and then puts the match and the time back.
    fn check_that_waiting_ends_it(&self, seen: &Seen) {
        let Some(deadline) = seen.deadline else { return };
        let (table, now) = (&self.table, self.table.now());
        let (entry, live_until) = instance_entry(&table.env, &table.contract);
        table.set_time(deadline);
        assert_eq!(table.claim_timeout(), Err(Refusal::TooEarly));
        table.set_time(deadline + 1);
        assert_eq!(table.claim_timeout(), Ok(()));
        let outcome = table.outcome();
        let is_provisional = self.stage == Stage::OnChain && outcome.reason == Reason::Played;
        assert!(outcome.status.is_over() && (is_provisional || outcome.winner.as_ref() != Some(&seen.turn)));
        table.env.host().add_ledger_entry(&Rc::new(entry.to_key()), &entry, Some(live_until)).unwrap();
        table.set_time(now);
    }
}
