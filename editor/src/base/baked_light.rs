//! Keeps the scene's light baked as the level is edited.

use ridgeline_bake::BackgroundBaker;

use super::prelude::*;

/// A bake that is over sooner shows nothing in the status bar, where it would only flash past.
const DELAY_SECONDS: f64 = 0.5;

#[derive(Default)]
pub(crate) struct BakedLight {
    /// None until the scene can be drawn, so that the two don't compete as a level opens.
    baker: Option<BackgroundBaker>,
    /// egui's clock when it last began to work.
    since: Option<f64>,
}

impl BakedLight {
    /// Passes edits to the baker, and its results to the scene.
    pub(crate) fn update(&mut self, window: &Context, scene: &RenderScene, eye: Vec3) {
        let baker = self.baker.get_or_insert_with(|| {
            let window = window.clone();
            BackgroundBaker::start(ridgeline_bake::cache_folder(), move || window.request_repaint())
        });
        scene.update_light(baker.exchange(scene.take_changes(), eye));
        self.since = baker.progress().map(|_| self.since.unwrap_or_else(|| window.input(|input| input.time)));
    }

    pub(crate) fn is_finished(&self) -> bool {
        self.baker.is_some() && self.since.is_none()
    }

    pub(crate) fn show_status(&self, ui: &mut Ui) {
        let is_slow = self.since.is_some_and(|since| ui.input(|input| input.time) - since > DELAY_SECONDS);
        if let Some(progress) = self.baker.as_ref().and_then(BackgroundBaker::progress).filter(|_| is_slow) {
            ui.label(RichText::new(format!("{}  Light {:.0}%", icon::LIGHTBULB, progress * 100.0)).weak())
                .on_hover_text("Shadows and bounced light are being refined. You can go on working, or play.");
        }
    }
}
