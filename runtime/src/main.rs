//! The program that an exported game is given.

#![windows_subsystem = "windows"]

#[cfg(not(target_family = "wasm"))]
mod command_line;

/// An export reads them out of this program's file.
static NOTICES: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/notices"));

#[cfg(not(target_family = "wasm"))]
fn main() -> std::process::ExitCode {
    command_line::run()
}

#[cfg(target_family = "wasm")]
fn main() {
    // Nothing else would keep what an export looks for.
    std::hint::black_box((NOTICES, ridgeline_sim::RUNTIME_MARK));
    ridgeline_runtime::shipped::report_panics();
}
