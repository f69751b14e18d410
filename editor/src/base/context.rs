//! What every feature works on: the open level, what is derived from it, and the action queue.

use ridgeline_editor_core::{checks::LiveChecks, game::characters, rooms::storeys};
use ridgeline_runtime::atmosphere::Atmosphere;

use super::{baked_light::BakedLight, prelude::*};

/// State that only one feature uses belongs to that feature, and not here.
pub(crate) struct EditorContext {
    pub session: Session,
    pub scene: RenderScene,
    /// None in tests, which have no renderer.
    pub gl: Option<Arc<glow::Context>>,
    /// Whether the scene can be drawn with no wait for its shaders.
    pub is_preloaded: bool,
    pub light: BakedLight,
    pub library: Library,
    pub atmosphere: Atmosphere,
    pub checks: LiveChecks,
    pub view: CameraController,
    /// The active one.
    pub tool: ToolDef,
    pub snap: Snap,
    pub messages: Messages,
    pub actions: ActionQueue,
    /// For repaints, jobs and the clipboard, outside any panel.
    pub window: Context,
    /// Hidden objects are in the scene too, as they must be in play.
    draws_hidden: bool,
}

impl EditorContext {
    pub(crate) fn new(context: &Context, mut session: Session, gl: Option<Arc<glow::Context>>, tool: ToolDef) -> Self {
        storeys::begin(&mut session);
        let (level, scene, window) = (session.document.level(), RenderScene::default(), context.clone());
        scene.set_level(level, &session.document.project().definitions, session.assets());
        let mut atmosphere = Atmosphere::new(level, session.assets());
        let hidden = session.document.object_index().hidden();
        hidden.iter().for_each(|&id| atmosphere.set_object(id, None, session.world(), session.assets()));
        let mut editor = Self {
            scene,
            gl,
            is_preloaded: false,
            light: BakedLight::default(),
            library: Library::new(&session),
            atmosphere,
            checks: LiveChecks::start(&session, move || window.request_repaint()),
            view: CameraController::overlooking(&session),
            tool,
            snap: Snap::default(),
            messages: Messages::default(),
            actions: ActionQueue::default(),
            window: context.clone(),
            draws_hidden: true,
            session,
        };
        editor.messages.info(format!("Opened {}", editor.session.document.root().display()));
        editor.report_asset_problems();
        editor
    }

    pub(crate) fn report_asset_problems(&mut self) {
        for problem in self.session.asset_problems() {
            self.messages.warn(format!("{problem}. The level keeps its reference to it."));
        }
    }

    /// Says what `change` guessed for a model, since its import settings are not on the screen.
    pub(crate) fn reporting_setup<T>(&mut self, model: &AssetPath, change: impl FnOnce(&mut Session) -> T) -> T {
        let settings = |session: &Session| session.document.project().imports.get(model).cloned().unwrap_or_default();
        let before = settings(&self.session);
        let result = change(&mut self.session);
        for message in characters::describe_setup(model, &before, &settings(&self.session)) {
            self.messages.info(message);
        }
        result
    }

    /// Passes the document's changes on to the world, the checks, the scene and the library. True if there were any.
    pub(crate) fn refresh(&mut self) -> bool {
        let refresh = self.session.refresh();
        self.checks.apply_changes(&self.session, &refresh);
        let (level, assets) = (self.session.document.level(), self.session.assets());
        if refresh.environment || refresh.assets {
            self.scene.set_environment(&level.environment, assets);
            self.atmosphere.set_environment(&level.environment);
        }
        if refresh.terrain || refresh.assets {
            self.scene.set_terrain(&level.terrain, None, assets);
        } else if refresh.heights.is_some() {
            self.scene.set_terrain(&level.terrain, refresh.heights, assets);
        }
        if refresh.terrain || refresh.heights.is_some() {
            self.atmosphere.terrain_changed();
        }
        for &id in &refresh.objects {
            self.sync_object(id);
            let shown = level.objects.get(&id).filter(|object| !object.hidden);
            self.atmosphere.set_object(id, shown, self.session.world(), assets);
        }
        let is_new_or_gone = |file| self.library.scripts.contains(file) != assets.script(file).is_ok();
        if refresh.files || refresh.scripts.iter().any(is_new_or_gone) {
            self.library = Library::new(&self.session);
        } else if refresh.placeables {
            self.library.update_definitions(&self.session);
        }

        refresh.anything
    }

    /// Call it before the scene is painted from `eye`.
    pub(crate) fn update_light(&mut self, eye: Vec3) {
        if self.gl.is_some() && self.is_preloaded {
            self.light.update(&self.window, &self.scene, eye);
        }
    }

    fn sync_object(&self, id: Id) {
        let document = &self.session.document;
        let object = document.level().objects.get(&id).filter(|object| self.draws_hidden || !object.hidden);
        self.scene.set_object(id, object, &document.project().definitions, self.session.assets());
    }

    pub(crate) fn set_draws_hidden(&mut self, shows: bool) {
        if std::mem::replace(&mut self.draws_hidden, shows) != shows {
            self.session.document.object_index().hidden().iter().for_each(|&id| self.sync_object(id));
        }
    }
}
