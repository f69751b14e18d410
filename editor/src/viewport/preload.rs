//! Compiles a level's shaders and uploads its assets a little in each frame, so that opening it freezes nothing.

use ridgeline_formats::player::options::QualityLevel;
use ridgeline_runtime::{
    play::possible_qualities,
    render::{RenderQuality, on_software_renderer},
};

use crate::base::prelude::*;

/// A wait that is over sooner shows no progress bar, which would only flash past.
const DELAY_SECONDS: f64 = 0.4;

#[derive(Default)]
pub(super) struct ViewportPreload {
    /// egui's clock when the wait began.
    since: Option<f64>,
}

impl ViewportPreload {
    /// Readies the scene for the viewport and for Play. Until that is done it shows the progress in `rect`.
    pub(super) fn show(
        &mut self,
        ui: &mut Ui,
        rect: Rect,
        editor: &mut EditorContext,
        own: RenderQuality,
        play: QualityLevel,
    ) {
        let qualities = [&[own][..], possible_qualities(play, on_software_renderer(ui.ctx()))].concat();
        let (definitions, assets) = (&editor.session.document.project().definitions, editor.session.assets());
        let progress = editor.gl.as_ref().and_then(|gl| editor.scene.preload(gl, &qualities, definitions, assets));
        editor.is_preloaded = progress.is_none();
        let Some(progress) = progress else { return self.since = None };
        let now = ui.input(|input| input.time);
        ui.ctx().request_repaint();
        if now - *self.since.get_or_insert(now) > DELAY_SECONDS {
            let area = Rect::from_center_size(rect.center(), vec2(rect.width().min(280.0), 48.0));
            let mut ui = ui.new_child(UiBuilder::new().max_rect(area).layout(Layout::top_down(Align::Center)));
            ui.label("Preparing shaders and textures");
            ui.add(ProgressBar::new(progress).desired_height(6.0));
        }
    }
}
