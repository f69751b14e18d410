//! What every panel works on.

use std::sync::Arc;

use eframe::{egui::Context, glow};
use glam::Vec3;
use ridgeline_editor_core::{
    Session,
    playtest::play_history::PlayHistory,
    terrain::TerrainReplacement,
    tools::{
        self, Place,
        overlay::{Overlay, OverlayOptions},
        picking,
    },
};
use ridgeline_formats::{
    AssetPath,
    assets::AssetKind,
    bounds::BoundingSphere,
    project::{Id, object::ObjectKind},
};
use ridgeline_runtime::render::{DebugLine, RenderScene, TerrainOverlay};

use crate::{
    action::Action,
    guides::Guides,
    library::{Library, Placeable},
    messages::{Messages, Tone},
    navigator::Navigator,
    playtests::Playtests,
    studio,
    toolbox::{Mode, Toolbox},
    watcher::Watcher,
    wiring::Wiring,
};

pub(crate) struct Desk {
    pub session: Session,
    pub stage: RenderScene,
    /// For single models.
    pub studio: RenderScene,
    /// None in tests, which have no renderer.
    pub gl: Option<Arc<glow::Context>>,
    pub library: Library,
    pub toolbox: Toolbox,
    pub wiring: Wiring,
    pub guides: Guides,
    pub navigator: Navigator,
    pub shown: OverlayOptions,
    pub shadows: bool,
    pub shows_slopes: bool,
    /// Metres between the contour lines, if they show.
    pub contours: Option<f32>,
    pub messages: Messages,
    pub plays: PlayHistory,
    pub playtests: Playtests,
    /// The asset that the viewer shows.
    pub viewed: Option<(AssetPath, AssetKind)>,
    /// Hidden objects are on the stage too, as they must be in play.
    stages_hidden: bool,
    watcher: Option<Watcher>,
    /// Counts changes of any kind.
    pub revision: u64,
    /// Done after the panels have drawn.
    pub actions: Vec<Action>,
}

impl Desk {
    pub(crate) const USUAL_CONTOURS: f32 = 2.0;

    pub(crate) fn new(session: Session, gl: Option<Arc<glow::Context>>) -> Self {
        let (level, stage, mut messages) = (session.document.level(), RenderScene::default(), Messages::default());
        stage.set_level(level, &session.document.project().definitions, session.assets());
        messages.say(Tone::Note, format!("Opened {}", session.document.root().display()));
        for problem in session.asset_problems() {
            messages.say(Tone::Warning, format!("{problem}. The level keeps its reference to it."));
        }
        Self {
            stage,
            studio: studio::stage(session.assets()),
            gl,
            library: Library::new(&session),
            toolbox: Toolbox::default(),
            wiring: Wiring::default(),
            guides: Guides::new(&session),
            navigator: Navigator::overlooking(level),
            shown: OverlayOptions::default(),
            shadows: true,
            shows_slopes: false,
            contours: None,
            messages,
            plays: PlayHistory::default(),
            playtests: Playtests::default(),
            viewed: None,
            stages_hidden: true,
            watcher: None,
            revision: 0,
            actions: Vec::new(),
            session,
        }
    }

    /// Passes the document's changes on to the world, the stage and the library. True if there were any to show.
    pub(crate) fn refresh(&mut self) -> bool {
        let refresh = self.session.refresh();
        self.guides.checks.apply_changes(&self.session, &refresh);
        let (level, assets) = (self.session.document.level(), self.session.assets());
        if refresh.environment || refresh.assets {
            self.stage.set_environment(&level.environment, assets);
        }
        if refresh.terrain || refresh.assets {
            self.stage.set_terrain(&level.terrain, None, assets);
        } else if refresh.heights.is_some() {
            self.stage.set_terrain(&level.terrain, refresh.heights, assets);
        }
        refresh.objects.iter().for_each(|&id| self.stage_object(id));
        if refresh.placeables {
            self.library = Library::new(&self.session);
        }
        self.revision += u64::from(refresh.anything);
        refresh.anything
    }

    /// What the designer has asked to have marked on the terrain.
    pub(crate) fn chart(&self) -> TerrainOverlay {
        let steepest = self.shows_slopes.then(|| self.session.world().definitions().player.steepest_slope);
        TerrainOverlay { max_slope: steepest, contours: self.contours }
    }

    /// The camera keeps its view of land that was only resized, and looks over new land.
    pub(crate) fn replace_terrain(&mut self, replacement: &TerrainReplacement) {
        replacement.apply(&mut self.session.document);
        self.navigator.look_from(None, None);
        let (terrain, camera) = (&self.session.document.level().terrain, &mut self.navigator.camera);
        camera.position = replacement.moved(camera.position);
        if replacement.is_new_land() {
            let middle = terrain.size() * 0.5;
            let centre = Vec3::new(middle.x, terrain.height_at(middle.x, middle.y), middle.y);
            camera.pitch = -30.0;
            *camera = camera.framing(BoundingSphere { centre, radius: (middle.max_element() * 0.7).min(250.0) });
        }
        self.actions.push(Action::ShowViewport);
    }

    fn stage_object(&self, id: Id) {
        let document = &self.session.document;
        let object = document.level().objects.get(&id).filter(|object| self.stages_hidden || !object.hidden);
        self.stage.set_object(id, object, &document.project().definitions, self.session.assets());
    }

    pub(crate) fn stage_hidden(&mut self, shows: bool) {
        if std::mem::replace(&mut self.stages_hidden, shows) != shows {
            self.session.document.object_index().hidden().iter().for_each(|&id| self.stage_object(id));
        }
    }

    /// Takes in the assets that have changed on disk, with the next refresh.
    pub(crate) fn watch_assets(&mut self, context: &Context) {
        let watcher = self.watcher.get_or_insert_with(|| Watcher::start(context, self.session.document.root()));
        let changed = self.session.reload(watcher.take_changes());
        let Some(first) = changed.first() else { return };
        let others = if changed.len() > 1 { format!(" and {} more files", changed.len() - 1) } else { String::new() };
        self.messages.say(Tone::Note, format!("{first}{others} changed on disk, and the level follows"));
        self.refresh();
        for problem in self.session.asset_problems() {
            self.messages.say(Tone::Warning, format!("{problem}. The level keeps its reference to it."));
        }
    }

    /// The tool that places it, with the present snapping. A shape has the picture of the last one built.
    pub(crate) fn place_for(&self, placeable: &Placeable) -> Place {
        let mut place = match placeable {
            Placeable::Prefab(prefab) => Place::prefab(prefab.clone()),
            Placeable::Kind(kind) => {
                let mut object = tools::template(&self.session, kind.clone());
                if let ObjectKind::Prop(prop) = &mut object.kind
                    && let Some(shape) = &mut prop.shape
                {
                    shape.texture = self.toolbox.build.shape.texture.clone();
                }
                Place::new(object)
            }
        };
        place.snap = self.toolbox.snap;
        place
    }

    /// Takes a new object of this kind in hand.
    pub(crate) fn choose(&mut self, kind: ObjectKind) {
        self.take(&Placeable::Kind(kind), false);
    }

    /// A shape is for building. Scenery is for scattering if that tool is out, where `adds` mixes it with the rest.
    pub(crate) fn take(&mut self, placeable: &Placeable, adds: bool) {
        self.actions.push(Action::ShowViewport);
        let (place, toolbox) = (self.place_for(placeable), &mut self.toolbox);
        if let Some(shape) = place.object().and_then(|object| object.as_shape()) {
            (toolbox.build.shape.form, toolbox.mode) = (shape.form, Mode::Build);
            return;
        }
        let scenery =
            place.object().filter(|object| matches!(object.kind, ObjectKind::Prop(_) | ObjectKind::Billboard(_)));
        match scenery {
            Some(object) if adds && toolbox.mode == Mode::Scatter => toolbox.scatter.toggle(object.clone()),
            Some(object) => {
                toolbox.scatter.choose(object.clone(), picking::world_bounds(&self.session, object).size().x)
            }
            None => {}
        }
        if scenery.is_none() || toolbox.mode != Mode::Scatter {
            (toolbox.place, toolbox.mode) = (Some(place), Mode::Place);
        }
    }

    pub(crate) fn view_asset(&mut self, path: &AssetPath, kind: AssetKind) {
        self.viewed = Some((path.clone(), kind));
        self.actions.push(Action::ViewAsset);
    }
}

pub(crate) fn lines(overlay: Overlay) -> Vec<DebugLine> {
    overlay.lines.into_iter().map(|(ends, colour)| DebugLine { ends, colour }).collect()
}
