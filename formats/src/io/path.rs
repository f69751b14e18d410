//! Asset paths, and the checks that keep a path portable and inside its project.

use std::{fmt, ops::Deref, path::Path, sync::Arc};

use serde::{Deserialize, Deserializer, Serialize};

/// Names an asset from the project's root, with `/` between folders. The file need not exist.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct AssetPath(#[serde(deserialize_with = "normalise_slashes")] Arc<str>);

/// How an asset is loaded.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum AssetKind {
    Model,
    Texture,
    Sky,
    Sound,
    Script,
    /// A font, or a file that the game never loads.
    File,
}

/// A path typed on Windows may have backslashes, and start with `./`.
fn normalise_slashes<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Arc<str>, D::Error> {
    Ok(String::deserialize(deserializer)?.replace('\\', "/").trim_start_matches("./").into())
}

impl AssetPath {
    pub fn file_name(&self) -> &str {
        self.0.rsplit('/').next().unwrap_or_default()
    }

    /// The file name without its last extension.
    pub fn stem(&self) -> &str {
        let name = self.file_name();
        name.rsplit_once('.').map_or(name, |(stem, _)| stem)
    }

    /// The extension in lower case, or nothing.
    pub fn extension(&self) -> String {
        self.file_name().rsplit_once('.').map(|(_, extension)| extension.to_ascii_lowercase()).unwrap_or_default()
    }

    /// The containing folder; empty at the root.
    pub fn folder(&self) -> &str {
        self.0.rsplit_once('/').map_or("", |(folder, _)| folder)
    }

    pub fn join(folder: &str, name: &str) -> Self {
        if folder.is_empty() { name.into() } else { format!("{folder}/{name}").into() }
    }
}

impl From<&str> for AssetPath {
    fn from(path: &str) -> Self {
        Self(path.into())
    }
}

impl From<String> for AssetPath {
    fn from(path: String) -> Self {
        Self(path.into())
    }
}

impl Deref for AssetPath {
    type Target = str;

    fn deref(&self) -> &str {
        &self.0
    }
}

impl fmt::Display for AssetPath {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

/// Whether `path` stays below the folder that it is relative to, on every system.
pub(crate) fn is_safe_relative(path: &str) -> bool {
    path.split('/').all(|part| !matches!(part, "" | "." | "..") && !part.contains(['\\', ':', '\0']))
}

/// The nearest name for a file or folder that Windows, macOS and Linux all accept.
pub fn portable_name(name: &str) -> String {
    let is_forbidden = |letter: char| letter.is_control() || r#"<>:"/\|?*"#.contains(letter);
    let name = name.replace(is_forbidden, "_");
    let name = Some(name.trim_end_matches(['.', ' '])).filter(|name| !name.is_empty()).unwrap_or("_");
    // Windows takes these for devices, whatever follows the first dot.
    let (stem, rest) = name.split_at(name.find('.').unwrap_or(name.len()));
    match stem.trim_end().to_ascii_lowercase().as_bytes() {
        b"con" | b"prn" | b"aux" | b"nul" | [b'c', b'o', b'm', b'0'..=b'9'] | [b'l', b'p', b't', b'0'..=b'9'] => {
            format!("{stem}_{rest}")
        }
        _ => name.into(),
    }
}

/// Whether a symlink takes `path`, which need not exist yet, out of `root`.
pub(crate) fn escapes_root(root: &Path, path: &str) -> bool {
    let whole = root.join(path);
    let mut links = whole.ancestors().take(path.split('/').count()).filter(|step| step.is_symlink());
    links.any(|link| match (link.canonicalize(), root.canonicalize()) {
        (Ok(target), Ok(root)) => !target.starts_with(root),
        _ => true,
    })
}

pub(crate) const ESCAPES_ROOT: &str =
    "a link leads from here out of the project; put the real file or folder in its place";
