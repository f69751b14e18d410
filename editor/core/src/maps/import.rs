//! Imports a map as the last level, or brings the level that it made before up to date.

use std::{path::Path, sync::Arc};

use ridgeline_formats::{
    Error, Result,
    assets::Assets,
    import_settings::ImportTable,
    io::{
        source::{Files, FolderSource, Source},
        store::{self, Disk},
    },
    portable_name,
    project::{Level, Project, Visit},
};
use ridgeline_import::map::Map;

use super::{
    convert::{Context, convert},
    draft::Draft,
    export::EXPORT_KEY,
    merge::merge,
    record::Record,
    report::ImportReport,
    table::{DEFAULT_TABLE, EntityTable, TABLE_FILE},
    textures::{ImportedTextures, TextureImport},
};
use crate::{
    document::{Document, backups, naming::unused_name},
    project::with_full_path,
};

const MAX_NAME_LENGTH: usize = 50;

/// An import that is ready. Nothing has changed yet.
pub struct MapImport {
    /// For the open level, which is changed in the document and not through its files.
    open_level: Option<Level>,
    project: Project,
    settings: ImportTable,
    files: Files,
    report: ImportReport,
}

/// A map's conversion for one level of one project.
struct Conversion {
    draft: Draft,
    project: Project,
    textures: ImportedTextures,
    report: ImportReport,
}

fn name_of(path: Option<&std::ffi::OsStr>) -> String {
    path.unwrap_or_default().to_string_lossy().into_owned()
}

fn new_level_name(file: &Path, source: &dyn Source, project: &Project) -> String {
    let stem = String::from_iter(name_of(file.file_stem()).chars().take(MAX_NAME_LENGTH));
    let is_taken = |name: &str| {
        let is_listed = project.game.levels.iter().any(|other| other.to_lowercase() == name.to_lowercase());
        is_listed || source.read(&Level::text_file(name)).is_ok()
    };
    unused_name(&portable_name(stem.trim().trim_start_matches('.')), is_taken)
}

impl MapImport {
    /// Into the project at `root`, whole or not at all. What it replaces is backed up.
    pub fn write(root: &Path, file: &Path, disk: &dyn Disk, progress: &dyn Fn(f32) -> bool) -> Result<ImportReport> {
        let source: Arc<dyn Source> = Arc::new(FolderSource::new(root));
        let before = Project::read(&*source).map_err(|error| with_full_path(error, root))?;
        let Self { mut project, settings, mut files, report, .. } = Self::read(file, &source, &before, None, progress)?;
        project.imports.extend(settings);
        let unchanged = before.to_files_over(&*source)?;
        files.extend(
            project.to_files_over(&*source)?.into_iter().filter(|(path, bytes)| unchanged.get(path) != Some(bytes)),
        );
        files.retain(|path, bytes| source.read(path).ok().as_ref() != Some(bytes));
        let replaced = Files::from_iter(files.keys().filter_map(|path| Some((path.clone(), source.read(path).ok()?))));
        if !replaced.is_empty() {
            files.extend(backups::files_for(root, replaced));
        }
        store::commit(disk, root, &files)?;
        Ok(report)
    }

    /// Into a document, as one undo step. It is slow, and so is for a snapshot's.
    pub fn add_to(document: &mut Document, file: &Path, progress: &dyn Fn(f32) -> bool) -> Result<ImportReport> {
        let open = Some((document.level_name(), document.level()));
        let Self { open_level, project, settings, files, report } =
            Self::read(file, &document.source(), document.project(), open, progress)?;
        document.step(&format!("Import {}", name_of(file.file_name())), |edit| {
            files.into_iter().for_each(|(path, bytes)| edit.set_file(&path, Some(bytes)));
            settings.into_iter().for_each(|(path, settings)| edit.set_import_settings(&path, settings));
            edit.set_definitions(project.definitions);
            edit.set_game(project.game);
            open_level.into_iter().for_each(|level| edit.set_level(level));
        });
        Ok(report)
    }

    fn read(
        file: &Path,
        source: &Arc<dyn Source>,
        project: &Project,
        open: Option<(&str, &Level)>,
        progress: &dyn Fn(f32) -> bool,
    ) -> Result<Self> {
        let (map, table) = (Map::read(file)?, EntityTable::read(&**source)?);
        let assets = Assets::new(source.clone(), project.imports.clone());
        let (map_name, whole_path) = (name_of(file.file_name()), std::path::absolute(file).unwrap_or_default());
        let folder = name_of(whole_path.parent().and_then(Path::file_name));
        let is_export = map.worldspawn().is_some_and(|world| world.get(EXPORT_KEY).is_some());
        let convert_for = |level: &str, before: &Record| {
            let (mut project, mut report) =
                (project.clone(), ImportReport { level: level.into(), ..Default::default() });
            (report.brushes, report.entities) = (map.brush_count(), map.entities.len());
            let mut textures = TextureImport::new(file, &map, &assets, level, &before.textures);
            let levels = Vec::from_iter(project.game.levels.iter().filter(|other| *other != level).cloned());
            let context = Context {
                table: &table,
                source: &**source,
                levels: &levels,
                definitions: &mut project.definitions,
                textures: &mut textures,
                report: &mut report,
            };
            Conversion { draft: convert(&map, context), textures: textures.finish(&mut report), project, report }
        };

        // Many maps are called `start.map`, so one from another folder must also be much the same map.
        let mut earlier = Vec::new();
        for level in &project.game.levels {
            match Record::read(&**source, level) {
                Some(Ok(record)) if record.map.eq_ignore_ascii_case(&map_name) && record.is_export == is_export => {
                    earlier.push((level, record))
                }
                Some(Err(error)) if *level == name_of(file.file_stem()) => return Err(error),
                _ => {}
            }
        }
        earlier.sort_by_key(|(level, record)| (record.folder != folder, **level != name_of(file.file_stem())));
        let update = earlier.into_iter().find_map(|(level, record)| {
            let conversion = convert_for(level, &record);
            (record.folder == folder || record.shares_items_with(&conversion.draft)).then_some((conversion, record))
        });
        let is_update = update.is_some();
        let (Conversion { mut draft, mut project, textures, mut report }, before) = update.unwrap_or_else(|| {
            (convert_for(&new_level_name(file, &**source, project), &Record::default()), Record::default())
        });
        report.is_update = is_update;
        if !progress(0.2)
            || !draft.settle(&project.definitions, &assets, &mut report, &|done| progress(0.25 + done * 0.6))
        {
            return Err(Error::new(file.display(), "the import was cancelled"));
        }
        draft.level = draft.level.clamped();

        let name = report.level.clone();
        let open = open.filter(|(open, _)| *open == name).map(|(_, level)| level);
        let mut level = match open {
            Some(level) => level.clone(),
            None if is_update => Level::read(&**source, &name)?,
            None => Level::default(),
        };
        let (new, mut record) = before.renumber(draft, &level);
        merge(&mut level, new, &before, &mut record, &mut report);
        (record.map, record.folder, record.is_export, record.textures) = (map_name, folder, is_export, textures.placed);

        let mut files = textures.files;
        files.insert(Record::file(&name), record.to_bytes(&name)?);
        if !EntityTable::is_in(&**source) {
            files.insert(TABLE_FILE.into(), DEFAULT_TABLE.into());
        }
        if !is_update {
            files.extend(level.to_files(&name)?);
            project.game.levels.push(name);
        } else if open.is_none() {
            files.extend([level.to_text(&**source, &name)?]);
        }
        Ok(Self { open_level: open.map(|_| level), project, settings: textures.settings, files, report })
    }
}
