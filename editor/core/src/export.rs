//! Writes the shippable game: the runtime under the game's name, and one pack of only what the game uses.

use std::{
    collections::BTreeSet,
    path::{Path, PathBuf},
    sync::Arc,
};

use ridgeline_formats::{
    Error, Result,
    assets::Assets,
    pack,
    project::{Level, Project, object::Kind},
    source::{Files, Folder, Recorder, read_file},
    store::{self, Disk},
};
use ridgeline_sim::RUNTIME_MARK;

use crate::project;

/// The part of the mark that every version of the runtime has.
const ANY_RUNTIME: &str = "ridgeline-runtime rules";
const HOW_TO_GET_IT: &str = "`cargo build --release` builds it beside the editor";

#[derive(Debug)]
#[non_exhaustive]
pub struct Exported {
    pub executable: PathBuf,
    /// Of the executable and the pack together.
    pub bytes: usize,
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
    progress: &dyn Fn(f32) -> bool,
) -> Result<Exported> {
    let root = project::find(project, disk)?;
    let program = read_runtime(runtime)?;
    let go_on =
        |share| if progress(share) { Ok(()) } else { Err(Error::new(out.display(), "the export was cancelled")) };
    let (title, files, warnings) = gather(&root, &go_on)?;
    let name = executable_name(&title) + if program.starts_with(b"MZ") { ".exe" } else { "" };
    let executable = std::path::absolute(out.join(&name)).map_err(|error| Error::io(out, &error))?;
    refuse_to_replace(&executable, |bytes| contains(bytes, ANY_RUNTIME))?;
    refuse_to_replace(&out.join(pack::FILE_NAME), pack::is_pack)?;
    let game = Files::from([(name, program), (pack::FILE_NAME.into(), pack::write(&files)?)]);
    go_on(0.9)?;
    store::commit(disk, out, &game)?;
    disk.make_executable(&executable).map_err(|error| Error::io(&executable, &error))?;
    Ok(Exported { executable, bytes: game.values().map(Vec::len).sum(), warnings })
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

/// Loads everything as the game will, and keeps the files that this read. Gives the title, the files and warnings.
fn gather(root: &Path, go_on: &dyn Fn(f32) -> Result<()>) -> Result<(String, Files, Vec<String>)> {
    let in_root = |error| project::locate(error, root);
    let source = Arc::new(Recorder::new(Arc::new(Folder::new(root))));
    let project = Project::read(&*source).map_err(in_root)?;
    let mut named = BTreeSet::from_iter([project.game.asset_paths(), project.definitions.asset_paths()].concat());
    for name in &project.game.levels {
        let level = Level::read(&*source, name).map_err(in_root)?;
        if !level.objects.values().any(|object| object.kind == Kind::Start) {
            return Err(Error::new(root.join("levels").join(name).display(), "this level has no player start"));
        }
        named.extend(level.asset_paths());
    }
    let assets = Assets::new(source.clone(), project.imports);
    let mut warnings = Vec::new();
    for (done, (kind, path)) in named.iter().enumerate() {
        go_on(0.6 * done as f32 / named.len() as f32)?;
        warnings.extend(assets.load(*kind, path).map_err(in_root)?.iter().map(|warning| format!("{path}: {warning}")));
    }
    Ok((project.game.title, source.take_files(), warnings))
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

#[cfg(test)]
mod tests {
    use ridgeline_formats::{pack::Pack, source::Source, store::RealDisk};

    use super::*;
    use crate::fixture::{CRATE, Fixture};

    fn export_with(fixture: &Fixture, runtime: &str) -> Result<Exported> {
        std::fs::write(fixture.path("runtime"), runtime).unwrap();
        export(&fixture.path("Test Game"), &fixture.path("out"), &fixture.path("runtime"), &RealDisk, &|_| true)
    }

    #[test]
    fn the_pack_holds_what_is_used_and_is_the_same_each_time() {
        let mut fixture = Fixture::new();
        fixture.add_crate(20.0, 20.0);
        fixture.session.document.save(&RealDisk).unwrap();
        std::fs::write(fixture.path("Test Game/assets/unused.png"), "unused").unwrap();
        let exported = export_with(&fixture, RUNTIME_MARK).unwrap();
        assert_eq!(exported.executable, fixture.path("out/Test-Game"));
        assert_eq!(Folder::new(fixture.path("out")).list("").len(), 2);
        let pack = Pack::open(&fixture.path("out/game.pack")).unwrap();
        assert!(pack.read(CRATE).is_ok() && pack.read("assets/unused.png").is_err());
        assert_eq!(&Level::read(&pack, "test").unwrap(), fixture.session.document.level());

        let first = std::fs::read(fixture.path("out/game.pack")).unwrap();
        export_with(&fixture, RUNTIME_MARK).unwrap();
        assert_eq!(first, std::fs::read(fixture.path("out/game.pack")).unwrap());
    }

    #[test]
    fn a_wrong_runtime_a_missing_asset_and_a_file_in_the_way_are_refused() {
        let mut fixture = Fixture::new();
        let refusal = |fixture: &Fixture, runtime| export_with(fixture, runtime).unwrap_err().to_string();
        assert!(refusal(&fixture, "echo").contains("not a Ridgeline runtime"));
        assert!(refusal(&fixture, "ridgeline-runtime rules 0;").contains("other rules"));

        std::fs::create_dir(fixture.path("out")).unwrap();
        std::fs::write(fixture.path("out/Test-Game"), "my notes").unwrap();
        assert!(refusal(&fixture, RUNTIME_MARK).contains("in the way"));
        assert_eq!(std::fs::read(fixture.path("out/Test-Game")).unwrap(), b"my notes");

        fixture.add_crate(20.0, 20.0);
        fixture.session.document.save(&RealDisk).unwrap();
        std::fs::remove_file(fixture.path("Test Game").join(CRATE)).unwrap();
        assert!(refusal(&fixture, RUNTIME_MARK).contains("crate.obj: there is no such file"));
    }

    #[test]
    fn any_title_makes_a_usable_file_name() {
        let names = ["../Up: 2!", "山脊 线", "?", "COM1"].map(executable_name);
        assert_eq!(names, ["Up-2", "山脊-线", "game", "COM1-game"]);
    }
}
