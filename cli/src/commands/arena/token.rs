//! Amounts of the arena's token, as people write them.

use crate::error::{Error, Result};
use crate::output::printable;
use crate::stellar::{Call, Contract};

pub struct Token {
    symbol: String,
    decimals: usize,
    /// One whole token.
    unit: i128,
}

impl Token {
    pub fn read(token: &Contract) -> Result<Self> {
        let symbol: String = token.read(&Call::new("symbol"), "a token's symbol")?;
        Self::new(&symbol, token.read(&Call::new("decimals"), "a token's decimals")?)
    }

    fn new(symbol: &str, decimals: u32) -> Result<Self> {
        let unit = 10_i128.checked_pow(decimals).ok_or(Error::failed("The token has too many decimals."))?;
        let symbol = if symbol == "native" { "XLM".to_owned() } else { printable(symbol) };
        Ok(Self { symbol, decimals: decimals as usize, unit })
    }

    /// `12.5`, without losing a digit.
    pub fn number(&self, amount: i128) -> String {
        let exact = format!("{}.{:02$}", amount / self.unit, amount % self.unit, self.decimals);
        exact.trim_end_matches('0').trim_end_matches('.').to_owned()
    }

    pub fn format(&self, amount: i128) -> String {
        format!("{} {}", self.number(amount), self.symbol)
    }

    /// Rounds nothing, and takes no comma, since `1,500` means two different things.
    pub fn parse(&self, text: &str) -> Result<i128> {
        let (whole, fraction) = text.trim().split_once('.').unwrap_or((text.trim(), ""));
        let digits = [whole, fraction].concat();
        if digits.is_empty() || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
            return Err(Error::failed("Write a stake in digits, like 10 or 2.5."));
        }
        let fraction = fraction.trim_end_matches('0');
        if fraction.len() > self.decimals {
            return Err(Error::Failed(format!("{} has at most {} decimals.", self.symbol, self.decimals)));
        }
        let units = format!("0{whole}{fraction:0<0$}", self.decimals);
        units.parse().or(Err(Error::failed("That stake is too large.")))
    }
}

#[cfg(test)]
mod tests {
    use super::Token;

    #[test]
    fn amounts_are_read_and_written_exactly() {
        let lumens = Token::new("native", 7).unwrap();
        for (text, amount) in [("0", 0), ("10", 100_000_000), ("2.5", 25_000_000), ("0.0000001", 1)] {
            assert_eq!((lumens.parse(text), lumens.format(amount)), (Ok(amount), format!("{text} XLM")));
        }
        assert_eq!(
            [".5", "5.", " 0.50000000 "].map(|text| lumens.parse(text).unwrap()),
            [5_000_000, 50_000_000, 5_000_000]
        );
        for text in ["", ".", "-1", "+1", "1,500", "1e3", "1.2.3", "0.00000001", "10 XLM", &"9".repeat(40)] {
            assert!(lumens.parse(text).is_err(), "{text}");
        }
    }

    #[test]
    fn a_token_may_have_no_decimals_but_not_too_many() {
        let chips = Token::new("CHIP", 0).unwrap();
        assert_eq!((chips.parse("100.0"), chips.format(100)), (Ok(100), "100 CHIP".to_owned()));
        assert!(Token::new("DUST", 39).is_err());
    }
}
