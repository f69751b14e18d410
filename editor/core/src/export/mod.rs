//! Writes the shippable game: the runtime under the game's name, one pack of only what the game uses, and notices.

mod archive;
mod content;
mod credits;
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
mod windows;

pub use replays::{LevelVerification, StoredRun};
pub use runtime::TargetOs;

use std::path::{Path, PathBuf};

use ridgeline_formats::{
    Error, Result,
    export::{app_bundle, build_paths, icon, notices},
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
    /// In an archive, its name there.
    pub executable: PathBuf,
    pub archive: Option<PathBuf>,
    pub system: TargetOs,
    /// The total size written.
    pub bytes: usize,
    /// The exported game was run here with `--verify`, and loaded every asset.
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
        if system == TargetOs::MacOs && !out.join(&layout.pack).exists() {
            refuse_to_replace(&out.join(&layout.bundle).join(app_bundle::INFO), |_| false)?;
        }
        refuse_to_replace(&out.join(name), runtime::is_runtime)?;
        refuse_to_replace(&out.join(&layout.pack), pack::is_pack)?;
        refuse_to_replace(&out.join(&layout.notices), |bytes| bytes.starts_with(notices::HEADING.as_bytes()))?;
    }
    refuse_errors(&root, disk)?;

    let PackContents { files, project, icon, chain, licences, mut warnings } =
        content::gather(&root, &check_cancelled)?;
    let libraries = notices::embedded_in(&program);
    let lacks_notices = libraries.is_none().then(|| format!("{}: {}", runtime.display(), notices::MISSING_NOTICES));
    build_paths::remove(&mut program);
    let mut game = Files::from([
        (layout.pack.clone(), pack::write(&files)?),
        (layout.notices.clone(), notices::write(&title, &project.imports, &licences, &libraries.unwrap_or_default())),
        (name.clone(), program),
    ]);
    let folder = archive.as_ref().and_then(|file| file.parent()).unwrap_or(out);
    let unfinished = match system {
        TargetOs::Linux => None,
        TargetOs::Windows => windows::add_icon(&mut game, name, &icon::to_ico(icon.as_deref(), &project.game.theme)?),
        TargetOs::MacOs => {
            macos::add_info_and_icon(&mut game, &layout, &project.game, icon.as_deref())?;
            macos::sign(Path::new(macos::CODESIGN), &mut game, &layout, folder, disk)?
        }
    };
    let obstacle = match system == TargetOs::HOST {
        true => verify::run(&game, name, folder, chain.is_complete(), disk, &|| check_cancelled(0.9))?,
        false => Some(format!("it is for {system}")),
    };
    check_cancelled(0.95)?;
    let bytes = if archive.is_some() {
        let zipped = archive::write(&game, name).map_err(|error| Error::new(out.display(), error))?;
        check_cancelled(0.99).and_then(|()| store::replace(disk, out, &zipped)).map(|()| zipped.len())?
    } else {
        // A game finishes an export that was cut short, and macOS asks the player before an app looks outside itself.
        let (root, name) = (&out.join(&layout.bundle), layout.within_bundle(name));
        let game: Files = game.into_iter().map(|(path, bytes)| (layout.within_bundle(&path).into(), bytes)).collect();
        let earlier = previous_export::name_in(root);
        store::commit_with_program(disk, root, &game, Some(name))?;
        if let Some(earlier) = earlier {
            warnings.extend(previous_export::remove(root, &earlier, name, runtime, disk));
        }
        game.values().map(Vec::len).sum()
    };

    let was_run = obstacle.is_none();
    let levels: Vec<_> = project.game.levels.iter().map(|name| replays::report(name, &chain, was_run)).collect();
    let not_run = obstacle.map(|cause| format!("{name} can't be run here ({cause}); check it there with --verify"));
    let loses_permission = (cfg!(windows) && system != TargetOs::Windows && archive.is_none())
        .then(|| format!("Windows can't mark {name} as a program; export a zip file, which keeps that mark"));
    warnings.extend([lacks_notices, unfinished, loses_permission, not_run].into_iter().flatten());
    match chain.gap {
        Some(ChainGap::NotWon { .. }) => warnings.push(format!("{chain}. {HOW_TO_VERIFY}")),
        Some(ChainGap::NoEnding(_)) => warnings.push(chain.to_string()),
        None => {}
    }
    warnings.extend(levels.iter().filter(|level| !level.is_verified).map(ToString::to_string));
    let executable = if archive.is_some() { name.into() } else { out.join(name) };
    Ok(ExportReport { executable, archive, system, bytes, was_run, chain, levels, warnings })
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
