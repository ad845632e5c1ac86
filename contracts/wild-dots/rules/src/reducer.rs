//! An action in three steps: check it, carry it out, and open the next decision. Only the first can refuse.

use crate::position::Moment;
use crate::ruleset::Question;
use crate::{Action, Answerable, Blast, Card, Decision, Edge, Hand, Position, Refusal, Seat, Square};

impl Position {
    /// Gives the squares that the action closed. A refusal changes nothing.
    pub fn act(&mut self, seat: Seat, action: Action) -> Result<u32, Refusal> {
        self.hands[seat.index()] = self.checked_hand(seat, action)?;
        let mut squares_closed = 0;
        let answerable = match action {
            Action::Pick(character) => {
                self.ruleset.register(seat, character);
                None
            }
            Action::Seal(_) => None,
            Action::Edge(edge) => {
                squares_closed = self.draw(edge);
                (squares_closed == 0 || self.is_full()).then_some(Answerable::Turn)
            }
            Action::Card(card) => Some(self.play(card)),
            Action::Allow => None,
        };
        self.content[seat.index()] = self.is_full();
        if action != Action::Allow {
            self.content = [false; 2];
        }
        self.action_count += 1;
        (self.turn, self.decision) =
            self.next_decision(seat, answerable).map_or((seat, None), |(by, it)| (by, Some(it)));
        Ok(squares_closed)
    }

    /// Whether [`Self::act`] would take the action.
    pub fn check(&self, seat: Seat, action: Action) -> Result<(), Refusal> {
        self.checked_hand(seat, action).map(drop)
    }

    /// The seat's hand after a legal action.
    fn checked_hand(&self, seat: Seat, action: Action) -> Result<Option<Hand>, Refusal> {
        let decision = self.decision.ok_or(Refusal::GameOver)?;
        require(seat == self.turn, Refusal::NotYourTurn)?;
        let hand = self.hands[seat.index()];
        match (decision, action) {
            (Decision::Pick, Action::Pick(_)) => Ok(hand),
            (Decision::Pick, _) => Err(Refusal::PickFirst),
            (Decision::Seal, Action::Seal(cards)) => Ok(Some(Hand { cards, played: 0 })),
            (_, Action::Pick(_) | Action::Seal(_)) => Err(Refusal::AlreadyChosen),
            (Decision::Seal, _) => Err(Refusal::SealFirst),
            (_, Action::Allow) => require(decision != Decision::Move, Refusal::NothingToAnswer).and(Ok(hand)),
            (_, Action::Edge(edge)) => {
                require(edge.index() < self.grid().edge_count() as usize, Refusal::OutOfBounds)?;
                require(!self.board().is_drawn(edge), Refusal::EdgeDrawn)?;
                self.require_move(seat)?;
                require(self.vetoed_edge() != Some(edge), Refusal::EdgeVetoed).and(Ok(hand))
            }
            (_, Action::Card(card)) => {
                let left = hand.ok_or(Refusal::SealFirst)?.spend(card)?;
                self.check_card(seat, card, decision).and(Ok(Some(left)))
            }
        }
    }

    fn check_card(&self, seat: Seat, card: Card, decision: Decision) -> Result<(), Refusal> {
        match (card, decision) {
            (Card::Mine(square), _) => {
                self.require_move(seat)?;
                require(square.id() < self.grid().square_count(), Refusal::InvalidSquare)?;
                require(self.board().owner(square) == Some(seat.other()), Refusal::NotTheirSquare)
            }
            (Card::Pass, _) => {
                self.require_move(seat)?;
                let is_in_place = !self.now.mid_turn || self.ruleset.ask(seat, Question::MayPassAfterSquares);
                require(is_in_place && !self.is_full(), Refusal::CannotPass)
            }
            (Card::Shield, Decision::Answer(Answerable::Mine(_))) => {
                require(self.ruleset.ask(seat.other(), Question::MineMayBeShielded), Refusal::CannotShield)
            }
            (Card::Veto, Decision::Answer(answerable)) if !matches!(answerable, Answerable::Mine(_)) => {
                Ok(())
            }
            (Card::Shield | Card::Veto, _) => Err(Refusal::NothingToAnswer),
        }
    }

    /// On a full board, either seat may play a Mine whenever it decides.
    fn require_move(&self, seat: Seat) -> Result<(), Refusal> {
        require(self.board().turn() == seat || self.is_full(), Refusal::AnswerFirst)
    }

    fn draw(&mut self, edge: Edge) -> u32 {
        if !self.now.mid_turn {
            self.journal = Some(Moment { vetoed: Some(edge), ..self.now.clone() });
        }
        let closed = self.now.board.play_edge(edge).map_or(0, |played| played.squares_closed);
        (self.now.vetoed, self.now.mid_turn) = (None, closed > 0);
        closed
    }

    fn play(&mut self, card: Card) -> Answerable {
        match (card, self.contested()) {
            (Card::Mine(square), _) => Answerable::Mine(self.hand_over(self.blast(square))),
            (Card::Shield, Some(blast)) => Answerable::Shield(self.hand_over(blast)),
            (Card::Veto, Some(blast)) => Answerable::Veto(Some(self.hand_over(blast))),
            (Card::Pass, _) => {
                self.journal = Some(self.now.clone());
                self.now.board.pass_turn();
                (self.now.vetoed, self.now.mid_turn) = (None, false);
                Answerable::Pass
            }
            (Card::Shield | Card::Veto, None) => {
                if let Some(before) = &mut self.journal {
                    core::mem::swap(before, &mut self.now);
                }
                Answerable::Veto(None)
            }
        }
    }

    /// The mined square, and those of the same owner that share a side with it.
    fn blast(&self, mined: Square) -> Blast {
        let (board, grid) = (self.board(), self.grid());
        let near = grid.sides(mined).into_iter().flat_map(|side| grid.squares_beside(side)).flatten();
        let taken = near.filter(|square| board.owner(*square) == board.owner(mined));
        Blast(taken.fold(0, |squares, square| squares | 1 << square.id()))
    }

    /// In the journal too, since a Veto of the turn in which a Mine was played does not answer that Mine.
    fn hand_over(&mut self, blast: Blast) -> Blast {
        for square in blast.squares(self.grid()) {
            self.now.board.hand_over(square);
            if let Some(before) = &mut self.journal {
                before.board.hand_over(square);
            }
        }
        blast
    }

    /// It looks at how many cards a seat holds and never at which, so that being asked gives nothing away.
    fn next_decision(&self, actor: Seat, answerable: Option<Answerable>) -> Option<(Seat, Decision)> {
        let (other, both) = (actor.other(), [actor.other(), actor]);
        if self.ruleset.awaits_character(other) {
            Some((other, Decision::Pick))
        } else if self.hand(other).is_none() {
            Some((other, Decision::Seal))
        } else if let Some(answerable) = answerable.filter(|_| self.holds_cards(other)) {
            Some((other, Decision::Answer(answerable)))
        } else if self.is_full() {
            let waits = |seat: &Seat| self.holds_cards(*seat) && !self.content[seat.index()];
            both.into_iter().find(waits).map(|seat| (seat, Decision::LastCall))
        } else {
            Some((self.board().turn(), Decision::Move))
        }
    }
}

fn require(holds: bool, otherwise: Refusal) -> Result<(), Refusal> {
    if holds { Ok(()) } else { Err(otherwise) }
}
