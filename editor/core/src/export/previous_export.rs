//! Removes the executables that an earlier export left in a folder under the game's old title.

use std::path::Path;

use ridgeline_formats::{
    export::notices,
    io::{
        source::{FolderSource, Source, read_file},
        store::Disk,
    },
};

use super::{layout::executable_name, runtime};

/// The name of the earlier export's executable, with no extension. Call it before the notices are replaced.
pub(super) fn name_in(out: &Path) -> Option<String> {
    let text = String::from_utf8(read_file(&out.join(notices::FILE_NAME)).ok()?).ok()?;
    notices::title_in(&text).map(executable_name)
}

/// Call it once `program` is in place. Returns a warning for each file that can't be removed.
pub(super) fn remove(out: &Path, earlier: &str, program: &str, runtime: &Path, disk: &dyn Disk) -> Vec<String> {
    // Where letter case is ignored, the old name may lead to the new file. Only two entries are surely two files.
    let entries = FolderSource::new(out).list("");
    let is_listed = |name: &str| entries.iter().any(|entry| entry.name == name);
    if program.trim_end_matches(".exe") == earlier || !is_listed(program) {
        return Vec::new();
    }
    let is_ours = |path: &Path| {
        !path.is_symlink()
            && path.canonicalize().ok() != runtime.canonicalize().ok()
            && read_file(path).is_ok_and(|bytes| runtime::is_runtime(&bytes))
    };
    let names = [earlier.to_owned(), format!("{earlier}.exe")];
    let stale = names.iter().filter(|name| is_listed(name)).map(|name| out.join(name)).filter(|path| is_ours(path));
    let failure = |path: &Path| {
        let error = disk.remove(path).err()?;
        Some(format!("{} is from an earlier export, and can't be removed ({error})", path.display()))
    };
    stale.filter_map(|path| failure(&path)).collect()
}
