//! Drives the editor through its widgets.

use eframe::{App, Frame};
use egui_kittest::Harness;
use ridgeline_editor_core::project;

use crate::app::{EditorApp, workspace::Workspace};

pub(super) use crate::base::prelude::*;
pub(super) use egui_kittest::kittest::Queryable;

pub(super) const NONE: Modifiers = Modifiers::NONE;
pub(super) const CTRL: Modifiers = Modifiers::COMMAND;

pub(crate) struct TestEditor {
    pub harness: Harness<'static, Option<EditorApp>>,
    folder: tempfile::TempDir,
}

impl TestEditor {
    /// The blank project, open in the smallest window that the editor promises to work in.
    pub(crate) fn new() -> Self {
        Self::start(true)
    }

    pub(crate) fn at_start_screen() -> Self {
        Self::start(false)
    }

    fn start(opens: bool) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let (root, preferences) = (opens.then(|| folder.path().join("Game")), folder.path().join("editor.ron"));
        if let Some(root) = &root {
            project::create(root, ridgeline_assets::blank(), &RealDisk).unwrap();
        }
        let frame = move |ui: &mut Ui, app: &mut Option<EditorApp>| match app {
            // As eframe does.
            Some(app) => {
                app.logic(ui.ctx(), &mut Frame::_new_kittest());
                if ui.input(|input| input.viewport().visible() != Some(false)) {
                    app.ui(ui, &mut Frame::_new_kittest());
                }
            }
            None => *app = Some(EditorApp::new(ui.ctx(), root.clone(), Some(preferences.clone()))),
        };
        let harness = Harness::builder().with_size(vec2(1366.0, 700.0)).with_step_dt(0.05).build_ui_state(frame, None);
        let mut app = Self { harness, folder };
        app.settle();
        app
    }

    /// A name in the test's own folder. The project is `Game`.
    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub(crate) fn app(&mut self) -> &mut EditorApp {
        self.harness.state_mut().as_mut().unwrap()
    }

    pub(crate) fn workspace(&mut self) -> &mut Workspace {
        self.app().workspace.as_mut().expect("no project is open")
    }

    pub(crate) fn editor(&mut self) -> &mut EditorContext {
        &mut self.workspace().editor
    }

    pub(crate) fn document(&mut self) -> &mut Document {
        &mut self.editor().session.document
    }

    /// As a menu item would.
    pub(crate) fn perform(&mut self, action: impl Into<Action>) {
        self.editor().actions.push(action);
        self.settle();
    }

    pub(crate) fn level(&mut self) -> &Level {
        self.editor().session.document.level()
    }

    /// Runs a few frames, and more until every file task and write is done.
    pub(crate) fn settle(&mut self) {
        self.harness.run_steps(2);
        loop {
            self.wait_until(|it| !it.is_busy());
            self.harness.run_steps(2);
            if !self.is_busy() {
                break;
            }
        }
    }

    fn is_busy(&mut self) -> bool {
        let app = self.app();
        let is_saving = app.workspace.as_ref().is_some_and(|it| it.editor.session.document.is_saving());
        is_saving || app.modals.has_task() || app.has_small_writes()
    }

    /// Gives events that all came during one slow frame. Returns what the editor then asked of its window.
    pub(crate) fn receive(&mut self, events: impl IntoIterator<Item = Event>) -> Vec<ViewportCommand> {
        let (context, mut commands) = (self.harness.ctx.clone(), Vec::new());
        self.harness.input_mut().events.extend(events);
        for _ in 0..self.harness.input().events.len() + 3 {
            let mut input = self.harness.input().clone();
            let held = input.modifiers;
            self.app().raw_input_hook(&context, &mut input);
            *self.harness.input_mut() = input;
            self.harness.step();
            self.harness.input_mut().modifiers = held;
            commands.extend(self.harness.output().viewport_output[&egui::ViewportId::ROOT].commands.clone());
        }
        commands
    }

    /// For work on another thread.
    pub(crate) fn wait_until(&mut self, is_done: impl Fn(&mut Self) -> bool) {
        while !is_done(self) {
            std::thread::sleep(std::time::Duration::from_millis(20));
            self.harness.step();
        }
    }

    pub(crate) fn select(&mut self, ids: &[Id]) {
        self.editor().session.selection = ids.iter().copied().collect();
        self.settle();
    }

    pub(crate) fn newest(&mut self) -> Object {
        self.level().objects.values().next_back().unwrap().clone()
    }

    pub(crate) fn shows(&self, text: &str) -> bool {
        self.harness.query_all_by_label_contains(text).next().is_some()
    }

    /// Clicks the last widget whose label ends with `label`, which passes over any icon before it.
    pub(crate) fn click(&mut self, label: &str) {
        let ends_so = |node: &egui_kittest::kittest::AccessKitNode| {
            node.label().or_else(|| node.value()).is_some_and(|text| text.ends_with(label))
        };
        self.harness.query_all_by(ends_so).last().unwrap_or_else(|| panic!("nothing is labelled {label}")).click();
        self.settle();
    }

    pub(crate) fn press(&mut self, modifiers: Modifiers, key: Key) {
        self.harness.key_press_modifiers(modifiers, key);
        self.settle();
    }

    /// Replaces the text of the field that has the focus, and presses Enter.
    pub(crate) fn enter(&mut self, text: &str) {
        self.harness.key_press_modifiers(CTRL, Key::A);
        self.harness.event(Event::Text(text.into()));
        self.press(NONE, Key::Enter);
    }

    /// A point of the level view, from (0, 0) at its top left to (1, 1).
    pub(crate) fn in_view(&self, x: f32, y: f32) -> Pos2 {
        let view: Rect = self.harness.get_by_label("Level view").rect();
        view.min + view.size() * Vec2::new(x, y)
    }

    pub(crate) fn button(&mut self, pos: Pos2, button: PointerButton, pressed: bool) {
        self.harness.hover_at(pos);
        self.harness.event(Event::PointerButton { pos, button, pressed, modifiers: NONE });
        self.harness.step();
    }

    /// Drags with the left button through `points`. One point is a click.
    pub(crate) fn drag(&mut self, points: &[Pos2]) {
        self.button(points[0], PointerButton::Primary, true);
        for &point in points {
            self.harness.hover_at(point);
            self.harness.step();
        }
        self.button(points[points.len() - 1], PointerButton::Primary, false);
        self.settle();
    }
}
