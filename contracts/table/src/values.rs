//! Host values, made cheaply and read safely.

use soroban_sdk::{Bytes, Env, IntoVal, TryFromVal, Val, Vec};

/// `Vec::new` without its host function. Each one that a contract imports costs every call about
/// 6,500 instructions, used or not.
pub fn empty_vec<T: IntoVal<Env, Val> + TryFromVal<Env, Val>>(env: &Env) -> Vec<T> {
    Vec::from_array(env, [])
}

/// These bytes, one part after another.
pub fn joined(env: &Env, parts: &[&[u8]]) -> Bytes {
    let mut bytes = Bytes::from_slice(env, &[]);
    for part in parts {
        bytes.extend_from_slice(part);
    }
    bytes
}

/// None unless `value` is a list of two `T`s. The SDK checks that an argument is a list but not what
/// it holds, and the host traps when asked to unpack an item of another length as a tuple.
pub fn pair<T: TryFromVal<Env, Val>>(env: &Env, value: Val) -> Option<(T, T)> {
    let items = Vec::<Val>::try_from_val(env, &value).ok().filter(|items| items.len() == 2)?;
    let item = |index: u32| T::try_from_val(env, &items.get_unchecked(index)).ok();
    Some((item(0)?, item(1)?))
}
