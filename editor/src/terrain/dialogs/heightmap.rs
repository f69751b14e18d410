//! Imports and exports heightmaps. An import is previewed first, so that a wrong guess at a RAW file can be corrected.

use ridgeline_editor_core::terrain::{self, HeightmapSettings};
use ridgeline_formats::{
    Result,
    assets::heightmap::{Heightmap, RAW_EXTENSIONS, RawLayout, RawSample},
    io::source::read_file,
    project::{MAX_SAMPLES, ranges},
};
use ridgeline_import::elevation::{self, Elevation};

use super::{
    TerrainDialog, TerrainWork,
    map_form::{self, MAP_PIXELS},
};
use crate::base::{modals::file_task::refuse_to_replace, prelude::*};

const SAMPLE_NAMES: [&str; RawSample::ALL.len()] =
    ["16-bit, low byte first", "8-bit", "16-bit, high byte first", "24-bit grey", "Three 8-bit planes", "32-bit real"];

struct HeightmapDialog {
    before: Terrain,
    water: Option<f32>,
    file: String,
    bytes: Vec<u8>,
    /// None for an image.
    layout: Option<RawLayout>,
    heightmap: Result<Arc<Heightmap>>,
    /// None unless the file holds real heights.
    elevation: Option<Elevation>,
    settings: HeightmapSettings,
    map: Option<TextureHandle>,
}

impl HeightmapDialog {
    /// A RAW file that no guess fits still opens, for its layout to be typed in.
    fn read(path: &Path, before: Terrain, water: Option<f32>) -> Result<Self> {
        let (file, bytes) = (path.display().to_string(), read_file(path)?);
        let is_raw = RAW_EXTENSIONS.iter().any(|raw| path.extension().is_some_and(|it| it.eq_ignore_ascii_case(raw)));
        let side = (bytes.len() / 2).isqrt();
        let square = RawLayout { width: side, height: side, sample: RawSample::LittleEndian16 };
        let layout = RawLayout::guess(&file, &bytes).or(is_raw.then_some(square));
        let read = elevation::read(&file, &bytes, layout);
        let elevation = read.as_ref().ok().and_then(|(_, elevation)| *elevation);
        let heightmap = read.map(|(heightmap, _)| Arc::new(heightmap));
        let settings = match &heightmap {
            Ok(heightmap) => elevation.map_or_else(|| HeightmapSettings::guess(heightmap, &before), Into::into),
            Err(error) if layout.is_none() => return Err(error.clone()),
            Err(_) => HeightmapSettings::default(),
        };
        Ok(Self { before, water, file, bytes, layout, heightmap, elevation, settings, map: None })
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
        let mut settings = self.settings;
        let samples = self.heightmap.as_ref().map_or(2, |heightmap| heightmap.width.max(heightmap.height));
        let widest = (ranges::POSITION.end() / (samples - 1).max(1) as f32).min(*ranges::CELL.end());
        form::number(ui, "Samples every", &mut settings.cell, *ranges::CELL.start()..=widest, " m");
        let HeightmapSettings { white, black, .. } = &mut settings;
        form::number(ui, "White is at", white, *black + 1.0..=(*black + 1.0).max(20_000.0), " m");
        form::number(ui, "Black is at", black, (*white - 1.0).min(-20_000.0)..=*white - 1.0, " m");
        form::toggle(ui, "Smooth", &mut settings.smooth).on_hover_text("Evens out the steps of an 8-bit heightmap");
        form::toggle(ui, "Room to sculpt", &mut settings.headroom).on_hover_text(
            "Leaves space above white and below black, at slightly coarser steps. Off, every 16-bit sample is kept exactly.",
        );
        if std::mem::replace(&mut self.settings, settings) != settings {
            self.map = None;
        }
    }
}

impl TerrainDialog for HeightmapDialog {
    const TITLE: &str = "Import a heightmap";
    const BUTTON: &str = "Replace the terrain";

    fn form(&mut self, ui: &mut Ui) {
        if let (None, Ok(heightmap)) = (&self.map, &self.heightmap) {
            let land = self.settings.preview(heightmap, MAP_PIXELS as usize);
            self.map = Some(images::upload(ui.ctx(), &terrain::shaded_map(&land, self.water, MAP_PIXELS)));
        }
        ui.horizontal_top(|ui| {
            map_form::show_map(ui, self.map.as_ref());
            ui.vertical(|ui| self.settings(ui));
        });
        if let Some(elevation) = self.elevation {
            ui.label(format!("The file has {elevation}."));
            if elevation.scale < 1.0 {
                let percent = (elevation.scale * 100.0).floor();
                ui.label(format!("That is wider than a level can be, so it starts at {percent}% of its true size."));
            }
        }
        match self.heightmap.as_deref() {
            Ok(Heightmap { width, height, bits, .. }) => {
                let [across, along] = [width, height].map(|samples| (samples - 1) as f32 * self.settings.cell);
                let land =
                    format!("{width} by {height} samples of {bits} bits make {across:.0} by {along:.0} m of land.");
                ui.weak(land + " Brown is too steep to walk up.")
            }
            Err(error) => ui.colored_label(theme::ERROR, error.to_string()),
        };
    }

    fn work(&self) -> Option<TerrainWork> {
        let (heightmap, before, settings) = (self.heightmap.clone().ok()?, self.before.clone(), self.settings);
        Some(Box::new(move |progress| terrain::import(&before, &heightmap, settings, progress)))
    }
}

pub(crate) fn import_dialog(level: &Level) -> Box<dyn Dialog> {
    let label = "An image, a RAW or R16 file, or elevation data: GeoTIFF, HGT or ASC.";
    let prompt = PathPrompt { title: "Choose a heightmap", label, button: "Next", browse: Browse::File };
    prompt.dialog(PathBuf::new(), heightmap_importer(level))
}

/// Makes the task that reads a heightmap and shows it in the dialog.
pub(crate) fn heightmap_importer(level: &Level) -> impl Fn(PathBuf) -> FileTask + use<> {
    let (terrain, water) = (level.terrain.clone(), level.environment.water);
    move |file| {
        let terrain = terrain.clone();
        FileTask::new(TaskInfo::IMPORT, move |_, _| {
            Ok(TaskOutput::Show(Box::new(HeightmapDialog::read(&file, terrain, water)?)))
        })
    }
}

pub(crate) fn export_dialog(document: &Document) -> Box<dyn Dialog> {
    let (label, browse) = ("A new .png, .raw or .r16 file, of 16 bits.", Browse::NewFile("heightmap.png"));
    let prompt = PathPrompt { title: "Export the heightmap", label, button: "Export", browse };
    let terrain = document.level().terrain.clone();
    prompt.running(beside_project(document, "heights.png"), TaskInfo::EXPORT, move |file, _, disk| {
        write_heightmap(&file, &terrain, disk)?;
        let (lowest, highest) = terrain.range;
        let message = format!("Wrote {}: black is {lowest} m, white {highest} m", file.display());
        Ok(TaskOutput::apply(move |editor| editor.messages.info(message)))
    })
}

fn write_heightmap(file: &Path, terrain: &Terrain, disk: &dyn Disk) -> Result<()> {
    refuse_to_replace(file)?;
    let heightmap = terrain::to_heightmap(terrain);
    let bytes = match file.extension().unwrap_or_default().to_string_lossy().to_lowercase().as_str() {
        "png" => heightmap.to_png()?,
        "raw" | "r16" => heightmap.to_raw(),
        _ => return Err(Error::new(file.display(), "the name must end in .png, .raw or .r16")),
    };
    store::replace(disk, file, &bytes)
}
