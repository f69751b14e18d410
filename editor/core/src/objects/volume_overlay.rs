//! Draws bounding and collision volumes, hit boxes and zones, while editing and in play.

use std::{f32::consts::TAU, sync::Arc};

use glam::{Affine3A, Vec2, Vec3, Vec3Swizzles};
use ridgeline_formats::{
    bounds::BoundingSphere,
    model::{Model, Pose},
    project::{
        Id,
        definitions::EnemyConfig,
        object::{Object, ObjectKind},
    },
};
use ridgeline_sim::State;

use super::transform;
use crate::{
    Session,
    document::kind_info::{KindInfo, brushwork_bounds},
    game::model_fit::idle_pose,
    tools::{
        overlay::{Overlay, OverlayOptions, Rgba},
        picking::model_of,
    },
};

const BOX: Rgba = [255, 240, 90, 220];
const SPHERE: Rgba = [255, 120, 220, 200];
pub(crate) const COLLISION: Rgba = [110, 255, 170, 220];
pub(crate) const OVERLAP: Rgba = [255, 50, 40, 255];
pub(crate) const HIT_BOX: Rgba = [90, 200, 255, 230];
pub(crate) const HEAD: Rgba = [255, 150, 60, 255];
/// Metres from the eye. Within that the nearest come first, until the lines or the objects run out.
const DRAW_DISTANCE: f32 = 150.0;
const MAX_LINES: usize = 40_000;
const MAX_OBJECTS: usize = 600;

/// The selection, or the objects around `eye`, that have a model.
fn objects_to_draw(session: &Session, eye: Vec3, shown: OverlayOptions) -> Vec<(Id, &Object)> {
    let with_model = |id: Id| {
        let object = session.document.level().objects.get(&id)?;
        KindInfo::of(&object.kind).has_model.then_some((id, object))
    };
    let mut found: Vec<(Id, &Object)> = if shown.selection_only {
        session.selection.iter().copied().filter_map(with_model).collect()
    } else {
        session.document.near(eye.xz(), DRAW_DISTANCE).filter_map(with_model).collect()
    };
    found.sort_by_key(|(_, object)| object.position.distance_squared(eye).to_bits());
    found.truncate(MAX_OBJECTS);
    found
}

/// Adds the volumes that `shown` asks for, as the objects are placed.
pub fn while_editing(overlay: &mut Overlay, session: &Session, eye: Vec3, shown: OverlayOptions) {
    if !shown.has_volumes() {
        return;
    }
    for (id, object) in objects_to_draw(session, eye, shown).into_iter().filter(|(_, object)| !object.hidden) {
        let model = unless_brushwork(session, object);
        let pose = model.as_deref().map(idle_pose).unwrap_or_default();
        let posed = Posed { model: model.as_deref(), transform: object.transform(), pose };
        draw(overlay, session, Some((id, object)), &posed, shown);
    }
}

/// The same during play, with characters, doors and projectiles where they are now, and with the zones.
pub fn in_play(overlay: &mut Overlay, session: &Session, state: &State, eye: Vec3, shown: OverlayOptions) {
    let objects = &session.document.level().objects;
    if shown.zones_in_play {
        let markers = session.document.object_index().markers().iter().map(|id| &objects[id]);
        for zone in markers.filter(|object| KindInfo::of(&object.kind).marker_in_play) {
            overlay.marker(session, zone, false);
        }
    }
    if !shown.has_volumes() {
        return;
    }
    for actor in state.actors(session.world(), 1.0) {
        let is_chosen = !shown.selection_only || actor.object.is_some_and(|id| session.selection.contains(&id));
        if is_chosen && eye.distance(actor.transform.translation.into()) < DRAW_DISTANCE {
            let posed =
                Posed { model: actor.model.map(|model| &**model), transform: actor.transform, pose: actor.pose };
            draw(overlay, session, actor.object.and_then(|id| Some((id, objects.get(&id)?))), &posed, shown);
        }
    }
    for (id, object) in objects_to_draw(session, eye, shown).into_iter().filter(|(_, object)| !object.is_dynamic()) {
        let model = unless_brushwork(session, object);
        let posed = Posed { model: model.as_deref(), transform: object.transform(), pose: Pose::default() };
        draw(overlay, session, Some((id, object)), &posed, shown);
    }
}

fn unless_brushwork(session: &Session, object: &Object) -> Option<Arc<Model>> {
    if object.is_brushwork() { None } else { model_of(session, object) }
}

struct Posed<'a> {
    model: Option<&'a Model>,
    transform: Affine3A,
    pose: Pose,
}

fn draw(overlay: &mut Overlay, session: &Session, item: Option<(Id, &Object)>, posed: &Posed, shown: OverlayOptions) {
    if overlay.lines.len() > MAX_LINES {
        return;
    }
    let brushwork = item.and_then(|(_, object)| brushwork_bounds(object));
    if let Some(bounds) = posed.model.map_or(brushwork, |model| model.bounds).filter(|_| shown.boxes) {
        overlay.cuboid(bounds, &posed.transform, BOX);
    }
    let round_brushwork = || BoundingSphere::from_points(&brushwork?.corners());
    if let Some(sphere) = posed.model.map_or_else(round_brushwork, |model| model.sphere).filter(|_| shown.spheres) {
        overlay.sphere(sphere.transformed(&posed.transform), SPHERE);
    }
    let Some((id, object)) = item else { return };
    if let ObjectKind::Prop(_) = object.kind {
        let is_as_placed = posed.transform == object.transform();
        let overlaps = (shown.overlaps || shown.collision) && is_as_placed && is_overlapped(session, id, object);
        if overlaps || shown.collision {
            let moved = posed.transform * object.transform().inverse();
            let colour = if overlaps { OVERLAP } else { COLLISION };
            let edges = session.world().volume_outline(id).into_iter();
            overlay.lines.extend(edges.map(|ends| (ends.map(|end| moved.transform_point3(end)), colour)));
        }
    } else if let ObjectKind::Enemy(enemy) = &object.kind
        && let Some(kind) = session.world().definitions().enemies.get(&enemy.kind)
    {
        character(overlay, kind, posed, shown);
    }
}

/// The pieces of a building set are made to cross where they meet, so only one right on top of another counts.
fn is_overlapped(session: &Session, id: Id, object: &Object) -> bool {
    let is_piece = |object: &Object| transform::module(session, object).is_some();
    let is_twin = |other: &Object| other.kind == object.kind && other.position.distance(object.position) <= 0.1;
    let is_joint = |other: &Object| is_piece(object) && is_piece(other) && !is_twin(other);
    let others = session.world().props_penetrating(id);
    others.iter().filter_map(|other| session.document.level().objects.get(other)).any(|other| !is_joint(other))
}

fn character(overlay: &mut Overlay, kind: &EnemyConfig, posed: &Posed, shown: OverlayOptions) {
    let feet = Vec3::from(posed.transform.translation);
    if shown.collision {
        cylinder(overlay, feet, kind.height, kind.radius, COLLISION);
    }
    match posed.model.filter(|model| !model.hit_boxes.is_empty()) {
        _ if !shown.hit_boxes => {}
        Some(model) => {
            let bones = model.bone_transforms(&posed.pose);
            for (hit_box, bone) in model.hit_boxes.iter().filter_map(|it| Some((it, bones.get(it.bone)?))) {
                let colour = if hit_box.is_head { HEAD } else { HIT_BOX };
                overlay.cuboid(hit_box.bounds, &(posed.transform * model.placement * *bone), colour);
            }
        }
        // Shots hit its whole body, and its head near the top and the middle.
        None => {
            cylinder(overlay, feet, kind.height, kind.radius, HIT_BOX);
            if kind.head_share > 0.0 {
                let head = kind.height * kind.head_share;
                cylinder(overlay, feet + Vec3::Y * (kind.height - head), head, kind.radius * 0.6, HEAD);
            }
        }
    }
}

fn cylinder(overlay: &mut Overlay, base: Vec3, height: f32, radius: f32, colour: Rgba) {
    let rim = |fraction: f32| base + (Vec2::from_angle(fraction * TAU) * radius).extend(0.0).xzy();
    overlay.curve(16, colour, rim);
    overlay.curve(16, colour, |fraction| rim(fraction) + Vec3::Y * height);
    for foot in [0.0, 0.25, 0.5, 0.75].map(rim) {
        overlay.line(foot, foot + Vec3::Y * height, colour);
    }
}
