//! What every panel works on.

use std::sync::Arc;

use eframe::glow;
use glam::Vec3;
use ridgeline_editor_core::{
    Session,
    overlay::{Overlay, Shown},
    plays::Plays,
    terrain::Replacement,
    tools,
};
use ridgeline_formats::{AssetPath, assets::AssetKind, bounds::Sphere, project::object::Kind};
use ridgeline_runtime::render::{Chart, Line, Stage};

use crate::{
    action::Action,
    library::Library,
    messages::{Messages, Tone},
    navigator::Navigator,
    studio,
    toolbox::Toolbox,
    wiring::Wiring,
};

pub(crate) struct Desk {
    pub session: Session,
    pub stage: Stage,
    /// For single models.
    pub studio: Stage,
    /// None in tests, which have no renderer.
    pub gl: Option<Arc<glow::Context>>,
    pub library: Library,
    pub toolbox: Toolbox,
    pub wiring: Wiring,
    pub navigator: Navigator,
    pub shown: Shown,
    pub shadows: bool,
    pub shows_slopes: bool,
    /// Metres between the contour lines, if they show.
    pub contours: Option<f32>,
    pub messages: Messages,
    pub plays: Plays,
    /// The asset that the viewer shows.
    pub viewed: Option<(AssetPath, AssetKind)>,
    /// Counts changes to the objects, so that lists of them know when to be made again.
    pub objects_revision: u64,
    /// Done after the panels have drawn.
    pub actions: Vec<Action>,
}

impl Desk {
    pub(crate) const USUAL_CONTOURS: f32 = 2.0;

    pub(crate) fn new(session: Session, gl: Option<Arc<glow::Context>>) -> Self {
        let (level, stage, mut messages) = (session.document.level(), Stage::default(), Messages::default());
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
            navigator: Navigator::overlooking(level),
            shown: Shown::default(),
            shadows: true,
            shows_slopes: false,
            contours: None,
            messages,
            plays: Plays::default(),
            viewed: None,
            objects_revision: 0,
            actions: Vec::new(),
            session,
        }
    }

    /// Passes the document's changes on to the world, the stage and the library. True if there were any to show.
    pub(crate) fn refresh(&mut self) -> bool {
        let refresh = self.session.refresh();
        let (level, assets) = (self.session.document.level(), self.session.assets());
        if refresh.environment || refresh.assets {
            self.stage.set_environment(&level.environment, assets);
        }
        if refresh.terrain || refresh.assets {
            self.stage.set_terrain(&level.terrain, None, assets);
        } else if refresh.heights.is_some() {
            self.stage.set_terrain(&level.terrain, refresh.heights, assets);
        }
        for id in &refresh.objects {
            self.stage.set_object(*id, level.objects.get(id), &self.session.document.project().definitions, assets);
        }
        self.objects_revision += u64::from(!refresh.objects.is_empty());
        if refresh.catalogue {
            self.library = Library::new(&self.session);
        }
        refresh.anything
    }

    /// What the designer has asked to have marked on the terrain.
    pub(crate) fn chart(&self) -> Chart {
        let steepest = self.shows_slopes.then(|| self.session.world().definitions().player.steepest_slope);
        Chart { steepest, contours: self.contours }
    }

    /// The camera keeps its view of land that was only resized, and looks over new land.
    pub(crate) fn replace_terrain(&mut self, replacement: &Replacement) {
        replacement.apply(&mut self.session.document);
        let (terrain, camera) = (&self.session.document.level().terrain, &mut self.navigator.camera);
        camera.position = replacement.moved(camera.position);
        if replacement.is_new_land() {
            let middle = terrain.size() * 0.5;
            let centre = Vec3::new(middle.x, terrain.height_at(middle.x, middle.y), middle.y);
            camera.pitch = -30.0;
            *camera = camera.framing(Sphere { centre, radius: (middle.max_element() * 0.7).min(250.0) });
        }
        self.actions.push(Action::ShowViewport);
    }

    /// Takes a new object of this kind in hand.
    pub(crate) fn choose(&mut self, kind: Kind) {
        self.toolbox.choose(tools::template(&self.session, kind));
        self.actions.push(Action::ShowViewport);
    }

    pub(crate) fn view_asset(&mut self, path: &AssetPath, kind: AssetKind) {
        self.viewed = Some((path.clone(), kind));
        self.actions.push(Action::ViewAsset);
    }
}

pub(crate) fn lines(overlay: Overlay) -> Vec<Line> {
    overlay.lines.into_iter().map(|(ends, colour)| Line { ends, colour }).collect()
}
