//! Cooked assets: a magic number, then postcard data. Only an export writes them, for a runtime of its own version.

use serde::{Serialize, de::DeserializeOwned};

use crate::{Error, Result};

pub fn write(file: &str, magic: &[u8], value: &impl Serialize) -> Result<Vec<u8>> {
    postcard::to_extend(value, magic.to_vec()).map_err(|error| Error::new(file, error))
}

/// None if `bytes` is another kind of file.
pub fn read<T: DeserializeOwned>(file: &str, magic: &[u8], bytes: &[u8]) -> Result<Option<T>> {
    bytes.strip_prefix(magic).map(postcard::from_bytes).transpose().map_err(|_| damaged(file))
}

pub fn damaged(file: &str) -> Error {
    Error::new(file, "this exported asset is damaged, or is from another version of Ridgeline")
}
