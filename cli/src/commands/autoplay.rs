//! `autoplay`: a bot in a seat.
//!
//! Each round reads the match and acts on what it read. A move carries the revision that it was chosen
//! for, so the contract refuses it in any other position, however late it arrives.

use std::thread::sleep;
use std::time::Duration;

use clap::{ArgGroup, Args};
use dots_match::{Action, Refusal, Seat, State, notation};

use super::options::{BotOptions, Format};
use crate::chain::{self, Follower, Insist, LEAST_MARGIN_SECONDS, Match, Poll, Target};
use crate::error::Result;
use crate::player::{Player, ProgramOptions};
use crate::stellar::Source;
use crate::{output, values};

/// Refusals that mean only that the match moved on while we thought.
const OVERTAKEN: [Refusal; 4] =
    [Refusal::StaleRevision, Refusal::NotYourTurn, Refusal::GameOver, Refusal::TooEarly];

#[derive(Args)]
#[command(group = ArgGroup::new("who").args(["level", "bot_command"]))]
pub struct Autoplay {
    #[command(flatten)]
    target: Target,
    #[command(flatten)]
    source: Source,
    #[command(flatten)]
    bot: BotOptions,
    #[command(flatten)]
    program: ProgramOptions,
    /// Move only when this little time is left, 15s or more
    #[arg(long, value_name = "TIME", value_parser = margin)]
    when_low: Option<u32>,
    /// Claim the match if the opponent's time runs out
    #[arg(long)]
    claim: bool,
    /// Whose seat to play, should both players name the same delegate
    #[arg(long = "for", value_name = "PLAYER")]
    player: Option<String>,
    #[command(flatten)]
    insist: Insist,
    #[command(flatten)]
    poll: Poll,
    #[command(flatten)]
    format: Format,
}

enum Plan {
    Act(Action),
    Wait(Duration),
}

impl Autoplay {
    pub fn run(self) -> Result<()> {
        let stellar = &self.target.stellar.open()?;
        let signer = self.source.identity(stellar)?;
        let player = self.player.as_deref().map(|player| stellar.address(player)).transpose()?;
        let remote = self.target.open(stellar)?;
        let mut seen = remote.read()?;
        let seat = chain::seat_of(&seen, &signer, player.as_deref())?;
        let bot = Player::chosen(&self.program, || self.bot.bot(seen.board.game()))?;
        let has_clock = seen.deadline().is_some() || seen.is_clock_stopped();
        if self.when_low.is_some() && seen.ending.is_none() && !has_clock {
            return Err(dots_match::Error::from(Refusal::NoClock).about("--when-low").into());
        }
        output::note(format_args!("The {} plays for {}.", bot.title(), remote.names(&seen).get(seat)));

        let mut follower = Follower::new(self.poll.interval(&remote));
        let mut was_provisional = false;
        while seen.ending.is_none() {
            if seen.provisional().is_some() && !was_provisional {
                output::note("The board is finished. Waiting for its result to be final.");
            }
            was_provisional = seen.provisional().is_some();
            match self.plan(&remote, &seen, seat, &bot)? {
                Plan::Wait(time) => sleep(time),
                Plan::Act(action) => match remote.act_alone(&action, &seen, seat, &signer) {
                    Ok(()) => report(&action, &seen),
                    Err(trouble) => {
                        if OVERTAKEN.iter().any(|refusal| trouble.code() == Some(refusal.code())) {
                            output::note(format_args!("Not played. {trouble}"));
                        } else {
                            follower.tolerate(trouble)?;
                        }
                        follower.pause();
                    }
                },
            }
            seen = follower.read(&remote, &seen)?;
        }
        remote.print(&seen, self.format.json)
    }

    fn plan(&self, remote: &Match, seen: &State, seat: Seat, bot: &Player) -> Result<Plan> {
        let poll = self.poll.interval(remote);
        if seen.is_clock_stopped() || seen.turn() == Some(seat) {
            self.insist.permit_moves(seen)?;
        }
        // Time is never low on a stopped clock.
        if seen.turn() != Some(seat) || seen.is_clock_stopped() && self.when_low.is_some() {
            let may_claim = self.claim && seen.deadline().is_some_and(|deadline| remote.now() > deadline);
            return Ok(if may_claim { Plan::Act(Action::ClaimTimeout) } else { Plan::Wait(poll) });
        }
        let spare_seconds = self.when_low.zip(seen.deadline()).map_or(0, |(margin, deadline)| {
            deadline.saturating_sub(margin.into()).saturating_sub(remote.now())
        });
        if spare_seconds > 0 {
            return Ok(Plan::Wait(poll.min(Duration::from_secs(spare_seconds))));
        }
        let left = seen.deadline().map(|deadline| Duration::from_secs(deadline.saturating_sub(remote.now())));
        Ok(Plan::Act(Action::Play(bot.turn(&remote.opened(seen, &[seat])?, left)?)))
    }
}

fn report(action: &Action, seen: &State) {
    match action {
        Action::Play(moves) => output::note(format_args!("Played {}", notation::list(moves))),
        _ if seen.provisional().is_some() => output::note("Made the board's result final."),
        _ => output::note("Claimed the timeout."),
    }
}

fn margin(text: &str) -> std::result::Result<u32, String> {
    let seconds = values::seconds(text)?;
    if seconds < LEAST_MARGIN_SECONDS {
        return Err(format!("A move needs at least {LEAST_MARGIN_SECONDS}s to be chosen and to land."));
    }
    Ok(seconds)
}
