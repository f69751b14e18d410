//! What an import tells the designer.

use std::collections::BTreeMap;

#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct ImportReport {
    pub level: String,
    /// An earlier import made the level, and this one has brought it up to date.
    pub is_update: bool,
    /// As the map has them.
    pub brushes: usize,
    pub entities: usize,
    /// How many entities have each classname that the table lacks.
    pub unmatched: BTreeMap<String, usize>,
    pub missing_textures: Vec<String>,
    pub warnings: Vec<String>,
    pub notes: Vec<String>,
}

impl ImportReport {
    pub(super) fn warn(&mut self, warning: String) {
        if !self.warnings.iter().rev().take(64).any(|known| *known == warning) {
            self.warnings.push(warning);
        }
    }

    /// Each classname with its count.
    pub fn unmatched_list(&self) -> String {
        Vec::from_iter(self.unmatched.iter().map(|(classname, count)| format!("{classname} ×{count}"))).join(", ")
    }
}
