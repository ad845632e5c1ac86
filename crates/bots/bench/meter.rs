//! Time is this process's CPU time, which a busy machine disturbs far less than the clock on the wall.

use nix::sys::resource::{Usage, UsageWho, getrusage};
use nix::sys::time::TimeValLike;

fn usage() -> Usage {
    getrusage(UsageWho::RUSAGE_SELF).expect("a process may read its own usage")
}

pub fn cpu_seconds() -> f64 {
    let usage = usage();
    (usage.user_time() + usage.system_time()).num_microseconds() as f64 / 1e6
}

/// What `work` gives, and the seconds that it took.
pub fn timed<T>(work: impl FnOnce() -> T) -> (T, f64) {
    let started = cpu_seconds();
    let result = work();
    (result, cpu_seconds() - started)
}

/// The most memory that the whole process has held.
pub fn peak_mib() -> f64 {
    let units_per_mib = if cfg!(target_os = "macos") { 1 << 20 } else { 1 << 10 };
    usage().max_rss() as f64 / f64::from(units_per_mib)
}

/// Prints a figure beside its target, and passes `is_met` on.
pub fn verdict(figure: &str, target: &str, is_met: bool) -> bool {
    println!("  {figure} (target: {target}; {})", if is_met { "met" } else { "MISSED" });
    is_met
}
