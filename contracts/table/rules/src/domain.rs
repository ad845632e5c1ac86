//! A channel's domain, which its keys sign before each log, so that a signature is worthless in any other round.

/// The domain is the SHA-256 of these. `opened_at` is the revision at which the channel opened, little-endian.
pub fn domain_parts<'a>(
    network: &'a [u8; 32],
    contract: &'a [u8; 32],
    opened_at: &'a [u8; 4],
    [key_one, key_two]: [&'a [u8; 32]; 2],
) -> [&'a [u8]; 6] {
    [b"dots-channel-v1\0", network, contract, opened_at, key_one, key_two]
}
