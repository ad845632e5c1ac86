//! Making sense of a failed run. The CLI reports in prose, so this file knows its phrases.

use crate::error::Error;
use crate::output::printable;
use crate::secret;

/// What the CLI's HTTP client says when it gets no answer, or one from a server that is starting or overloaded.
const TRANSPORT_TROUBLE: [&str; 10] = [
    "client error (",
    "error sending request",
    "connection closed",
    "error reading a body",
    "Request timeout",
    "Request rejected `5",
    "Request rejected `429",
    "No status yet",
    "code: InternalError",
    "code: ServerError",
];

/// Failures that a player can mend, and how.
const ADVICE: [(&str, &str); 9] = [
    ("Contract Code not found", "This network has no code with that hash. Upload it with --wasm FILE."),
    ("magic header not detected", "That file is not Wasm."),
    (
        "invalid signing key",
        "Only an identity with a secret can sign. Give its name, from `stellar keys ls`.",
    ),
    ("TxInsufficientBalance", "The account has too little XLM for the fee."),
    ("TxInsufficientFee", "The network is busy. Bid more with --inclusion-fee."),
    ("TxBadAuth", "The signature is not the source account's, or is for another network."),
    ("TxBadSeq", "Another transaction from this account got there first. Try again."),
    ("Account not found", "That account is not on this network. Fund it: stellar keys fund NAME"),
    ("Contract not found", "This network has no such contract. Check the address and --network."),
];

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Failure {
    NoCli,
    /// It was still running when our patience ran out.
    Silent,
    /// It failed with this on standard error.
    Said(String),
}

impl Failure {
    /// Looks at the error itself, not at the diagnostics, which quote users' text.
    pub fn mentions(&self, phrase: &str) -> bool {
        matches!(self, Self::Said(text) if summary(text).contains(phrase))
    }

    /// Whether the network's answer is missing, rather than a no.
    pub fn is_unanswered(&self) -> bool {
        *self == Self::Silent
            || self.mentions("submission timeout")
            || TRANSPORT_TROUBLE.iter().any(|phrase| self.mentions(phrase))
    }

    /// Whether the network said no to a transaction. After any other failure to send, it may have applied.
    pub fn is_rejection(&self) -> bool {
        self.mentions("submission failed") && !self.is_unanswered()
    }

    /// A contract's error number. A simulation has it in its first line, a failed transaction in an
    /// event, and a constructor only in the diagnostics. Those also quote the call's arguments, so only
    /// an error event's topics count there.
    pub fn contract_code(&self) -> Option<u32> {
        const MARKERS: [&str; 3] = [
            "HostError: Error(Contract, #",
            "topics:[error, Error(Contract, #",
            r#"[{"symbol":"error"},{"error":{"contract":"#,
        ];
        let Self::Said(text) = self else { return None };
        text.lines().find_map(|line| {
            let unquoted = line.split_once(", data:").map_or(line, |(topics, _)| topics);
            let (_, rest) = MARKERS.iter().find_map(|marker| unquoted.split_once(marker))?;
            rest.split(|letter: char| !letter.is_ascii_digit()).next()?.parse().ok()
        })
    }
}

impl From<Failure> for Error {
    fn from(failure: Failure) -> Self {
        let text = match &failure {
            Failure::NoCli => return Self::failed("This needs the Stellar CLI: `stellar` is not on PATH."),
            Failure::Silent => return Self::Network("The RPC server did not answer in time.".to_owned()),
            Failure::Said(text) => summary(text),
        };
        if failure.is_unanswered() {
            return Self::Network(format!("The RPC server did not answer ({text})."));
        }
        match ADVICE.iter().find(|(phrase, _)| failure.mentions(phrase)) {
            Some((_, words)) => Self::failed(words),
            None => Self::Failed(format!("The Stellar CLI says: {text}")),
        }
    }
}

/// The error's first paragraph on one line, without the progress before it or the diagnostics after.
fn summary(stderr: &str) -> String {
    let error = stderr.split_once("error: ").map_or(stderr, |(_, error)| error);
    let paragraph = error.split("\n\n").next().unwrap_or_default();
    let line = paragraph.split_whitespace().collect::<Vec<_>>().join(" ");
    printable(&secret::hide(&line).chars().take(400).collect::<String>())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn said(text: &str) -> Failure {
        Failure::Said(text.to_owned())
    }

    #[test]
    fn a_contracts_number_is_found_wherever_the_cli_puts_it() {
        let simulated =
            "❌ error: transaction simulation failed: HostError: Error(Contract, #102)\n\nEvent log";
        let constructed = "❌ error: transaction simulation failed: HostError: Error(Context, InvalidAction)\n\n\
            1: [Diagnostic Event] contract:CA7Q, topics:[error, Error(Contract, #106)], data:\"escalating\"";
        let applied =
            r#"❌ Error event: [{"symbol":"error"},{"error":{"contract":105}}] = {"string":"escalating"}"#;
        let codes = [simulated, constructed, applied].map(|text| said(text).contract_code());
        assert_eq!(codes, [Some(102), Some(106), Some(105)]);
    }

    #[test]
    fn arguments_quoted_in_the_diagnostics_decide_nothing() {
        let failure = said(
            "❌ error: transaction simulation failed: HostError: Error(Budget, ExceededLimit)\n\n\
             2: [Diagnostic Event] topics:[fn_call], data:[\"HostError: Error(Contract, #100) Request timeout\"]",
        );
        assert_eq!(failure.contract_code(), None);
        let message =
            "The Stellar CLI says: transaction simulation failed: HostError: Error(Budget, ExceededLimit)";
        assert_eq!(Error::from(failure), Error::failed(message));
    }

    #[test]
    fn a_missing_answer_is_told_from_a_no() {
        let status = |text| Error::from(said(text)).exit_status();
        assert_eq!(status("❌ error: Request rejected `503`"), 4);
        assert_eq!(status("❌ error: transaction submission timeout"), 4);
        assert_eq!(status("❌ error: Request rejected `401`"), 1);
        let poor = Error::from(said("❌ error: transaction submission failed: TxInsufficientBalance"));
        assert_eq!(poor, Error::failed("The account has too little XLM for the fee."));
    }
}
