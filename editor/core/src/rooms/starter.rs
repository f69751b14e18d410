//! The level that an indoor game begins with.

use glam::{Vec2, Vec3};
use ridgeline_formats::{
    AssetPath, Result,
    io::source::Files,
    project::{
        Environment, GAME_FILE, Id, Level, Project, Terrain,
        object::{Object, ObjectKind},
        room::Room,
    },
};

use super::{STYLES, drawing};
use crate::{
    document::{Document, Kit},
    game::levels,
};

const NAME: &str = "dungeon";

/// One lit room with a start and an exit, and no terrain.
fn level(title: String, sky: Option<AssetPath>) -> Level {
    // Moonlight, for any room that is left open to the sky.
    let (sunlight, ambient) = ([74, 78, 96], [112, 112, 130]);
    let environment = Environment { sky, sunlight, ambient, sun_elevation: 55.0, ..Environment::default() };
    let corners = drawing::rectangle(Vec2::splat(-4.0), Vec2::splat(4.0));
    let room = drawing::room_with_lights("Entrance", &corners, [0.0, Room::default().height], &STYLES[0]);
    let exit = Object { scale: Vec3::new(1.5, 2.5, 1.5), ..Object::new(ObjectKind::Exit, Vec3::new(-2.5, 0.0, -2.5)) };
    let markers = [Object::new(ObjectKind::Start, Vec3::Z * 2.5), exit].map(|it| Object { fixed: true, ..it });
    let objects = (1..).map(Id).zip(markers.into_iter().chain(room)).collect();
    Level { title, environment, terrain: Terrain::absent(), objects, ..Level::default() }
}

/// Adds one to the game, under the sky of the open level. Returns its name.
pub fn add_level(document: &mut Document, kit: Kit) -> Result<String> {
    levels::add_level(document, level(String::new(), document.level().environment.sky.clone()), kit)
}

/// A template's files, with one indoor level in place of its own.
pub fn indoor_template(mut files: Files) -> Result<Files> {
    let mut project = Project::read(&files)?;
    project.game.levels = vec![NAME.into()];
    let night = project.imports.keys().find(|path| path.ends_with("skies/night.jpg")).cloned();
    files.retain(|path, _| !path.starts_with("levels/"));
    files.extend(project.to_files()?.remove_entry(GAME_FILE));
    files.extend(level("The dungeon".into(), night).to_files(NAME)?);
    Ok(files)
}
