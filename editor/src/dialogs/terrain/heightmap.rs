//! Shows a heightmap before it replaces the terrain, so that a wrong guess at a RAW file can be corrected.

use std::{path::Path, sync::Arc};

use eframe::egui::{TextureHandle, Ui};
use ridgeline_editor_core::terrain::{self, HeightmapSettings};
use ridgeline_formats::{
    Result,
    assets::heightmap::{Heightmap, RAW_EXTENSIONS, RawLayout, RawSample},
    io::source::read_file,
    project::{MAX_SAMPLES, Terrain},
};

use super::parts::{self, MAP_PIXELS, TerrainForm, TerrainWork};
use crate::{form, theme};

const SAMPLE_NAMES: [&str; RawSample::ALL.len()] =
    ["16-bit, low byte first", "8-bit", "16-bit, high byte first", "24-bit grey", "Three 8-bit planes", "32-bit real"];

pub(crate) struct HeightmapImport {
    before: Terrain,
    water: Option<f32>,
    file: String,
    bytes: Vec<u8>,
    /// None for an image.
    layout: Option<RawLayout>,
    heightmap: Result<Arc<Heightmap>>,
    survey: HeightmapSettings,
    map: Option<TextureHandle>,
}

impl HeightmapImport {
    /// A RAW file that no guess fits still opens, for its layout to be typed in.
    pub(crate) fn read(path: &Path, before: Terrain, water: Option<f32>) -> Result<Self> {
        let (file, bytes) = (path.display().to_string(), read_file(path)?);
        let is_raw = RAW_EXTENSIONS.iter().any(|raw| path.extension().is_some_and(|it| it.eq_ignore_ascii_case(raw)));
        let side = (bytes.len() / 2).isqrt();
        let square = RawLayout { width: side, height: side, sample: RawSample::LittleEndian16 };
        let layout = RawLayout::guess(&file, &bytes).or(is_raw.then_some(square));
        let heightmap = Heightmap::read(&file, &bytes, layout).map(Arc::new);
        let survey = match &heightmap {
            Ok(heightmap) => HeightmapSettings::guess(heightmap, &before),
            Err(error) if layout.is_none() => return Err(error.clone()),
            Err(_) => HeightmapSettings::default(),
        };
        Ok(Self { before, water, file, bytes, layout, heightmap, survey, map: None })
    }

    fn settings(&mut self, ui: &mut Ui) {
        if let Some(mut layout) = self.layout {
            form::number(ui, "Width", &mut layout.width, 2..=MAX_SAMPLES, " samples");
            form::number(ui, "Depth", &mut layout.height, 2..=MAX_SAMPLES, " samples");
            form::choice(ui, "Samples", &mut layout.sample, RawSample::ALL.into_iter().zip(SAMPLE_NAMES));
            if self.layout.replace(layout) != Some(layout) {
                (self.heightmap, self.map) =
                    (Heightmap::read(&self.file, &self.bytes, self.layout).map(Arc::new), None);
            }
        }
        let mut survey = self.survey;
        form::number(ui, "Samples every", &mut survey.cell, 0.1..=6.0, " m");
        form::number(
            ui,
            "White is at",
            &mut survey.white,
            survey.black + 1.0..=(survey.black + 1.0).max(20_000.0),
            " m",
        );
        form::number(
            ui,
            "Black is at",
            &mut survey.black,
            (survey.white - 1.0).min(-20_000.0)..=survey.white - 1.0,
            " m",
        );
        form::toggle(ui, "Smooth", &mut survey.smooth).on_hover_text("Evens out the steps of an 8-bit heightmap");
        form::toggle(ui, "Room to sculpt", &mut survey.headroom).on_hover_text(
            "Leaves space above white and below black, at slightly coarser steps. Off, every 16-bit sample is kept exactly.",
        );
        if std::mem::replace(&mut self.survey, survey) != survey {
            self.map = None;
        }
    }
}

impl TerrainForm for HeightmapImport {
    fn wording(&self) -> (&'static str, &'static str) {
        ("Import a heightmap", "Replace the terrain")
    }

    fn show(&mut self, ui: &mut Ui) {
        if let (None, Ok(heightmap)) = (&self.map, &self.heightmap) {
            let land = self.survey.preview(heightmap, MAP_PIXELS as usize);
            self.map = Some(parts::upload(ui.ctx(), &terrain::shaded_map(&land, self.water, MAP_PIXELS)));
        }
        ui.horizontal_top(|ui| {
            parts::show_map(ui, self.map.as_ref());
            ui.vertical(|ui| self.settings(ui));
        });
        match self.heightmap.as_deref() {
            Ok(Heightmap { width, height, bits, .. }) => {
                let [across, along] = [width, height].map(|samples| (samples - 1) as f32 * self.survey.cell);
                let land =
                    format!("{width} by {height} samples of {bits} bits make {across:.0} by {along:.0} m of land.");
                ui.weak(land + " Brown is too steep to walk up.")
            }
            Err(error) => ui.colored_label(theme::ERROR, error.to_string()),
        };
    }

    fn work(&self) -> Option<TerrainWork> {
        let (heightmap, before, survey) = (self.heightmap.clone().ok()?, self.before.clone(), self.survey);
        Some(Box::new(move |go_on| terrain::import(&before, &heightmap, survey, go_on)))
    }
}
