use crate::{Grid, Refusal, Square};

/// The cards in a hand.
pub const HAND: usize = 3;

/// How many of Pass, Shield and Veto a seat may play in a game.
const MOST_WITHOUT_MINES: usize = 2;

/// What a seat can seal, and later play once.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Card {
    /// Takes this square from the opponent, with those of theirs that share a side with it.
    Mine(Square),
    /// Ends a turn with no edge.
    Pass,
    /// Undoes a Mine.
    Shield,
    /// Undoes a turn, a Pass, a Shield or a Veto.
    Veto,
}

/// A hand as it is sealed. None is a card that lies face down.
pub type Picks = [Option<Card>; HAND];

/// A hand as a contract or an opponent sees it sealed.
pub const FACE_DOWN: Picks = [None; HAND];

impl Card {
    /// Hands differ in which of Pass, Shield and Veto they hold. A second copy of one is no kind: it is never played.
    pub const KINDS_OF_HAND: u8 = 8;

    /// Bit n of `kind` puts the nth of Pass, Shield and Veto in slot n. `mine` fills each other slot.
    pub fn hand_of_kind(kind: u8, mine: impl Fn(usize) -> Self) -> Picks {
        let others = [Self::Pass, Self::Shield, Self::Veto];
        core::array::from_fn(|slot| Some(if kind >> slot & 1 == 1 { others[slot] } else { mine(slot) }))
    }

    /// Each card that can be sealed on this grid.
    pub fn all(grid: Grid) -> impl Iterator<Item = Self> {
        (0..u8::MAX).map_while(move |code| Self::from_code(grid, code))
    }

    /// Its place in [`Self::all`]. A seal, the log and the stored hand all hold this byte.
    pub fn code(self) -> u8 {
        match self {
            Self::Pass => 0,
            Self::Shield => 1,
            Self::Veto => 2,
            Self::Mine(square) => 3 + square.id() as u8,
        }
    }

    /// None for a Mine off this grid.
    pub fn from_code(grid: Grid, code: u8) -> Option<Self> {
        match code {
            0 => Some(Self::Pass),
            1 => Some(Self::Shield),
            2 => Some(Self::Veto),
            _ => grid.square_with_id(u32::from(code) - 3).ok().map(Self::Mine),
        }
    }

    fn is_unique(self) -> bool {
        !matches!(self, Self::Mine(_))
    }
}

/// One seat's cards: those played, in that order, and then those still sealed.
///
/// Any three cards are a hand, since a contract cannot see what is sealed. Every limit is on what is played.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Hand {
    pub(crate) cards: Picks,
    pub(crate) played: usize,
}

impl Hand {
    /// The cards played so far, in order.
    pub fn played(&self) -> impl Iterator<Item = Card> {
        self.cards[..self.played].iter().filter_map(|card| *card)
    }

    /// None for each card that lies face down.
    pub fn sealed(&self) -> impl Iterator<Item = Option<Card>> {
        self.cards[self.played..].iter().copied()
    }

    /// Without the card. One that lies face down may turn out to be any card.
    pub(crate) fn spend(mut self, card: Card) -> Result<Self, Refusal> {
        let is_repeat = self.played().any(|played| played == card);
        let place = |wanted| self.sealed().position(|sealed| sealed == wanted);
        let found = place(Some(card)).or(place(None)).filter(|_| !(is_repeat && card.is_unique()));
        let at =
            self.played + found.ok_or(if is_repeat { Refusal::CardSpent } else { Refusal::CardNotHeld })?;
        if card.is_unique() && self.played().filter(|played| played.is_unique()).count() == MOST_WITHOUT_MINES
        {
            return Err(Refusal::InvalidHand);
        }
        self.cards[at] = self.cards[self.played];
        self.cards[self.played] = Some(card);
        self.played += 1;
        Ok(self)
    }

    pub(crate) fn hide(&mut self) {
        self.cards[self.played..].fill(None);
    }
}
