use std::fmt::{self, Display, Formatter};

use dots_match::{Board, Seat};
use testkit_channel::{Setup, Shortcut, Violation};

/// What one search covers.
#[derive(Clone, Copy, Debug)]
pub struct Scope {
    pub dots: (u32, u32),
    /// The honest one.
    pub seat: Seat,
    pub ranked: bool,
    /// If there is talk of a draw, the cheat can also offer, accept or decline one on chain at any step.
    pub draw: Option<Draw>,
    /// Whether the seat reads the contract at any later step and not at once, and can restart from its record.
    pub lags: bool,
    /// Whether the seat neither sleeps through the start of the clock nor is late, as released code demands.
    pub is_punctual: bool,
    pub shortcuts: &'static [Shortcut],
    /// Whether the shell sends an offer without telling the player.
    pub hides_offers: bool,
}

/// The honest user's part in a draw, after this many moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Draw {
    /// The cheat may say that it agrees, or declines.
    Asks(usize),
    /// The user agrees if the cheat asks, and offers one unasked if the clock runs.
    Offers(usize),
}

/// A simpler design, in a scope where it must do this harm.
pub struct Flaw {
    pub name: &'static str,
    pub scope: Scope,
    pub harm: Violation,
}

impl Scope {
    pub const fn plain(dots: (u32, u32), seat: Seat) -> Self {
        Self {
            dots,
            seat,
            ranked: true,
            draw: None,
            lags: false,
            is_punctual: false,
            shortcuts: &[],
            hides_offers: false,
        }
    }

    /// Those that `make exhaustive` searches.
    pub fn all() -> Vec<Self> {
        let of_seat = |seat| {
            let (plain, wide) = (Self::plain((2, 2), seat), Self::plain((3, 2), seat));
            let lagging = [true, false].map(|ranked| Self { ranked, lags: true, ..plain });
            let draws = [Draw::Asks(2), Draw::Offers(2)].map(|draw| Self { draw: Some(draw), ..plain });
            [&lagging[..], &lagging.map(Self::on_released_code), &draws, &[wide]].concat()
        };
        Seat::BOTH.into_iter().flat_map(of_seat).collect()
    }

    pub const fn on_released_code(self) -> Self {
        Self { is_punctual: true, shortcuts: Shortcut::RELEASED, ..self }
    }

    pub(crate) fn has(&self, draw: fn(usize) -> Draw, board: &Board) -> bool {
        self.draw == Some(draw(board.steps().len()))
    }

    pub(crate) fn setup(&self) -> Setup {
        Setup { ranked: self.ranked, ..Setup::ranked(Some(self.dots), 0) }
    }
}

impl Display for Scope {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        write!(out, "{}x{}, seat {}", self.dots.0, self.dots.1, self.seat.number())?;
        let traits =
            [(!self.ranked, "unranked"), (self.lags, "lagging"), (self.is_punctual, "released code")];
        traits.iter().filter(|(is_so, _)| *is_so).try_for_each(|(_, name)| write!(out, ", {name}"))?;
        self.draw.map_or(Ok(()), |draw| write!(out, ", draw {draw:?}"))
    }
}

impl Flaw {
    pub const ALL: &[Self] = {
        use Shortcut::*;
        use Violation::*;
        const fn flaw(
            name: &'static str,
            scope: Scope,
            shortcuts: &'static [Shortcut],
            harm: Violation,
        ) -> Flaw {
            Flaw { name, scope: Scope { shortcuts, ..scope }, harm }
        }
        let (first, second) = (Scope::plain((2, 2), Seat::Zero), Scope::plain((2, 2), Seat::One));
        &[
            flaw("rank by edges", Scope::plain((3, 2), Seat::Zero), &[RankByEdges], TwoLines),
            flaw("end on a full board", Scope::plain((3, 2), Seat::Zero), &[EndOnFullBoard], LostCommitment),
            flaw("accept an equal rank", second, &[AcceptEqualRank], TwoLines),
            flaw("append only", first, &[AppendOnly], LostOnTime),
            flaw("no answer window", second, &[NoAnswerWindow], LostOnTime),
            flaw("no late post", Scope { ranked: false, ..second }, &[NoLatePost], CalledOff),
            flaw(
                "turns beside an offer",
                Scope { draw: Some(Draw::Offers(1)), hides_offers: true, ..first },
                &[],
                TrappedDraw,
            ),
        ]
    };
}
