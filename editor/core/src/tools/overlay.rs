//! The lines that the viewport draws over the scene.

use std::f32::consts::TAU;

use glam::{Affine3A, Vec2, Vec3, Vec3Swizzles};
use ridgeline_formats::{
    bounds::{Aabb, BoundingSphere},
    brush::Brush,
    project::{
        Id, Terrain,
        light::Lamp,
        object::{Object, ObjectKind},
    },
};

use super::picking::{WAYPOINT_LIFT, local_bounds};
use crate::{Session, document::kind_info::KindInfo, session::is_unseen};

pub type Rgba = [u8; 4];

pub const SELECTED: Rgba = [255, 176, 46, 255];
pub(crate) const BRUSH: Rgba = [255, 255, 255, 235];
pub(crate) const ERASER: Rgba = [255, 96, 80, 235];
pub(crate) const WAYPOINT: Rgba = [70, 225, 255, 255];
const UNSEEN: Rgba = [255, 120, 200, 150];
const LAMP_RANGE: Rgba = [255, 230, 170, 110];
const EDGE: Rgba = [255, 255, 255, 130];
/// Metres from the camera within which markers are drawn.
const DRAW_DISTANCE: f32 = 220.0;
/// Of a larger selection, an even sample of this many is outlined.
const MAX_OUTLINED: usize = 3000;
/// Once there are this many lines, brushwork is outlined by its box.
const MAX_EDGES: usize = 12_000;
/// Metres from the camera within which the brushes that the game doesn't draw are outlined.
const UNSEEN_DISTANCE: f32 = 40.0;

/// Which overlays are drawn, besides the selection and the objects that have no model.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct OverlayOptions {
    pub boxes: bool,
    pub spheres: bool,
    pub collision: bool,
    pub hit_boxes: bool,
    pub overlaps: bool,
    /// Leaves out the volumes of what is not selected.
    pub selection_only: bool,
    pub zones_in_play: bool,
    pub waypoints: bool,
}

impl Default for OverlayOptions {
    fn default() -> Self {
        Self {
            boxes: false,
            spheres: false,
            collision: false,
            hit_boxes: false,
            overlaps: false,
            selection_only: false,
            zones_in_play: false,
            waypoints: true,
        }
    }
}

impl OverlayOptions {
    pub(crate) fn has_volumes(self) -> bool {
        self.boxes || self.spheres || self.collision || self.hit_boxes || self.overlaps
    }
}

#[derive(Default)]
pub struct Overlay {
    pub lines: Vec<([Vec3; 2], Rgba)>,
}

impl Overlay {
    pub fn line(&mut self, from: Vec3, to: Vec3, colour: Rgba) {
        self.lines.push(([from, to], colour));
    }

    /// Joins the points that `at` gives from 0 to 1.
    pub fn curve(&mut self, pieces: usize, colour: Rgba, at: impl Fn(f32) -> Vec3) {
        let point = |piece: usize| at(piece as f32 / pieces as f32);
        self.lines.extend((0..pieces).map(|piece| ([point(piece), point(piece + 1)], colour)));
    }

    pub fn cuboid(&mut self, bounds: Aabb, transform: &Affine3A, colour: Rgba) {
        let corners = bounds.corners().map(|corner| transform.transform_point3(corner));
        for (corner, axis) in (0..8).flat_map(|corner| [1, 2, 4].map(|axis| (corner, axis))) {
            if corner & axis == 0 {
                self.line(corners[corner], corners[corner | axis], colour);
            }
        }
    }

    pub fn brush(&mut self, brush: &Brush, colour: Rgba) {
        self.lines.extend(brush.edges().into_iter().map(|ends| (ends.map(|end| brush.corner(end)), colour)));
    }

    /// A closed loop.
    pub fn polygon(&mut self, corners: &[Vec3], colour: Rgba) {
        let sides = corners.iter().zip(corners.iter().cycle().skip(1));
        self.lines.extend(sides.map(|(&from, &to)| ([from, to], colour)));
    }

    pub fn sphere(&mut self, sphere: BoundingSphere, colour: Rgba) {
        for (a, b) in [(Vec3::X, Vec3::Y), (Vec3::Y, Vec3::Z), (Vec3::Z, Vec3::X)] {
            self.curve(32, colour, |fraction| {
                let round = Vec2::from_angle(fraction * TAU) * sphere.radius;
                sphere.centre + a * round.x + b * round.y
            });
        }
    }

    /// It is level if its centre is in a cellar, or there is no ground.
    pub(crate) fn ring_on_ground(&mut self, terrain: &Terrain, centre: Vec3, radius: f32, colour: Rgba) {
        let is_level = terrain.is_absent || centre.y < terrain.height_at(centre.x, centre.z) - 0.5;
        self.curve(64, colour, |fraction| {
            let point = on_ground(terrain, centre.xz() + Vec2::from_angle(fraction * TAU) * radius);
            if is_level { point.with_y(centre.y + 0.08) } else { point }
        });
    }

    /// The selection, the markers around `eye`, and the edge of the map.
    pub fn level(&mut self, session: &Session, eye: Vec3) {
        let (level, selection) = (session.document.level(), &session.selection);
        let markers = session.document.object_index().markers().difference(selection).map(|id| &level.objects[id]);
        let is_near = |object: &Object| object.position.xz().distance(eye.xz()) < DRAW_DISTANCE + object.scale.length();
        let is_shown = |object: &Object| !object.hidden && session.cut_above.is_none_or(|cut| object.position.y < cut);
        markers.filter(|object| is_shown(object) && is_near(object)).for_each(|it| self.marker(session, it, false));
        let selected = selection.iter().step_by(selection.len().div_ceil(MAX_OUTLINED).max(1));
        selected.for_each(|&id| self.selected(session, id));
        self.unseen_brushes(session, eye);
        if level.terrain.is_absent {
            return;
        }
        let size = level.terrain.size();
        let corners = [Vec2::ZERO, size.with_y(0.0), size, size.with_x(0.0), Vec2::ZERO];
        for side in corners.windows(2) {
            self.curve(96, EDGE, |fraction| on_ground(&level.terrain, side[0].lerp(side[1], fraction)));
        }
    }

    /// Outlines an object of the level as a selected one.
    pub fn selected(&mut self, session: &Session, id: Id) {
        let Some(object) = session.document.level().objects.get(&id) else { return };
        if let Some(room) = object.as_room() {
            let raised = |y: f32| move |at: &Vec2| object.transform().transform_point3(Vec3::new(at.x, y, at.y));
            let rings = [0.0, room.height].map(|y| Vec::from_iter(room.outline.iter().map(raised(y))));
            rings.iter().for_each(|ring| self.polygon(ring, SELECTED));
            rings[0].iter().zip(&rings[1]).for_each(|(&low, &high)| self.line(low, high, SELECTED));
        } else if object.is_brushwork() && self.lines.len() < MAX_EDGES {
            session.brushes(id).iter().for_each(|brush| self.brush(brush, SELECTED));
            object.lamp().iter().for_each(|lamp| self.lamp(lamp, SELECTED, true));
        } else {
            self.marker(session, object, true);
        }
    }

    fn unseen_brushes(&mut self, session: &Session, eye: Vec3) {
        let is_near = |bounds: Aabb| eye.max(bounds.min).min(bounds.max).xz().distance(eye.xz()) < UNSEEN_DISTANCE;
        for (id, bounds) in session.unseen_brushwork().filter(|&(_, bounds)| is_near(bounds)) {
            let is_cut_away = session.cut_above.is_some_and(|height| bounds.min.y > height);
            if !(is_cut_away
                || session.selection.contains(&id)
                || session.document.object_index().hidden().contains(&id))
            {
                session.brushes(id).iter().filter(|it| is_unseen(it)).for_each(|brush| self.brush(brush, UNSEEN));
            }
        }
    }

    pub fn marker(&mut self, session: &Session, object: &Object, selected: bool) {
        let info = KindInfo::of(&object.kind);
        let Some(colour) = selected.then_some(SELECTED).or(info.marker) else { return };
        if let Some(lamp) = object.lamp() {
            // A room is selected with its lights, whose ranges would hide it.
            let shows_range = selected && session.selection.is_disjoint(session.document.object_index().rooms());
            self.lamp(&lamp, colour, shows_range);
        }
        if let ObjectKind::Sound(sound) = &object.kind {
            self.diamond(object.position, colour);
            if selected {
                self.sphere(BoundingSphere { centre: object.position, radius: sound.range }, [120, 210, 255, 110]);
            }
        } else if !matches!(object.kind, ObjectKind::Light(_)) {
            self.cuboid(local_bounds(session, object), &object.transform(), colour);
        }
        if info.shows_facing {
            let at = |x: f32, z: f32| object.position + object.orientation() * Vec3::new(x, 0.15, z);
            for from in [at(0.0, 0.0), at(0.35, -1.1), at(-0.35, -1.1)] {
                self.line(from, at(0.0, -1.6), colour);
            }
        }
    }

    fn lamp(&mut self, lamp: &Lamp, colour: Rgba, shows_range: bool) {
        let (centre, light) = (lamp.position, lamp.light);
        self.sphere(BoundingSphere { centre, radius: light.radius.max(0.25) }, colour);
        match light.cone {
            Some(degrees) if shows_range => self.cone(lamp, degrees, light.range, LAMP_RANGE),
            Some(degrees) => self.cone(lamp, degrees, 0.8, colour),
            None if shows_range => self.sphere(BoundingSphere { centre, radius: light.range }, LAMP_RANGE),
            None => {}
        }
    }

    /// A beam so many degrees across, whose edges are `length` long.
    fn cone(&mut self, lamp: &Lamp, degrees: f32, length: f32, colour: Rgba) {
        let (across, up) = lamp.direction.any_orthonormal_pair();
        let (wide, far) = (degrees.to_radians() * 0.5).sin_cos();
        let rim = |turn: f32| {
            let (sine, cosine) = (turn * TAU).sin_cos();
            lamp.position + (lamp.direction * far + (across * cosine + up * sine) * wide) * length
        };
        self.curve(24, colour, rim);
        [0.0, 0.25, 0.5, 0.75].into_iter().for_each(|turn| self.line(lamp.position, rim(turn), colour));
    }

    pub(crate) fn diamond(&mut self, centre: Vec3, colour: Rgba) {
        let waist = [Vec3::X, Vec3::Z, Vec3::NEG_X, Vec3::NEG_Z, Vec3::X].map(|out| centre + out * 0.22);
        for side in waist.windows(2) {
            for end in [side[1], centre + WAYPOINT_LIFT, centre - WAYPOINT_LIFT] {
                self.line(side[0], end, colour);
            }
        }
    }
}

fn on_ground(terrain: &Terrain, point: Vec2) -> Vec3 {
    Vec3::new(point.x, terrain.height_at(point.x, point.y) + 0.08, point.y)
}
