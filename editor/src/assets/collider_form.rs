//! Chooses and adjusts a model's collision volume, showing how much empty space each kind takes in.

use glam::Affine3A;
use ridgeline_editor_core::tools::overlay::Rgba;
use ridgeline_formats::import_settings::{ColliderFit, ColliderKind, ImportSettings};
use ridgeline_sim::FittedVolume;

use crate::base::{library::collider_name, prelude::*};

const KINDS: [ColliderKind; 7] = {
    use ColliderKind::*;
    [Automatic, Box, Sphere, Capsule, Boxes, Mesh, None]
};
/// A mesh with more edges than this would hide the model.
const MAX_EDGES: usize = 20_000;
/// Darker than in the level, to show against the viewer's pale sky.
const OUTLINE: Rgba = [0, 130, 70, 230];

#[derive(Default)]
pub(super) struct ColliderForm {
    fitted: Vec<FittedVolume>,
    /// The model that was last fitted, or is being. Fitting a large one takes a while.
    model: Option<Arc<Model>>,
    job: Option<Job<Vec<FittedVolume>>>,
    /// The kind under the pointer, or else the chosen one. None while the form is folded.
    shown: Option<ColliderKind>,
}

impl ColliderForm {
    pub(super) fn show(&mut self, ui: &mut Ui, settings: &mut ImportSettings, model: &Arc<Model>) {
        self.shown = None;
        form::section(ui, "Collider", |ui| {
            self.update_fits(ui, model);
            self.shown = Some(model.volume);
            KINDS.into_iter().for_each(|kind| self.kind_row(ui, settings, model, kind));
            if model.volume != ColliderKind::None {
                let fit = &mut settings.volume_fit;
                form::vector(ui, "Collider scale", &mut fit.scale, 0.01..=10.0, "");
                form::vector(ui, "Collider offset", &mut fit.offset, -100.0..=100.0, "");
                if *fit != ColliderFit::default() && ui.button("Fit it to the model again").clicked() {
                    *fit = ColliderFit::default();
                }
            }
            let module = form::optional(ui, "Building piece", &mut settings.module, (2.0, 3.0), |ui, (across, up)| {
                ui.add(form::drag(across, 0.05..=100.0, " across")) | ui.add(form::drag(up, 0.05..=100.0, " up"))
            });
            module.on_hover_text("Snaps to other pieces by these metres, and stays put when the ground is sculpted");
        });
    }

    fn update_fits(&mut self, ui: &Ui, model: &Arc<Model>) {
        if let Some(Poll::Ready(fitted)) = self.job.as_ref().map(Job::poll) {
            (self.fitted, self.job) = (fitted.unwrap_or_default(), None);
        }
        if self.job.is_none() && self.model.as_ref().is_none_or(|names| !Arc::ptr_eq(names, model)) {
            let model = self.model.insert(model.clone()).clone();
            self.job = Some(Job::start(ui.ctx(), move |_| FittedVolume::all_for_model(&model)));
        }
    }

    fn kind_row(&mut self, ui: &mut Ui, settings: &mut ImportSettings, model: &Model, kind: ColliderKind) {
        let row = ui.horizontal(|ui| {
            let left = ui.cursor().left();
            ui.radio_value(&mut settings.volume, kind, collider_name(kind));
            ui.add_space((left + 124.0 - ui.cursor().left()).max(0.0));
            if let Some(fitted) = self.fitted.iter().find(|fitted| fitted.kind == kind) {
                let text = format!("{:.0}% empty", fitted.empty_share * 100.0);
                let bar = ProgressBar::new(fitted.empty_share).text(text).desired_height(17.0).corner_radius(3);
                ui.add(bar).on_hover_text(format!("It encloses {:.2} m³", fitted.cubic_metres));
            } else if kind == ColliderKind::Automatic && settings.volume == kind {
                ui.weak(collider_name(model.volume));
            }
        });
        if kind != ColliderKind::Automatic && ui.rect_contains_pointer(row.response.rect) {
            self.shown = Some(kind);
        }
    }

    /// `transform` is where the viewer puts the model.
    pub(super) fn draw(&self, overlay: &mut Overlay, transform: &Affine3A) {
        let shown = self.fitted.iter().filter(|fitted| Some(fitted.kind) == self.shown);
        for [from, to] in shown.flat_map(|fitted| &fitted.edges).take(MAX_EDGES) {
            overlay.line(transform.transform_point3(*from), transform.transform_point3(*to), OUTLINE);
        }
    }
}
