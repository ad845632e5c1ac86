use crate::Dot;
use crate::prelude::*;

const TIMES: [&str; 5] = ["x", "×", "*", "by", ","];

/// Reads typed text from the left, in any case. Brackets and quotes count as blanks.
#[derive(Clone, Copy)]
pub struct Scanner<'a>(&'a str);

impl<'a> Scanner<'a> {
    /// A full stop at the end is a sentence's.
    pub(crate) fn new(text: &'a str) -> Self {
        Self(text.trim_end().strip_suffix('.').unwrap_or(text))
    }

    /// Takes this word, if it comes next.
    pub fn word(&mut self, word: &str) -> bool {
        self.attempt(|ahead| ahead.letters().eq_ignore_ascii_case(word).then_some(())).is_some()
    }

    /// One dot, in either style.
    pub fn dot(&mut self) -> Option<Dot> {
        self.attempt(Self::lettered_dot).or_else(|| self.attempt(Self::numbered_dot))
    }

    pub(crate) fn size(mut self) -> Option<(u32, u32)> {
        let width = self.number()?;
        let height = if self.sign(&TIMES) { self.number()? } else { width };
        self.word("dots");
        self.0.chars().all(is_blank).then_some((width, height))
    }

    /// Passes what separates two moves. Gives the text from the next one on, if there is one.
    pub(crate) fn next_item(&mut self) -> Option<&'a str> {
        self.take(|letter| is_separator(letter) || is_closing(letter));
        Some(self.0).filter(|rest| !rest.chars().all(|letter| is_blank(letter) || is_separator(letter)))
    }

    /// Whether a move ends here, and not in the middle of a word.
    pub(crate) fn ends_item(&mut self) -> bool {
        !self.take(is_closing).is_empty() || self.0.chars().next().is_none_or(is_separator)
    }

    /// What has been read of `start`, on one line.
    pub(crate) fn since(self, start: &str) -> String {
        before(start, self.0).split_whitespace().collect::<Vec<_>>().join(" ")
    }

    /// Like `B2`.
    pub(crate) fn lettered_dot(&mut self) -> Option<Dot> {
        let x = self.lettered_column()?;
        Some((x, self.digits()?.wrapping_sub(1)))
    }

    /// Like `1,1`.
    pub(crate) fn numbered_dot(&mut self) -> Option<Dot> {
        let x = self.number()?;
        self.sign(&[","]).then_some(())?;
        Some((x, self.number()?))
    }

    /// No board is wide enough for three letters.
    pub(crate) fn lettered_column(&mut self) -> Option<u32> {
        let letters = Some(self.letters()).filter(|letters| letters.len() <= 2)?;
        let place = |letter: u8| u32::from(letter.to_ascii_uppercase() - b'A') + 1;
        letters.bytes().fold(0, |column, letter| column * 26 + place(letter)).checked_sub(1)
    }

    pub(crate) fn number(&mut self) -> Option<u32> {
        self.sign(&["+"]);
        self.take(is_blank);
        self.digits()
    }

    fn digits(&mut self) -> Option<u32> {
        self.take(|letter| letter.is_ascii_digit()).parse().ok()
    }

    fn letters(&mut self) -> &'a str {
        self.take(is_blank);
        self.take(|letter| letter.is_ascii_alphabetic())
    }

    /// Takes one of these, if it comes next.
    pub(crate) fn sign(&mut self, signs: &[&str]) -> bool {
        let ahead = self.0.trim_start_matches(is_blank);
        let rest = signs.iter().find_map(|sign| {
            ahead.split_at_checked(sign.len()).filter(|(start, _)| start.eq_ignore_ascii_case(sign))
        });
        rest.inspect(|(_, rest)| self.0 = rest).is_some()
    }

    fn take(&mut self, wanted: fn(char) -> bool) -> &'a str {
        let start = self.0;
        self.0 = start.trim_start_matches(wanted);
        before(start, self.0)
    }

    /// Moves on only if `read` succeeds.
    pub(crate) fn attempt<T>(&mut self, read: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let mut ahead = *self;
        read(&mut ahead).inspect(|_| *self = ahead)
    }
}

/// `text` up to its `rest`. Slicing would bring Unicode's tables into the Wasm, for a panic's message.
fn before<'a>(text: &'a str, rest: &str) -> &'a str {
    text.strip_suffix(rest).unwrap_or_default()
}

fn is_blank(letter: char) -> bool {
    letter.is_whitespace() || is_closing(letter) || matches!(letter, '[' | '(' | '“' | '‘' | '\u{feff}')
}

fn is_closing(letter: char) -> bool {
    matches!(letter, ']' | ')' | '"' | '\'' | '”' | '’')
}

fn is_separator(letter: char) -> bool {
    letter.is_whitespace() || matches!(letter, ',' | ';')
}
