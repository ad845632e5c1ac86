use std::io::{BufReader, Write, stdin, stdout};
use std::path::PathBuf;
use std::process::ExitCode;

use clap::Parser;
use dots_devnet::{DEFAULT_PORT, Devnet, Lifetimes, Options, RENT_RATES, Terms, drive};

/// A local Stellar network on loopback: JSON-RPC at /rpc, friendbot at /friendbot and a Nostr relay at /relay.
#[derive(Parser)]
#[command(version)]
struct Arguments {
    /// Port to listen on; 0 takes any free one
    #[arg(long, value_name = "N", default_value_t = DEFAULT_PORT)]
    port: u16,
    /// Keep the ledger in this file across restarts
    #[arg(long, value_name = "FILE")]
    state: Option<PathBuf>,
    /// Close a ledger every N seconds, not at once for each transaction
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=86_400))]
    ledger_seconds: Option<u32>,
    /// Charge rent at N stroops a KiB; 1000 is the least that any network charges
    #[arg(long, value_name = "N", default_value_t = Terms::default().rent_rate)]
    #[arg(value_parser = clap::value_parser!(i64).range(RENT_RATES))]
    rent_rate: i64,
    /// Give new entries this public network's lifetimes
    #[arg(long, value_name = "NETWORK", value_enum, default_value_t)]
    lifetimes: Lifetimes,
    /// Serve no port and read no clock: answer each line of standard input with a line of standard output
    #[arg(long, conflicts_with_all = ["port", "state", "ledger_seconds"])]
    driven: bool,
}

fn main() -> ExitCode {
    let Arguments { port, state, ledger_seconds, rent_rate, lifetimes, driven } = Arguments::parse();
    let ledger_seconds = ledger_seconds.and_then(std::num::NonZero::new);
    let mut terms = Terms::default();
    terms.rent_rate = rent_rate;
    terms.lifetimes = lifetimes;
    let ended = match driven {
        true => drive(terms, BufReader::new(stdin()), stdout()),
        false => serve(terms, Options { port, state, ledger_seconds }),
    };
    match ended {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}

fn serve(terms: Terms, options: Options) -> anyhow::Result<()> {
    let devnet = Devnet::start_on(terms, options)?;
    println!("listening on {}", devnet.url());
    // Programs take standard output for the address alone, and may have closed either stream.
    let _ = std::io::stderr().write_all(format!("relay at {}\n", devnet.relay_url()).as_bytes());
    // Every commit is durable, so a signal may end the process at any point.
    loop {
        std::thread::park();
    }
}
