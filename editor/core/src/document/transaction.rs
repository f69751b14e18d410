//! The only way to change a document.

use std::{
    collections::{BTreeMap, BTreeSet},
    panic::Location,
    sync::Arc,
};

use glam::{Vec2, Vec3};
use ridgeline_formats::{
    AssetPath,
    import_settings::ImportSettings,
    io::source::{Files, Source},
    project::{
        Definitions, Game, Id, Level, Project, Terrain, TerrainLayer, TerrainTile,
        object::Object,
        story::Trigger,
        waypoint::{PatrolRoute, Waypoint, WaypointLink},
    },
};

use super::{
    ObjectIndex,
    change::Change,
    data::DocumentData,
    edit::{Edit, LevelSettings, painted_tiles},
    history::Step,
    ids::IdAllocator,
};

/// Says which edits belong to one undo step: those made with the same gesture, until it is finished.
///
/// Its identity is the place in the source where it was made, so edits that belong together share a constant. Its label
/// is only what the history shows.
#[derive(Clone, Copy)]
pub struct Gesture<'a> {
    pub(super) id: GestureId,
    pub(super) label: &'a str,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) struct GestureId(&'static Location<'static>);

impl<'a> Gesture<'a> {
    #[track_caller]
    pub const fn new(label: &'a str) -> Self {
        Self { id: GestureId(Location::caller()), label }
    }
}

/// The step that a gesture is still adding to.
pub(super) struct OpenGesture {
    pub id: GestureId,
    pub step: Step,
    /// Those whose first value is already in the step.
    pub recorded: BTreeSet<Change>,
}

/// Changes take effect at once. A value of `None` removes the item.
pub struct Transaction<'a> {
    pub(super) content: &'a mut DocumentData,
    pub(super) gesture: &'a mut OpenGesture,
    pub(super) ids: &'a mut IdAllocator,
}

impl Transaction<'_> {
    pub fn level(&self) -> &Level {
        &self.content.level
    }

    pub(crate) fn object_index(&self) -> &ObjectIndex {
        &self.content.index.objects
    }

    /// The objects and waypoints in a rectangle of the map, and some just outside it.
    pub(crate) fn around(&self, [min, max]: [Vec2; 2]) -> impl Iterator<Item = Id> {
        self.content.index.around(min, max)
    }

    /// What the gesture has changed so far.
    pub(crate) fn changes(&self) -> impl Iterator<Item = &Change> {
        self.gesture.recorded.iter()
    }

    /// The objects among those, as they were when it began. None for a new one.
    pub(crate) fn originals(&self) -> impl Iterator<Item = (Id, Option<&Object>)> {
        let edits = self.gesture.step.edits.iter();
        edits.filter_map(|edit| if let Edit::Object(id, old) = edit { Some((*id, old.as_ref())) } else { None })
    }

    /// The project's files, with those that have been added.
    pub(crate) fn source(&self) -> Arc<dyn Source> {
        self.content.files.clone()
    }

    /// Never one that was given before, even if that was undone.
    pub fn new_id(&mut self) -> Id {
        self.ids.allocate(&self.content.level)
    }

    pub fn add_object(&mut self, object: Object) -> Id {
        let id = self.new_id();
        self.set_object(id, Some(object));
        id
    }

    pub(crate) fn add_waypoint(&mut self, waypoint: Waypoint) -> Id {
        let id = self.new_id();
        self.set_waypoint(id, Some(waypoint));
        id
    }

    pub(crate) fn add_trigger(&mut self, trigger: Trigger) -> Id {
        let id = self.new_id();
        self.set_trigger(id, Some(trigger));
        id
    }

    /// Does nothing if either end has been deleted, as it may have been while the link was being worked out.
    pub(crate) fn add_link(&mut self, link: WaypointLink) {
        if [link.from, link.to].iter().all(|end| self.level().waypoints.contains_key(end)) {
            let id = self.new_id();
            self.set_link(id, Some(link));
        }
    }

    /// Does nothing if the object has been deleted.
    pub fn change_object(&mut self, id: Id, change: impl FnOnce(&mut Object)) {
        let Some(mut object) = self.level().objects.get(&id).cloned() else { return };
        change(&mut object);
        self.set_object(id, Some(object));
    }

    pub(crate) fn change_definitions(&mut self, change: impl FnOnce(&mut Definitions)) {
        let mut definitions = self.content.project.definitions.clone();
        change(&mut definitions);
        self.set_definitions(definitions);
    }

    /// `change` is also given the project's files.
    pub fn change_project<T>(&mut self, change: impl FnOnce(&Arc<dyn Source>, &mut Project) -> T) -> T {
        let (source, mut project): (Arc<dyn Source>, _) = (self.content.files.clone(), self.content.project.clone());
        let result = change(&source, &mut project);
        let old_paths: Vec<AssetPath> = self.content.project.imports.keys().cloned().collect();
        for path in old_paths.iter().chain(project.imports.keys()) {
            self.set_import_settings(path, project.imports.get(path).cloned().unwrap_or_default());
        }
        self.set_game(project.game);
        self.set_definitions(project.definitions);
        result
    }

    pub fn set_object(&mut self, id: Id, object: Option<Object>) {
        self.apply(Edit::Object(id, object));
    }

    /// Removing a waypoint takes its links and its stops on routes with it.
    pub fn set_waypoint(&mut self, id: Id, waypoint: Option<Waypoint>) {
        if waypoint.is_none() {
            for link in self.content.index.links_of(id).collect::<Vec<_>>() {
                self.set_link(link, None);
            }
            for (route_id, mut route) in self.level().routes.clone() {
                route.stops.retain(|stop| stop.waypoint != id);
                self.set_route(route_id, Some(route));
            }
        }
        self.apply(Edit::Waypoint(id, waypoint));
    }

    /// Moves an object or a waypoint.
    pub fn set_position(&mut self, id: Id, position: Vec3) {
        if let Some(object) = self.level().objects.get(&id) {
            self.set_object(id, Some(Object { position, ..object.clone() }));
        } else if let Some(waypoint) = self.level().waypoints.get(&id) {
            self.set_waypoint(id, Some(Waypoint { position, ..waypoint.clone() }));
        }
    }

    pub fn set_link(&mut self, id: Id, link: Option<WaypointLink>) {
        self.apply(Edit::Link(id, link));
    }

    pub fn set_route(&mut self, id: Id, route: Option<PatrolRoute>) {
        self.apply(Edit::Route(id, route));
    }

    pub fn set_trigger(&mut self, id: Id, trigger: Option<Trigger>) {
        self.apply(Edit::Trigger(id, trigger));
    }

    pub fn set_terrain(&mut self, mut terrain: Terrain) {
        self.number_layers(&mut terrain.layers);
        self.apply(Edit::Terrain(terrain.into()));
    }

    /// Each layer's paint goes with it, so this can't share a gesture with a stroke.
    pub fn set_layers(&mut self, mut layers: Vec<TerrainLayer>) {
        self.number_layers(&mut layers);
        let tiles = painted_tiles(&layers).abs_diff(painted_tiles(&self.level().terrain.layers));
        self.apply(Edit::Layers(layers, tiles));
    }

    fn number_layers(&mut self, layers: &mut [TerrainLayer]) {
        let mut taken = BTreeSet::from([Id::NONE]);
        for layer in layers.iter_mut().filter(|layer| !taken.insert(layer.id)) {
            layer.id = self.new_id();
        }
    }

    /// Changes whatever differs.
    pub fn set_level(&mut self, level: Level) {
        /// Each id that either side has, with what it is to hold.
        fn each<T>(mut wanted: BTreeMap<Id, T>, present: &BTreeMap<Id, T>) -> Vec<(Id, Option<T>)> {
            let ids: BTreeSet<Id> = wanted.keys().chain(present.keys()).copied().collect();
            ids.into_iter().map(|id| (id, wanted.remove(&id))).collect()
        }
        self.set_settings(LevelSettings::of(&level));
        #[rustfmt::skip]
        let Level {
            version: _, title: _, briefing: _, loadout: _, music: _, scripts: _, environment: _, terrain, objects,
            waypoints, links, routes, triggers,
        } = level;
        self.set_terrain(terrain);
        let present = self.level();
        let edits = (each(objects, &present.objects).into_iter().map(|(id, it)| Edit::Object(id, it)))
            .chain(each(waypoints, &present.waypoints).into_iter().map(|(id, it)| Edit::Waypoint(id, it)))
            .chain(each(links, &present.links).into_iter().map(|(id, it)| Edit::Link(id, it)))
            .chain(each(routes, &present.routes).into_iter().map(|(id, it)| Edit::Route(id, it)))
            .chain(each(triggers, &present.triggers).into_iter().map(|(id, it)| Edit::Trigger(id, it)));
        for edit in edits {
            self.apply(edit);
        }
    }

    pub(crate) fn set_tile(&mut self, at: [usize; 2], tile: TerrainTile) {
        self.apply(Edit::Tile(at, tile));
    }

    pub fn set_settings(&mut self, settings: LevelSettings) {
        self.apply(Edit::Settings(settings.into()));
    }

    pub fn set_game(&mut self, game: Game) {
        self.apply(Edit::Game(game.into()));
    }

    pub fn set_definitions(&mut self, definitions: Definitions) {
        self.apply(Edit::Definitions(definitions.into()));
    }

    pub fn set_import_settings(&mut self, path: &AssetPath, settings: ImportSettings) {
        self.apply(Edit::ImportSettings(path.clone(), Some(settings).filter(|set| *set != ImportSettings::default())));
    }

    /// They reach the project's folder with the next save.
    pub fn add_files(&mut self, files: Files) {
        for (path, bytes) in files {
            self.apply(Edit::File(path.into(), Some(bytes.into())));
        }
    }

    /// Replaces or removes a file that the project may already have, with the next save.
    pub fn set_file(&mut self, path: &str, bytes: Option<Vec<u8>>) {
        self.content.files.track(path);
        self.apply(Edit::File(path.into(), bytes.map(Into::into)));
    }

    /// Changes only the folder that the open level is saved to. `gamedata::levels::rename` does the rest.
    pub fn set_level_name(&mut self, name: String) {
        self.apply(Edit::LevelName(name));
    }

    pub(super) fn apply(&mut self, mut edit: Edit) {
        if edit.matches(self.content) {
            return;
        }
        edit.swap(self.content);
        let covered = matches!(edit, Edit::Tile(..)) && self.gesture.recorded.contains(&Change::Terrain);
        if !covered && self.gesture.recorded.insert(edit.target()) {
            self.gesture.step.edits.push(edit);
        }
    }
}
