//! Writes the shippable game: the runtime, only what the game uses, and notices.

mod archive;
mod content;
mod credits;
mod desktop;
mod layout;
mod macos;
mod previous_export;
mod replays;
mod runtime;
#[cfg(test)]
mod shipping_tests;
mod staging;
#[cfg(test)]
mod tests;
mod verify;
mod web;
#[cfg(test)]
mod web_tests;
mod windows;

pub use replays::{LevelVerification, StoredRun};
pub use runtime::TargetOs;
pub use web::serve;

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use ridgeline_formats::{
    Error, Result,
    export::{app_bundle, build_paths, notices},
    io::{
        pack,
        source::{Files, FolderSource, read_file},
        store::{self, Disk},
    },
    project::Project,
};

use crate::{
    checks::project_errors,
    playtest::{ChainGap, WinChain},
    project,
};
use content::{CANCELLED, PackContents};
use layout::GameLayout;

const MAX_LISTED_ERRORS: usize = 10;
const HOW_TO_VERIFY: &str =
    "To win it yourself, press its Play button after an export or a whole-game playtest in the editor";

#[derive(Debug)]
#[non_exhaustive]
pub struct ExportReport {
    /// In an archive, its name there. For the web, the page.
    pub executable: PathBuf,
    pub archive: Option<PathBuf>,
    pub system: TargetOs,
    /// For the web, the files to [`serve`].
    pub site: Option<Arc<Files>>,
    /// The total size written.
    pub bytes: usize,
    /// The exported game was run here with `--verify`, and loaded every asset. For the web, its data was, by the
    /// runtime for this system.
    pub was_run: bool,
    /// The wins that are shipped.
    pub chain: WinChain,
    pub levels: Vec<LevelVerification>,
    /// Includes one for the game, and one for each level, if not verified.
    pub warnings: Vec<String>,
}

impl ExportReport {
    /// The exported game itself has replayed a chain of wins from New game to the ending.
    pub fn is_verified(&self) -> bool {
        self.was_run && self.chain.is_complete()
    }

    /// The archive, the `.app` or else the executable.
    pub fn written(&self) -> &Path {
        self.archive.as_deref().or_else(|| app_bundle::around(&self.executable)).unwrap_or(&self.executable)
    }
}

/// Whether exporting to `out` gives an archive, and not a folder.
pub fn is_archive(out: &Path) -> bool {
    out.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("zip")) && !out.is_dir()
}

/// Exports the project as it is on disk. `progress` gets the fraction done, and returns false to cancel.
pub fn export(
    project: &Path,
    out: &Path,
    runtime: &Path,
    disk: &dyn Disk,
    progress: &(dyn Fn(f32) -> bool + Sync),
) -> Result<ExportReport> {
    let root = project::find(project, disk)?;
    let out = &std::path::absolute(out).map_err(|error| Error::io(out, &error))?;
    let (mut program, system) = runtime::read(runtime)?;
    let check_cancelled = |done| if progress(done) { Ok(()) } else { Err(Error::new(out.display(), CANCELLED)) };
    let title =
        Project::read(&FolderSource::new(&root)).map_err(|error| project::with_full_path(error, &root))?.game.title;
    let layout = GameLayout::new(&title, system);
    let name = &layout.program;
    let archive = is_archive(out).then(|| out.clone());
    if archive.is_some() {
        refuse_to_replace(out, archive::is_ours)?;
    } else {
        if system != TargetOs::Web {
            desktop::refuse_others_files(&layout, system, out)?;
        }
        refuse_to_replace(&out.join(&layout.notices), |bytes| bytes.starts_with(notices::HEADING.as_bytes()))?;
    }
    refuse_errors(&root, disk)?;

    let contents = content::gather(&root, system == TargetOs::Web, &check_cancelled)?;
    let libraries = notices::embedded_in(&program);
    let lacks_notices = libraries.is_none().then(|| format!("{}: {}", runtime.display(), notices::MISSING_NOTICES));
    build_paths::remove(&mut program);
    let notices = notices::write(&title, &contents.project.imports, &contents.licences, &libraries.unwrap_or_default());
    let mut game = Files::from([(layout.notices.clone(), notices)]);
    let folder = archive.as_ref().and_then(|file| file.parent()).unwrap_or(out);
    let try_out = |game: &Files, program: &str| {
        verify::run(game, program, folder, contents.chain.is_complete(), disk, &|| check_cancelled(0.9))
    };
    let (unfinished, obstacle) = if system == TargetOs::Web {
        game.extend(web::write_site(runtime, &program, &contents)?);
        if let Some(name) = web::in_the_way(&game, out).filter(|_| archive.is_none()) {
            refuse_to_replace(&out.join(name), |_| false)?;
        }
        (None, try_on_this_system(runtime, &contents, &try_out)?)
    } else {
        let unfinished = desktop::add_files(&mut game, (&layout, system), program, &contents, (folder, disk))?;
        (unfinished, if system == TargetOs::HOST { try_out(&game, name)? } else { Some(format!("it is for {system}")) })
    };
    check_cancelled(0.95)?;
    let PackContents { project, chain, mut warnings, .. } = contents;
    let (site, mut bytes) =
        ((system == TargetOs::Web).then(|| Arc::new(game.clone())), game.values().map(Vec::len).sum());
    if archive.is_some() {
        let program = if site.is_some() { "" } else { name };
        let zipped = archive::write(&game, program).map_err(|error| Error::new(out.display(), error))?;
        bytes = check_cancelled(0.99).and_then(|()| store::replace(disk, out, &zipped)).map(|()| zipped.len())?;
    } else if site.is_some() {
        store::commit_and_remove(disk, out, &game, &web::left_over(&game, out))?;
    } else {
        warnings.extend(desktop::write(game, &layout, out, runtime, disk)?);
    }
    warnings.extend(site.as_deref().and_then(web::beyond_limits));

    let was_run = obstacle.is_none();
    let levels: Vec<_> = project.game.levels.iter().map(|name| replays::report(name, &chain, was_run)).collect();
    let how = if site.is_some() { "by opening index.html?verify in a browser" } else { "there with --verify" };
    let not_run = obstacle.map(|cause| format!("{name} can't be run here ({cause}); check it {how}"));
    let loses_permission = (cfg!(windows) && matches!(system, TargetOs::Linux | TargetOs::MacOs) && archive.is_none())
        .then(|| format!("Windows can't mark {name} as a program; export a zip file, which keeps that mark"));
    warnings.extend([lacks_notices, unfinished, loses_permission, not_run].into_iter().flatten());
    match chain.gap {
        Some(ChainGap::NotWon { .. }) => warnings.push(format!("{chain}. {HOW_TO_VERIFY}")),
        Some(ChainGap::NoEnding(_)) => warnings.push(chain.to_string()),
        None => {}
    }
    warnings.extend(levels.iter().filter(|level| !level.is_verified).map(ToString::to_string));
    let executable = if archive.is_some() { name.into() } else { out.join(name) };
    Ok(ExportReport { executable, archive, system, site, bytes, was_run, chain, levels, warnings })
}

/// Runs a web game's data with the runtime for this system, which has the same rules and lies beside the web's.
/// Returns why it can't, if it can't.
fn try_on_this_system(
    web_runtime: &Path,
    contents: &PackContents,
    try_out: &dyn Fn(&Files, &str) -> Result<Option<String>>,
) -> Result<Option<String>> {
    let name = TargetOs::HOST.runtime_file_name();
    let places = [web_runtime.with_file_name(&name), TargetOs::HOST.runtime_beside_editor()];
    let Some((program, _)) = places.iter().find_map(|file| runtime::read(file).ok()) else {
        return Ok(Some(format!("{name} is not beside the editor")));
    };
    try_out(
        &Files::from([(pack::FILE_NAME.into(), pack::write(&contents.all_files())?), (name.clone(), program)]),
        &name,
    )
}

fn refuse_errors(root: &Path, disk: &dyn Disk) -> Result<()> {
    let errors = project_errors(root, disk)?;
    let count = match errors.len() {
        0 => return Ok(()),
        1 => "an error stops".into(),
        count => format!("{count} errors stop"),
    };
    let listed: String = errors.iter().take(MAX_LISTED_ERRORS).map(|error| format!("\n  {error}")).collect();
    let rest = if errors.len() > MAX_LISTED_ERRORS { "\n  `ridgeline check` lists the rest" } else { "" };
    Err(Error::new(root.display(), format!("{count} the export:{listed}{rest}")))
}

fn refuse_to_replace(path: &Path, is_ours: impl Fn(&[u8]) -> bool) -> Result<()> {
    if path.exists() && !read_file(path).is_ok_and(|bytes| is_ours(&bytes)) {
        return Err(Error::new(path.display(), "this is in the way and is not from an export; choose another place"));
    }
    Ok(())
}
