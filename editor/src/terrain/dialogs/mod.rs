//! The dialogs that replace the whole terrain, each with a map of what it would make, and the one that imports a sky.

pub(crate) mod generate;
pub(crate) mod heightmap;
mod map_form;
pub(crate) mod range;
pub(crate) mod resize;
pub(crate) mod sky;

use ridgeline_editor_core::terrain::{ProgressFn, TerrainReplacement};

use crate::base::prelude::*;

/// Runs off the UI thread. Gives nothing if it was cancelled.
pub(crate) type TerrainWork = Box<dyn FnOnce(ProgressFn) -> Option<TerrainReplacement> + Send>;

pub(crate) trait TerrainDialog {
    const TITLE: &str;
    const BUTTON: &str;

    fn form(&mut self, ui: &mut Ui);

    /// None while its settings make no terrain.
    fn work(&self) -> Option<TerrainWork>;
}

impl<T: TerrainDialog> Dialog for T {
    fn title(&self) -> &'static str {
        T::TITLE
    }

    fn show(&mut self, ui: &mut Ui) -> Option<Reply> {
        let was_typing = ui.ctx().text_edit_focused() && ui.input(|input| input.key_pressed(Key::Enter));
        self.form(ui);
        if buttons(ui, &[T::BUTTON, "Cancel"])? != 0 {
            return Some(Reply::Close);
        }
        let work = self.work().filter(|_| !was_typing)?;
        let info = TaskInfo::new("Making the terrain", "The terrain was not changed");
        Some(Reply::Start(vec![FileTask::new(info, move |progress, _| {
            let replacement = work(&progress.reporter());
            Ok(TaskOutput::apply(move |editor| {
                if let Some(replacement) = replacement {
                    replace_terrain(editor, &replacement);
                }
            }))
        })]))
    }
}

/// The camera keeps its view of land that was only resized, and looks over new land.
fn replace_terrain(editor: &mut EditorContext, replacement: &TerrainReplacement) {
    replacement.apply(&mut editor.session.document);
    editor.view.look_from(None, None);
    let (terrain, camera) = (&editor.session.document.level().terrain, &mut editor.view.camera);
    camera.position = replacement.moved(camera.position);
    if replacement.is_new_land() {
        let middle = terrain.size() * 0.5;
        let centre = Vec3::new(middle.x, terrain.height_at(middle.x, middle.y), middle.y);
        camera.pitch = -30.0;
        *camera = camera.framing(BoundingSphere { centre, radius: (middle.max_element() * 0.7).min(250.0) });
    }
    editor.actions.push(Action::ShowPanel(Tab::Viewport));
}
