//! Recording a run, seeking in it, and verifying that it plays the same again.

mod history;
mod recorder;
mod verify;

pub use history::{ActivitySpan, RunHistory};
pub use recorder::{ReplayRecorder, record};
pub use verify::{ReplayMismatch, check_compatible, verify, verify_proof, verify_win};
