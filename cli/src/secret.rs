//! Keeping secrets out of messages, and off the command lines of children, which the process list shows.
//!
//! A secret with a slip in it is still a secret, so this goes by looks and not by checksums.

use std::collections::HashSet;
use std::ffi::OsString;

use bip39::Language;
use stellar_strkey::Strkey;

use crate::error::{Error, Result};

/// Of a key's 56. However a key is cut in two, one part is this long or starts as a key does.
const LEAST_KEY_LETTERS: usize = 36;
const LEAST_KEY_START: usize = 20;
/// Of the shortest phrase's 12. A title can well have six words of the list: spring cup final match round one.
const LEAST_PHRASE_WORDS: usize = 10;

pub const ADVICE: &str =
    "This plugin takes no secret: store one with `stellar keys add NAME`, and give the name.";

/// The program's arguments, checked before anything can quote one.
pub fn screen(arguments: impl Iterator<Item = OsString>) -> Result<Vec<OsString>> {
    let arguments: Vec<_> = arguments.collect();
    let texts: Vec<_> = arguments.iter().map(|argument| argument.to_string_lossy()).collect();
    // A server's URL and its headers may hold an access token. They are handed to no child.
    let is_server = |before: &str, text: &str| {
        let is_of =
            |option: &str| before == option || text.split_once('=').is_some_and(|(name, _)| name == option);
        (text.contains("://") && is_of("--rpc-url")) || is_of("--rpc-header")
    };
    let checked = texts.windows(2).filter(|pair| !is_server(&pair[0], &pair[1])).map(|pair| &*pair[1]);
    // Joined, since a phrase without quotes is many arguments.
    refuse(&checked.collect::<Vec<_>>().join(" "))?;
    Ok(arguments)
}

pub fn refuse(text: &str) -> Result<()> {
    let looks = match keys(text).next() {
        Some(key) if key.starts_with(['G', 'C', 'g', 'c']) => "an address with a slip in it, or a secret key",
        Some(_) => "a secret key",
        None if has_phrase(text) => "a seed phrase",
        None => return Ok(()),
    };
    Err(Error::Failed(format!("That looks like {looks}. {ADVICE}")))
}

/// For the CLI's messages, which can quote its variables.
pub fn hide(text: &str) -> String {
    if has_phrase(text) {
        return "(hidden, since it quotes a seed phrase)".to_owned();
    }
    keys(text).fold(text.to_owned(), |text, key| text.replace(key, "(hidden)"))
}

/// In capitals, if `text` is a whole public address in either case.
pub fn public_address(text: &str) -> Option<String> {
    let address = text.to_ascii_uppercase();
    (address.starts_with(['G', 'C', 'M']) && Strkey::from_string(&address).is_ok()).then_some(address)
}

/// Long runs of base 32 in one case, give or take two slips, that are neither a hash nor an address.
fn keys(text: &str) -> impl Iterator<Item = &str> {
    text.split(|letter: char| !letter.is_ascii_alphanumeric()).filter(|run| {
        let strays = |case: fn(&u8) -> bool| {
            run.bytes().filter(|byte| !case(byte) && !b"234567".contains(byte)).count()
        };
        let starts_as_key = matches!(run.to_ascii_uppercase().as_bytes(), [b'S', b'A'..=b'D', ..]);
        let is_varied = run.starts_with('S') || run.bytes().collect::<HashSet<_>>().len() > 8;
        let is_start = starts_as_key && run.len() >= LEAST_KEY_START && strays(u8::is_ascii_uppercase) == 0;
        // File names and aliases are in lower case too, so there the start must be a key's.
        let is_base_32 =
            strays(u8::is_ascii_uppercase) <= 2 || starts_as_key && strays(u8::is_ascii_lowercase) <= 2;
        (is_start || run.len() >= LEAST_KEY_LETTERS && is_base_32)
            && is_varied
            && !run.bytes().all(|byte| byte.is_ascii_hexdigit())
            && public_address(run).is_none()
    })
}

/// One word may be misspelt, and numbers do not count. Moves repeat three words of the list: left, right and column.
fn has_phrase(text: &str) -> bool {
    let text = text.to_lowercase();
    let words = text.split(|letter: char| !letter.is_alphabetic() && !"-_/".contains(letter));
    let words: Vec<_> = words.filter(|word| !word.is_empty()).collect();
    words.windows(LEAST_PHRASE_WORDS).any(|run| {
        let listed: Vec<_> = run.iter().filter_map(|word| Language::English.find_word(word)).collect();
        listed.len() + 1 >= run.len() && listed.iter().collect::<HashSet<_>>().len() > 3
    })
}
