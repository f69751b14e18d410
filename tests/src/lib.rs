//! Tests of the two built programs from outside, and the means of driving them, which the benchmarks share.
#![allow(clippy::unwrap_used, clippy::new_without_default, reason = "all of this is test code")]

#[cfg(test)]
mod architecture;
#[cfg(all(test, target_os = "linux"))]
mod brushwork;
#[cfg(all(test, target_os = "linux"))]
mod build_paths;
#[cfg(test)]
mod command_line;
#[cfg(all(test, target_os = "linux"))]
mod editor_safety;
#[cfg(all(test, target_os = "linux"))]
mod editor_window;
#[cfg(all(test, target_os = "linux"))]
mod end_to_end;
#[cfg(all(test, target_os = "linux"))]
mod export;
#[cfg(all(test, target_os = "linux"))]
mod game_window;
#[cfg(all(test, target_os = "linux"))]
mod materials;
#[cfg(all(test, target_os = "linux"))]
mod packages;
#[cfg(all(test, target_os = "linux"))]
mod preloading;
pub mod programs;
#[cfg(all(test, target_os = "linux"))]
mod rendering;
#[cfg(all(test, target_os = "linux"))]
mod save_and_load;
#[cfg(all(test, target_os = "linux"))]
mod stored_light;
#[cfg(all(test, target_os = "linux"))]
mod surfaces;
pub mod virtual_screen;
pub mod wayland_screen;
#[cfg(all(test, target_os = "linux"))]
mod web;
#[cfg(all(test, target_os = "linux"))]
mod wine;
