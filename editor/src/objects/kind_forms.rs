//! The inspector's rows for each kind of object. A row appears if anything selected has its field.

use std::mem::discriminant;

use ridgeline_editor_core::brushes::parts;
use ridgeline_formats::{
    brush::{
        Contents,
        shape::{PropShape, ShapeKind},
    },
    project::object::{BillboardMode, Patrol},
};

use super::{
    atmosphere_rows, light_rows, menus,
    multi_edit::{MultiEdit, field},
};
use crate::base::{library::collider_name, prelude::*};

pub(super) fn show(ui: &mut Ui, editor: &mut EditorContext, multi: &mut MultiEdit) {
    ui.push_id("shapes", |ui| shapes(ui, &editor.library, multi));
    ui.push_id("brushes", |ui| brushes(ui, editor, multi.objects()));
    props(ui, editor, multi);
    let (textures, document) = (&editor.library.textures, &editor.session.document);
    let definitions = &document.project().definitions;

    multi.heading(ui, "Billboards", field!(Billboard));
    multi.row(ui, field!(Billboard.texture), |ui, it| form::asset(ui, "Texture", it, textures));
    let modes =
        [(BillboardMode::Upright, "Upright"), (BillboardMode::Facing, "Facing"), (BillboardMode::Crossed, "Crossed")];
    multi.row(ui, field!(Billboard.mode), |ui, it| form::choice(ui, "Stands", it, modes));

    let enemies = definitions.enemies.keys().map(|name| (name.clone(), name));
    multi.heading(ui, "Enemies", field!(Enemy));
    multi.row(ui, field!(Enemy.kind), |ui, it| form::choice(ui, "Enemy", it, enemies));
    let routes = document.level().routes.iter().map(|(&id, route)| (Patrol::Route(id), route.name.as_str()));
    let patrols =
        [(Patrol::Nearby, "The nearest waypoints"), (Patrol::Stand, "Stands still")].into_iter().chain(routes);
    multi.row(ui, field!(Enemy.patrol), |ui, it| form::choice(ui, "Patrols", it, patrols));
    let pickups = definitions.pickups.keys().map(|name| (name.clone(), name));
    multi.heading(ui, "Pickups", field!(Pickup));
    multi.row(ui, field!(Pickup.kind), |ui, it| form::choice(ui, "Pickup", it, pickups));

    if light_rows::come_first(&editor.session, multi.objects()) {
        light_rows::show(ui, multi);
    }
    interiors(ui, multi);
    atmosphere_rows::show(ui, &editor.library, multi);

    if let [only] = multi.objects()
        && let Some(help) = object_kinds::describe(&only.kind).help
    {
        ui.weak(help);
    }
}

fn interiors(ui: &mut Ui, multi: &mut MultiEdit) {
    multi.heading(ui, "Interiors", field!(Interior));
    multi.row(ui, field!(Interior.ambient), |ui, it| form::colour(ui, "Ambient light", it));
    multi.row(ui, field!(Interior.fog), |ui, it| form::colour(ui, "Fog", it));
    multi.row(ui, field!(Interior.visibility), |ui, it| form::number(ui, "Visibility", it, ranges::VISIBILITY, " m"));
}

/// A `Field` of shapes, or of props that have a model.
macro_rules! part {
    ($owner:ident . $field:ident) => {
        |object| Some(&mut $owner(object)?.$field)
    };
}

fn shape(object: &mut Object) -> Option<&mut PropShape> {
    if let ObjectKind::Prop(prop) = &mut object.kind { prop.shape.as_deref_mut() } else { None }
}

fn shapes(ui: &mut Ui, library: &Library, multi: &mut MultiEdit) {
    multi.heading(ui, "Shapes", shape);
    multi.row(ui, part!(shape.form), form_rows);
    let textures = &library.textures;
    multi.row(ui, part!(shape.texture), |ui, texture| {
        let mut chosen = Some(texture.clone()).filter(|path| !path.is_empty());
        let response = form::optional_asset(ui, "Texture", &mut chosen, textures);
        *texture = chosen.unwrap_or_default();
        response.on_hover_text("Or click a texture among the assets, or drag one onto the shape")
    });
    multi.row(ui, part!(shape.tile_metres), |ui, it| form::number(ui, "Repeats every", it, ranges::SHAPE_TILE, " m"));
    multi.row(ui, part!(shape.colour), |ui, it| form::colour(ui, "Tint", it));
    multi.row(ui, part!(shape.local_texture), |ui, it| {
        form::toggle(ui, "Own texture", it)
            .on_hover_text("The texture moves with it, instead of lining up with its neighbours'")
    });
}

fn brushes(ui: &mut Ui, editor: &mut EditorContext, objects: &[Object]) {
    let mut filled = BTreeSet::from_iter(objects.iter().filter_map(Object::as_shape).map(|_| Contents::Solid));
    let plain = objects.iter().filter(|object| faces::is_plain_brushes(object));
    plain.for_each(|object| filled.extend(object.local_brushes().iter().map(|brush| brush.contents)));
    if let Some(&first) = filled.first() {
        let before = (filled.len() == 1).then_some(first);
        let (mut chosen, options) = (before, Contents::ALL.map(|contents| (Some(contents), contents.name())));
        form::row(ui, "Contents", |ui| form::menu(ui, &mut chosen, "Mixed", options)).on_hover_text(
            "Clip is unseen, and stops bodies but not shots. Decoration is seen, and stops nothing. Liquid is swum in",
        );
        if let Some(contents) = chosen.filter(|_| chosen != before) {
            parts::set_contents(&mut editor.session, contents).unwrap_or_else(|reason| editor.messages.warn(reason));
        }
        ui.horizontal_wrapped(|ui| menus::buttons(ui, &editor.session, &mut editor.actions, &menus::BRUSH_ACTIONS));
    }
}

fn form_rows(ui: &mut Ui, shape: &mut ShapeKind) -> Response {
    let mut chosen = discriminant(shape);
    let response =
        form::choice(ui, "Shape", &mut chosen, ShapeKind::ALL.map(|form| (discriminant(&form), form.name())));
    if chosen != discriminant(shape) {
        *shape = ShapeKind::ALL.into_iter().find(|form| discriminant(form) == chosen).unwrap_or_default();
    }
    match shape {
        ShapeKind::Stairs { rise } => form::number(ui, "Steps up to", rise, ranges::STAIR_RISE, " m"),
        ShapeKind::Cylinder { sides } => form::number(ui, "Sides", sides, ranges::CYLINDER_SIDES, ""),
        ShapeKind::Arch { sides, thickness } => {
            form::number(ui, "Sides", sides, ranges::ARCH_SIDES, "")
                | form::number(ui, "Thickness", thickness, ranges::THICKNESS, " m")
        }
        ShapeKind::Spiral { rise, turn } => {
            form::number(ui, "Steps up to", rise, ranges::STAIR_RISE, " m")
                | form::number(ui, "Turns left by", turn, ranges::SPIRAL_TURN, "°")
        }
        ShapeKind::Block | ShapeKind::Ramp => response,
    }
}

fn prop(object: &mut Object) -> Option<&mut Prop> {
    let ObjectKind::Prop(prop) = &mut object.kind else { return None };
    (!prop.is_brushwork()).then_some(prop)
}

fn props(ui: &mut Ui, editor: &mut EditorContext, multi: &mut MultiEdit) {
    let Some(first) = multi.first(prop) else { return };
    multi.heading(ui, "Props", prop);
    if multi.row(ui, part!(prop.model), |ui, it| form::asset(ui, "Model", it, &editor.library.models)) {
        multi.change(prop, |prop| (prop.part, prop.clip) = (None, None));
    }
    let is_other =
        |object: &Object| matches!(&object.kind, ObjectKind::Prop(it) if !it.is_brushwork() && it.model != first.model);
    match editor.session.assets().model(&first.model) {
        Err(error) => _ = ui.colored_label(ui.visuals().error_fg_color, error.to_string()),
        // Parts and clips are one model's own.
        Ok(_) if multi.objects().iter().any(is_other) => {}
        Ok(model) => {
            if model.parts.len() > 1 {
                let parts = model.parts.iter().map(|part| &part.name);
                multi.row(ui, part!(prop.part), |ui, it| form::name_or(ui, "Part", it, "The whole model", parts));
            }
            if !model.clips.is_empty() {
                let clips = model.clips.iter().map(|clip| &clip.name);
                multi.row(ui, part!(prop.clip), |ui, it| form::name_or(ui, "Plays", it, "Nothing", clips));
            }
            let volume = form::row(ui, "Collider", |ui| ui.link(collider_name(model.volume)));
            let help = format!("Choose and adjust the volume of every {}", import::display_name(&first.model));
            if volume.on_hover_text(help).clicked() {
                editor.actions.push(AssetAction::View(first.model.clone(), AssetKind::Model));
            }
        }
    }
    ui.horizontal_wrapped(|ui| {
        editor.actions.button(ui, ObjectAction::MakeEnemy);
        editor.actions.button(ui, AssetAction::View(first.model.clone(), AssetKind::Model));
    });
}
