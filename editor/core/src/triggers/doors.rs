//! Doors and lifts: their default motions, the gizmo handles that adjust them, and their locks.

use std::collections::BTreeSet;

use glam::{Affine3A, Vec3};
use ridgeline_formats::{
    bounds::Aabb,
    brush::Brush,
    project::{
        Definitions,
        definitions::{Items, KeyConfig, PickupConfig},
        object::{DoorMotion, Object, ObjectKind, OpenMode},
    },
};

use crate::{Session, document::naming::unused_name, tools::picking::Ray};

/// Metres and degrees that handles move by.
const STEP: f32 = 0.05;
const ANGLE: f32 = 5.0;
/// Metres within which a pivot jumps to an edge or the middle of its model.
const PIVOT_SNAP_DISTANCE: f32 = 0.12;
/// Metres from the middle of the open door to each handle that slides it.
const HANDLE_OFFSET: f32 = 0.9;
const MAX_DRAG_DISTANCE: f32 = 1000.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DoorStyle {
    Swings,
    Slides,
    Rises,
    Lift,
}

impl DoorStyle {
    pub fn of(motion: &DoorMotion) -> Self {
        match motion {
            DoorMotion { opens: OpenMode::OnRide | OpenMode::Always, .. } => Self::Lift,
            _ if motion.swing != Vec3::ZERO => Self::Swings,
            _ if motion.slide.abs().max_position() == 1 => Self::Rises,
            _ => Self::Slides,
        }
    }

    /// A motion that suits a prop whose model fills `bounds`. One that already moves keeps its lock and sound.
    pub fn motion(self, object: &Object, bounds: Aabb) -> DoorMotion {
        let size = bounds.size() * object.scale;
        let along = if size.x >= size.z { Vec3::X } else { Vec3::Z };
        let old = object.motion().cloned().unwrap_or_default();
        let was_lift = Self::of(&old) == Self::Lift;
        let (key, sound) = (old.key.clone(), old.sound.clone());
        let kept = if was_lift { DoorMotion { key, sound, ..DoorMotion::default() } } else { old };
        let still = DoorMotion { slide: Vec3::ZERO, swing: Vec3::ZERO, pivot: Vec3::ZERO, path: Vec::new(), ..kept };
        // A little is left showing, so that an open door still looks like one.
        let nearly = |metres: f32| round(metres * 0.95, STEP).max(STEP);
        match self {
            Self::Swings => {
                let hinge = (bounds.centre() - along * bounds.size() * 0.5).with_y(bounds.min.y);
                DoorMotion { swing: Vec3::Y * 95.0, pivot: hinge.map(|metres| round(metres, 0.001)), ..still }
            }
            Self::Slides => DoorMotion { slide: along * nearly(size.dot(along)), ..still },
            Self::Rises => DoorMotion { slide: Vec3::Y * nearly(size.y), ..still },
            Self::Lift => {
                let (slide, opens) = (Vec3::Y * 3.0, OpenMode::OnRide);
                DoorMotion { slide, seconds: 2.5, opens, returns_after: Some(3.0), ..still }
            }
        }
    }
}

fn round(value: f32, step: f32) -> f32 {
    // Dividing by a whole number gives the short decimals that a file should hold. Adding zero turns -0 into 0.
    if step < 1.0 { (value / step).round() / step.recip().round() + 0.0 } else { (value / step).round() * step + 0.0 }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum GizmoHandle {
    /// Along one of the object's own axes.
    Slide(usize),
    Swing,
    Pivot,
}

/// The viewport handles that edit the motion of a door or lift.
pub struct DoorGizmo<'a> {
    object: &'a Object,
    motion: &'a DoorMotion,
    bounds: Aabb,
}

impl<'a> DoorGizmo<'a> {
    pub fn new(object: &'a Object, bounds: Aabb) -> Option<Self> {
        Some(Self { object, motion: object.motion()?, bounds })
    }

    pub fn handles(&self) -> Vec<GizmoHandle> {
        let swings = self.motion.swing != Vec3::ZERO;
        let slides = (0..3).map(GizmoHandle::Slide).filter(|_| !swings || self.motion.slide != Vec3::ZERO);
        slides.chain([GizmoHandle::Pivot, GizmoHandle::Swing].into_iter().filter(|_| swings)).collect()
    }

    fn axis(&self) -> usize {
        self.motion.swing.abs().max_position()
    }

    /// The point of the model's hinge that is level with its middle.
    fn hinge(&self) -> Vec3 {
        let mut hinge = self.motion.pivot;
        hinge[self.axis()] = self.bounds.centre()[self.axis()];
        hinge
    }

    /// The point of the model whose path is drawn: the edge furthest from a hinge, or else its middle.
    fn tip(&self) -> Vec3 {
        let (centre, mut reach) = (self.bounds.centre(), self.bounds.size() * 0.5);
        if self.motion.swing == Vec3::ZERO {
            return centre;
        }
        reach[self.axis()] = 0.0;
        let out = Vec3::AXES[(reach * self.object.scale).max_position()] * reach;
        centre + if out.dot(centre - self.hinge()) >= 0.0 { out } else { -out }
    }

    /// Where the tip is, from closed at 0 to open at 1.
    pub fn path(&self, fraction: f32) -> Vec3 {
        self.object.transform_when_open(fraction).transform_point3(self.tip())
    }

    /// The fractions at which each straight part of its way begins and ends.
    pub fn legs(&self) -> Vec<[f32; 2]> {
        let distance = self.motion.distance();
        let leg = |done: &mut f32, [from, to]: [Vec3; 2]| {
            let start = std::mem::replace(done, *done + from.distance(to) / distance);
            Some([start, *done])
        };
        if distance > 0.0 { self.motion.legs().scan(0.0, leg).collect() } else { vec![[0.0, 1.0]] }
    }

    /// At the end of its slide, which one that loops only passes through.
    pub fn open_transform(&self) -> Affine3A {
        let turn_back = self.legs().last().map(|leg| leg[0]).filter(|&start| self.motion.is_looping() && start > 0.0);
        self.object.transform_when_open(turn_back.unwrap_or(1.0))
    }

    /// The line that is drawn to a handle, ending at the handle.
    pub fn handle_line(&self, handle: GizmoHandle) -> [Vec3; 2] {
        let (closed, open) = (self.object.transform(), self.open_transform());
        match handle {
            GizmoHandle::Slide(axis) => {
                let middle = open.transform_point3(self.bounds.centre());
                [middle, middle + self.object.orientation() * Vec3::AXES[axis] * HANDLE_OFFSET]
            }
            GizmoHandle::Swing => [open.transform_point3(self.hinge()), open.transform_point3(self.tip())],
            GizmoHandle::Pivot => [self.motion.pivot, self.hinge()].map(|point| closed.transform_point3(point)),
        }
    }

    /// The motion that puts a handle on `ray`. None if the ray runs along its track or away from it.
    pub fn drag(&self, handle: GizmoHandle, ray: Ray) -> Option<DoorMotion> {
        let (mut motion, turn, at) = (self.motion.clone(), self.object.orientation(), self.handle_line(handle)[1]);
        let normal = turn * Vec3::AXES[self.axis()];
        let on_plane = || {
            let distance = (at - ray.origin).dot(normal) / ray.direction.dot(normal);
            (distance > 0.0 && distance < MAX_DRAG_DISTANCE).then(|| ray.origin + ray.direction * distance)
        };
        match handle {
            GizmoHandle::Slide(axis) => {
                let track = turn * Vec3::AXES[axis];
                let across = track.reject_from_normalized(ray.direction);
                let shift = (ray.origin - at).dot(across) / across.length_squared();
                let slide = round(motion.slide[axis] + shift, STEP);
                motion.slide[axis] = (across.length() > 0.05 && slide.abs() < MAX_DRAG_DISTANCE).then_some(slide)?;
            }
            GizmoHandle::Swing => {
                let hinge = self.handle_line(handle)[0];
                let (from, to) = (at - hinge, on_plane()? - hinge);
                let degrees = from.cross(to).dot(normal).atan2(from.dot(to)).to_degrees();
                // At zero it would no longer swing, and its handles would vanish from under the pointer.
                let swing = round(motion.swing[self.axis()] + degrees, ANGLE).clamp(-360.0, 360.0);
                motion.swing[self.axis()] = (swing != 0.0).then_some(swing)?;
            }
            GizmoHandle::Pivot => {
                let point = self.object.transform().inverse().transform_point3(on_plane()?);
                for axis in (0..3).filter(|&axis| axis != self.axis()) {
                    let gap = |to: f32| (to - point[axis]).abs() * self.object.scale[axis];
                    let marks = [self.bounds.min, self.bounds.centre(), self.bounds.max].map(|mark| mark[axis]);
                    let mark = marks.into_iter().min_by(|a, b| gap(*a).total_cmp(&gap(*b)));
                    motion.pivot[axis] =
                        round(mark.filter(|&mark| gap(mark) < PIVOT_SNAP_DISTANCE).unwrap_or(point[axis]), 0.001);
                }
            }
        }
        Some(motion)
    }
}

/// A copy of a door or lift that is placed part of the way open, for a preview.
pub fn partly_open(object: &Object, fraction: f32) -> Object {
    // In play a door's textures go with it, locked or not.
    let mut brushes = object.brushes();
    brushes.iter_mut().flat_map(Brush::textures_mut).for_each(|(_, texture)| texture.locked = true);
    let object = object.with_brushes(&brushes).unwrap_or_else(|| object.clone());
    let (_, turn, position) = object.transform_when_open(fraction).to_scale_rotation_translation();
    let mut moved = Object { position, ..object };
    moved.set_orientation(turn);
    moved
}

/// Locks the selected doors with a key that no other door of the level takes, as one undo step.
/// Returns the pickup that holds it, which is made if the game has none.
pub fn lock_with_new_key(session: &mut Session) -> String {
    let (level, mut definitions) = (session.document.level(), session.document.project().definitions.clone());
    let in_use: BTreeSet<&String> = level.objects.values().filter_map(|object| object.motion()?.key.as_ref()).collect();
    let key = definitions.keys.keys().find(|key| !in_use.contains(key)).cloned().unwrap_or_else(|| {
        let name = unused_name("key", |name| definitions.keys.contains_key(name));
        let like = definitions.keys.values().next().cloned().unwrap_or_default();
        definitions.keys.insert(name.clone(), KeyConfig { title: name.replacen('k', "K", 1), ..like });
        name
    });
    let pickup = pickup_for_key(&mut definitions, &key);

    session.document.step("Lock with a key", |edit| {
        edit.set_definitions(definitions);
        for &id in &session.selection {
            let Some(mut object) = edit.level().objects.get(&id).cloned() else { continue };
            if let ObjectKind::Prop(prop) = &mut object.kind
                && let Some(motion) = &mut prop.motion
            {
                motion.key = Some(key.clone());
                edit.set_object(id, Some(object));
            }
        }
    });
    pickup
}

/// The pickup that gives this key. If there is none, one is added that looks like the game's other keys.
pub fn pickup_for_key(definitions: &mut Definitions, key: &str) -> String {
    let pickups = &mut definitions.pickups;
    if let Some((name, _)) = pickups.iter().find(|(_, pickup)| pickup.gives.keys.contains(key)) {
        return name.clone();
    }
    let like = pickups.values().find(|pickup| !pickup.gives.keys.is_empty()).cloned().unwrap_or_default();
    let title = definitions.keys.get(key).map_or(key, |kind| &kind.title).to_owned();
    let gives = Items { keys: [key.to_owned()].into(), ..Items::default() };
    let name = unused_name(key, |name| pickups.contains_key(name));
    pickups.insert(name.clone(), PickupConfig { title, gives, spins: true, ..like });
    name
}
