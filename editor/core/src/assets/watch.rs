//! Notices when a project's assets, prefabs and languages change on disk.
//!
//! It compares sizes and dates, which works on every system and on network drives, and however a program saves.

use std::{
    collections::{BTreeMap, BTreeSet},
    fs,
    path::{Path, PathBuf},
    time::SystemTime,
};

use ridgeline_formats::{AssetPath, language, project::prefab};

const FOLDERS: [&str; 3] = ["assets", prefab::FOLDER, language::FOLDER];
/// Also ends a ring of linked folders.
const MAX_DEPTH: usize = 8;

type Stamps = BTreeMap<AssetPath, (u64, Option<SystemTime>)>;

pub struct Watch {
    root: PathBuf,
    reported: Stamps,
    last_seen: Stamps,
}

impl Watch {
    pub fn new(root: &Path) -> Self {
        let stamps = stamps(root);
        Self { root: root.into(), reported: stamps.clone(), last_seen: stamps }
    }

    /// The files that were changed, added or removed. One that is still being written waits for a later poll.
    pub fn poll(&mut self) -> BTreeSet<AssetPath> {
        let now = stamps(&self.root);
        let has_settled = |it: &&AssetPath| now.get(*it) == self.last_seen.get(*it);
        let differing = now.keys().chain(self.reported.keys()).filter(|it| now.get(*it) != self.reported.get(*it));
        let changed: BTreeSet<AssetPath> = differing.filter(has_settled).cloned().collect();
        for path in &changed {
            match now.get(path) {
                Some(stamp) => self.reported.insert(path.clone(), *stamp),
                None => self.reported.remove(path),
            };
        }
        self.last_seen = now;
        changed
    }
}

fn stamps(root: &Path) -> Stamps {
    let (mut stamps, mut pending) = (Stamps::new(), Vec::from(FOLDERS.map(|folder| (AssetPath::from(folder), 0))));
    while let Some((folder, depth)) = pending.pop() {
        for entry in fs::read_dir(root.join(&*folder)).into_iter().flatten().flatten() {
            let name = entry.file_name();
            let Some(name) = name.to_str().filter(|name| !name.starts_with('.')) else { continue };
            let path = AssetPath::join(&folder, name);
            match fs::metadata(entry.path()) {
                Ok(found) if found.is_file() => _ = stamps.insert(path, (found.len(), found.modified().ok())),
                Ok(found) if found.is_dir() && depth < MAX_DEPTH => pending.push((path, depth + 1)),
                _ => {}
            }
        }
    }
    stamps
}
