//! Writes the shippable game: the runtime under the game's name, and one pack of only what the game uses.

mod runs;
#[cfg(test)]
mod tests;
mod trial;

pub use runs::{LevelReport, Winner};

use std::{
    collections::BTreeSet,
    path::{Path, PathBuf},
    sync::Arc,
};

use ridgeline_formats::{
    Error, Result,
    assets::Assets,
    pack,
    project::{Level, Project},
    replay::Replay,
    source::{Files, Folder, Recorder, read_file},
    store::{self, Disk},
};
use ridgeline_sim::{RUNTIME_MARK, World};

use crate::{
    checks::project_errors,
    playtest::{self, Course},
    project,
};

/// The part of the mark that every version of the runtime has.
const ANY_RUNTIME: &str = "ridgeline-runtime rules";
const HOW_TO_GET_IT: &str = "`cargo build --release` builds it beside the editor";
const CANCELLED: &str = "the export was cancelled";
const MOST_LISTED: usize = 10;

#[derive(Debug)]
#[non_exhaustive]
pub struct Exported {
    pub executable: PathBuf,
    /// Of the executable and the pack together.
    pub bytes: usize,
    /// The exported game was run here with `--verify`, and loaded every asset.
    pub was_run: bool,
    pub levels: Vec<LevelReport>,
    /// They include each level that is not verified.
    pub warnings: Vec<String>,
}

/// Where the runtime for this system should be.
pub fn runtime_beside_editor() -> PathBuf {
    let name = format!("ridgeline-runtime{}", std::env::consts::EXE_SUFFIX);
    std::env::current_exe().unwrap_or_default().with_file_name(name)
}

/// Exports the project as it is on disk. `progress` hears the share that is done, and stops it by answering false.
pub fn export(
    project: &Path,
    out: &Path,
    runtime: &Path,
    disk: &dyn Disk,
    progress: &(dyn Fn(f32) -> bool + Sync),
) -> Result<Exported> {
    let root = project::find(project, disk)?;
    let out = &std::path::absolute(out).map_err(|error| Error::io(out, &error))?;
    let program = read_runtime(runtime)?;
    let go_on = |share| if progress(share) { Ok(()) } else { Err(Error::new(out.display(), CANCELLED)) };
    let title = Project::read(&Folder::new(&root)).map_err(|error| project::locate(error, &root))?.game.title;
    let name = executable_name(&title) + if program.starts_with(b"MZ") { ".exe" } else { "" };
    let executable = out.join(&name);
    refuse_to_replace(&executable, |bytes| contains(bytes, ANY_RUNTIME))?;
    refuse_to_replace(&out.join(pack::FILE_NAME), pack::is_pack)?;
    refuse_errors(&root, disk)?;

    let Gathered { files, mut levels, mut warnings } = gather(&root, &go_on)?;
    let game = Files::from([(name.clone(), program), (pack::FILE_NAME.into(), pack::write(&files)?)]);
    let obstacle = trial::run(&game, &name, out, disk, &|| go_on(0.9))?;
    go_on(0.98)?;
    store::commit_with_program(disk, out, &game, Some(&name))?;

    levels.iter_mut().for_each(|level| level.is_verified = level.run.is_ok() && obstacle.is_none());
    let unrun = |cause: &String| format!("{name} can't be run here ({cause}); check it there with --verify");
    warnings.extend(obstacle.as_ref().map(unrun));
    warnings.extend(levels.iter().filter(|level| !level.is_verified).map(ToString::to_string));
    Ok(Exported { executable, bytes: game.values().map(Vec::len).sum(), was_run: obstacle.is_none(), levels, warnings })
}

fn refuse_errors(root: &Path, disk: &dyn Disk) -> Result<()> {
    let errors = project_errors(root, disk)?;
    let count = match errors.len() {
        0 => return Ok(()),
        1 => "an error stops".into(),
        count => format!("{count} errors stop"),
    };
    let listed: String = errors.iter().take(MOST_LISTED).map(|error| format!("\n  {error}")).collect();
    let rest = if errors.len() > MOST_LISTED { "\n  `ridgeline check` lists the rest" } else { "" };
    Err(Error::new(root.display(), format!("{count} the export:{listed}{rest}")))
}

fn contains(bytes: &[u8], text: &str) -> bool {
    memchr::memmem::find(bytes, text.as_bytes()).is_some()
}

fn read_runtime(runtime: &Path) -> Result<Vec<u8>> {
    let program = read_file(runtime).map_err(|error| {
        Error::new(&error.file, format!("the game's runtime can't be read ({}); {HOW_TO_GET_IT}", error.cause))
    })?;
    if contains(&program, RUNTIME_MARK) {
        return Ok(program);
    }
    let cause = match contains(&program, ANY_RUNTIME) {
        true => "this runtime plays by other rules than this editor",
        false => "this is not a Ridgeline runtime",
    };
    Err(Error::new(runtime.display(), format!("{cause}; {HOW_TO_GET_IT}")))
}

fn refuse_to_replace(path: &Path, is_ours: impl Fn(&[u8]) -> bool) -> Result<()> {
    if path.exists() && !read_file(path).is_ok_and(|bytes| is_ours(&bytes)) {
        return Err(Error::new(path.display(), "this is in the way and is not from an export; choose another folder"));
    }
    Ok(())
}

struct Gathered {
    files: Files,
    levels: Vec<LevelReport>,
    warnings: Vec<String>,
}

/// Loads everything as the game will, and keeps the files that this read, with a winning run for each level.
fn gather(root: &Path, go_on: &(dyn Fn(f32) -> Result<()> + Sync)) -> Result<Gathered> {
    let in_root = |error| project::locate(error, root);
    let source = Arc::new(Recorder::new(Arc::new(Folder::new(root))));
    let project = Project::read(&*source).map_err(in_root)?;
    let assets = Assets::new(source.clone(), project.imports.clone());
    let mut named = BTreeSet::from_iter([project.game.asset_paths(), project.definitions.asset_paths()].concat());
    let (mut courses, mut warnings) = (Vec::new(), Vec::new());
    for name in &project.game.levels {
        go_on(0.1)?;
        let level = Level::read(&*source, name).map_err(in_root)?;
        named.extend(level.asset_paths());
        courses.push(Arc::new(Course::new(name, &level, World::new(&level, &project.definitions, &assets).into())));
    }
    for (kind, path) in &named {
        go_on(0.15)?;
        warnings.extend(assets.load(*kind, path).map_err(in_root)?.iter().map(|warning| format!("{path}: {warning}")));
    }
    let played = playtest::lowest_wins(&courses, Default::default(), &|share| go_on(0.2 + 0.6 * share).is_ok());
    let (mut files, mut levels) = (Files::new(), Vec::new());
    for played in played.ok_or_else(|| Error::new(root.display(), CANCELLED))? {
        let (course, bots) = (&played.course, played.first_win().map(|run| run.replay(&played.course)));
        let (report, run) = runs::choose(&course.name, course.world(), &Folder::new(root), bots);
        if let Some(run) = run {
            files.insert(Replay::proof_path(&course.name), run.to_bytes()?);
        }
        levels.push(report);
    }
    files.extend(source.take_files());
    Ok(Gathered { files, levels, warnings })
}

/// The title as a file name that works on every system and needs no quoting in a shell.
fn executable_name(title: &str) -> String {
    let words: Vec<&str> = title.split(|letter: char| !letter.is_alphanumeric()).filter(|it| !it.is_empty()).collect();
    let name: String = words.join("-").chars().take(60).collect();
    let device = name.to_ascii_lowercase();
    let is_device = ["con", "prn", "aux", "nul", "com", "lpt"].contains(&device.trim_end_matches(char::is_numeric));
    match name.as_str() {
        "" => "game".into(),
        _ if is_device => name + "-game",
        _ => name,
    }
}
