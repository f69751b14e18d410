//! What the editor shows for each kind of object. The inspector's rows for its fields are in `objects/kind_forms.rs`.

use ridgeline_editor_core::{
    document::kind_info::brushwork_name, game::definition_edits::title_for, triggers::TriggerPreset,
};
use ridgeline_formats::{
    project::light,
    {brush::shape::ShapeKind, project::atmosphere::EmitterPreset},
};

use super::{behaviour_icons, prelude::*};

/// Degrees across a new spot light's beam.
pub(crate) const USUAL_CONE: f32 = 70.0;

/// The kinds that the asset browser lists under Markers. The others come from assets, definitions and shapes.
pub(crate) fn markers() -> Vec<ObjectKind> {
    use ObjectKind::*;
    let spot = light::Light { cone: Some(USUAL_CONE), brightness: 2.5, ..Default::default() };
    vec![Start, Exit, Zone, Light(Default::default()), Light(spot), Interior(Default::default()), Ladder]
}

#[derive(Default)]
pub(crate) struct KindUi<'a> {
    pub icon: &'static str,
    /// For an object that has no name of its own.
    pub name: String,
    /// Shown in the inspector.
    pub help: Option<&'static str>,
    /// Whether the viewport writes its name above it.
    pub is_labelled: bool,
    /// The definition on the Game screen that it is an instance of.
    pub definition: Option<(DefKind, &'a str)>,
    /// The triggers that the inspector offers to add for it.
    pub presets: &'static [TriggerPreset],
}

pub(crate) fn describe(kind: &ObjectKind) -> KindUi<'_> {
    use TriggerPreset::*;
    let plain = |icon, name: &str| KindUi { icon, name: title_for(name), presets: &[Objective], ..KindUi::default() };
    let marker = |icon, name, help| KindUi { help: Some(help), ..plain(icon, name) };
    let labelled = |icon, name, help| KindUi { is_labelled: true, ..marker(icon, name, help) };
    match kind {
        ObjectKind::Prop(prop) => KindUi {
            presets: if prop.motion.is_some() { &[Switch, Arena] } else { &[Switch, Objective] },
            ..match &prop.shape {
                Some(shape) => plain(shape_icon(shape.form), shape.form.name()),
                None if prop.room.is_some() => plain(icon::HOUSE_LINE, "Room"),
                None if prop.is_brushwork() => plain(icon::CUBE_TRANSPARENT, "Brush"),
                None => plain(icon::CUBE, prop.part.as_deref().unwrap_or(import::display_name(&prop.model))),
            }
        },
        ObjectKind::Billboard(billboard) => plain(icon::TREE_EVERGREEN, import::display_name(&billboard.texture)),
        ObjectKind::Enemy(Enemy { kind, .. }) => {
            KindUi { definition: Some((DefKind::Enemy, kind)), presets: &[Ambush, Arena], ..plain(icon::SKULL, kind) }
        }
        ObjectKind::Pickup(Pickup { kind }) => {
            KindUi { definition: Some((DefKind::Pickup, kind)), ..plain(icon::FIRST_AID_KIT, kind) }
        }
        ObjectKind::Light(light) if light.cone.is_some() => {
            marker(icon::FLASHLIGHT, "Spot light", "Turn it to aim its beam.")
        }
        ObjectKind::Light(_) => plain(icon::LIGHTBULB, "Light"),
        ObjectKind::Interior(_) => {
            let help = "This box has its own fog, and adds its ambient light to all that is in it. A room is dark without one.";
            marker(icon::HOUSE, "Interior", help)
        }
        ObjectKind::Emitter(emitter) => {
            let help = "Its particles fill this box. Resize it to make them larger, or turn it to aim them.";
            marker(emitter_icon(emitter.preset), emitter.preset.name(), help)
        }
        ObjectKind::Decal(decal) => {
            let help = "It lies on the solid surfaces that it touches, and is cut off at their edges.";
            marker(icon::STICKER, import::display_name(&decal.texture), help)
        }
        ObjectKind::Sound(sound) => {
            let help = "It loops in play, and fades with distance.";
            marker(icon::SPEAKER_HIGH, import::display_name(&sound.sound), help)
        }
        ObjectKind::Zone => KindUi {
            presets: &[Ambush, Dialogue, Checkpoint],
            ..labelled(icon::BOUNDING_BOX, "Zone", "Triggers notice the player entering and leaving this box.")
        },
        ObjectKind::Ladder => marker(icon::LADDER_SIMPLE, "Climbable area", "The player can climb inside this box."),
        ObjectKind::Start => {
            labelled(icon::PERSON_SIMPLE, "Player start", "The player begins here, facing along the arrow.")
        }
        ObjectKind::Exit => labelled(icon::FLAG_CHECKERED, "Exit", "The level is won when the player enters this box."),
    }
}

fn emitter_icon(preset: EmitterPreset) -> &'static str {
    match preset {
        EmitterPreset::Fire => icon::FIRE,
        EmitterPreset::Smoke => icon::CLOUD,
        EmitterPreset::Sparks => icon::SPARKLE,
        EmitterPreset::Steam => icon::WIND,
        EmitterPreset::Dust => icon::DOTS_NINE,
    }
}

fn shape_icon(form: ShapeKind) -> &'static str {
    match form {
        ShapeKind::Block => icon::CUBE_TRANSPARENT,
        ShapeKind::Ramp => icon::TRIANGLE,
        ShapeKind::Stairs { .. } => icon::STAIRS,
        ShapeKind::Cylinder { .. } => icon::CYLINDER,
        ShapeKind::Arch { .. } => icon::RAINBOW,
        ShapeKind::Spiral { .. } => icon::SPIRAL,
    }
}

/// What it is called when it has no name of its own.
pub(crate) fn kind_name(object: &Object) -> String {
    brushwork_name(object).map_or_else(|| describe(&object.kind).name, String::from)
}

pub(crate) fn name(object: &Object) -> String {
    if object.name.is_empty() { kind_name(object) } else { object.name.clone() }
}

/// That of its first behaviour, or else of its kind.
pub(crate) fn icon_of(object: &Object) -> &'static str {
    let behaviour = object.behaviours.first().map(|behaviour| behaviour_icons::of_kind(behaviour.kind()));
    behaviour.unwrap_or(describe(&object.kind).icon)
}

/// Its icon and name.
pub(crate) fn caption(object: &Object) -> String {
    format!("{}  {}", icon_of(object), name(object))
}
