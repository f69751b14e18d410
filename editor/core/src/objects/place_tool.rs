//! Places one object, prefab or behaviour with each click.

use std::sync::Arc;

use glam::{Quat, Vec3, Vec3Swizzles};
use ridgeline_formats::{
    bounds::Aabb,
    brush::shape::ShapeKind,
    model::ClipRole,
    project::{
        Id, Visit,
        behaviours::BehaviourKind,
        object::{Object, ObjectKind, Patrol},
        prefab::Prefab,
    },
};
use ridgeline_sim::walk_tester::WalkTester;

use crate::{
    Session,
    document::Gesture,
    objects::{
        Snap,
        behaviours::{self, BehaviourPreset, Kit},
        copy_paste, faces, on_surface, remove_float_noise, round_to_step, transform,
    },
    session::RayHit,
    tools::{
        Phase, Pointer, Tool,
        overlay::Overlay,
        picking::{Ray, local_bounds, model_of},
    },
};

/// A piece of a building set joins the nearest piece within this many modules.
const JOIN_DISTANCE: f32 = 4.0;
/// Metres above the surface at which a new light hangs.
const LAMP_HEIGHT: f32 = 2.0;
/// Metres between a light and the wall or the ceiling that it is aimed at, so that it lights that too.
const LAMP_GAP: f32 = 0.4;
/// What is aimed at a wall stands on the floor, unless it would hang at least this many metres above it.
const HANGS_FROM: f32 = 0.5;
/// Metres along a new decal's longer side.
const DECAL_SIZE: f32 = 1.5;
/// A larger prefab shows only this many of its objects before it is placed.
const MAX_GHOSTS: usize = 2000;

/// A new object of this kind, at a useful size.
pub fn template(session: &Session, kind: ObjectKind) -> Object {
    let mut object = Object::new(kind, Vec3::ZERO);
    object.scale = match (&object.kind, object.as_shape().map(|shape| shape.form)) {
        (ObjectKind::Billboard(billboard), _) => {
            let size = session.assets().texture(&billboard.texture).map(|picture| [picture.width, picture.height]);
            let [width, height] = size.unwrap_or([1, 1]).map(|pixels| pixels as f32);
            // Large textures tend to be trees, and small ones grass.
            let metres = (height / 200.0).powi(2).clamp(0.8, 7.0);
            Vec3::new(metres * width / height, metres, metres * width / height)
        }
        (ObjectKind::Pickup(pickup), _) => Vec3::splat(held_scale(session, &pickup.kind).unwrap_or(1.0)),
        (ObjectKind::Zone | ObjectKind::Interior(_), _) => Vec3::new(6.0, 3.0, 6.0),
        (ObjectKind::Emitter(emitter), _) => emitter.preset.size(),
        (ObjectKind::Decal(decal), _) => {
            let shape =
                session.assets().texture(&decal.texture).map(|it| Vec3::new(it.width as f32, it.height as f32, 0.0));
            shape.map_or(Vec3::ONE, |pixels| {
                (pixels / pixels.max_element() * DECAL_SIZE).max(Vec3::splat(0.01)).with_z(1.0)
            })
        }
        (ObjectKind::Exit, _) => Vec3::splat(3.0),
        (ObjectKind::Ladder, _) => Vec3::new(1.0, 3.5, 0.6),
        (_, Some(ShapeKind::Ramp | ShapeKind::Stairs { .. })) => Vec3::new(2.0, 3.0, 5.0),
        (_, Some(ShapeKind::Arch { .. })) => Vec3::new(3.0, 3.0, 0.5),
        (_, Some(ShapeKind::Spiral { .. })) => Vec3::splat(4.0),
        (_, Some(_)) => Vec3::new(2.0, 3.0, 2.0),
        _ => Vec3::ONE,
    };
    // A building would come apart if its pieces each followed the ground.
    object.fixed = object.is_brushwork() || transform::module(session, &object).is_some();
    if let ObjectKind::Prop(prop) = &object.kind {
        object.light = session.document.project().imports.get(&prop.model).and_then(|it| it.light.map(Box::new));
    } else if matches!(object.kind, ObjectKind::Light(light) if light.cone.is_some()) {
        object.rotation.x = -90.0;
    }
    let model = model_of(session, &object);
    if let (ObjectKind::Prop(prop), Some(model)) = (&mut object.kind, model) {
        let idle = model.clips_for(ClipRole::Idle).next().unwrap_or(0);
        prop.clip = model.clips.get(idle).filter(|clip| clip.frame_count > 1).map(|clip| clip.name.clone());
    }
    object
}

/// A gun that was shrunk to fit the player's hand lies on the ground at that size too.
fn held_scale(session: &Session, pickup: &str) -> Option<f32> {
    let definitions = &session.document.project().definitions;
    let pickup = definitions.pickups.get(pickup)?;
    let mut weapons = pickup.gives.weapons.iter().filter_map(|name| definitions.weapons.get(name));
    Some(weapons.find(|weapon| weapon.model == pickup.model)?.scale.clamp(0.001, 1.0))
}

enum Payload {
    Object(Box<Object>),
    Prefab(Arc<Prefab>),
    Behaviour(BehaviourPreset, Kit),
}

/// Where a click lands.
#[derive(Clone, Copy, PartialEq)]
struct Placement {
    position: Vec3,
    yaw: f32,
    /// The object that it stands on, or else the ground.
    support: Option<Id>,
    /// The normal of the wall or the ceiling that it hangs on, or of any surface that it sticks to.
    hangs: Option<Vec3>,
}

/// A click places the object facing the camera; dragging on turns it towards the pointer.
pub struct Place {
    payload: Payload,
    pub snap: Snap,
    /// A paste has its own.
    pub gesture: Gesture<'static>,
    /// Degrees that the designer has turned it by before placing it.
    pub turn: f32,
    pressed: Option<Placement>,
}

impl Place {
    pub fn new(object: Object) -> Self {
        Self::of(Payload::Object(object.into()))
    }

    pub fn prefab(prefab: Arc<Prefab>) -> Self {
        Self::of(Payload::Prefab(prefab))
    }

    /// Any files that it needs and that the project lacks come from `kit`, in the same undo step.
    pub fn behaviour(preset: BehaviourPreset, kit: Kit) -> Self {
        Self::of(Payload::Behaviour(preset, kit))
    }

    fn of(payload: Payload) -> Self {
        let snap = Snap { enabled: false, ..Snap::default() };
        Self { payload, snap, gesture: Gesture::new("Place"), turn: 0.0, pressed: None }
    }

    /// None for a prefab or a behaviour.
    pub fn object(&self) -> Option<&Object> {
        match &self.payload {
            Payload::Object(object) => Some(object),
            Payload::Prefab(_) | Payload::Behaviour(..) => None,
        }
    }

    pub fn preset(&self) -> Option<&BehaviourPreset> {
        if let Payload::Behaviour(preset, _) = &self.payload { Some(preset) } else { None }
    }

    fn module(&self, session: &Session) -> Option<(f32, f32)> {
        match &self.payload {
            Payload::Object(object) => transform::module(session, object),
            Payload::Prefab(prefab) => prefab.objects.values().find_map(|object| transform::module(session, object)),
            Payload::Behaviour(..) => None,
        }
    }

    fn placement(&self, session: &Session, pointer: &Pointer) -> Option<Placement> {
        let (ray, snap) = (pointer.ray, self.snap.inverted_if(pointer.smooth));
        let hit = session.raycast_or_work_plane(ray.origin, ray.direction).filter(|hit| hit.normal != Vec3::ZERO)?;
        let point = ray.origin + ray.direction * hit.distance;
        let facing = |frame: f32| {
            let looks = yaw_along(ray.direction) - frame;
            let yaw = match self.object() {
                None if self.preset().is_some() => round_to_step(looks, 90.0),
                None => return self.turn,
                Some(object) if object.kind == ObjectKind::Start => round_to_step(looks, 15.0),
                Some(object) if object.as_shape().is_some() => round_to_step(looks, 90.0),
                Some(object) if matches!(object.kind, ObjectKind::Decal(_)) => round_to_step(looks, 90.0),
                Some(_) => round_to_step(looks + 180.0, 90.0),
            };
            frame + yaw + self.turn
        };
        if self.object().is_some_and(|object| on_surface::pose(object, hit.normal, 0.0, 0.0).is_some()) {
            let position = remove_float_noise(point);
            return Some(Placement { position, yaw: facing(0.0), support: hit.object, hangs: Some(hit.normal) });
        }
        let module = self.module(session).filter(|_| snap.enabled);
        if let Some((module, piece)) =
            module.and_then(|module| Some((module, nearest_piece(session, point, module.0)?)))
        {
            let frame = Quat::from_rotation_y(piece.rotation.y.to_radians());
            let own = frame.inverse() * (point - piece.position);
            // Only the very top of a wall leads to the next storey, so that a door can be aimed at its frame.
            let height = own.y - if hit.object.is_some() { module.1 * 0.35 } else { 0.0 };
            let own = own.map(|metres| round_to_step(metres, module.0)).with_y(round_to_step(height, module.1));
            let position = remove_float_noise(piece.position + frame * own);
            return Some(Placement { position, yaw: facing(piece.rotation.y), support: None, hangs: None });
        }

        let (yaw, snap) = (facing(0.0), Snap { metres: module.map_or(snap.metres, |it| it.0), ..snap });
        // Shift keeps it on the floor.
        if let Some(hung) = self.hung(session, hit, point, yaw, snap).filter(|_| !pointer.invert) {
            return Some(hung);
        }
        // It is a box's corner that belongs on the grid.
        let size = self.object().filter(|object| faces::is_box(object)).map_or(Vec3::ZERO, |object| object.scale);
        let half = (Quat::from_rotation_y(yaw.to_radians()) * size.with_y(0.0)).abs() * 0.5;
        let is_wall = hit.object.is_some() && hit.normal.y < 0.5;
        let beside = point + if is_wall { hit.normal * self.clearance(session, hit.normal, yaw) } else { Vec3::ZERO };
        let position = remove_float_noise(snap.point(beside - half) + half).with_y(point.y);
        // Snapping may have moved it up a slope, and what is aimed at a wall stands at its foot.
        let above = position + Vec3::Y * if is_wall { 0.0 } else { snap.length(snap.metres) + 0.05 };
        let terrain = &session.document.level().terrain;
        let ground = terrain.height_at(position.x, position.z);
        let is_on_plane =
            terrain.is_absent || (hit.object.is_none() && session.cut_above.is_some_and(|cut| ground > cut));
        let below = session.raycast(above, Vec3::NEG_Y, |_| false).filter(|below| below.distance > 0.0);
        Some(match below.and_then(|below| Some((below.object?, above.y - below.distance))) {
            Some((id, y)) if is_wall || (y - point.y).abs() < snap.metres => {
                Placement { position: remove_float_noise(position.with_y(y)), yaw, support: Some(id), hangs: None }
            }
            _ if hit.object.is_some() && !is_wall => {
                Placement { position: remove_float_noise(position), yaw, support: hit.object, hangs: None }
            }
            _ if is_on_plane => {
                Placement { position: position.with_y(session.work_height), yaw, support: None, hangs: None }
            }
            _ => Placement { position: position.with_y(ground), yaw, support: None, hangs: None },
        })
    }

    /// The one light or prop that it holds, if that is all.
    fn fitting(&self, session: &Session) -> Option<&Object> {
        let object = match &self.payload {
            Payload::Object(object) => object,
            Payload::Prefab(prefab) | Payload::Behaviour(BehaviourPreset { prefab, .. }, _) => {
                prefab.objects.values().next().filter(|_| prefab.objects.len() == 1)?
            }
        };
        let is_collected =
            [BehaviourKind::Score, BehaviourKind::PowerUp].iter().any(|&it| object.behaviour(it).is_some());
        let is_prop = matches!(object.kind, ObjectKind::Prop(_)) && object.as_room().is_none() && !is_collected;
        (matches!(object.kind, ObjectKind::Light(_)) || is_prop && self.module(session).is_none()).then_some(object)
    }

    /// With its back to the wall that was hit and its middle at `point`, or with its top against the ceiling.
    fn hung(&self, session: &Session, hit: RayHit, point: Vec3, yaw: f32, snap: Snap) -> Option<Placement> {
        let (object, normal) = (self.fitting(session)?, hit.normal);
        let surface = session.document.level().objects.get(&hit.object?)?;
        let is_built = surface.is_brushwork() || transform::module(session, surface).is_some();
        let bounds = match matches!(object.kind, ObjectKind::Light(_)) {
            true => Aabb { min: Vec3::splat(-LAMP_GAP), max: Vec3::splat(LAMP_GAP) },
            false => local_bounds(session, object).transformed(&object.transform()),
        };
        let on_surface = point + (snap.point(point) - point).reject_from_normalized(normal);
        let (position, yaw) = if is_built && normal.y < -0.5 {
            (on_surface - Vec3::Y * bounds.max.y, yaw)
        } else if is_built && normal.y < 0.3 {
            let out = normal.with_y(0.0).normalize();
            let drop = session.raycast(point + out * 0.1, Vec3::NEG_Y, |_| false).map_or(f32::MAX, |it| it.distance);
            (drop >= bounds.size().y * 0.5 + HANGS_FROM).then_some(())?;
            (on_surface + out * bounds.max.z - Vec3::Y * bounds.centre().y, round_to_step(yaw_along(out), 0.01))
        } else {
            return None;
        };
        Some(Placement { position: remove_float_noise(position), yaw, support: hit.object, hangs: Some(normal) })
    }

    /// Metres from its origin to its side that faces a wall.
    fn clearance(&self, session: &Session, normal: Vec3, yaw: f32) -> f32 {
        let Some(object) = self.object() else { return 0.05 };
        let half = local_bounds(session, object).size() * object.scale * 0.5;
        (Quat::from_rotation_y(-yaw.to_radians()) * normal.with_y(0.0)).abs().dot(half).max(0.05)
    }

    /// What a click at `placement` adds, measured from there and not yet turned.
    fn contents(&self, session: &Session, placement: Placement) -> Prefab {
        let level = session.document.level();
        let mut prefab = match &self.payload {
            Payload::Prefab(prefab) | Payload::Behaviour(BehaviourPreset { prefab, .. }, _) => (**prefab).clone(),
            Payload::Object(object) => {
                let stands = matches!(object.kind, ObjectKind::Light(_)) && placement.hangs.is_none();
                let lift = if stands { LAMP_HEIGHT } else { 0.0 };
                let mut object = Object { position: Vec3::Y * lift, ..(**object).clone() };
                let pose =
                    placement.hangs.and_then(|normal| on_surface::pose(&object, normal, placement.yaw, self.turn));
                if let Some((offset, orientation)) = pose {
                    let unturn = Quat::from_rotation_y(-placement.yaw.to_radians());
                    object.position = unturn * offset;
                    object.set_orientation(unturn * orientation);
                    object.rotation = object.rotation.map(|degrees| round_to_step(degrees, 0.1));
                }
                // Nobody asked for a patrol, so one that can't be walked should not become a warning.
                if let ObjectKind::Enemy(enemy) = &mut object.kind
                    && enemy.patrol == Patrol::Nearby
                    && WalkTester::player(session.world()).waypoint_near(placement.position).is_none()
                {
                    enemy.patrol = Patrol::Stand;
                }
                Prefab { objects: [(Id(1), object)].into(), ..Prefab::default() }
            }
        };
        match placement.support.and_then(|id| level.objects.get(&id)) {
            // What stands on something that ignores the ground must ignore it too.
            Some(support) => prefab.objects.values_mut().for_each(|object| object.fixed |= support.fixed),
            None if level.terrain.height_at(placement.position.x, placement.position.z) != placement.position.y
                && (level.terrain.is_absent || session.cut_above.is_some()) =>
            {
                prefab.objects.values_mut().for_each(|object| object.fixed = true)
            }
            None if copy_paste::follows_ground(&prefab) => copy_paste::raise(&mut prefab, |point| {
                let at = copy_paste::placed_point(point, placement.position, placement.yaw);
                level.terrain.height_at(at.x, at.z) - placement.position.y
            }),
            None => {}
        }
        prefab
    }

    /// The objects as a click here would place them.
    pub fn ghosts(&self, session: &Session, pointer: &Pointer) -> Vec<Object> {
        let Some(placement) = self.placement(session, pointer) else { return Vec::new() };
        let objects = self.contents(session, placement).objects.into_values().take(MAX_GHOSTS);
        objects.map(|object| copy_paste::placed(&object, placement.position, placement.yaw)).collect()
    }

    fn add_at(&mut self, session: &mut Session, placement: Placement) {
        self.pressed = Some(placement);
        let mut contents = self.contents(session, placement);
        if let Payload::Behaviour(_, kit) = self.payload {
            for object in contents.objects.values_mut() {
                let mut placed = copy_paste::placed(object, placement.position, placement.yaw);
                behaviours::fit_to_level(session, &mut placed);
                *object =
                    Object { position: object.position, rotation: placed.rotation.with_y(object.rotation.y), ..placed };
            }
            behaviours::install_missing(&mut session.document.edit(self.gesture), contents.asset_paths(), kit);
        }
        let objects = &session.document.level().objects;
        let start =
            session.document.object_index().markers().iter().copied().find(|id| objects[id].kind == ObjectKind::Start);
        // A level has one start, so placing it moves it.
        if let Some(id) = start.filter(|_| self.object().is_some_and(|object| object.kind == ObjectKind::Start)) {
            let moved = contents
                .objects
                .values()
                .next()
                .map(|object| copy_paste::placed(object, placement.position, placement.yaw));
            session.document.edit(self.gesture).set_object(id, moved);
            session.selection = [id].into();
        } else {
            copy_paste::instantiate(session, self.gesture, &contents, placement.position, placement.yaw);
        }
    }

    /// The way that a drag from `placement` points, once it is long enough to be meant.
    fn dragged_yaw(&self, session: &Session, placement: Placement, pointer: &Pointer) -> Option<f32> {
        let (Ray { origin, direction }, snap) = (pointer.ray, self.snap.inverted_if(pointer.smooth));
        let distance = (placement.position.y - origin.y) / direction.y;
        let towards = origin + direction * distance - placement.position;
        let module = self.module(session).filter(|_| snap.enabled);
        let slack = (distance * 0.04).min(3.0).max(module.map_or(snap.metres, |(across, _)| across));
        let turn = yaw_along(towards) - placement.yaw;
        let yaw =
            if module.is_some() { placement.yaw + round_to_step(turn, 90.0) } else { snap.angle(yaw_along(towards)) };
        (distance > 0.0 && distance.is_finite() && towards.xz().length() > slack).then_some(yaw)
    }
}

fn nearest_piece(session: &Session, point: Vec3, across: f32) -> Option<&Object> {
    let near = session.document.near(point.xz(), across * JOIN_DISTANCE);
    let pieces = near.filter_map(|id| session.document.level().objects.get(&id));
    let pieces = pieces.filter(|object| !object.hidden && transform::module(session, object).is_some());
    pieces.min_by(|a, b| a.position.distance(point).total_cmp(&b.position.distance(point)))
}

fn yaw_along(direction: Vec3) -> f32 {
    // Straight down has no heading, so a view from above counts as looking along -Z.
    if direction.xz().length() < 1e-3 { 0.0 } else { (-direction.x).atan2(-direction.z).to_degrees() }
}

impl Tool for Place {
    fn pointer(&mut self, session: &mut Session, phase: Phase, pointer: &Pointer) {
        match (phase, self.pressed) {
            (Phase::Press, _) => {
                self.pressed = None;
                if let Some(placement) = self.placement(session, pointer) {
                    self.add_at(session, placement);
                }
            }
            (Phase::Drag, Some(placement))
                if placement.hangs.is_none_or(|normal| normal.y < -0.5 || normal.y > on_surface::FLOOR) =>
            {
                if let Some(yaw) = self.dragged_yaw(session, placement, pointer).filter(|&yaw| yaw != placement.yaw) {
                    session.document.cancel();
                    self.add_at(session, Placement { yaw, ..placement });
                }
            }
            (Phase::Drag, _) => {}
            (Phase::Release, _) => session.document.finish(),
        }
    }

    fn preview(&self, session: &Session, pointer: &Pointer, overlay: &mut Overlay) {
        let is_alone = self.object().is_some() || self.preset().is_some();
        self.ghosts(session, pointer).iter().for_each(|object| overlay.marker(session, object, is_alone));
    }
}
