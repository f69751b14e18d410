//! How the editor lists, draws and picks each kind of object. A new kind is described here.

use glam::Vec3;
use ridgeline_formats::{
    bounds::Aabb,
    brush::{Brush, Contents, shape::ShapeKind},
    project::{
        atmosphere::EmitterPreset,
        brushwork::TerrainCut,
        object::{Object, ObjectKind, orientation},
    },
};

const START_BOUNDS: Aabb = Aabb { min: Vec3::new(-0.35, 0.0, -0.35), max: Vec3::new(0.35, 1.8, 0.35) };
const LIGHT_BOUNDS: Aabb = Aabb { min: Vec3::splat(-0.3), max: Vec3::splat(0.3) };
const DECAL_BOUNDS: Aabb = Aabb { min: Vec3::new(-0.5, -0.5, -0.02), max: Vec3::new(0.5, 0.5, 0.02) };

#[derive(Default)]
pub struct KindInfo<'a> {
    /// Its position in the outliner, where gameplay objects come before scenery.
    pub order: u8,
    /// The definition, model or texture that tells it from others of its kind, and the part of that model.
    pub asset: &'a str,
    pub part: Option<&'a str>,
    /// The colour of the lines that stand for it. None if the game draws it.
    pub marker: Option<[u8; 4]>,
    /// Its marker can also be shown during play.
    pub marker_in_play: bool,
    /// An arrow shows which way it faces.
    pub shows_facing: bool,
    pub has_model: bool,
    /// Its local bounds, if they are neither a model's nor the unit box.
    pub bounds: Option<Aabb>,
    /// Its scale is its size in metres, so its faces can be dragged.
    pub is_box: bool,
    /// It is picked by its far side, so that what stands in it can still be clicked.
    pub is_hollow: bool,
    /// The name of a group that is made of these for a trigger.
    pub group_name: Option<&'static str>,
}

impl<'a> KindInfo<'a> {
    pub fn of(kind: &'a ObjectKind) -> Self {
        let marker = |order, colour| Self { order, marker: Some(colour), ..Self::default() };
        let volume = |order, colour| Self { is_box: true, ..marker(order, colour) };
        let model = |order, asset: &'a str| Self { order, asset, has_model: true, ..Self::default() };
        match kind {
            ObjectKind::Start => {
                Self { bounds: Some(START_BOUNDS), shows_facing: true, ..marker(0, [120, 255, 130, 255]) }
            }
            ObjectKind::Exit => Self { is_hollow: true, marker_in_play: true, ..volume(1, [120, 255, 230, 255]) },
            ObjectKind::Enemy(enemy) => Self { shows_facing: true, group_name: Some("squad"), ..model(2, &enemy.kind) },
            ObjectKind::Pickup(pickup) => Self { group_name: Some("supplies"), ..model(3, &pickup.kind) },
            ObjectKind::Zone => Self { is_hollow: true, marker_in_play: true, ..volume(4, [200, 160, 255, 200]) },
            ObjectKind::Interior(_) => Self { is_hollow: true, ..volume(5, [130, 170, 255, 160]) },
            ObjectKind::Ladder => Self { marker_in_play: true, ..volume(6, [255, 220, 160, 220]) },
            ObjectKind::Light(light) => {
                let [red, green, blue] = light.colour;
                Self { bounds: Some(LIGHT_BOUNDS), group_name: Some("lights"), ..marker(7, [red, green, blue, 200]) }
            }
            ObjectKind::Emitter(emitter) => {
                let is_hollow = emitter.preset == EmitterPreset::Dust;
                Self { asset: emitter.preset.name(), is_hollow, ..volume(7, [255, 170, 110, 110]) }
            }
            ObjectKind::Decal(decal) => {
                Self { asset: &decal.texture, bounds: Some(DECAL_BOUNDS), ..marker(7, [230, 230, 230, 60]) }
            }
            ObjectKind::Sound(sound) => {
                Self { asset: &sound.sound, bounds: Some(LIGHT_BOUNDS), ..marker(7, [120, 210, 255, 200]) }
            }
            ObjectKind::Prop(prop) => match &prop.shape {
                Some(shape) => Self { is_box: true, ..model(8, shape.form.name()) },
                None => Self { part: prop.part.as_deref(), ..model(9, &prop.model) },
            },
            ObjectKind::Billboard(billboard) => Self { order: 10, asset: &billboard.texture, ..Self::default() },
        }
    }
}

/// Whether it is a shape that is walked up, and so opens the floors that it reaches.
pub(crate) fn is_stairs(object: &Object) -> bool {
    let form = object.as_shape().map(|shape| shape.form);
    matches!(form, Some(ShapeKind::Stairs { .. } | ShapeKind::Spiral { .. } | ShapeKind::Ramp))
}

/// The hole that brushwork keeps in the terrain, if it does.
pub fn terrain_cut(object: &Object) -> Option<&TerrainCut> {
    let ObjectKind::Prop(prop) = &object.kind else { return None };
    prop.cuts_terrain.as_deref().filter(|_| prop.is_brushwork())
}

/// The box round a shape, a room or plain brushes, in its own space. No brush is built for it.
pub fn brushwork_bounds(object: &Object) -> Option<Aabb> {
    let Some(room) = object.as_room() else { return object.brush_bounds() };
    let top = room.height + if room.style.ceiling.is_some() { room.thickness } else { 0.0 };
    Aabb::from_points(room.outline.iter().flat_map(|at| [-room.thickness, top].map(|y| Vec3::new(at.x, y, at.y))))
}

/// What a designer would call a piece of brushwork, from what it does or else from its proportions.
pub fn brushwork_name(object: &Object) -> Option<&'static str> {
    let plain_name = match object.as_shape().map(|shape| shape.form) {
        _ if object.as_room().is_some() => return Some("Room"),
        Some(form) if form != ShapeKind::Block => return Some(form.name()),
        Some(form) => form.name(),
        None => "Brush",
    };
    let size = brushwork_bounds(object)?.size() * object.scale;
    let mut volume = size.element_product();
    if object.as_shape().is_none() {
        let brushes = object.local_brushes();
        let contents = brushes.first()?.contents;
        if matches!(contents, Contents::Clip | Contents::Liquid) && brushes.iter().all(|it| it.contents == contents) {
            return Some(contents.name());
        }
        volume = brushes.iter().map(Brush::volume).sum::<f64>() as f32 * object.scale.element_product();
    }
    let size = glam::Mat3::from_quat(orientation(object.rotation.with_y(0.0))).abs() * size;
    let (high, long) = (size.y, size.x.max(size.z));
    // A wall that runs at an angle fills little of its box.
    let (narrow, thick) = (size.x.min(size.z), volume / (high * long));
    Some(if object.motion().is_some() {
        if high < narrow { "Platform" } else { "Door" }
    } else if high * 3.0 <= narrow {
        "Floor"
    } else if high >= long * 2.0 && long <= narrow * 2.0 {
        "Pillar"
    } else if high.min(long) >= thick * 2.0 {
        "Wall"
    } else if long >= high.max(thick) * 4.0 {
        "Beam"
    } else {
        plain_name
    })
}
