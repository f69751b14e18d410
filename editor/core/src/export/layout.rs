//! Where each of an exported game's files goes.

use ridgeline_formats::{
    export::{app_bundle, notices},
    io::pack,
    portable_name,
};

use super::{TargetOs, web};

/// Paths in the export's folder or archive.
pub(super) struct GameLayout {
    /// The `.app` folder that holds all the rest. Empty but for macOS.
    pub bundle: String,
    /// On the web, the page.
    pub program: String,
    pub pack: String,
    pub notices: String,
}

impl GameLayout {
    pub(super) fn new(title: &str, system: TargetOs) -> Self {
        let name =
            if system == TargetOs::Web { web::INDEX.into() } else { executable_name(title) + system.extension() };
        if system != TargetOs::MacOs {
            let (pack, notices) = (pack::FILE_NAME.into(), notices::FILE_NAME.into());
            return Self { bundle: String::new(), program: name, pack, notices };
        }
        let bundle = format!("{name}{}", app_bundle::EXTENSION);
        let resource = |name| format!("{bundle}/{}/{name}", app_bundle::RESOURCES);
        let (pack, notices) = (resource(pack::FILE_NAME), resource(notices::FILE_NAME));
        Self { program: format!("{bundle}/{}/{name}", app_bundle::PROGRAMS), pack, notices, bundle }
    }

    pub(super) fn within_bundle<'a>(&self, path: &'a str) -> &'a str {
        path[self.bundle.len()..].trim_start_matches('/')
    }
}

/// The title as a file name that works on every system and needs no quoting in a shell.
pub(super) fn executable_name(title: &str) -> String {
    let words: Vec<&str> = title.split(|letter: char| !letter.is_alphanumeric()).filter(|it| !it.is_empty()).collect();
    let name: String = words.join("-").chars().take(60).collect();
    if name.is_empty() { "game".into() } else { portable_name(&name) }
}
