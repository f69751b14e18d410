//! Tests of the two built programs from outside, and the means of driving them, which the benchmarks share.
#![allow(clippy::unwrap_used, clippy::new_without_default, reason = "all of this is test code")]

#[cfg(test)]
mod architecture;
#[cfg(test)]
mod command_line;
#[cfg(all(test, target_os = "linux"))]
mod packages;
#[cfg(all(test, target_os = "linux"))]
mod player;
#[cfg(all(test, target_os = "linux"))]
mod privacy;
pub mod programs;
pub mod screen;
#[cfg(all(test, target_os = "linux"))]
mod shipping;
#[cfg(all(test, target_os = "linux"))]
mod whole_loop;
