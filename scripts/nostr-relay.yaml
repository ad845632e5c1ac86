# Settings for PyPI's nostr-relay, as docs/deploying.md describes. It listens on loopback, and looks nothing up.
storage:
  sqlalchemy.url: sqlite+aiosqlite:///relay.sqlite3
  validators:
    - nostr_relay.validators.is_not_too_large
    - nostr_relay.validators.is_signed
    - nostr_relay.validators.is_recent
verification:
  nip05_verification: disabled
gunicorn:
  bind: 127.0.0.1:6969
# The longest message, in base64. The default is too little for the largest boards.
max_event_size: 5804
