//! Tests of the two built programs from outside. `scripts/test` builds them first.
#![cfg(test)]

mod command_line;
mod programs;
#[cfg(target_os = "linux")]
mod screen;
#[cfg(target_os = "linux")]
mod whole_loop;
