//! The inspector's rows for each kind of object. A row appears if anything selected has its field.

use eframe::egui::Ui;
use ridgeline_formats::{
    assets::{AssetKind, import},
    model::shape::{PropShape, ShapeKind},
    project::{
        object::{BillboardMode, Object, ObjectKind, Patrol, Prop},
        ranges,
    },
};

use super::many::{Many, field};
use crate::{action::Action, desk::Desk, form, object_action::ObjectAction};

pub(super) fn show(ui: &mut Ui, desk: &mut Desk, many: &mut Many) {
    ui.push_id("shapes", |ui| shapes(ui, desk, many));
    props(ui, desk, many);
    let (pictures, document) = (&desk.library.pictures, &desk.session.document);
    let definitions = &document.project().definitions;

    many.heading(ui, "Billboards", field!(ObjectKind::Billboard(it) => it));
    many.row(ui, field!(ObjectKind::Billboard(it) => &mut it.texture), |ui, it| {
        form::asset(ui, "Picture", it, pictures)
    });
    let modes =
        [(BillboardMode::Upright, "Upright"), (BillboardMode::Facing, "Facing"), (BillboardMode::Crossed, "Crossed")];
    many.row(ui, field!(ObjectKind::Billboard(it) => &mut it.mode), |ui, it| form::choice(ui, "Stands", it, modes));

    let enemies = definitions.enemies.keys().map(|name| (name.clone(), name));
    many.heading(ui, "Enemies", field!(ObjectKind::Enemy(it) => it));
    many.row(ui, field!(ObjectKind::Enemy(it) => &mut it.kind), |ui, it| form::choice(ui, "Enemy", it, enemies));
    let routes = document.level().routes.iter().map(|(&id, route)| (Patrol::Route(id), route.name.as_str()));
    let patrols =
        [(Patrol::Nearby, "The nearest waypoints"), (Patrol::Stand, "Stands still")].into_iter().chain(routes);
    many.row(ui, field!(ObjectKind::Enemy(it) => &mut it.patrol), |ui, it| form::choice(ui, "Patrols", it, patrols));
    let pickups = definitions.pickups.keys().map(|name| (name.clone(), name));
    many.heading(ui, "Pickups", field!(ObjectKind::Pickup(it) => it));
    many.row(ui, field!(ObjectKind::Pickup(it) => &mut it.kind), |ui, it| form::choice(ui, "Pickup", it, pickups));

    many.heading(ui, "Lights", field!(ObjectKind::Light(it) => it));
    many.row(ui, field!(ObjectKind::Light(it) => &mut it.colour), |ui, it| form::colour(ui, "Colour", it));
    many.row(ui, field!(ObjectKind::Light(it) => &mut it.brightness), |ui, it| {
        form::slider(ui, "Brightness", it, ranges::BRIGHTNESS, "")
    });
    many.row(ui, field!(ObjectKind::Light(it) => &mut it.range), |ui, it| {
        form::number(ui, "Range", it, ranges::LIGHT_RANGE, " m")
    });
    interiors(ui, many);

    if let [only] = many.objects() {
        ui.weak(match only.kind {
            ObjectKind::Start => "The player begins here, facing along the arrow.",
            ObjectKind::Exit => "The level is won when the player enters this box.",
            ObjectKind::Ladder => "The player can climb inside this box.",
            ObjectKind::Zone => "Triggers notice the player entering and leaving this box.",
            ObjectKind::Interior(_) => {
                "Fit this box to the middle of a room's walls. The lamps in it light nothing outside."
            }
            ObjectKind::Prop(_)
            | ObjectKind::Billboard(_)
            | ObjectKind::Enemy(_)
            | ObjectKind::Pickup(_)
            | ObjectKind::Light(_) => return,
        });
    }
}

fn interiors(ui: &mut Ui, many: &mut Many) {
    many.heading(ui, "Interiors", field!(ObjectKind::Interior(it) => it));
    many.row(ui, field!(ObjectKind::Interior(it) => &mut it.ambient), |ui, it| form::colour(ui, "Ambient light", it));
    many.row(ui, field!(ObjectKind::Interior(it) => &mut it.fog), |ui, it| form::colour(ui, "Fog", it));
    many.row(ui, field!(ObjectKind::Interior(it) => &mut it.visibility), |ui, it| {
        form::number(ui, "Visibility", it, ranges::VISIBILITY, " m")
    });
}

fn shape(object: &mut Object) -> Option<&mut PropShape> {
    if let ObjectKind::Prop(prop) = &mut object.kind { prop.shape.as_deref_mut() } else { None }
}

fn shapes(ui: &mut Ui, desk: &mut Desk, many: &mut Many) {
    many.heading(ui, "Shapes", shape);
    many.row(ui, |it| Some(&mut shape(it)?.form), form_rows);
    let pictures = &desk.library.pictures;
    many.row(
        ui,
        |it| Some(&mut shape(it)?.texture),
        |ui, picture| {
            let mut chosen = Some(picture.clone()).filter(|path| !path.is_empty());
            let response = form::optional_asset(ui, "Picture", &mut chosen, pictures);
            *picture = chosen.unwrap_or_default();
            response.on_hover_text("Or click a picture among the assets, or drag one onto the shape")
        },
    );
    many.row(
        ui,
        |it| Some(&mut shape(it)?.tile_metres),
        |ui, it| form::number(ui, "Repeats every", it, ranges::SHAPE_TILE, " m"),
    );
    many.row(ui, |it| Some(&mut shape(it)?.colour), |ui, it| form::colour(ui, "Tint", it));
    many.row(
        ui,
        |it| Some(&mut shape(it)?.local_texture),
        |ui, it| {
            form::toggle(ui, "Own picture", it)
                .on_hover_text("The picture moves with it, instead of lining up with its neighbours'")
        },
    );
    if many.objects().iter().any(ridgeline_editor_core::objects::blocks::is_block) {
        ui.horizontal_wrapped(|ui| {
            for (action, name) in [(ObjectAction::Hollow, "Hollow"), (ObjectAction::Carve, "Carve")] {
                let button = eframe::egui::Button::new(format!("{}  {name}", action.icon_and_name().0));
                Action::Object(action).add(ui, button, &mut desk.actions);
            }
        });
    }
}

fn form_rows(ui: &mut Ui, shape: &mut ShapeKind) -> eframe::egui::Response {
    let mut name = shape.name();
    let response = form::choice(ui, "Shape", &mut name, ShapeKind::ALL.map(|form| (form.name(), form.name())));
    if name != shape.name() {
        *shape = ShapeKind::ALL.into_iter().find(|form| form.name() == name).unwrap_or_default();
    }
    match shape {
        ShapeKind::Stairs { rise } => form::number(ui, "Steps up to", rise, ranges::STAIR_RISE, " m"),
        ShapeKind::Cylinder { sides } => form::number(ui, "Sides", sides, ranges::CYLINDER_SIDES, ""),
        ShapeKind::Block | ShapeKind::Ramp => response,
    }
}

fn prop(object: &mut Object) -> Option<&mut Prop> {
    if let ObjectKind::Prop(prop) = &mut object.kind
        && prop.shape.is_none()
    {
        Some(prop)
    } else {
        None
    }
}

fn props(ui: &mut Ui, desk: &mut Desk, many: &mut Many) {
    let Some(first) = many.first(prop) else { return };
    many.heading(ui, "Props", prop);
    if many.row(ui, |it| Some(&mut prop(it)?.model), |ui, it| form::asset(ui, "Model", it, &desk.library.models)) {
        many.change(|object| prop(object).into_iter().for_each(|prop| (prop.part, prop.clip) = (None, None)));
    }
    let is_other =
        |object: &Object| matches!(&object.kind, ObjectKind::Prop(it) if it.shape.is_none() && it.model != first.model);
    match desk.session.assets().model(&first.model) {
        Err(error) => _ = ui.colored_label(ui.visuals().error_fg_color, error.to_string()),
        // Parts and clips are one model's own.
        Ok(_) if many.objects().iter().any(is_other) => {}
        Ok(model) => {
            if model.parts.len() > 1 {
                let parts = model.parts.iter().map(|part| &part.name);
                many.row(
                    ui,
                    |it| Some(&mut prop(it)?.part),
                    |ui, it| form::name_or(ui, "Part", it, "The whole model", parts),
                );
            }
            if !model.clips.is_empty() {
                let clips = model.clips.iter().map(|clip| &clip.name);
                many.row(ui, |it| Some(&mut prop(it)?.clip), |ui, it| form::name_or(ui, "Plays", it, "Nothing", clips));
            }
            let volume = form::row(ui, "Collides as", |ui| ui.link(super::volume_form::name(model.volume)));
            if volume
                .on_hover_text(format!("Choose and adjust the volume of every {}", import::display_name(&first.model)))
                .clicked()
            {
                desk.view_asset(&first.model, AssetKind::Model);
            }
        }
    }
    ui.horizontal_wrapped(|ui| {
        Action::MakeEnemy.button(ui, &mut desk.actions);
        if ui.button(Action::ViewAsset.label()).clicked() {
            desk.view_asset(&first.model, AssetKind::Model);
        }
    });
}
