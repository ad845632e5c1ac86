//! The network's arithmetic. It only adds, multiplies and divides, which give the same bits on every machine.

pub const WIDTH: usize = 32;

pub type Vector = [f32; WIDTH];

pub const ZERO: Vector = [0.0; WIDTH];

#[inline(always)]
pub fn zip(mut a: Vector, b: &Vector, join: impl Fn(f32, f32) -> f32) -> Vector {
    for at in 0..WIDTH {
        a[at] = join(a[at], b[at]);
    }
    a
}

#[inline(always)]
pub fn sum(a: Vector, b: &Vector) -> Vector {
    zip(a, b, |a, b| a + b)
}

#[inline(always)]
pub fn product(a: Vector, b: &Vector) -> Vector {
    zip(a, b, |a, b| a * b)
}

/// `a + factor * b`
#[inline(always)]
pub fn plus_scaled(a: Vector, factor: f32, b: &Vector) -> Vector {
    zip(a, b, |a, b| a + factor * b)
}

/// Negative parts become zero.
#[inline(always)]
pub fn rectified(a: Vector) -> Vector {
    zip(a, &ZERO, |a, zero| if a > zero { a } else { zero })
}

#[inline(always)]
pub fn dot(a: Vector, b: &Vector) -> f32 {
    product(a, b).iter().sum()
}

/// `start`, plus `input` times the matrix that `rows` begins with.
#[inline(always)]
pub fn plus_mapped(start: Vector, input: &Vector, rows: &[Vector]) -> Vector {
    let mut total = start;
    for (&factor, row) in input.iter().zip(&rows[..WIDTH]) {
        total = zip(total, row, |total, weight| total + factor * weight);
    }
    total
}

/// Close to the exponential function, which `core` lacks.
pub fn exp(power: f32) -> f32 {
    (0..8).fold(1.0 + power.clamp(-12.0, 12.0) / 256.0, |base, _| base * base)
}

/// The chance that log-odds stand for.
pub fn chance(log_odds: f32) -> f32 {
    1.0 / (1.0 + exp(-log_odds))
}
