//! Recording a run, seeking in it, and verifying that it plays the same again.

mod chronicle;
mod recorder;
mod verify;

pub use chronicle::{Chronicle, Spell};
pub use recorder::{Recorder, record};
pub use verify::{Mismatch, fits, proves, verify, verify_win};
