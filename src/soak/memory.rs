//! Whether a long match keeps taking more memory.

use std::{fmt, fs};

/// Armies are still growing in a match of fewer minutes than this.
const SETTLED: usize = 120;
/// Kibibytes by which the allocator's own habits may raise the figure.
const SLACK: u64 = 8 << 10;

/// The process's resident kibibytes, once a game minute. Only Linux tells them.
#[derive(Default)]
pub struct Memory(Vec<u64>);

impl Memory {
    pub fn sample(&mut self) {
        let status = fs::read_to_string("/proc/self/status").unwrap_or_default();
        let resident = status.lines().find_map(|line| line.strip_prefix("VmRSS:"));
        self.0.extend(resident.and_then(|it| it.trim_end_matches("kB").trim().parse::<u64>().ok()));
    }

    /// The most that was held in each quarter of a match that is long enough to tell.
    fn peaks(&self) -> Option<[u64; 4]> {
        let quarter = (self.0.len() >= SETTLED).then_some(self.0.len().div_ceil(4))?;
        let peaks = self.0.chunks(quarter).filter_map(|part| part.iter().max().copied());
        peaks.collect::<Vec<_>>().try_into().ok()
    }

    pub fn leak(&self) -> Option<String> {
        let [_, second, _, last] = self.peaks()?;
        (last > second + SLACK)
            .then(|| format!("memory grew by {} MiB in the second half", (last - second) >> 10))
    }
}

impl fmt::Display for Memory {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let Some(peaks) = self.peaks() else { return Ok(()) };
        write!(out, ", MiB by quarter {:.1?}", peaks.map(|peak| peak as f64 / 1024.0))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn steady_growth_is_a_leak_and_early_growth_is_not() {
        let leak = |held: fn(u64) -> u64| Memory((0..240).map(held).collect()).leak();
        assert_eq!(leak(|minute| minute << 8).unwrap(), "memory grew by 30 MiB in the second half");
        assert_eq!(leak(|minute| minute.min(100) << 10), None);
    }
}
