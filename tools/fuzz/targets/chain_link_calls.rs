//! Chain Link's random walk, with the fuzzer choosing each puzzle and path.
#![no_main]

use testkit_contracts::chain_link::walk::walk;

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    walk(input);
});
