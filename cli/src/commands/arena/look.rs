//! The subcommands that only read.

use clap::Args;
use dots_match::arena::{Outlook, Unsettled};
use dots_match::{Argument, Call, GAMES, GameInfo, Situation, Token};
use serde_json::{Value, json};

use super::contract::{Arena, ArenaOption, game_argument};
use super::records::{self, Challenge, Place, Player, Rating, Stage};
use crate::commands::options::{Format, GameOption, snake_name};
use crate::error::Result;
use crate::output::{self, printable};
use crate::values;
use crate::view::{OFF_CHAIN, duration, on_the_board, short};

#[derive(Args)]
pub struct Reader {
    #[command(flatten)]
    format: Format,
    #[command(flatten)]
    arena: ArenaOption,
}

impl Reader {
    /// Prints the items as JSON, one to a line, or else what `describe` gives.
    fn print(&self, items: &[Value], describe: impl FnOnce() -> Result<Vec<String>>) -> Result<()> {
        if self.format.json {
            items.iter().try_for_each(output::json)
        } else {
            describe()?.iter().try_for_each(|line| output::line(printable(line)))
        }
    }

    pub fn lobby(self) -> Result<()> {
        self.arena.open(|arena| {
            let lobby: Vec<Value> = records::read(&arena.read(&Call::new("get_lobby"))?)?;
            self.print(&lobby, || match lobby.as_slice() {
                [] => Ok(vec!["Nobody is waiting for a match.".to_owned()]),
                challenges => Words::new(arena)?.challenges(challenges),
            })
        })
    }
}

#[derive(Args)]
pub struct Show {
    /// The challenge's id, or the web app's link to it
    #[arg(value_parser = values::challenge_id)]
    id: String,
    #[command(flatten)]
    reader: Reader,
}

impl Show {
    pub fn run(self) -> Result<()> {
        self.reader.arena.open(|arena| {
            let found = [arena.challenge(&self.id)?];
            self.reader.print(&found, || Words::new(arena)?.challenges(&found))
        })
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
        self.reader.arena.open(|arena| {
            let player = &arena.stellar.address(&self.player)?;
            let agenda = arena.agenda(player)?;
            let key = records::key_of(&agenda);
            let json = json!({
                "player": agenda.player,
                "challenges": agenda.challenges,
                "matches": agenda.matches,
                "key": key,
                "live_games": agenda.live_games,
            });
            self.reader.print(&[json], || {
                let (words, Player { credit }) = (Words::new(arena)?, records::read(&agenda.player)?);
                let mut lines = vec![format!("Credit: {}", words.token.format(credit))];
                lines.extend(GAMES.iter().filter_map(|game| rating(game, &agenda.player)));
                lines.extend(key.iter().map(|key| words.key(key)).collect::<Result<Vec<_>>>()?.concat());
                lines.extend(words.live_games(player, &agenda.live_games)?);
                for found in &agenda.matches {
                    lines.extend(words.unsettled(found)?);
                }
                lines.extend(words.challenges(&agenda.challenges)?);
                Ok(lines)
            })
        })
    }
}

#[derive(Args)]
pub struct Top {
    #[command(flatten)]
    which: GameOption,
    /// King of the Chain instead, on a board with this many dots each way
    #[arg(long, value_name = "DOTS", conflicts_with = "game", value_parser = values::side)]
    chains: Option<u32>,
    #[command(flatten)]
    reader: Reader,
}

impl Top {
    pub fn run(self) -> Result<()> {
        self.reader.arena.open(|arena| {
            let call = match self.chains {
                Some(side) => Call::new("get_top_chains").with("grid_size", Argument::U32(side)),
                None => Call::new("get_top_ratings").with("game", game_argument(self.which.game)),
            };
            let places: Vec<Value> = records::read(&arena.read(&call)?)?;
            self.reader.print(&places, || {
                if places.is_empty() {
                    return Ok(vec!["Nobody is on this list yet.".to_owned()]);
                }
                let line = |rank: u32, Place { player, score }| format!("{rank:>2}. {score:>4}  {player}");
                (1..).zip(&places).map(|(rank, place)| Ok(line(rank, records::read(place)?))).collect()
            })
        })
    }
}

/// None for a game that the arena does not host.
fn rating(game: &GameInfo, player: &Value) -> Option<String> {
    let Rating { elo, wins, draws, losses } = records::read(&player[snake_name(game)]).ok()?;
    Some(format!("{}: rated {elo}; {wins} won, {draws} drawn, {losses} lost", game.title))
}

/// From the arena's name for a game.
pub(super) fn board_name(game: &str, grid_size: Option<u32>) -> String {
    match grid_size {
        Some(side) => format!("{game} {side}x{side}"),
        None => GameInfo::named(game).map_or(game, |game| game.title).to_owned(),
    }
}

/// Describes challenges and matches, each as an id or address and indented lines under it.
pub struct Words {
    pub token: Token,
    pub(super) now: u64,
}

impl Words {
    pub fn new(arena: &Arena) -> Result<Self> {
        Self::at(arena, arena.stellar.rpc.now())
    }

    /// `now` is the ledger's time.
    pub fn at(arena: &Arena, now: u64) -> Result<Self> {
        Ok(Self { token: arena.token()?, now })
    }

    pub fn challenges(&self, challenges: &[Value]) -> Result<Vec<String>> {
        let mut lines = Vec::new();
        for record in challenges {
            let found: Challenge = records::read(record)?;
            lines.extend([found.id.clone(), self.terms(&found), format!("  {}", self.stage(&found))]);
        }
        Ok(lines)
    }

    pub(super) fn stake(&self, stake: i128) -> String {
        match stake {
            0 => "no stake".to_owned(),
            stake => format!("{} each", self.token.format(stake)),
        }
    }

    fn terms(&self, challenge: &Challenge) -> String {
        format!(
            "  {}, {}, {} a move; {} ({}) moves {} against {}",
            board_name(&challenge.game, challenge.grid_size),
            self.stake(challenge.stake),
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

    fn unsettled(&self, found: &Unsettled) -> Result<[String; 3]> {
        let challenge: Challenge = records::read(&found.challenge)?;
        let terms = self.terms(&challenge);
        Ok([
            challenge.match_address.unwrap_or_default(),
            terms,
            format!("  {}", self.outlook(&found.outlook)),
        ])
    }

    pub(super) fn outlook(&self, found: &Outlook) -> String {
        let left = self.time_until(found.deadline.unwrap_or(0));
        match (found.situation, found.provisional) {
            (Situation::Overdue, Some(result)) => on_the_board(result, None, "collect"),
            (_, Some(result)) => {
                on_the_board(result, found.deadline.map(|last| last.saturating_sub(self.now)), "collect")
            }
            (Situation::YourTurn, _) => format!("Your turn, {left} left"),
            (Situation::TheirTurn, _) => format!("Their turn, {left} left"),
            (Situation::OffChain, _) => OFF_CHAIN.to_owned(),
            (Situation::Overdue, _) => "Time is up; collect to end it".to_owned(),
            (Situation::Provisional, None) => "Played out, not yet final".to_owned(),
            (Situation::Over(result), _) => format!("{result:?}; collect to settle it"),
        }
    }

    fn time_until(&self, time: u64) -> String {
        duration(time.saturating_sub(self.now))
    }
}
