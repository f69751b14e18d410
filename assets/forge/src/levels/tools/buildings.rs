//! Puts the kit's pieces together. A building faces the way its location does.

use glam::{Vec2, Vec3};
use ridgeline_formats::project::{
    Id,
    atmosphere::EmitterPreset,
    object::{DoorMotion, ObjectKind},
};

use super::{
    area::Area,
    builder::{LevelBuilder, Location},
};

const BAY: f32 = 4.0;
const STOREY: f32 = 3.0;

impl LevelBuilder {
    /// A house one bay deep, with its door in the first. A second storey needs three bays, for its stairs.
    pub(crate) fn house(&mut self, name: &str, location: Location, bays: usize, storeys: usize) {
        self.grouped(name, |b| b.house_pieces(name, location, bays, storeys));
    }

    fn house_pieces(&mut self, name: &str, location: Location, bays: usize, storeys: usize) {
        let (length, height) = (BAY * bays as f32, STOREY * storeys as f32);
        let middle = |bay: usize| BAY * (bay as f32 + 0.5) - length / 2.0;
        for storey in 0..storeys {
            let up = STOREY * storey as f32;
            for bay in 0..bays {
                let front = if (storey, bay) == (0, 0) { "doorway" } else { "wall_window" };
                let back = if (storey + bay) % 2 == 0 { "wall_window" } else { "wall" };
                self.prop(front, location.at(middle(bay), up, -2.0));
                self.prop(back, location.at(middle(bay), up, 2.0).turned(180.0));
                if storey == 0 || bay == bays - 1 {
                    self.prop("floor", location.at(middle(bay), up, 0.0));
                }
            }
            self.prop("wall", location.at(-length / 2.0, up, 0.0).turned(90.0));
            self.prop("wall_window", location.at(length / 2.0, up, 0.0).turned(-90.0));
        }
        if storeys > 1 {
            self.prop("stairs", location.at(0.0, 0.0, 0.75));
        }
        for bay in 0..bays {
            self.prop("roof", location.at(middle(bay), height, 0.0)).sized([1.0, 1.5, 1.05]);
        }
        self.prop("chimney", location.at(length / 2.0 - 1.4, height + 0.3, 0.8));
        let hinged =
            DoorMotion { swing: Vec3::Y * 100.0, pivot: Vec3::X * -0.8, seconds: 0.6, ..DoorMotion::default() };
        self.prop("door", location.at(middle(0), 0.0, -2.0)).named(&format!("{name}: door")).moving(hinged);
        self.emitter(EmitterPreset::Smoke, location.at(length / 2.0 - 1.4, height + 3.0, 0.8));
        self.lamp("wall_lamp", location.at(0.35 - length / 2.0, 2.2, 0.0).turned(-90.0)).shining(
            [255, 226, 184],
            0.5,
            4.5,
        );
        for storey in 1..=storeys {
            let under_ceiling = location.at(middle(bays - 1), STOREY * storey as f32 - 0.66, 0.0);
            self.lamp("hanging_lamp", under_ceiling).scaled(0.6).shining([255, 230, 190], 1.2, 7.0);
        }
        if storeys > 1 {
            self.lamp("chandelier", location.at(-2.0, height - 1.1, -0.4)).shining([255, 220, 172], 0.45, 8.0);
        }
        let [from, to] = [-0.5, 0.5].map(|end| self.position(location.at(end * (length - 2.0), 0.0, 0.0)).extend(3.4));
        self.exclude_plants(&Area::line(&[from.into(), to.into()]));
    }

    /// A tower with a ladder up its front. Returns the middle of its deck.
    pub(crate) fn watchtower(&mut self, name: &str, location: Location) -> Location {
        self.prop("tower", location).named(name);
        self.ladder(&format!("{name}: ladder"), location.at(0.0, 0.0, -2.08), 6.2);
        location.at(0.0, 6.2, 0.0)
    }

    /// Rungs against a wall that is behind the location, and the volume that makes them climbable.
    pub(crate) fn ladder(&mut self, name: &str, location: Location, height: f32) {
        let pieces = (height / STOREY).round();
        for piece in 0..pieces as usize {
            let rungs = self.prop("ladder", location.at(0.0, piece as f32 * height / pieces, 0.0));
            rungs.sized([1.0, height / pieces / STOREY, 1.0]);
        }
        self.add(ObjectKind::Ladder, location.at(0.0, 0.0, -0.17)).named(name).sized([1.0, height, 0.2]);
    }

    /// `count` pieces in a row to the location's right, each a bay long at a `scale` of 1.
    pub(crate) fn row(&mut self, name: &str, location: Location, count: usize, scale: f32) {
        for piece in 0..count {
            self.prop(name, location.at(BAY * scale * (piece as f32 + 0.5), 0.0, 0.0)).scaled(scale);
        }
    }

    /// Follows the ground from corner to corner.
    pub(crate) fn fence(&mut self, corners: &[[f32; 2]]) {
        for pair in corners.windows(2) {
            let (from, way) = (Vec2::from(pair[0]), Vec2::from(pair[1]) - Vec2::from(pair[0]));
            let (count, yaw) = ((way.length() / BAY).round().max(1.0), libm::atan2f(-way.y, way.x).to_degrees());
            for piece in 0..count as usize {
                let [start, end] = [piece, piece + 1].map(|post| from + way * post as f32 / count);
                let roll = libm::atan2f(self.ground(end) - self.ground(start), start.distance(end)).to_degrees();
                let location = Location::new(start.midpoint(end).to_array(), yaw).at(0.0, -0.08, 0.0);
                self.prop("fence", location).sized([way.length() / count / BAY, 1.0, 1.0]).object.rotation.z =
                    roll.round() + 0.0;
            }
        }
    }

    /// A gateway, and the portcullis in it that sinks into the ground.
    pub(crate) fn gate(&mut self, name: &str, location: Location, scale: f32, motion: DoorMotion) -> Id {
        self.prop("gateway", location).scaled(scale);
        let motion = DoorMotion { slide: Vec3::NEG_Y * 4.5 * scale, seconds: 2.2, ..motion };
        self.prop("portcullis", location).named(name).scaled(scale).moving(motion).id
    }

    /// A lamp post that is lit.
    pub(crate) fn lantern(&mut self, location: impl Into<Location>) {
        self.lamp("lamp", location).shining([255, 196, 96], 1.3, 11.0);
    }

    pub(crate) fn campfire(&mut self, point: [f32; 2], brightness: f32) {
        let location = Location::from(point);
        self.lamp("campfire", location).shining([255, 170, 70], brightness, 6.0 + 3.0 * brightness);
        self.emitter(EmitterPreset::Fire, location.at(0.0, 0.15, 0.0));
        self.emitter(EmitterPreset::Smoke, location.at(0.0, 1.0, 0.0));
        self.looping("fire", location.at(0.0, 0.5, 0.0), 0.6, 12.0);
    }

    /// Two crates with a third on top.
    pub(crate) fn crates(&mut self, location: Location) {
        for (right, up, turn) in [(-0.58, 0.0, 4.0), (0.58, 0.0, -7.0), (0.05, 1.0, 18.0)] {
            self.prop("crate", location.at(right, up, 0.0).turned(turn));
        }
    }
}
