//! The terrain's brushes, layers and overlays, and the changes to all of it.

use ridgeline_editor_core::terrain::{Brush, SculptMode};

use super::{
    TerrainOverlays, layers,
    sculpt_tool::{self, SCULPT},
};
use crate::{
    assets::{Thumbnails, swatch},
    base::prelude::*,
};

pub(crate) fn show(
    ui: &mut Ui,
    editor: &mut EditorContext,
    brush: &mut Brush,
    overlays: &mut TerrainOverlays,
    thumbnails: &mut Thumbnails,
) {
    if editor.session.document.level().terrain.is_absent {
        ui.weak("This level has no terrain.");
        editor.actions.button(ui, TerrainAction::Add);
        return;
    }
    let active = (editor.tool == SCULPT).then_some(brush.mode);
    form::section(ui, "Brushes", |ui| brush_buttons(ui, &mut editor.actions, active));
    form::section(ui, "Layers", |ui| layers::show(ui, editor, brush, thumbnails));
    form::section(ui, "Overlays", |ui| overlay_rows(ui, &editor.session, overlays));
    form::section(ui, "Whole terrain", |ui| whole_terrain(ui, &editor.session.document, &mut editor.actions));
}

fn brush_buttons(ui: &mut Ui, actions: &mut ActionQueue, active: Option<SculptMode>) {
    let size = vec2(swatch::width(ui, 3), 24.0);
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = vec2(swatch::GAP, swatch::GAP);
        ui.spacing_mut().button_padding.x = 4.0;
        for mode in SculptMode::ALL {
            let Command { icon, name, action, .. } = Command::of(TerrainAction::UseBrush(mode));
            let name = RichText::new(format!("{icon} {name}")).size(12.5);
            let button = Button::new(name).selected(active == Some(mode)).min_size(size);
            let hint = sculpt_tool::hint(mode).replace("  ·  ", "\n");
            actions.push_if(ui.add(button).on_hover_text(hint).clicked(), action);
        }
    });
}

fn overlay_rows(ui: &mut Ui, session: &Session, overlays: &mut TerrainOverlays) {
    let steepest = session.world().definitions().player.steepest_slope;
    form::toggle(ui, "Slope colours", &mut overlays.shows_slopes)
        .on_hover_text(format!("Red is steeper than the {steepest}° that the player can walk up"));
    form::optional(ui, "Contours", &mut overlays.contours, super::DEFAULT_CONTOURS, |ui, metres| {
        ui.add(form::drag(metres, 0.1..=500.0, " m").max_decimals(1).prefix("every "))
    });
}

fn whole_terrain(ui: &mut Ui, document: &Document, actions: &mut ActionQueue) {
    let terrain = &document.level().terrain;
    let (size, heights, (lowest, highest)) = (terrain.size(), &terrain.heights, terrain.range);
    ui.weak(format!("{:.0} by {:.0} m in {} by {} samples", size.x, size.y, heights.width(), heights.depth()));
    ui.weak(format!("Heights from {lowest:.0} to {highest:.0} m"));
    for action in TerrainAction::WHOLE_TERRAIN {
        let button = Button::new(Command::of(action).label()).min_size(vec2(ui.available_width(), 0.0));
        actions.add(ui, action, button);
    }
}
