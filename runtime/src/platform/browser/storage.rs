//! The player's files, in IndexedDB. The page has read them all before the game starts.

use std::{cell::Cell, collections::VecDeque};

use ridgeline_formats::{Error, Result, player::storage::PlayerStorage};
use wasm_bindgen::prelude::*;

use crate::platform::StorageError;

const BLOCKED: &str = "storage-blocked";

#[wasm_bindgen(raw_module = "./storage.js")]
extern "C" {
    #[wasm_bindgen(js_name = isBlocked)]
    fn is_blocked() -> bool;
    #[wasm_bindgen(js_name = readFile)]
    fn read_file(name: &str) -> Option<Vec<u8>>;
    #[wasm_bindgen(js_name = writeFile)]
    fn write_file(name: &str, bytes: &[u8]) -> Write;

    type Write;
    /// Once it has ended: empty, or the name of its exception.
    #[wasm_bindgen(method, getter)]
    fn outcome(this: &Write) -> Option<String>;
}

/// Keeps the last write that was begun through it.
#[derive(Default)]
struct Files(Cell<Option<(String, Write)>>);

impl PlayerStorage for Files {
    fn read(&self, name: &str) -> Option<Result<Vec<u8>>> {
        read_file(name).map(Ok)
    }

    fn replace(&self, name: &str, bytes: &[u8]) -> Result<()> {
        self.0.set(Some((name.into(), write_file(name, bytes))));
        Ok(())
    }

    fn describe(&self, name: &str) -> String {
        name.into()
    }
}

#[derive(Default)]
pub(crate) struct Storage {
    files: Files,
    begun: VecDeque<Result<Option<(String, Write)>>>,
}

impl Storage {
    pub(crate) fn warning(&self) -> Option<&'static str> {
        is_blocked().then_some(BLOCKED)
    }

    pub(crate) fn files(&mut self) -> &dyn PlayerStorage {
        &self.files
    }

    pub(crate) fn write(&mut self, write: impl FnOnce(&dyn PlayerStorage) -> Result<()>) {
        self.begun.push_back(write(&self.files).map(|()| self.files.0.take()));
    }

    pub(crate) fn take_results(&mut self) -> Vec<Result<(), StorageError>> {
        let has_ended =
            |begun: &mut Result<Option<(_, Write)>>| !matches!(begun, Ok(Some((_, it))) if it.outcome().is_none());
        let result = |begun: Result<Option<(String, Write)>>| {
            let failure = begun?.and_then(|(name, write)| Some((name, write.outcome().filter(|it| !it.is_empty())?)));
            let Some((name, exception)) = failure else { return Ok(()) };
            let advice = if exception == "QuotaExceededError" { "storage-full" } else { BLOCKED };
            Err(StorageError { error: Error::new(name, exception), advice: Some(advice) })
        };
        std::iter::from_fn(|| self.begun.pop_front_if(has_ended)).map(result).collect()
    }
}
