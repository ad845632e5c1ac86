//! A token's name, and its amounts as people write them.

use serde::Serialize;

use crate::prelude::*;
use crate::{Error, Result};

/// The decimal digits that an amount's 128 bits can always hold.
const MAX_DECIMALS: u32 = 38;
/// As for a Stellar asset's code.
const MAX_SYMBOL_BYTES: usize = 12;

/// How a token's amounts are written. An amount itself is a whole number of the token's smallest unit.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "Denomination"))]
pub struct Token {
    /// `XLM` only for real lumens. A token that claims that name, or an unprintable one, goes by its address.
    symbol: String,
    /// The digits after the point in one smallest unit, up to 38.
    decimals: u32,
}

impl Token {
    /// The network's own asset. Its smallest unit is the stroop.
    pub fn lumens() -> Self {
        Self { symbol: "XLM".into(), decimals: 7 }
    }

    /// Any token but the network's own, from what its contract says of itself. Anybody can issue an asset coded `XLM`,
    /// so a symbol that could pass for lumens or for part of a number gives way to the contract's address.
    ///
    /// # Errors
    /// As [`Self::new`].
    pub fn issued(address: &str, symbol: &str, decimals: u32) -> Result<Self> {
        let is_plain = symbol.len() <= MAX_SYMBOL_BYTES
            && symbol.bytes().all(|byte| byte.is_ascii_alphanumeric())
            && symbol.bytes().any(|byte| byte.is_ascii_alphabetic());
        let claims_lumens = ["xlm", "native"].iter().any(|name| symbol.eq_ignore_ascii_case(name));
        Self::new(if is_plain && !claims_lumens { symbol } else { address }, decimals)
    }

    /// A token whose symbol is already trusted.
    ///
    /// # Errors
    /// For more than 38 decimals.
    pub fn new(symbol: &str, decimals: u32) -> Result<Self> {
        if decimals > MAX_DECIMALS {
            return Err(Error::bad_input("The token has too many decimals."));
        }
        Ok(Self { symbol: symbol.into(), decimals })
    }

    /// Like `1234.5`, which [`Self::parse`] always reads back.
    pub fn number(&self, amount: i128) -> String {
        self.digits(amount, "")
    }

    /// Like `1,234.5 XLM`, without losing a digit.
    pub fn format(&self, amount: i128) -> String {
        format!("{} {}", self.digits(amount, ","), self.symbol)
    }

    fn digits(&self, amount: i128, between_thousands: &str) -> String {
        let decimals = self.decimals as usize;
        let padded = format!("{:01$}", amount.unsigned_abs(), decimals + 1);
        let (whole, fraction) = padded.split_at(padded.len() - decimals);
        let mut text = String::from(if amount < 0 { "-" } else { "" });
        for (index, digit) in whole.chars().enumerate() {
            if index > 0 && (whole.len() - index).is_multiple_of(3) {
                text += between_thousands;
            }
            text.push(digit);
        }
        match fraction.trim_end_matches('0') {
            "" => text,
            fraction => text + "." + fraction,
        }
    }

    /// Reads `10`, `2.5`, `2,5` or `1,500.5`, with or without the symbol after it. Nothing is rounded.
    ///
    /// # Errors
    /// For `1,500`, which is two different amounts in different countries; for another symbol; and for an amount that
    /// is negative, too finely divided or too large.
    pub fn parse(&self, text: &str) -> Result<i128> {
        let Self { symbol, decimals } = self;
        let text = text.trim();
        let suffix = text.trim_start_matches(|letter: char| letter.is_ascii_digit() || ".,".contains(letter));
        let (whole, fraction) = split_number(&text[..text.len() - suffix.len()])?;
        if !suffix.is_empty() && !suffix.trim_start().eq_ignore_ascii_case(symbol) {
            return Err(Error::bad_input(format!(
                "Amounts here are in {symbol}. Write one like 10 or \"2.5 {symbol}\"."
            )));
        }
        let fraction = fraction.trim_end_matches('0');
        if fraction.len() > *decimals as usize {
            return Err(Error::bad_input(format!("{symbol} has at most {decimals} decimals.")));
        }
        let units = format!("0{whole}{fraction:0<0$}", *decimals as usize);
        units.parse().or(Err(Error::bad_input("That amount is too large.")))
    }
}

/// The digits before and after the decimal mark. Many keypads have only a comma, so a lone comma is that mark,
/// unless it could also separate thousands.
fn split_number(number: &str) -> Result<(String, &str)> {
    let (whole, fraction) = match (number.split_once('.'), number.split_once(',')) {
        (Some(parts), _) => parts,
        (None, Some((whole, fraction))) if !fraction.contains(',') => {
            if is_in_thousands(number) {
                return Err(Error::bad_input(format!(
                    "{number} could be {whole}{fraction} or {whole}.{fraction}. Write one."
                )));
            }
            (whole, fraction)
        }
        _ => (number, ""),
    };
    let whole: String = if is_in_thousands(whole) { whole.split(',').collect() } else { whole.into() };
    let mut digits = whole.bytes().chain(fraction.bytes()).peekable();
    if digits.peek().is_none() || !digits.all(|byte| byte.is_ascii_digit()) {
        return Err(Error::bad_input("Write an amount in digits, like 10 or 2.5."));
    }
    Ok((whole, fraction))
}

/// Like `1,500` or `12,000,000`.
fn is_in_thousands(whole: &str) -> bool {
    let mut groups = whole.split(',');
    groups.next().is_some_and(|first| (1..=3).contains(&first.len()) && !first.starts_with('0'))
        && groups.all(|group| group.len() == 3)
}
