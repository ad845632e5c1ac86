//! Reading the values of options, as people type and paste them. What could mean two things is refused.

use std::collections::HashSet;
use std::ffi::OsString;
use std::time::Duration;

use dots_match::{OfferKind, notation};

use crate::secret;

const YEAR: Duration = Duration::from_secs(366 * 24 * 60 * 60);
pub const MAX_NAME_BYTES: usize = 250;
const TIME_HELP: &str = "Give a time like 90s, 5m, 2h or 3d.";
/// What comes just before a value in the web app's links.
pub const MATCH_LINK: &str = "#/match/";
pub const PLAYER_LINK: &str = "opponent=";
const CHALLENGE_LINK: &str = "#/arena/challenge/";

/// The app's invitation is a link to a match, followed by a guest's key. This drops the key.
pub fn without_invitation(argument: OsString) -> OsString {
    match argument.to_str().and_then(|text| text.split_once("?invite=")) {
        Some((link, _)) if link.contains(MATCH_LINK) => link.into(),
        _ => argument,
    }
}

/// The side of a square board, in dots: `5` or `5x5`. A lone number's range is the arena's to check.
pub fn side(text: &str) -> Result<u32, String> {
    text.trim().parse().or_else(|_| match notation::size(text).map_err(|error| error.to_string())? {
        grid if grid.width() == grid.height() => Ok(grid.width()),
        _ => Err("The arena's boards are square, like 5 or 5x5.".to_owned()),
    })
}

pub fn offer_kind(text: &str) -> Result<OfferKind, &'static str> {
    notation::offer_kind(text).ok_or("An offer is draw, takeback or rematch.")
}

/// Bare seconds, or a time like `5m`, `1h 30m`, `2 Hours` or `1:30:00`, of at most a year.
pub fn duration(text: &str) -> Result<Duration, &'static str> {
    let is_sixtieth = |part: &str| part.len() == 2 && part.parse().is_ok_and(|number: u8| number < 60);
    let text = match text.trim().split(':').collect::<Vec<_>>()[..] {
        [whole] => whole.replace(", ", " "),
        [_, _] => return Err("That could be minutes or hours. Give the units, like 1m 30s or 1h 30m."),
        [h, m, s] if is_sixtieth(m) && is_sixtieth(s) => format!("{h}h {m}m {s}s"),
        _ => return Err(TIME_HELP),
    };
    let runs =
        |inside: fn(char) -> bool| text.split(move |letter| !inside(letter)).filter(|run| !run.is_empty());
    if runs(char::is_alphabetic).any(|unit| unit == "M") {
        return Err("M could be minutes or months. Write m or min, or else months.");
    }
    let parsed = text.parse().map(Duration::from_secs).or_else(|_| {
        // humantime would read `1 5m` as 15m, and add up `1m 30m`.
        let units: HashSet<_> = runs(char::is_alphabetic).map(str::to_lowercase).collect();
        if units.len() < runs(|letter| letter.is_ascii_digit() || letter == '.').count() {
            return Err("Give each number a unit of its own, like 1h 30m.");
        }
        humantime::parse_duration(&text.to_lowercase()).or(Err(TIME_HELP))
    })?;
    if parsed > YEAR { Err("That is longer than a year.") } else { Ok(parsed) }
}

/// A [`duration`] in whole seconds.
pub fn seconds(text: &str) -> Result<u32, &'static str> {
    let duration = duration(text)?;
    u32::try_from(duration.as_secs())
        .ok()
        .filter(|_| duration.subsec_nanos() == 0)
        .ok_or("Give whole seconds.")
}

/// A hash or an id of 32 bytes, in lower-case hex.
pub fn hash(text: &str) -> Result<String, &'static str> {
    let mut bytes = [0; 32];
    hex::decode_to_slice(bare(text), &mut bytes).or(Err("A hash has 64 hexadecimal digits."))?;
    Ok(hex::encode(bytes))
}

pub fn challenge_id(text: &str) -> Result<String, &'static str> {
    hash(linked(text, CHALLENGE_LINK).ok_or("That link is not to a challenge.")?)
}

/// An empty value, as from a script's unset variable, would fall back on another network.
pub fn filled(text: &str) -> Result<String, &'static str> {
    Some(bare(text).to_owned()).filter(|text| !text.is_empty()).ok_or("It is empty.")
}

/// An identity, an alias or an address, which may come in the app's link after `marker`.
pub fn name(text: &str, marker: &str) -> Result<String, String> {
    let name = linked(text, marker).ok_or("That link is to another of the app's pages.")?;
    secret::refuse(name).map_err(|refusal| refusal.to_string())?;
    if name.contains('…') {
        return Err("That address is shortened. Give all of it; --json prints it whole.".to_owned());
    }
    if name.is_empty() || name.contains(char::is_whitespace) {
        return Err(format!("A name or an address is one word. {}", secret::ADVICE));
    }
    Ok(secret::public_address(name).unwrap_or_else(|| name.to_owned()))
}

/// The CLI's rule for the name of an identity, a network or an alias.
pub fn is_plain_name(text: &str) -> bool {
    let is_plain = text.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-_".contains(&byte));
    is_plain && (1..=MAX_NAME_BYTES).contains(&text.len())
}

/// What follows `marker` in a link of the app's, or all of a text that is no link.
fn linked<'a>(text: &'a str, marker: &str) -> Option<&'a str> {
    if text.contains("#/") {
        bare(text.split_once(marker)?.1).split(['?', '&', '/']).next()
    } else {
        Some(bare(text))
    }
}

/// Without the blanks, invisible marks and quotes that come along with a copy.
fn bare(text: &str) -> &str {
    text.trim_matches(|letter: char| letter.is_whitespace() || "\"'“”‘’`<>\u{feff}\u{200b}".contains(letter))
}
