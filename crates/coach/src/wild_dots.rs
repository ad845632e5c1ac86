//! Wild Dots. With cards face down nothing can be proved, so the coach only says what a move does.

use dots_match::games::dots::Ends;
use dots_match::{Budget, Error, Move, Result};
use wild_dots_rules::{Action, Answerable, Card, Decision, Position};

use crate::prelude::*;
use crate::tutor::{Outlook, Tutor, Verdict, counted};

impl Tutor for Position {
    fn verdicts(&self, _: &[Move], _: Budget, _: &mut dyn FnMut(u64)) -> Result<Vec<Verdict>> {
        Err(no_review())
    }

    fn why(&self, next: Move, known: Outlook) -> Result<String> {
        let action = next.own::<Self>()?.on(self.grid())?;
        let mut after = self.clone();
        after.act(self.turn(), action)?;
        let gain = after.board().score(self.turn()).saturating_sub(self.board().score(self.turn()));
        let squares = counted(gain as usize, "square");
        Ok(match (action, self.decision()) {
            (Action::Edge(edge), _) => {
                format!("Cards aside: {}", self.board().why(Ends::of(self.grid(), edge).into(), known)?)
            }
            (Action::Pick(character), _) => format!("{}.", character.power()),
            (Action::Seal(_), _) => {
                "Any hand can win, so choose one that your opponent will not expect.".into()
            }
            (Action::Allow, _) => "It lets the board stand, and spends no card.".into(),
            (Action::Card(Card::Mine(_)), _) => format!("It takes {squares}, unless a Shield stops it."),
            (Action::Card(Card::Pass), _) => "It makes your opponent move in your place.".into(),
            (_, Some(Decision::Answer(Answerable::Turn))) => {
                "It rewinds that turn, which must then begin elsewhere.".into()
            }
            _ if gain > 0 => format!("It undoes that card, and wins back {squares}."),
            _ => "It undoes that card.".into(),
        })
    }

    fn fault(&self, _: Move, _: Move) -> Result<&'static str> {
        Err(no_review())
    }
}

fn no_review() -> Error {
    Error::bad_input("Wild Dots has no review, since best play depends on cards that nobody saw.")
}
