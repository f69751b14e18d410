//! Keeps finished light in a folder, so that a level that hasn't changed is not baked again. Anything here can be deleted.

use std::{
    fs,
    path::{Path, PathBuf},
    time::Duration,
};

use ridgeline_formats::io::store::{self, RealDisk};
use ridgeline_scene::light::LevelLight;

use crate::baker::Baker;

const EXTENSION: &str = "light";
const FILES_KEPT: usize = 32;
/// A bake that is quicker is not worth a file.
pub(crate) const WORTH_KEEPING: Duration = Duration::from_millis(500);

/// In the user's cache, which is outside every project.
pub fn cache_folder() -> Option<PathBuf> {
    Some(directories::ProjectDirs::from("", "", "Ridgeline")?.cache_dir().join("light"))
}

/// It is named after the level's contents and this build of the program, since another may bake differently.
pub(crate) fn file_for(folder: &Path, baker: &Baker) -> Option<PathBuf> {
    let built = std::env::current_exe().ok()?.metadata().ok()?.modified().ok()?;
    let built = built.duration_since(std::time::UNIX_EPOCH).ok()?.as_millis();
    Some(folder.join(format!("{built:x}-{:016x}.{EXTENSION}", baker.inputs.hash())))
}

pub(crate) fn read(file: &Path) -> Option<LevelLight> {
    LevelLight::read("", &fs::read(file).ok()?).ok()
}

/// A failure only costs a bake the next time.
pub(crate) fn write(file: &Path, light: &LevelLight) -> Option<()> {
    let folder = file.parent()?;
    fs::create_dir_all(folder).ok()?;
    store::replace(&RealDisk, file, &light.write("").ok()?).ok()?;
    let files =
        fs::read_dir(folder).ok()?.flatten().filter(|it| it.path().extension().is_some_and(|it| it == EXTENSION));
    let mut files = Vec::from_iter(files.filter_map(|it| Some((it.metadata().ok()?.modified().ok()?, it.path()))));
    files.sort();
    files.iter().rev().skip(FILES_KEPT).try_for_each(|(_, old)| fs::remove_file(old).ok())
}
