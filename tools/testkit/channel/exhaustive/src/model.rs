//! The search: which steps can follow which, and what must hold.

use std::sync::Arc;

use dots_match::{Argument, Call, Ending, OfferKind, Seat};
use stateright::{Checker, HasDiscoveries, Model, Property};
use testkit_channel::{Failure, Violation, call_of};

use crate::Scope;
use crate::cheat::{Cheat, Word};
use crate::ledger::Ledger;
use crate::seat::{Honest, Step};
use crate::table::{Id, Memo, Table};

pub struct Report {
    pub states: usize,
    /// The first violation, with a shortest way to it. Without one, every state was visited.
    pub counterexample: Option<(Violation, Vec<String>)>,
    /// The kinds of ending that the search reached.
    pub endings: Vec<&'static str>,
}

pub fn check(scope: Scope) -> Report {
    let checker = Search::new(scope).checker().finish_when(HasDiscoveries::AnyFailures).spawn_bfs().join();
    let (mut counterexample, mut endings) = (None, Vec::new());
    for (name, path) in checker.discoveries() {
        match *path.last_state() {
            Node::Harmed(violation) => {
                let steps = path.into_actions().into_iter().map(|step| checker.model().describe(step.label));
                counterexample = Some((violation, steps.collect()));
            }
            _ => endings.push(name),
        }
    }
    endings.sort_unstable();
    Report { states: checker.unique_state_count(), counterexample, endings }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Node {
    Live(Live),
    Ended(&'static str),
    Harmed(Violation),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Live {
    seat: Id,
    ledger: Id,
    /// The seat's transaction that is on its way.
    sent: Option<Id>,
    offer: Offer,
}

/// The seat's offer of a draw, which travels beside its other transactions.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Offer {
    None,
    Sent,
    Landed,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Label {
    Plain(&'static str),
    Text(Id),
    Call(&'static str, Id),
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct Edge {
    label: Label,
    to: Node,
}

type Next = Result<Id, Violation>;

/// All that depends on the seat alone.
struct SeatOptions {
    steps: Vec<(Id, Next)>,
    submissions: Vec<(Id, Next)>,
    offer: Option<Next>,
    cheats_calls: Vec<Id>,
    due: Option<Id>,
    can_move: bool,
}

/// All that depends on the ledger alone.
struct LedgerOptions {
    cheats_calls: Vec<Id>,
    offer: Id,
    later: Option<(Id, bool)>,
}

struct Search {
    scope: Scope,
    cheat: Cheat,
    seats: Table<Honest>,
    ledgers: Table<Ledger>,
    calls: Table<Call>,
    texts: Table<String>,
    seat_options: Memo<Id, Arc<SeatOptions>>,
    ledger_options: Memo<Id, Arc<LedgerOptions>>,
    /// By the log that they build on.
    words: Memo<Vec<u8>, Arc<[Word]>>,
    signed_calls: Memo<Vec<u8>, Vec<Id>>,
    applied: Memo<(Id, Id), Result<Id, Failure>>,
    /// By what the seat does, the seat and the ledger.
    told: Memo<(&'static str, Id, Id), Next>,
    witnessed: Memo<(Id, Id, Id), Next>,
}

impl Search {
    fn new(scope: Scope) -> Self {
        Self {
            scope,
            cheat: Cheat::new(scope.seat.other(), &Ledger::closed(&scope).opened().state),
            seats: Table::default(),
            ledgers: Table::default(),
            calls: Table::default(),
            texts: Table::default(),
            seat_options: Memo::default(),
            ledger_options: Memo::default(),
            words: Memo::default(),
            signed_calls: Memo::default(),
            applied: Memo::default(),
            told: Memo::default(),
            witnessed: Memo::default(),
        }
    }

    fn seat(&self, step: Step) -> Next {
        Ok(self.seats.add(step?, Arc::clone))
    }

    fn ledger(&self, ledger: Ledger) -> Id {
        self.ledgers.add(ledger, |ledger| ledger.key())
    }

    fn call(&self, call: Call) -> Id {
        self.calls.add(call, Arc::clone)
    }

    fn seat_options(&self, id: Id) -> Arc<SeatOptions> {
        self.seat_options.get(id, || {
            let seat = self.seats.get(id);
            let line = seat.line();
            let words = self.words.get(line.packed_log(), || self.cheat.words(&line, &self.scope).into());
            let heard = words.iter().filter_map(|word| Some((word.text.clone(), seat.hear(word)?)));
            let steps = seat.user_steps(&self.scope).into_iter().chain(heard);
            let cheats_calls = seat.signed.iter().flat_map(|(board, signature)| {
                let calls = || {
                    self.cheat.calls_with(board, *signature).into_iter().map(|call| self.call(call)).collect()
                };
                self.signed_calls.get(board.packed_log(), calls)
            });
            Arc::new(SeatOptions {
                steps: steps
                    .map(|(text, step)| (self.texts.add(text, Arc::clone), self.seat(step)))
                    .collect(),
                submissions: seat
                    .submissions()
                    .into_iter()
                    .map(|(call, step)| (self.call(call), self.seat(step)))
                    .collect(),
                offer: seat.begin_offer(&self.scope).map(|step| self.seat(step)),
                cheats_calls: cheats_calls.collect(),
                due: seat.due().map(|call| self.call(call)),
                can_move: seat.can_move(),
            })
        })
    }

    fn ledger_options(&self, id: Id) -> Arc<LedgerOptions> {
        self.ledger_options.get(id, || {
            let ledger = self.ledgers.get(id);
            let calls = self.cheat.plain_calls(&ledger.state, self.scope.draw.is_some());
            Arc::new(LedgerOptions {
                cheats_calls: calls.into_iter().map(|call| self.call(call)).collect(),
                offer: self.call(call_of(
                    dots_match::Action::Offer(OfferKind::Draw),
                    self.scope.seat,
                    &ledger.state,
                )),
                later: ledger.later(&self.scope).map(|(later, waits)| (self.ledger(later), waits)),
            })
        })
    }

    fn tell(&self, name: &'static str, live: Live, step: fn(&Honest, &Ledger) -> Step) -> Next {
        let take = || self.seat(step(&self.seats.get(live.seat), &self.ledgers.get(live.ledger)));
        self.told.get((name, live.seat, live.ledger), take)
    }

    fn read(&self, live: Live) -> Next {
        self.tell("read", live, Honest::read)
    }

    fn is_idle(&self, live: Live) -> bool {
        let is_quiet = live.sent.is_none() && live.offer == Offer::None;
        let SeatOptions { due, can_move, .. } = *self.seat_options(live.seat);
        // A seat that repeats a refused call does not stop the clock.
        is_quiet
            && !can_move
            && self.read(live) == Ok(live.seat)
            && due.is_none_or(|call| self.apply(live.ledger, call).is_err())
    }

    fn apply(&self, ledger: Id, call: Id) -> Result<Id, Failure> {
        self.applied
            .get((ledger, call), || Ok(self.ledger(self.ledgers.get(ledger).apply(&self.calls.get(call))?)))
    }

    /// After a change of the ledger.
    fn changed(&self, live: Live) -> Node {
        if self.scope.lags { Node::Live(live) } else { with_seat(live, self.read(live)) }
    }

    /// `from` without the call, if it was the seat's.
    fn land(&self, from: Live, sender: Seat, call: Id) -> Node {
        let is_own = sender == self.scope.seat;
        let ledger = match self.apply(from.ledger, call) {
            Ok(ledger) => ledger,
            Err(Failure::Trapped) if is_own => return Node::Harmed(Violation::BadSignature),
            Err(_) => return Node::Live(from),
        };
        let after = self.ledgers.get(ledger);
        let judge = || {
            let (seat, before) = (self.seats.get(from.seat), self.ledgers.get(from.ledger));
            self.seat(seat.witness(sender, &self.calls.get(call), &before, &after))
        };
        // Of the cheat's calls, only one that ends the match can do harm.
        let is_judged =
            is_own || after.state.ending.is_some_and(|ending| !matches!(ending, Ending::Resignation { .. }));
        let judged =
            if is_judged { self.witnessed.get((from.seat, from.ledger, call), judge) } else { Ok(from.seat) };
        match (judged, after.state.ending) {
            // A seat that is late by its user's leave can be called off before it has caught up.
            (Err(Violation::CalledOff), _)
                if !self.scope.ranked && !self.scope.is_punctual && !self.is_idle(from) =>
            {
                Node::Ended(CALLED_OFF)
            }
            (Err(violation), _) => Node::Harmed(violation),
            (Ok(seat), None) => self.changed(Live { seat, ledger, ..from }),
            (Ok(_), Some(Ending::Played(_))) => Node::Ended(BY_THE_BOARD),
            (Ok(_), Some(Ending::Timeout { .. })) => Node::Ended(ON_TIME),
            (Ok(_), Some(Ending::AgreedDraw)) => Node::Ended(DRAWN),
            (Ok(_), Some(Ending::Aborted)) => Node::Ended(CALLED_OFF),
            (Ok(_), Some(Ending::Resignation { .. })) => Node::Ended("resigned"),
        }
    }

    fn describe(&self, label: Label) -> String {
        match label {
            Label::Plain(text) => text.into(),
            Label::Text(id) => self.texts.get(id).to_string(),
            Label::Call(who, id) => {
                let call = self.calls.get(id);
                let shown = call.arguments.iter().filter_map(|argument| match argument {
                    ("log", Argument::Bytes(log)) => Some(format!(" {log:?}")),
                    (_, edges @ Argument::List(_)) => Some(
                        format!(" {edges:?}").replace("List", "").replace("U32", "").replace(['(', ')'], ""),
                    ),
                    _ => None,
                });
                format!("{who} {}{}", call.function, shown.collect::<String>())
            }
        }
    }
}

fn with_seat(live: Live, seat: Next) -> Node {
    seat.map_or_else(Node::Harmed, |seat| Node::Live(Live { seat, ..live }))
}

const BY_THE_BOARD: &str = "by the board";
const CALLED_OFF: &str = "called off";
const DRAWN: &str = "drawn";
const ON_TIME: &str = "on time";

impl Model for Search {
    type State = Node;
    type Action = Edge;

    fn init_states(&self) -> Vec<Node> {
        let closed = Ledger::closed(&self.scope);
        let open = closed.clone().opened();
        let seat = self.seat(Honest::new(&self.scope, &closed).read(&open)).unwrap();
        vec![Node::Live(Live { seat, ledger: self.ledger(open), sent: None, offer: Offer::None })]
    }

    fn actions(&self, node: &Node, edges: &mut Vec<Edge>) {
        let Node::Live(live) = *node else { return };
        let (seat, ledger) = (self.seat_options(live.seat), self.ledger_options(live.ledger));
        let mut add = |label, to| edges.extend((to != *node).then_some(Edge { label, to }));

        for &(text, next) in &seat.steps {
            add(Label::Text(text), with_seat(live, next));
        }
        for &call in seat.cheats_calls.iter().chain(&ledger.cheats_calls) {
            add(Label::Call("the cheat lands", call), self.land(live, self.cheat.seat, call));
        }
        match live.sent {
            Some(call) => add(
                Label::Call("the seat lands", call),
                self.land(Live { sent: None, ..live }, self.scope.seat, call),
            ),
            None => seat.submissions.iter().for_each(|&(call, next)| {
                add(Label::Call("the seat sends", call), with_seat(Live { sent: Some(call), ..live }, next));
            }),
        }
        match (live.offer, seat.offer) {
            (Offer::None, None) => {}
            (Offer::None, Some(next)) => add(
                Label::Plain("the seat sends an offer"),
                with_seat(Live { offer: Offer::Sent, ..live }, next),
            ),
            (offer, _) => {
                if offer == Offer::Sent {
                    let landed =
                        self.land(Live { offer: Offer::Landed, ..live }, self.scope.seat, ledger.offer);
                    add(Label::Plain("the seat's offer lands"), landed);
                }
                let ended = self.tell("end offer", live, Honest::end_offer);
                add(
                    Label::Plain("the seat's call to offer is over"),
                    with_seat(Live { offer: Offer::None, ..live }, ended),
                );
            }
        }
        add(Label::Plain("the seat reads"), with_seat(live, self.read(live)));
        if self.scope.lags {
            add(
                Label::Plain("the seat restarts"),
                with_seat(live, self.tell("restart", live, Honest::restart)),
            );
        }
        if let Some((ledger, waits)) = ledger.later.filter(|(_, waits)| !waits || self.is_idle(live)) {
            // An idle seat knows the deadline, so its own clock tells it what this read does.
            let later = Live { ledger, ..live };
            add(
                Label::Plain("time passes"),
                if waits { with_seat(later, self.read(later)) } else { self.changed(later) },
            );
        }
    }

    fn next_state(&self, _: &Node, edge: Edge) -> Option<Node> {
        Some(edge.to)
    }

    fn properties(&self) -> Vec<Property<Self>> {
        vec![
            Property::always("the honest seat suffers no violation", |_, node| {
                !matches!(node, Node::Harmed(_))
            }),
            Property::sometimes(BY_THE_BOARD, |_, node| *node == Node::Ended(BY_THE_BOARD)),
            Property::sometimes(CALLED_OFF, |_, node| *node == Node::Ended(CALLED_OFF)),
            Property::sometimes(DRAWN, |_, node| *node == Node::Ended(DRAWN)),
            Property::sometimes(ON_TIME, |_, node| *node == Node::Ended(ON_TIME)),
        ]
    }
}
