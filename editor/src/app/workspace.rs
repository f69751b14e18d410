//! An open project: the shared context, and each feature's own state.

use egui_dock::DockState;
use ridgeline_editor_core::objects::volume_overlay;

use super::{bars, dock::default_layout};
use crate::{
    assets::{AssetState, Thumbnails, model_preview, watcher::Watcher},
    base::{prelude::*, widgets::value_forms::stop_sound_preview_on_input},
    checks::CheckState,
    game::GameScreen,
    objects::{MOVE, outliner::Outliner},
    play::{PlayState, session::PlaySession},
    playtest::PlaytestState,
    scripts::ScriptPanel,
    terrain::TerrainOverlays,
    triggers::TriggerState,
    viewport::{Viewport, tools::Tools},
};

pub(crate) struct Workspace {
    pub editor: EditorContext,
    pub dock: DockState<Tab>,
    pub viewport: Viewport,
    pub tools: Tools,
    pub assets: AssetState,
    pub thumbnails: Thumbnails,
    watcher: Watcher,
    pub checks: CheckState,
    pub game: GameScreen,
    pub outliner: Outliner,
    pub play: PlayState,
    pub playtest: PlaytestState,
    pub scripts: ScriptPanel,
    pub terrain: TerrainOverlays,
    pub triggers: TriggerState,
    /// For showing single models.
    pub preview_scene: RenderScene,
}

impl Workspace {
    pub(super) fn new(context: &Context, session: Session, gl: Option<Arc<glow::Context>>) -> Self {
        let preview_scene = model_preview::scene(session.assets());
        Self {
            dock: default_layout(),
            viewport: Viewport::default(),
            tools: Tools::default(),
            assets: AssetState::default(),
            thumbnails: Thumbnails::new(context.clone(), preview_scene.clone(), gl.clone()),
            watcher: Watcher::start(context, session.document.root()),
            checks: CheckState::default(),
            game: GameScreen::default(),
            outliner: Outliner::default(),
            play: PlayState::default(),
            playtest: PlaytestState::default(),
            scripts: ScriptPanel::default(),
            terrain: TerrainOverlays::default(),
            triggers: TriggerState::default(),
            preview_scene,
            editor: EditorContext::new(context, session, gl, MOVE),
        }
    }

    pub(super) fn title(&self) -> String {
        let document = &self.editor.session.document;
        let unsaved = if document.has_unsaved_changes() { "*" } else { "" };
        let play =
            self.play.running.as_ref().map_or("", |running| if running.is_won() { " (won)" } else { " (playing)" });
        format!("{unsaved}{} - {}{play} - Ridgeline", document.level_name(), document.project().game.title)
    }

    /// What a command's key does just now, if anything. While the game plays, it has every key but those that stop it.
    pub(super) fn action_for_key(&self, command: Command) -> Option<Action> {
        use ToolAction::{Larger, Smaller, Stronger, Weaker};
        if command.action == Action::Save && self.shows_script_in_play() {
            Some(Action::Save)
        } else if self.play.running.is_some() {
            matches!(command.action, Action::Play(PlayAction::Play | PlayAction::PlayFromHere))
                .then_some(PlayAction::Stop.into())
        } else if self.game.is_open {
            (command.scope != Scope::Level).then_some(command.action)
        } else {
            let adjusts_brush = matches!(command.action, Action::Tool(Smaller | Larger | Weaker | Stronger));
            (adjusts_brush || !self.viewport.is_dragging()).then_some(command.action)
        }
    }

    fn shows_script_in_play(&self) -> bool {
        self.play.running.as_ref().is_some_and(PlaySession::shows_script)
    }

    pub(super) fn show(&mut self, ui: &mut Ui) {
        match self.play.running {
            Some(_) => self.watcher.reload_scripts(&mut self.editor),
            None => self.watcher.reload_changed(&mut self.editor),
        }
        self.editor.refresh();
        self.editor.set_draws_hidden(self.play.running.is_some());
        // A slider or a text field makes one undo step, which ends when the designer lets go of it or moves to another.
        if ui.ctx().text_edit_focused() && ui.input(|input| input.pointer.any_pressed()) {
            self.editor.session.document.finish();
        }
        bars::top_bar(ui, self);
        bars::status_bar(ui, self);
        if self.shows_script_in_play() {
            let panel = Panel::right("script in play").default_size(ui.available_width() * 0.4).min_size(320.0);
            panel.show_inside(ui, |ui| self.scripts.show(ui, &mut self.editor, true));
            self.editor.refresh();
        }
        CentralPanel::no_frame().show_inside(ui, |ui| match &mut self.play.running {
            Some(running) => {
                running.show(ui, &mut self.editor, &mut self.play.history, |session, state, eye, overlay| {
                    volume_overlay::in_play(overlay, session, state, eye, self.viewport.shown);
                    self.tools.waypoints.record_footstep(&state.player(session.world()), overlay);
                })
            }
            None if self.game.is_open => self.game.show(ui, &mut self.editor, &self.preview_scene),
            None => self.show_dock(ui),
        });
        let is_typing = ui.ctx().text_edit_focused() && !ui.input(|input| input.key_pressed(Key::Tab));
        if !is_typing && !ui.input(|input| input.pointer.any_down()) {
            self.editor.session.document.finish();
        }
        if self.editor.refresh() {
            ui.ctx().request_repaint();
        }
    }

    /// Once a frame, after the panels and their actions.
    pub(super) fn update(&mut self, context: &Context) {
        let editor = &mut self.editor;
        editor.refresh();
        self.tools.waypoints.update_fill(editor);
        self.triggers.update(editor);
        self.play.update(editor);
        self.playtest.update(editor);
        self.checks.update(editor);
        stop_sound_preview_on_input(context);
        if editor.refresh() {
            context.request_repaint();
        }
    }
}
