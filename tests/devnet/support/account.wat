;; The least smart wallet: it holds one secp256r1 key, and allows whatever that key has signed.
(module
  (import "l" "_" (func $put (param i64 i64 i64) (result i64)))
  (import "l" "1" (func $get (param i64 i64) (result i64)))
  (import "c" "3" (func $verify_secp256r1 (param i64 i64 i64) (result i64)))

  ;; 2 is the void value, which serves as the entry's key, and is also the number of instance storage.
  (func (export "__constructor") (param $public_key i64) (result i64)
    (call $put (i64.const 2) (local.get $public_key) (i64.const 2)))

  (func (export "__check_auth") (param $payload i64) (param $signature i64) (param $contexts i64) (result i64)
    (call $verify_secp256r1 (call $get (i64.const 2) (i64.const 2)) (local.get $payload) (local.get $signature))))
