//! What the commands give back.

use std::{error::Error, io::Write};

pub(super) type Outcome = Result<(), Box<dyn Error>>;

/// A reader that has gone away, as `head` does, is no failure.
pub(super) fn print(text: &dyn std::fmt::Display) -> Outcome {
    match writeln!(std::io::stdout(), "{}", text.to_string().trim_end()) {
        Err(error) if error.kind() != std::io::ErrorKind::BrokenPipe => Err(error.into()),
        _ => Ok(()),
    }
}
