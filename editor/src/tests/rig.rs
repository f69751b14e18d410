use std::path::PathBuf;

use eframe::{
    App, Frame,
    egui::{Event, Key, Modifiers, PointerButton, Pos2, Rect, Ui, Vec2, vec2},
};
use egui_kittest::{Harness, kittest::Queryable};
use ridgeline_editor_core::project;
use ridgeline_formats::{io::store::RealDisk, project::Level};

use crate::{Editor, desk::Desk};

pub(crate) struct Rig {
    pub harness: Harness<'static, Option<Editor>>,
    folder: tempfile::TempDir,
}

impl Rig {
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
        root.iter().for_each(|root| project::create(root, ridgeline_assets::blank(), &RealDisk).unwrap());
        let frame = move |ui: &mut Ui, editor: &mut Option<Editor>| match editor {
            Some(editor) => editor.ui(ui, &mut Frame::_new_kittest()),
            None => *editor = Some(Editor::new(ui.ctx(), root.clone(), Some(preferences.clone()))),
        };
        let harness = Harness::builder().with_size(vec2(1366.0, 700.0)).with_step_dt(0.05).build_ui_state(frame, None);
        let mut rig = Self { harness, folder };
        rig.settle();
        rig
    }

    /// A name in the test's own folder. The project is `Game`.
    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub(crate) fn editor(&mut self) -> &mut Editor {
        self.harness.state_mut().as_mut().unwrap()
    }

    pub(crate) fn desk(&mut self) -> &mut Desk {
        self.editor().desk().expect("no project is open")
    }

    pub(crate) fn level(&mut self) -> &Level {
        self.desk().session.document.level()
    }

    /// Runs a few frames, and more until every errand is done.
    pub(crate) fn settle(&mut self) {
        self.harness.run_steps(2);
        while self.editor().is_busy() {
            std::thread::sleep(std::time::Duration::from_millis(20));
            self.harness.step();
        }
        self.harness.run_steps(2);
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
        self.harness.key_press_modifiers(Modifiers::COMMAND, Key::A);
        self.harness.event(Event::Text(text.into()));
        self.press(Modifiers::NONE, Key::Enter);
    }

    /// A point of the level view, from (0, 0) at its top left to (1, 1).
    pub(crate) fn in_view(&self, x: f32, y: f32) -> Pos2 {
        let view: Rect = self.harness.get_by_label("Level view").rect();
        view.min + view.size() * Vec2::new(x, y)
    }

    pub(crate) fn button(&mut self, pos: Pos2, button: PointerButton, pressed: bool) {
        self.harness.hover_at(pos);
        self.harness.event(Event::PointerButton { pos, button, pressed, modifiers: Modifiers::NONE });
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
