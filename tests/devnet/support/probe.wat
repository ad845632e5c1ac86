;; A contract that returns, stores or emits as many bytes as it is told to, so that tests can stand on
;; either side of a network limit. Host functions go by the short names in soroban-env-common's env.json.
(module
  (import "a" "0" (func $require_auth (param i64) (result i64)))
  (import "b" "3" (func $bytes_from_memory (param i64 i64) (result i64)))
  (import "l" "_" (func $put (param i64 i64 i64) (result i64)))
  (import "l" "0" (func $has (param i64 i64) (result i64)))
  (import "v" "_" (func $new_vector (result i64)))
  (import "v" "6" (func $push (param i64 i64) (result i64)))
  (import "x" "1" (func $emit (param i64 i64) (result i64)))
  (import "x" "4" (func $timestamp (result i64)))
  (memory (export "memory") 2)

  ;; 4 is the u32 zero, as a host value.
  (func $zeros (export "zeros") (param $length i64) (result i64)
    (call $bytes_from_memory (i64.const 4) (local.get $length)))

  ;; The last argument of $put and $has is 0 for temporary storage, and 1 for persistent.
  (func (export "store") (param $key i64) (param $length i64) (result i64)
    (call $put (local.get $key) (call $zeros (local.get $length)) (i64.const 1)))

  (func (export "jot") (param $key i64) (result i64)
    (call $put (local.get $key) (local.get $key) (i64.const 0)))

  (func (export "is_jotted") (param $key i64) (result i64)
    (call $has (local.get $key) (i64.const 0)))

  (func (export "emit") (param $first i64) (param $second i64) (param $length i64) (result i64)
    (call $emit
      (call $push (call $push (call $new_vector) (local.get $first)) (local.get $second))
      (call $zeros (local.get $length))))

  ;; A u32 is the upper half of its host value, and 2 is the value for nothing.
  (func (export "grow") (param $pages i64) (result i64)
    (drop (memory.grow (i32.wrap_i64 (i64.shr_u (local.get $pages) (i64.const 32)))))
    (i64.const 2))

  (func (export "vouch") (param $address i64) (result i64)
    (call $require_auth (local.get $address)))

  (func (export "now") (result i64)
    (call $timestamp)))
