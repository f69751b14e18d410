//! The editor's work with files. Each errand runs off the UI thread and touches no open document.

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use ridgeline_editor_core::{
    Session,
    assets::asset_move::{self, AssetMove},
    document::{Backup, BackupContents, Document, autosave::RecoveryFile},
    export::{self, ExportReport, TargetOs},
    game::level_archive::{self, LevelImport},
    playtest::play_history,
    project::{self, NewPaths},
    terrain::{self, TerrainReplacement},
};
use ridgeline_formats::{
    AssetPath, Error, Result,
    assets::{
        AssetKind,
        import::{self, PreparedImport},
    },
    images::Image,
    import_settings::ImportTable,
    io::{
        source::Source,
        store::{self, Disk, RealDisk},
    },
    player::replay::Replay,
    project::{MERGE_SETTINGS, Project, Terrain},
};

use crate::{
    cancellable_disk::CancellableDisk,
    dialogs::terrain::{HeightmapImport, TerrainWork},
    job::Progress,
    template::Template,
};

pub(crate) enum Errand {
    Create(PathBuf, Template),
    ReadLevel(PathBuf, Arc<dyn Source>, Box<Project>),
    WriteLevel(PathBuf, Box<level_archive::LevelExport>),
    Open(PathBuf, Option<String>),
    Import(PathBuf, Arc<dyn Source>),
    ImportSky(PathBuf, Arc<dyn Source>),
    /// With the terrain that it would replace, and the height of the water.
    ReadHeightmap(PathBuf, Terrain, Option<f32>),
    ReplaceTerrain(TerrainWork),
    WriteHeightmap(PathBuf, Terrain),
    Export {
        project: PathBuf,
        out: PathBuf,
        system: TargetOs,
    },
    Recover(Arc<RecoveryFile>),
    ReadBackup {
        root: PathBuf,
        level: String,
        backup: Backup,
        with_definitions: bool,
    },
    PlanMove {
        source: Arc<dyn Source>,
        imports: ImportTable,
        level: String,
        from: AssetPath,
        to: String,
    },
    ReadReplay(PathBuf),
    WriteReplay(PathBuf, Arc<Replay>),
    WritePicture(PathBuf, Image),
    /// Opens the level of this project that a replay is of.
    OpenToWatch(PathBuf, Arc<Replay>),
}

/// What to call an errand while it runs, and if it fails.
pub(crate) type Wording = (&'static str, &'static str);

pub(crate) enum Done {
    Opened(Box<Session>),
    Imported(PreparedImport),
    ImportedSky(PreparedImport),
    ReadHeightmap(Box<HeightmapImport>),
    /// None if it was cancelled.
    MadeTerrain(Option<TerrainReplacement>),
    WroteHeightmap(PathBuf),
    Exported(Box<ExportReport>),
    /// With its level, if that had to be opened.
    ReadReplay(Arc<Replay>, Option<Box<Done>>),
    Wrote(PathBuf),
    Recovered(Box<Done>, Arc<RecoveryFile>),
    ReadBackup(Box<BackupContents>),
    PlannedMove(AssetMove),
    ReadLevel(Box<LevelImport>),
}

impl Errand {
    pub(crate) fn wording(&self) -> Wording {
        match self {
            Self::ReadLevel(..) => ("Importing", "Not imported"),
            Self::WriteLevel(..) => ("Exporting", "Not exported"),
            Self::Create(..) => ("Making the project", "The project was not made"),
            Self::Open(..) => ("Opening", "The project can't be opened"),
            Self::Import(..) | Self::ImportSky(..) | Self::ReadHeightmap(..) => ("Importing", "Not imported"),
            Self::ReplaceTerrain(_) => ("Making the terrain", "The terrain was not changed"),
            Self::WriteHeightmap(..) | Self::Export { .. } => ("Exporting", "Not exported"),
            Self::ReadReplay(_) | Self::OpenToWatch(..) => ("Opening", "The replay can't be opened"),
            Self::Recover(_) => ("Recovering", "Not recovered. The copy is kept."),
            Self::ReadBackup { .. } => ("Restoring", "Not restored"),
            Self::PlanMove { .. } => ("Finding what refers to it", "Not moved"),
            Self::WritePicture(..) => ("Saving", "The picture was not saved"),
            Self::WriteReplay(..) => ("Saving", "The replay was not saved"),
        }
    }

    /// Whether it has files to take back when it is cancelled, which the editor must wait for.
    pub(crate) fn cleans_up(&self) -> bool {
        matches!(self, Self::Create(..) | Self::Export { .. })
    }

    pub(crate) fn run(self, progress: &Progress) -> Result<Done> {
        let disk = &CancellableDisk::new(progress);
        match self {
            Self::ReadLevel(file, source, project) => {
                LevelImport::read(&file, &*source, &project, &|share| progress.report(share))
                    .map(|it| Done::ReadLevel(it.into()))
            }
            Self::WriteLevel(file, level) => {
                level.write(&file, disk, &|share| progress.report(share)).map(|()| Done::Wrote(file))
            }
            Self::Create(root, template) => create(&root, template, progress),
            Self::Open(root, level) => open(&root, level.as_deref()),
            Self::Import(file, project) => import::prepare(&file, &*project).map(Done::Imported),
            Self::ImportSky(file, project) => import_sky(&file, &*project).map(Done::ImportedSky),
            Self::ReadHeightmap(file, terrain, water) => {
                Ok(Done::ReadHeightmap(HeightmapImport::read(&file, terrain, water)?.into()))
            }
            Self::ReplaceTerrain(work) => Ok(Done::MadeTerrain(work(&|share| progress.report(share)))),
            Self::WriteHeightmap(file, terrain) => {
                write_heightmap(&file, &terrain, disk).map(|()| Done::WroteHeightmap(file))
            }
            Self::Recover(copy) => Ok(Done::Recovered(load(copy.open()?).into(), copy)),
            Self::ReadBackup { root, level, backup, with_definitions } => {
                let mut earlier = backup.read(&root, &level)?;
                earlier.definitions.take_if(|_| !with_definitions);
                Ok(Done::ReadBackup(earlier.into()))
            }
            Self::PlanMove { source, imports, level, from, to } => {
                asset_move::plan(&source, &imports, &level, &from, &to).map(Done::PlannedMove)
            }
            Self::ReadReplay(file) => Ok(Done::ReadReplay(play_history::read_replay(&file)?.into(), None)),
            Self::OpenToWatch(root, replay) => {
                open(&root, Some(&replay.level)).map(|opened| Done::ReadReplay(replay, Some(opened.into())))
            }
            Self::WritePicture(file, picture) => write_picture(&file, &picture, disk).map(|()| Done::Wrote(file)),
            Self::WriteReplay(file, replay) => {
                play_history::write_replay(&file, &replay, disk).map(|()| Done::Wrote(file))
            }
            Self::Export { project, out, system } => {
                let (runtime, new) = (system.runtime_beside_editor(), NewPaths::of(&out, []));
                let exported = export::export(&project, &out, &runtime, disk, &|share| progress.report(share));
                if progress.is_cancelled() {
                    new.remove(&RealDisk);
                }
                exported.map(|exported| Done::Exported(exported.into()))
            }
        }
    }
}

/// It can be cancelled until the project has been opened, which takes longer than writing it.
fn create(root: &Path, template: Template, progress: &Progress) -> Result<Done> {
    let files = template.files();
    let new = NewPaths::of(root, files.keys().chain([&MERGE_SETTINGS.0.to_owned()]));
    let opened = project::create(root, files, &RealDisk).and_then(|()| match progress.report(0.5) {
        true => open(root, None),
        false => Err(Error::new(root.display(), "it was cancelled")),
    });
    if !progress.commit() {
        new.remove(&RealDisk);
    }
    opened
}

fn open(root: &Path, level: Option<&str>) -> Result<Done> {
    Document::open(root, level, &RealDisk).map(load)
}

fn load(document: Document) -> Done {
    let session = Session::new(document);
    // Loads what the level shows here, so that the UI thread doesn't have to.
    session.asset_problems();
    Done::Opened(session.into())
}

fn import_sky(file: &Path, project: &dyn Source) -> Result<PreparedImport> {
    let imported = import::prepare_as(file, project, Some(AssetKind::Sky))?;
    match imported.kind {
        AssetKind::Sky => Ok(imported),
        _ => Err(Error::new(file.display(), "a sky must be a picture: PNG, JPEG, BMP, TGA or PCX")),
    }
}

fn refuse_to_replace(file: &Path) -> Result<()> {
    if file.exists() {
        Err(Error::new(file.display(), "this file is there already; choose a new name"))
    } else {
        Ok(())
    }
}

fn write_picture(file: &Path, picture: &Image, disk: &dyn Disk) -> Result<()> {
    refuse_to_replace(file)?;
    if !file.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("png")) {
        return Err(Error::new(file.display(), "the name must end in .png"));
    }
    store::replace(disk, file, &picture.to_png()?)
}

fn write_heightmap(file: &Path, terrain: &Terrain, disk: &dyn Disk) -> Result<()> {
    refuse_to_replace(file)?;
    let heightmap = terrain::to_heightmap(terrain);
    let bytes = match file.extension().unwrap_or_default().to_string_lossy().to_lowercase().as_str() {
        "png" => heightmap.to_png()?,
        "raw" | "r16" => heightmap.to_raw(),
        _ => return Err(Error::new(file.display(), "the name must end in .png, .raw or .r16")),
    };
    store::replace(disk, file, &bytes)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_cancelled_new_project_leaves_only_what_was_there() {
        let folder = tempfile::tempdir().unwrap();
        let progress = Progress::default();
        progress.cancel();
        let create = |root: &str| Errand::Create(folder.path().join(root), Template::Blank).run(&progress).is_err();
        std::fs::create_dir_all(folder.path().join("cloned/.git")).unwrap();
        assert!(create("games/new") && create("cloned"));
        let count = |name: &str| std::fs::read_dir(folder.path().join(name)).unwrap().count();
        assert_eq!((count(""), count("cloned")), (1, 1));
    }
}
