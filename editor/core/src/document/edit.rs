//! One change, held as the value that is not in the document. Swapping it in does it, and swapping again undoes it.

use std::{collections::BTreeMap, mem::swap};

use ridgeline_formats::{
    AssetPath,
    import_settings::ImportSettings,
    project::{
        Definitions, Environment, Game, Id, Level, TILE, Terrain, TerrainLayer, TerrainTile,
        definitions::{Items, Music},
        object::Object,
        script::AttachedScript,
        story::Trigger,
        waypoint::{PatrolRoute, Waypoint, WaypointLink},
    },
};

use super::{change::Change, data::DocumentData, files::Bytes};

/// A level's properties, apart from its terrain and items.
#[derive(Clone, Debug, PartialEq)]
pub struct LevelSettings {
    pub title: String,
    pub briefing: String,
    pub loadout: Option<Items>,
    pub music: Music,
    pub scripts: Vec<AttachedScript>,
    pub environment: Environment,
}

impl LevelSettings {
    pub fn of(level: &Level) -> Self {
        let Level { title, briefing, loadout, music, scripts, environment, .. } = level;
        let (title, briefing, loadout) = (title.clone(), briefing.clone(), loadout.clone());
        Self {
            title,
            briefing,
            loadout,
            music: music.clone(),
            scripts: scripts.clone(),
            environment: environment.clone(),
        }
    }

    pub(crate) fn swap_with(&mut self, level: &mut Level) {
        swap(&mut self.title, &mut level.title);
        swap(&mut self.briefing, &mut level.briefing);
        swap(&mut self.loadout, &mut level.loadout);
        swap(&mut self.music, &mut level.music);
        swap(&mut self.scripts, &mut level.scripts);
        swap(&mut self.environment, &mut level.environment);
    }
}

pub(super) enum Edit {
    File(AssetPath, Option<Bytes>),
    ImportSettings(AssetPath, Option<ImportSettings>),
    Game(Box<Game>),
    Definitions(Box<Definitions>),
    LevelName(String),
    Settings(Box<LevelSettings>),
    Terrain(Box<Terrain>),
    /// With how many tiles of paint the change adds or takes away. The rest are shared with the document.
    Layers(Vec<TerrainLayer>, usize),
    Tile([usize; 2], TerrainTile),
    Object(Id, Option<Object>),
    Waypoint(Id, Option<Waypoint>),
    Link(Id, Option<WaypointLink>),
    Route(Id, Option<PatrolRoute>),
    Trigger(Id, Option<Trigger>),
}

impl Edit {
    pub(super) fn target(&self) -> Change {
        match self {
            Self::File(path, _) => Change::File(path.clone()),
            Self::ImportSettings(path, _) => Change::ImportSettings(path.clone()),
            Self::Game(_) => Change::Game,
            Self::Definitions(_) => Change::Definitions,
            Self::LevelName(_) => Change::File("levels".into()),
            Self::Settings(_) => Change::Settings,
            Self::Terrain(_) => Change::Terrain,
            Self::Layers(..) => Change::Layers,
            Self::Tile(at, _) => Change::Tile(*at),
            Self::Object(id, _) => Change::Object(*id),
            Self::Waypoint(id, _) => Change::Waypoint(*id),
            Self::Link(id, _) => Change::Link(*id),
            Self::Route(id, _) => Change::Route(*id),
            Self::Trigger(id, _) => Change::Trigger(*id),
        }
    }

    pub(super) fn swap(&mut self, content: &mut DocumentData) {
        let target = self.target();
        content.index.remove(&content.level, &target);
        let DocumentData { project, level, files, .. } = content;
        match self {
            Self::File(path, bytes) => *bytes = files.replace(path, bytes.take()),
            Self::ImportSettings(path, settings) => swap_entry(&mut project.imports, path, settings),
            Self::Game(game) => swap(&mut project.game, game),
            Self::Definitions(definitions) => swap(&mut project.definitions, definitions),
            Self::LevelName(name) => swap(&mut content.level_name, name),
            Self::Settings(settings) => settings.swap_with(level),
            Self::Terrain(terrain) => swap(&mut level.terrain, terrain),
            Self::Layers(layers, _) => swap(&mut level.terrain.layers, layers),
            Self::Tile(at, tile) => {
                let present = level.terrain.tile(*at);
                level.terrain.set_tile(*at, std::mem::replace(tile, present));
            }
            Self::Object(id, object) => swap_entry(&mut level.objects, id, object),
            Self::Waypoint(id, waypoint) => swap_entry(&mut level.waypoints, id, waypoint),
            Self::Link(id, link) => swap_entry(&mut level.links, id, link),
            Self::Route(id, route) => swap_entry(&mut level.routes, id, route),
            Self::Trigger(id, trigger) => swap_entry(&mut level.triggers, id, trigger),
        }
        content.index.insert(&content.level, &target);
        content.note_uncopied(&target);
        content.changes.insert(target);
    }

    /// Whether swapping it in would change nothing.
    pub(super) fn matches(&self, content: &DocumentData) -> bool {
        let DocumentData { project, level, files, .. } = content;
        match self {
            Self::File(path, bytes) => files.imported(path) == *bytes,
            Self::ImportSettings(path, settings) => project.imports.get(path) == settings.as_ref(),
            Self::Game(game) => project.game == **game,
            Self::Definitions(definitions) => project.definitions == **definitions,
            Self::LevelName(name) => content.level_name == *name,
            Self::Settings(settings) => LevelSettings::of(level) == **settings,
            Self::Terrain(terrain) => level.terrain == **terrain,
            Self::Layers(layers, _) => level.terrain.layers == *layers,
            Self::Tile(at, tile) => level.terrain.tile(*at) == *tile,
            Self::Object(id, object) => level.objects.get(id) == object.as_ref(),
            Self::Waypoint(id, waypoint) => level.waypoints.get(id) == waypoint.as_ref(),
            Self::Link(id, link) => level.links.get(id) == link.as_ref(),
            Self::Route(id, route) => level.routes.get(id) == route.as_ref(),
            Self::Trigger(id, trigger) => level.triggers.get(id) == trigger.as_ref(),
        }
    }

    /// Roughly the memory that keeping it costs.
    pub(super) fn bytes(&self) -> usize {
        size_of::<Self>()
            + match self {
                Self::Terrain(terrain) => {
                    terrain.heights.width() * terrain.heights.depth() * size_of::<u16>()
                        + (terrain.holes.tiles().len() + painted_tiles(&terrain.layers)) * TILE * TILE
                }
                Self::Layers(_, tiles) => tiles * TILE * TILE,
                Self::Tile(_, tile) => {
                    size_of_val(&*tile.heights) + tile.paint.iter().chain([&tile.holes]).flatten().count() * TILE * TILE
                }
                Self::File(_, bytes) => bytes.as_ref().map_or(0, |bytes| bytes.len()),
                Self::Definitions(_) => 16 << 10,
                _ => 64,
            }
    }
}

pub(super) fn painted_tiles(layers: &[TerrainLayer]) -> usize {
    layers.iter().map(|layer| layer.paint.tiles().len()).sum()
}

fn swap_entry<K: Ord + Clone, V>(map: &mut BTreeMap<K, V>, key: &K, value: &mut Option<V>) {
    *value = match value.take() {
        Some(value) => map.insert(key.clone(), value),
        None => map.remove(key),
    };
}
