//! The subcommands that only read.

use clap::Args;
use serde::Serialize;
use serde_json::json;

use super::agenda::{Agenda, Situation, Unsettled};
use super::contract::{Arena, Venue};
use super::records::{Challenge, Rating, Stage};
use super::token::Token;
use crate::commands::options::Format;
use crate::error::Result;
use crate::game::Kind;
use crate::output::{self, printable};
use crate::stellar::Clock;
use crate::values;
use crate::view::{duration, short};

#[derive(Args)]
pub struct Reader {
    #[command(flatten)]
    format: Format,
    #[command(flatten)]
    venue: Venue,
}

impl Reader {
    /// Prints the items as JSON, one to a line, or else what `describe` gives.
    fn print<T: Serialize>(&self, items: &[T], describe: impl FnOnce() -> Result<Vec<String>>) -> Result<()> {
        if self.format.json {
            items.iter().try_for_each(|item| output::json(&json!(item)))
        } else {
            describe()?.iter().try_for_each(|line| output::line(printable(line)))
        }
    }

    pub fn lobby(self) -> Result<()> {
        let arena = self.venue.open()?;
        let lobby = arena.lobby()?;
        self.print(&lobby, || match lobby.as_slice() {
            [] => Ok(vec!["Nobody is waiting for a match.".to_owned()]),
            challenges => Ok(Words::new(&arena)?.challenges(challenges)),
        })
    }
}

#[derive(Args)]
pub struct Show {
    /// The challenge's id
    #[arg(value_parser = values::hash)]
    id: String,
    #[command(flatten)]
    reader: Reader,
}

impl Show {
    pub fn run(self) -> Result<()> {
        let arena = self.reader.venue.open()?;
        let found = [arena.challenge(&self.id)?];
        self.reader.print(&found, || Ok(Words::new(&arena)?.challenges(&found)))
    }
}

#[derive(Args)]
pub struct Status {
    /// An identity or an address
    player: String,
    #[command(flatten)]
    reader: Reader,
}

impl Status {
    pub fn run(self) -> Result<()> {
        let arena = self.reader.venue.open()?;
        let agenda = Agenda::read(&arena, &arena.stellar.address(&self.player)?)?;
        self.reader.print(&[&agenda], || {
            let words = Words::new(&arena)?;
            let mut lines = vec![
                format!("Credit: {}", words.token.format(agenda.player.credit.0)),
                rating(Kind::Dots, &agenda.player.dots),
                rating(Kind::ConnectFour, &agenda.player.connect_four),
            ];
            lines.extend(agenda.matches.iter().flat_map(|found| words.unsettled(found)));
            lines.extend(words.challenges(&agenda.challenges));
            Ok(lines)
        })
    }
}

#[derive(Args)]
pub struct Top {
    /// Whose ratings
    #[arg(long, value_enum, default_value = "dots")]
    game: Kind,
    /// King of the Chain instead, on a board with this many dots each way
    #[arg(long, value_name = "DOTS", conflicts_with = "game")]
    chains: Option<u32>,
    #[command(flatten)]
    reader: Reader,
}

impl Top {
    pub fn run(self) -> Result<()> {
        let arena = self.reader.venue.open()?;
        let places = match self.chains {
            Some(grid_size) => arena.top_chains(grid_size)?,
            None => arena.top_ratings(self.game.into())?,
        };
        self.reader.print(&places, || {
            if places.is_empty() {
                return Ok(vec!["Nobody is on this list yet.".to_owned()]);
            }
            Ok((1..)
                .zip(&places)
                .map(|(rank, place)| format!("{rank:>2}. {:>4}  {}", place.score, place.player))
                .collect())
        })
    }
}

fn rating(kind: Kind, Rating { elo, wins, draws, losses }: &Rating) -> String {
    format!("{}: rated {elo}; {wins} won, {draws} drawn, {losses} lost", kind.title())
}

/// Describes challenges and matches, each as an id or address and indented lines under it.
struct Words {
    token: Token,
    now: u64,
}

impl Words {
    fn new(arena: &Arena) -> Result<Self> {
        Ok(Self { token: arena.token()?, now: Clock::new(arena.stellar).now() })
    }

    fn challenges(&self, challenges: &[Challenge]) -> Vec<String> {
        let describe =
            |found: &Challenge| [found.id.clone(), self.terms(found), format!("  {}", self.stage(found))];
        challenges.iter().flat_map(describe).collect()
    }

    fn terms(&self, challenge: &Challenge) -> String {
        let game = challenge
            .grid_size
            .map_or(Kind::ConnectFour.title().to_owned(), |size| format!("Dots {size}x{size}"));
        let stake = match challenge.stake.0 {
            0 => "no stake".to_owned(),
            stake => format!("{} each", self.token.format(stake)),
        };
        format!(
            "  {game}, {stake}, {} a move; {} ({}) moves {} against {}",
            duration(challenge.move_seconds.into()),
            short(&challenge.creator),
            challenge.creator_elo,
            if challenge.creator_starts { "first" } else { "second" },
            challenge.opponent.as_deref().map_or("anyone".to_owned(), short),
        )
    }

    fn stage(&self, challenge: &Challenge) -> String {
        let address = challenge.match_address.as_deref().unwrap_or_default();
        match (challenge.stage, &challenge.winner) {
            (Stage::Open, _) => format!("Open for {}", self.time_until(challenge.expires_at)),
            (Stage::Expired, _) => "Expired".to_owned(),
            (Stage::Cancelled, _) => "Cancelled".to_owned(),
            (Stage::Accepted, _) => format!("Accepted: {address}"),
            (Stage::Settled, Some(winner)) => format!("Won by {}: {address}", short(winner)),
            (Stage::Settled, None) => format!("Refunded: {address}"),
        }
    }

    fn unsettled(&self, found: &Unsettled) -> [String; 3] {
        let left = self.time_until(found.deadline.unwrap_or(0));
        let situation = match found.situation {
            Situation::YourTurn => format!("Your turn, {left} left"),
            Situation::TheirTurn => format!("Their turn, {left} left"),
            Situation::Overdue => "Time is up; collect to end it".to_owned(),
            Situation::Won => "Won; collect to settle it".to_owned(),
            Situation::Lost => "Lost; collect to settle it".to_owned(),
            Situation::Drawn => "Drawn; collect to settle it".to_owned(),
            Situation::Aborted => "Aborted; collect to settle it".to_owned(),
        };
        [found.address.clone(), self.terms(&found.challenge), format!("  {situation}")]
    }

    fn time_until(&self, time: u64) -> String {
        duration(time.saturating_sub(self.now))
    }
}
