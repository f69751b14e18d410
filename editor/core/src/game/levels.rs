//! The list of levels. Each change is an undo step, and reaches the project's folder with the next save.

use std::collections::BTreeSet;

use glam::Vec3;
use ridgeline_formats::{
    AssetPath, Error, Result,
    io::source::Files,
    portable_name,
    project::{
        Environment, Game, Id, Level, Terrain, Visit,
        object::{Object, ObjectKind},
        visit::NameKind,
    },
};

use super::{definition_edits::title_for, rewrite::LevelRewrite};
use crate::{
    document::{Document, Gesture, Kit, LevelSettings, install_missing, naming::unused_name},
    terrain,
};

const MAX_NAME_LENGTH: usize = 60;
/// Samples along each side of a new level, a metre apart.
const NEW_SIZE: usize = 257;

fn level_error(name: &str, cause: impl std::fmt::Display) -> Error {
    Error::new(format!("levels/{name}"), cause)
}

/// A level's name is its folder's, which must be valid on every system.
pub(super) fn check_name(name: &str) -> Result<()> {
    let cause = match name.chars().find(|&letter| letter.is_control() || r#"/\:*?"<>|"#.contains(letter)) {
        Some(letter) => format!("a level's name can't hold {letter:?}, since it is also a folder's"),
        None if name.is_empty() => "a level needs a name".into(),
        None if name.chars().count() > MAX_NAME_LENGTH => {
            format!("a level's name has {MAX_NAME_LENGTH} letters at most")
        }
        None if name.starts_with('.') || name.ends_with('.') => "a level's name can't begin or end with a dot".into(),
        None if portable_name(name) != name.trim_end() => format!("Windows keeps the name “{name}” for itself"),
        None => return Ok(()),
    };
    Err(level_error(name, cause))
}

/// The levels whose name is `name` if letter case is ignored, as it is on some systems. A folder that the game doesn't
/// list counts too.
fn named_like(document: &Document, name: &str) -> BTreeSet<String> {
    let (source, same) = (document.source(), |other: &String| other.to_lowercase() == name.to_lowercase());
    let folders = source.list("levels").into_iter().map(|entry| entry.name).filter(same);
    let on_disk = folders.filter(|folder| source.read(&Level::text_file(folder)).is_ok());
    document.project().game.levels.iter().filter(|level| same(level)).cloned().chain(on_disk).collect()
}

pub(super) fn is_taken(document: &Document, name: &str) -> bool {
    !named_like(document, name).is_empty()
}

fn paths_in(document: &Document, name: &str) -> Vec<AssetPath> {
    let folder = format!("levels/{name}");
    let files = document.source().list(&folder).into_iter().filter(|entry| !entry.is_folder);
    files.map(|entry| AssetPath::join(&folder, &entry.name)).collect()
}

/// The files in a level's folder, as they would be if it were called `renamed`.
pub(super) fn files(document: &Document, name: &str, renamed: &str) -> Result<Files> {
    let (source, mut files) = (document.source(), Files::new());
    for path in paths_in(document, name) {
        files.insert(format!("levels/{renamed}/{}", path.file_name()), source.read(&path)?);
    }
    if name == document.level_name() {
        let level = document.level();
        files.extend(level.to_files_over(&files, renamed)?);
        let superseded = level.superseded_files(&files, renamed);
        files.retain(|path, _| !superseded.contains(path));
    }
    Ok(files)
}

fn with_levels(document: &Document, change: impl FnOnce(&mut Vec<String>)) -> Game {
    let mut game = document.project().game.clone();
    change(&mut game.levels);
    game
}

/// Adds flat ground with a start and an exit, under the sky and textures of the open level. Returns its name.
pub fn add(document: &mut Document, kit: Kit) -> Result<String> {
    add_level(document, outdoors(document.level()), kit)
}

fn outdoors(like: &Level) -> Level {
    let mut level = Level { environment: like.environment.clone(), ..Level::default() };
    if like.terrain.is_absent {
        level.environment = Environment { sky: like.environment.sky.clone(), ..Environment::default() };
    }
    level.environment.water = None;
    level.terrain = Terrain::shaped(NEW_SIZE, NEW_SIZE, 1.0, level.terrain.range, |_| 0.0);
    level.terrain.layers.extend(like.terrain.layers.iter().take(1).cloned());
    level.terrain.layers.extend(like.terrain.layers.iter().skip(1).filter(|it| it.slope.is_some()).cloned());
    if like.terrain.is_absent {
        level.terrain.layers = terrain::default_layers();
    }
    for layer in &mut level.terrain.layers {
        layer.paint = Default::default();
    }
    let middle = level.terrain.size() * 0.5;
    let at = |z: f32| Vec3::new(middle.x, level.terrain.height_at(middle.x, middle.y + z), middle.y + z);
    let exit = Object { scale: Vec3::splat(3.0), ..Object::new(ObjectKind::Exit, at(-25.0)) };
    level.objects.extend([(Id(1), Object::new(ObjectKind::Start, at(25.0))), (Id(2), exit)]);
    level
}

/// Any textures that it needs and that the project lacks come from `kit`.
pub(crate) fn add_level(document: &mut Document, mut level: Level, kit: Kit) -> Result<String> {
    let number = document.project().game.levels.len() + 1;
    let name = (number..).map(|number| format!("level {number}")).find(|name| !is_taken(document, name));
    let name = name.unwrap_or_default();
    level.title = title_for(&name);
    level.terrain.assign_layer_ids();
    let (files, game) = (level.to_files(&name)?, with_levels(document, |levels| levels.push(name.clone())));
    document.step("Add level", |edit| {
        install_missing(edit, level.asset_paths(), kit);
        edit.add_files(files);
        edit.set_game(game);
    });
    Ok(name)
}

/// Puts a copy next in the list, and returns its name.
pub fn copy(document: &mut Document, name: &str) -> Result<String> {
    let stem: String = name.chars().take(MAX_NAME_LENGTH - 10).collect();
    let copy = unused_name(&format!("{stem} copy"), |name| is_taken(document, name));
    let files = files(document, name, &copy)?;
    let game = with_levels(document, |levels| {
        levels.insert(levels.iter().position(|level| level == name).map_or(0, |at| at + 1), copy.clone());
    });
    document.step(&format!("Copy {name}"), |edit| {
        edit.add_files(files);
        edit.set_game(game);
    });
    Ok(copy)
}

/// Moves a level to this index in the order of play.
pub fn reorder(document: &mut Document, name: &str, index: usize) {
    let game = with_levels(document, |levels| {
        if let Some(at) = levels.iter().position(|level| level == name) {
            let level = levels.remove(at);
            levels.insert(index.min(levels.len()), level);
        }
    });
    document.step("Order levels", |edit| edit.set_game(game));
}

/// Moves its folder, and updates the triggers that lead to it.
pub fn rename(document: &mut Document, from: &str, to: &str) -> Result<()> {
    let to = to.trim();
    if from == to {
        return Ok(());
    }
    check_name(to)?;
    if named_like(document, to).iter().any(|other| other != from) {
        return Err(level_error(to, "a level has this name already, or one that differs only in capitals"));
    }
    let rewrite = LevelRewrite::new(document, |field| field.rename(NameKind::Level, from, to))?;
    let mut game = document.project().game.mapped(|field| field.rename(NameKind::Level, from, to));
    game.renamed_levels.remove(to);
    game.renamed_levels.insert(from.into(), to.into());
    let label = format!("Rename {from}");
    let (gesture, is_open) = (Gesture::new(&label), from == document.level_name());
    document.finish();
    rewrite.apply(&mut document.edit(gesture));
    let moved = files(document, from, to).inspect_err(|_| _ = document.cancel())?;
    let left = paths_in(document, from);
    let mut edit = document.edit(gesture);
    for path in left {
        edit.set_file(&path, None);
    }
    edit.add_files(moved);
    edit.set_game(game);
    if is_open {
        edit.set_level_name(to.into());
    }
    document.finish();
    Ok(())
}

/// Refuses the open level, and one that another's trigger leads to.
pub fn delete(document: &mut Document, name: &str) -> Result<()> {
    if name == document.level_name() {
        return Err(level_error(name, "this level is open; open another first"));
    }
    // A level that can't be read can still be deleted.
    let rewrite = LevelRewrite::new(document, |field| field.rename(NameKind::Level, name, ""));
    let leading = rewrite.map(|it| it.changed).unwrap_or_default();
    if let Some(other) = leading.iter().find(|other| *other != name) {
        return Err(level_error(name, format!("a trigger in “{other}” leads to this level")));
    }
    let (paths, mut game) = (paths_in(document, name), with_levels(document, |levels| levels.retain(|it| it != name)));
    game.renamed_levels.retain(|_, present| present != name);
    document.step(&format!("Delete {name}"), |edit| {
        for path in paths {
            edit.set_file(&path, None);
        }
        edit.set_game(game);
    });
    Ok(())
}

/// The title, briefing, loadout and music of any level, open or not.
pub fn settings(document: &Document, name: &str) -> Result<LevelSettings> {
    if name == document.level_name() {
        return Ok(LevelSettings::of(document.level()));
    }
    Ok(LevelSettings::of(&Level::read_settings(&*document.source(), name)?))
}

/// As part of `gesture`.
pub fn set_settings(document: &mut Document, gesture: Gesture, name: &str, mut settings: LevelSettings) -> Result<()> {
    if name == document.level_name() {
        document.edit(gesture).set_settings(settings);
        return Ok(());
    }
    let (path, bytes) = Level::change_settings(&*document.source(), name, |level| settings.swap_with(level))?;
    document.edit(gesture).set_file(&path, Some(bytes));
    Ok(())
}
