//! Numbers for values, so that a state of the search is a few bytes, and each real step is taken once.

use std::collections::HashMap;
use std::fmt::{Debug, Write};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::{Arc, Mutex};

pub type Id = u32;

pub struct Table<T>(Mutex<Entries<T>>);

type Entries<T> = (Vec<Arc<T>>, HashMap<u64, Id>);

impl<T> Default for Table<T> {
    fn default() -> Self {
        Self(Mutex::default())
    }
}

impl<T> Table<T> {
    /// Values are the same if their keys print the same, which covers every private field. As in `stateright`, 64 bits
    /// of a hash stand for that.
    pub fn add<K: Debug>(&self, value: T, key: impl FnOnce(&Arc<T>) -> K) -> Id {
        let (value, mut text, mut hasher) = (Arc::new(value), String::new(), DefaultHasher::new());
        write!(text, "{:?}", key(&value)).unwrap();
        text.hash(&mut hasher);
        let (values, ids) = &mut *self.0.lock().unwrap();
        *ids.entry(hasher.finish()).or_insert_with(|| {
            values.push(value);
            Id::try_from(values.len() - 1).unwrap()
        })
    }

    pub fn get(&self, id: Id) -> Arc<T> {
        self.0.lock().unwrap().0[id as usize].clone()
    }
}

pub struct Memo<K, V>(Mutex<HashMap<K, V>>);

impl<K, V> Default for Memo<K, V> {
    fn default() -> Self {
        Self(Mutex::default())
    }
}

impl<K: Eq + Hash, V: Clone> Memo<K, V> {
    pub fn get(&self, key: K, make: impl FnOnce() -> V) -> V {
        self.0.lock().unwrap().entry(key).or_insert_with(make).clone()
    }
}
