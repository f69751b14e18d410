//! Asks a Windows laptop that has two GPUs for the faster. Each maker's driver looks for its symbol among the
//! executable's exports, where `build.rs` lists them.
#![allow(unsafe_code, non_upper_case_globals)]

#[used]
#[unsafe(no_mangle)]
static NvOptimusEnablement: u32 = 1;

#[used]
#[unsafe(no_mangle)]
static AmdPowerXpressRequestHighPerformance: u32 = 1;
