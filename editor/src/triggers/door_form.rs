//! How a prop moves, what sets it going, and its lock.

use ridgeline_editor_core::triggers::{arrows, doors::DoorStyle};
use ridgeline_formats::project::object::{DoorMotion, OpenMode};

use crate::{base::prelude::*, objects::settings_form};

const STYLES: [(DoorStyle, &str, &str, &str); 4] = [
    (DoorStyle::Swings, icon::DOOR_OPEN, "Swings", "A door on a hinge"),
    (DoorStyle::Slides, icon::ARROWS_HORIZONTAL, "Slides", "A door that slides aside"),
    (DoorStyle::Rises, icon::ARROW_LINE_UP, "Rises", "A door or gate that goes up"),
    (DoorStyle::Lift, icon::ELEVATOR, "Lift", "A platform that carries the player"),
];

const OPENS: [(OpenMode, &str); 5] = [
    (OpenMode::OnUse, "When used"),
    (OpenMode::OnApproach, "When approached"),
    (OpenMode::OnRide, "When stood on"),
    (OpenMode::ByTrigger, "Only by a trigger"),
    (OpenMode::Always, "All the time"),
];

/// What the form can't do by changing the motion.
pub(super) enum DoorRequest {
    /// None stops it moving.
    Style(Option<DoorStyle>),
    Lock,
    PlaceKey(String),
}

pub(super) fn styles(ui: &mut Ui, motion: Option<&DoorMotion>) -> Option<DoorRequest> {
    let (current, mut request) = (motion.map(DoorStyle::of), None);
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.x = 3.0;
        ui.spacing_mut().button_padding.x = 5.0;
        for (style, symbol, name, description) in STYLES {
            let is_current = current == Some(style);
            let hint = if is_current { "Click again to make it stand still" } else { description };
            if ui.add(Button::new(format!("{symbol} {name}")).selected(is_current)).on_hover_text(hint).clicked() {
                request = Some(DoorRequest::Style((!is_current).then_some(style)));
            }
        }
    });
    request
}

pub(super) fn show(ui: &mut Ui, editor: &EditorContext, motion: &mut DoorMotion) -> Option<DoorRequest> {
    let (distance, is_looping) = (motion.distance(), motion.is_looping());
    let DoorMotion { slide, path, loops, crush, swing, pivot, seconds, opens, key, returns_after, sound } = motion;
    let (forms, mut request) = (ValueForms::new(&editor.session, &editor.library), None);

    form::choice(ui, "Moves", opens, OPENS);
    if *opens == OpenMode::Always {
        form::toggle(ui, "Loops", loops).on_hover_text("It goes round and round at an even speed, and never back");
    }
    match key.clone() {
        None => {
            let lock = form::row(ui, "Key", |ui| ui.button(format!("{}  Lock it…", icon::LOCK_KEY)));
            request = lock.on_hover_text("Locks it, and lets you place its key").clicked().then_some(DoorRequest::Lock);
        }
        Some(name) => {
            form::name_or(ui, "Key", key, "Not locked", forms.definitions.keys.keys());
            if !arrows::is_key_obtainable(&editor.session, &name) {
                ui.horizontal_wrapped(|ui| {
                    ui.colored_label(theme::WARNING, format!("{} This level has no such key.", icon::WARNING));
                    request = ui.button("Place it").clicked().then_some(DoorRequest::PlaceKey(name));
                });
            }
        }
    }
    form::number(ui, "Takes", seconds, ranges::motion_seconds(distance), " s");
    if !is_looping {
        form::optional_number(ui, "Returns after", returns_after, 3.0, ranges::SECONDS, " s");
    }
    form::number(ui, "Crushes for", crush, ranges::POINTS, "").on_hover_text("Damage to whoever it would squash");
    forms.sound(ui, "Sound", sound).on_hover_text("With none, it makes the game's usual door sound");
    let between = |path: &[Vec3]| path.last().copied().unwrap_or_default().midpoint(*slide) + Vec3::X * 2.0;
    settings_form::points(ui, "Path point", path, between);
    form::vector(ui, "Slide", slide, ranges::MOTION_OFFSET, "");
    form::vector(ui, "Swing", swing, ranges::TURN, "°");
    if *swing != Vec3::ZERO {
        form::vector(ui, "Hinge", pivot, ranges::MOTION_OFFSET, "");
    }
    request
}
