//! The ground and the sky: sculpting, painting, layers, and replacing the whole terrain.

mod dialogs;
mod grade_form;
mod layers;
pub(crate) mod panel;
pub(crate) mod sculpt_tool;
pub(crate) mod sky_panel;

use ridgeline_editor_core::terrain::{self, Sculpt};
use ridgeline_runtime::render::TerrainOverlay;

pub(crate) use self::dialogs::heightmap::heightmap_importer;
use self::{
    dialogs::{generate::GenerateDialog, heightmap, range::RangeDialog, resize::ResizeDialog, sky},
    sculpt_tool::SCULPT,
};
use crate::base::prelude::*;

/// Metres between contour lines when they are first turned on.
const DEFAULT_CONTOURS: f32 = 2.0;

/// What the designer has asked to have drawn over the terrain.
#[derive(Default)]
pub(crate) struct TerrainOverlays {
    pub shows_slopes: bool,
    /// Metres between the contour lines, if they show.
    pub contours: Option<f32>,
}

impl TerrainOverlays {
    pub(crate) fn for_renderer(&self, session: &Session) -> TerrainOverlay {
        let steepest = self.shows_slopes.then(|| session.world().definitions().player.steepest_slope);
        TerrainOverlay { max_slope: steepest, contours: self.contours }
    }
}

pub(crate) fn perform(
    action: TerrainAction,
    editor: &mut EditorContext,
    modals: &mut Modals,
    sculpt: &mut Sculpt,
    overlays: &mut TerrainOverlays,
) {
    let document = &editor.session.document;
    match action {
        TerrainAction::Add if !document.level().terrain.is_absent => editor.messages.info("This level has a terrain."),
        _ if !action.applies_to(&document.level().terrain) => {
            editor.messages.warn("This level has no terrain. Terrain > Add terrain gives it one.")
        }
        TerrainAction::Add => {
            editor.view.look_from(None, None);
            editor.view.camera.position += terrain::add(&mut editor.session, ridgeline_assets::blank);
        }
        TerrainAction::Remove => terrain::remove(&mut editor.session.document),
        TerrainAction::UseBrush(mode) => {
            sculpt.brush.mode = mode;
            editor.actions.push(ToolAction::Use(SCULPT));
        }
        TerrainAction::Generate => modals.open(Box::new(GenerateDialog::new(&editor.window, document.level()))),
        TerrainAction::Resize => modals.open(Box::new(ResizeDialog::new(document.level()))),
        TerrainAction::ChangeRange => modals.open(Box::new(RangeDialog::new(&document.level().terrain))),
        TerrainAction::ImportHeightmap => modals.open(heightmap::import_dialog(document.level())),
        TerrainAction::ExportHeightmap => modals.open(heightmap::export_dialog(document)),
        TerrainAction::ImportSky => modals.open(sky::import_dialog(document)),
        TerrainAction::ToggleSlopes => overlays.shows_slopes ^= true,
        TerrainAction::ToggleContours => overlays.contours = overlays.contours.xor(Some(DEFAULT_CONTOURS)),
    }
}
