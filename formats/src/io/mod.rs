//! Reading and writing files: paths, sources, packs and safe writes.

pub mod binary;
pub mod file_search;
pub mod file_type;
pub mod journal;
pub mod pack;
pub(crate) mod path;
pub mod process;
mod refusal;
pub mod source;
pub mod store;
pub mod write_queue;
