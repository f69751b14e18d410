//! Shows a heightmap before it replaces the terrain, so that a wrong guess at a RAW file can be corrected.

use std::path::Path;

use eframe::egui::{ColorImage, Image, TextureHandle, TextureOptions, Ui, vec2};
use ridgeline_formats::{
    Result,
    heightmap::{Heightmap, RAW_EXTENSIONS, RawLayout, RawSample},
    source::read_file,
};

use crate::{form, theme};

const PREVIEW: usize = 170;

pub(crate) struct HeightmapImport {
    file: String,
    bytes: Vec<u8>,
    /// None for an image.
    layout: Option<RawLayout>,
    pub heightmap: Result<Heightmap>,
    /// Metres between samples, and from black to white.
    pub cell: f32,
    pub relief: f32,
    pub leaves_room: bool,
    preview: Option<TextureHandle>,
}

impl HeightmapImport {
    /// A RAW file that no guess fits still opens, for its layout to be typed in.
    pub(crate) fn read(path: &Path) -> Result<Self> {
        let (file, bytes) = (path.display().to_string(), read_file(path)?);
        let is_raw = RAW_EXTENSIONS.iter().any(|raw| path.extension().is_some_and(|it| it.eq_ignore_ascii_case(raw)));
        let side = (bytes.len() / 2).isqrt();
        let square = RawLayout { width: side, height: side, sample: RawSample::LittleEndian16 };
        let layout = RawLayout::guess(&file, &bytes).or(is_raw.then_some(square));
        let heightmap = Heightmap::read(&file, &bytes, layout);
        if let (None, Err(error)) = (layout, &heightmap) {
            return Err(error.clone());
        }
        let relief = heightmap.as_ref().map_or(50.0, |it| (it.width.max(it.height) as f32 / 8.0).round().max(4.0));
        Ok(Self { file, bytes, layout, heightmap, cell: 1.0, relief, leaves_room: true, preview: None })
    }

    pub(super) fn show(&mut self, ui: &mut Ui) {
        ui.horizontal_top(|ui| {
            let size = vec2(PREVIEW as f32, PREVIEW as f32);
            match &self.heightmap {
                Ok(heightmap) => {
                    let draw = || ui.ctx().load_texture("heightmap", preview(heightmap), TextureOptions::LINEAR);
                    let texture = self.preview.get_or_insert_with(draw);
                    ui.add_sized(size, Image::new(&*texture).fit_to_exact_size(size));
                }
                Err(_) => _ = ui.allocate_space(size),
            }
            ui.vertical(|ui| self.settings(ui));
        });
        match &self.heightmap {
            Ok(Heightmap { width, height, bits, .. }) => {
                let [across, along] = [width, height].map(|samples| (samples - 1) as f32 * self.cell);
                ui.weak(format!("{width} by {height} samples of {bits} bits make {across:.0} by {along:.0} m of land."))
            }
            Err(error) => ui.colored_label(theme::ERROR, error.to_string()),
        };
    }

    fn settings(&mut self, ui: &mut Ui) {
        if let Some(mut layout) = self.layout {
            form::number(ui, "Width", &mut layout.width, 2..=8193, " samples");
            form::number(ui, "Depth", &mut layout.height, 2..=8193, " samples");
            let names = ["16-bit, low byte first", "8-bit", "16-bit, high byte first", "24-bit grey", "32-bit real"];
            form::choice(ui, "Samples", &mut layout.sample, RawSample::ALL.into_iter().zip(names));
            if self.layout.replace(layout) != Some(layout) {
                (self.heightmap, self.preview) = (Heightmap::read(&self.file, &self.bytes, self.layout), None);
            }
        }
        form::number(ui, "Samples every", &mut self.cell, 0.1..=12.0, " m");
        form::number(ui, "Black to white", &mut self.relief, 1.0..=9000.0, " m");
        form::toggle(ui, "Room to sculpt", &mut self.leaves_room).on_hover_text(
            "Leaves space above white and below black, at slightly coarser steps. Off, every 16-bit sample is kept exactly.",
        );
    }
}

fn preview(heightmap: &Heightmap) -> ColorImage {
    let (step, (lowest, highest)) = (heightmap.width.max(heightmap.height).div_ceil(PREVIEW), heightmap.range());
    let rows = heightmap.samples.chunks(heightmap.width).step_by(step);
    let grey = |&sample: &u16| (u32::from(sample - lowest) * 255 / u32::from(highest - lowest).max(1)) as u8;
    let pixels: Vec<u8> = rows.flat_map(|row| row.iter().step_by(step)).map(grey).collect();
    ColorImage::from_gray([heightmap.width.div_ceil(step), heightmap.height.div_ceil(step)], &pixels)
}
