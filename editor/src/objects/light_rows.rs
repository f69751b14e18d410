//! The inspector's rows for a Light, and for the light that a prop, an enemy or a pickup gives.

use ridgeline_editor_core::document::kind_info::brushwork_bounds;
use ridgeline_formats::project::light::{CarriedLight, Flicker, Light};

use super::multi_edit::{MultiEdit, field};
use crate::base::prelude::*;

fn light(object: &mut Object) -> Option<&mut Light> {
    if let ObjectKind::Light(light) = &mut object.kind { Some(light) } else { Some(&mut object.light.as_mut()?.light) }
}

/// A `Field` of either kind of light.
macro_rules! of_light {
    ($field:ident) => {
        |object| Some(&mut light(object)?.$field)
    };
}

/// Whether the light is what these objects are for. Otherwise it is seldom wanted, and goes below their other rows.
pub(super) fn come_first(session: &Session, objects: &[Object]) -> bool {
    let is_lamp =
        |prop: &Prop| session.document.project().imports.get(&prop.model).is_some_and(|it| it.light.is_some());
    objects.iter().any(|object| match &object.kind {
        ObjectKind::Prop(prop) => is_lamp(prop),
        kind => matches!(kind, ObjectKind::Light(_)),
    })
}

/// For the selections whose light doesn't come first.
pub(super) fn section(ui: &mut Ui, session: &mut Session) {
    let mut multi = MultiEdit::selected(session);
    let can_carry = |object: &Object| object.can_carry_light() && object.as_room().is_none();
    if multi.objects().iter().all(can_carry) && !come_first(session, multi.objects()) {
        form::section(ui, "Light", |ui| show(ui, &mut multi));
        multi.apply(session);
    }
}

pub(super) fn show(ui: &mut Ui, multi: &mut MultiEdit) {
    // A room is selected with its lights, whose finer settings would bury its own.
    let is_room = multi.objects().iter().any(|object| object.as_room().is_some());
    if !is_room {
        gives_light(ui, multi);
    }
    multi.heading(ui, "Lights", light);
    multi.row(ui, of_light!(colour), |ui, it| form::colour(ui, "Colour", it));
    multi.row(ui, of_light!(brightness), |ui, it| form::slider(ui, "Brightness", it, ranges::BRIGHTNESS, ""));
    multi.row(ui, of_light!(range), |ui, it| form::number(ui, "Range", it, ranges::LIGHT_RANGE, " m"));
    if is_room {
        return;
    }
    multi.row(ui, of_light!(radius), |ui, it| {
        form::number(ui, "Bulb radius", it, ranges::LIGHT_RADIUS, " m")
            .on_hover_text("A larger one casts softer shadows")
    });
    multi.row(ui, of_light!(cone), |ui, it| {
        form::optional_number(ui, "Spot beam", it, object_kinds::USUAL_CONE, ranges::LIGHT_CONE, "°")
    });
    multi.row(ui, of_light!(wrap), |ui, it| {
        form::percent(ui, "Wrap", it)
            .on_hover_text("How much of its light a surface gets however slanting the rays are")
    });
    multi.row(ui, of_light!(flicker), |ui, it| form::choice(ui, "Flicker", it, Flicker::ALL.map(|it| (it, it.name()))));
    multi.vector(ui, "Light at", |it| Some(&mut it.light.as_mut()?.offset), ranges::MOTION_OFFSET, "");
    multi.vector(ui, "Beam turned", beam_rotation, ranges::TURN, "°");
    let switchable = |ui: &mut Ui, it: &mut bool| {
        form::toggle(ui, "Switchable", it).on_hover_text("Lets triggers and scripts turn it on and off")
    };
    if multi.row(ui, field!(Light.switchable), switchable) {
        multi.change(
            |it| Some(it),
            |object| {
                if matches!(object.kind, ObjectKind::Light(light) if !light.switchable) {
                    (object.off, object.dormant) = (false, false);
                    object.not_on.clear();
                }
            },
        );
    }
    let starts_off = |ui: &mut Ui, it: &mut bool| {
        form::toggle(ui, "Starts off", it).on_hover_text("It is dark until a button, a trigger or a script turns it on")
    };
    // The section of its behaviours has this row otherwise.
    if multi.row(ui, |it| (it.lamp().is_some() && !it.has_logic()).then_some(&mut it.off), starts_off) {
        multi.change(|it| (it.off && it.lamp().is_some()).then_some(it), Object::make_switchable);
    }
}

fn beam_rotation(object: &mut Object) -> Option<&mut Vec3> {
    Some(&mut object.light.as_mut().filter(|it| it.light.cone.is_some())?.rotation)
}

fn gives_light(ui: &mut Ui, multi: &mut MultiEdit) {
    let carrier = multi.objects().iter().find(|object| object.can_carry_light());
    let Some(mut is_lit) = carrier.map(|object| object.light.is_some()) else { return };
    let toggle = form::toggle(ui, "Gives light", &mut is_lit);
    if toggle.on_hover_text("The light moves with it, and goes out when it is broken, killed or turned off").changed() {
        multi.change(
            |it| it.can_carry_light().then_some(it),
            move |object| {
                let top = brushwork_bounds(object).map_or(1.2, |bounds| bounds.max.y * object.scale.y + 0.3);
                let new = || Box::new(CarriedLight { offset: Vec3::Y * top, ..CarriedLight::default() });
                object.light = is_lit.then(|| object.light.take().unwrap_or_else(new));
                object.off &= is_lit || object.has_logic() || object.motion().is_some();
            },
        );
    }
}
