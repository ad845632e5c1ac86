//! The limit on a reply's size, which a count of items does not give: one transaction may be 350 KB of it.

use serde_json::Value;

pub const REPLY_BYTES: usize = 8 << 20;

/// What a page or a batch holds so far. It takes no more once it is past [`REPLY_BYTES`].
#[derive(Default)]
pub struct Room {
    pub items: Vec<Value>,
    bytes: usize,
}

impl Room {
    pub fn push(&mut self, item: Value) {
        self.bytes += text_bytes(&item);
        self.items.push(item);
    }

    pub fn is_full(&self) -> bool {
        self.bytes >= REPLY_BYTES
    }
}

/// Only text can be large.
fn text_bytes(value: &Value) -> usize {
    match value {
        Value::String(text) => text.len(),
        Value::Array(items) => items.iter().map(text_bytes).sum(),
        Value::Object(fields) => fields.values().map(text_bytes).sum(),
        _ => 0,
    }
}
