//! Plays the real view with no window, through plain input events, and reads what it paints and sounds.

mod atmosphere;
mod embedded;
mod fixture;
mod focus;
mod harness;
mod input;
mod languages;
mod lights;
mod mechanics;
mod presentation;
mod replays;
mod saves;
mod screens;
mod soak;
