use std::fmt;

pub type Result<T, E = Error> = std::result::Result<T, E>;

/// A failure that a designer or player can act on: which file, where in it, and why.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Error {
    pub file: String,
    /// Such as "line 4, column 9" or "byte 68".
    pub location: Option<String>,
    pub cause: String,
    /// The file is valid, but of a later version than this release reads.
    pub is_newer: bool,
}

impl Error {
    pub fn new(file: impl fmt::Display, cause: impl fmt::Display) -> Self {
        Self { file: file.to_string(), location: None, cause: cause.to_string(), is_newer: false }
    }

    #[must_use]
    pub fn at(self, location: impl fmt::Display) -> Self {
        Self { location: Some(location.to_string()), ..self }
    }

    pub fn io(file: &std::path::Path, error: &std::io::Error) -> Self {
        match error.kind() {
            std::io::ErrorKind::NotFound => Self::new(file.display(), "there is no such file or folder"),
            _ => Self::new(file.display(), error),
        }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.location {
            Some(location) => write!(f, "{}, {location}: {}", self.file, self.cause),
            None => write!(f, "{}: {}", self.file, self.cause),
        }
    }
}

impl std::error::Error for Error {}
