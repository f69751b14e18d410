//! Builds the obstacle in each canyon.

use glam::Vec3;
use ridgeline_formats::{
    brush::shape::ShapeKind,
    project::{
        Id,
        object::{Breakable, DoorMotion, ObjectKind, OpenMode},
    },
};

use super::{
    builder::{Frame, LevelBuilder},
    layout::{CLIFF, Canyon, Obstacle, PIT, has_beach},
};

/// Metres from a canyon's middle to the face of a rise.
const FACE: f32 = 4.0;
const WALL_HEIGHT: f32 = 5.0;

/// What the rest of the level must know of an obstacle.
#[derive(PartialEq)]
pub(super) enum BuiltObstacle {
    /// A door that only a trigger opens, and the clearing before it.
    Gate(Id, usize),
    Bridge(Id),
}

impl Canyon {
    pub(super) fn build(&self, builder: &mut LevelBuilder) -> Option<BuiltObstacle> {
        let aside = builder.between(-1.0, 1.0) * (self.half_width - 2.4);
        let (frame, rise) = (self.frame.at(aside, 0.0, 0.0), self.rise);
        match self.obstacle {
            Obstacle::Slope => {}
            Obstacle::Stairs => {
                self.rise_at(builder, FACE, rise);
                let form = builder.pick(&[ShapeKind::STAIRS, ShapeKind::Ramp]);
                let (width, length) = (builder.between(1.4, 3.0), rise * builder.between(1.4, 2.4));
                builder.shape(form, frame.at(0.0, 0.0, FACE - length * 0.5), [width, rise, length]);
            }
            Obstacle::Ledges => {
                let count = rise.ceil();
                for ledge in 0..count as u8 {
                    let ahead = FACE - f32::from(ledge) * 2.2;
                    self.rise_at(builder, ahead, rise * (1.0 - f32::from(ledge) / count));
                }
            }
            Obstacle::Ladder => {
                self.rise_at(builder, FACE, rise);
                ladder(builder, frame.at(0.0, 0.0, FACE), rise);
            }
            Obstacle::Lift => self.lift(builder, frame),
            Obstacle::Bridge => {
                self.pit(builder);
                let (width, skew) = (builder.between(0.8, 2.5), builder.between(-6.0, 6.0));
                let bridge = builder.block(frame.at(0.0, 0.15, 0.0).turned(skew), [width, 0.3, PIT * 2.0 + 1.5]);
                return Some(BuiltObstacle::Bridge(bridge));
            }
            Obstacle::Stones => self.stones(builder),
            Obstacle::Ferry => {
                self.pit(builder);
                let ferry = builder.block(frame.at(0.0, 0.0, 1.55 - PIT), [2.6, 0.4, 3.0]);
                let (seconds, returns_after) = (builder.between(3.0, 6.0), Some(builder.between(1.5, 3.0)));
                let slide = Vec3::NEG_Z * (PIT * 2.0 - 3.1);
                let motion =
                    DoorMotion { slide, seconds, opens: OpenMode::Always, returns_after, ..Default::default() };
                builder.prop(ferry).motion = Some(motion.into());
            }
            Obstacle::Pool => self.pool(builder, frame),
            Obstacle::Crawl => {
                let (height, depth) = (builder.between(1.25, 1.5), builder.between(0.4, 3.0));
                self.wall(builder, frame, [1.8, height, depth]);
            }
            Obstacle::Barricade => {
                self.wall(builder, frame, [1.8, 2.4, 0.6]);
                let boards = builder.shape(ShapeKind::Block, frame, [1.8, 2.4, 0.3]);
                builder.prop(boards).breakable =
                    Some(Breakable { health: builder.between(20.0, 90.0), ..Breakable::default() }.into());
            }
            Obstacle::LockedDoor => {
                let opens = builder.pick(&[OpenMode::OnUse, OpenMode::OnUse, OpenMode::OnApproach]);
                self.door(builder, frame, opens, Some("key".into()));
            }
            Obstacle::Gate => {
                return Some(BuiltObstacle::Gate(self.door(builder, frame, OpenMode::ByTrigger, None), self.from));
            }
        }
        None
    }

    /// Wide enough to reach into both cliffs, up to this height above the floor.
    fn span(&self, height: f32) -> f32 {
        (self.half_width + 2.0 + height / CLIFF) * 2.0
    }

    /// A sheer face across the canyon.
    fn rise_at(&self, builder: &mut LevelBuilder, ahead: f32, height: f32) {
        builder.block(self.frame.at(0.0, height, ahead + 1.6), [self.span(height), height + 1.0, 3.2]);
    }

    /// The sheer ends of a pit.
    fn pit(&self, builder: &mut LevelBuilder) {
        for (side, height) in [(-1.0, 0.0), (1.0, self.rise)] {
            builder.block(self.frame.at(0.0, height, side * (PIT + 1.6)), [self.span(9.0), height + 8.0, 3.2]);
        }
    }

    fn stones(&self, builder: &mut LevelBuilder) {
        self.pit(builder);
        let (count, length) = (builder.random.u8(2..=3), builder.between(1.2, 2.0));
        let gap = (PIT * 2.0 - f32::from(count) * length) / f32::from(count + 1);
        for stone in 1..=count {
            let ahead = f32::from(stone) * (gap + length) - length * 0.5 - PIT;
            let up = self.rise * f32::from(stone) / f32::from(count + 1);
            let top = self.frame.at(builder.between(-0.9, 0.9), up + builder.between(-0.15, 0.15), ahead);
            let top = top.turned(builder.between(-25.0, 25.0));
            let form = builder.pick(&[ShapeKind::Block, ShapeKind::Block, ShapeKind::CYLINDER]);
            builder.shape(form, top.at(0.0, -9.0, 0.0), [length + 0.2, 9.0, length + 0.1]);
        }
    }

    fn lift(&self, builder: &mut LevelBuilder, frame: Frame) {
        self.rise_at(builder, FACE, self.rise);
        let side = builder.between(2.0, 3.2);
        let lift = builder.block(frame.at(0.0, 0.2, FACE - 0.06 - side * 0.5), [side, 0.2, side]);
        let (opens, returns_after) = builder.pick(&[
            (OpenMode::OnRide, None),
            (OpenMode::OnRide, Some(3.0)),
            (OpenMode::OnUse, Some(4.0)),
            (OpenMode::Always, Some(2.0)),
        ]);
        let (slide, seconds) = (Vec3::Y * (self.rise - 0.2), builder.between(2.0, 5.0));
        builder.prop(lift).motion =
            Some(DoorMotion { slide, seconds, opens, returns_after, ..Default::default() }.into());
    }

    fn pool(&self, builder: &mut LevelBuilder, frame: Frame) {
        let [axis, lane] = [self.frame, frame].map(|frame| frame.at(0.0, -frame.origin.y, 0.0));
        for (turn, height) in [(180.0, frame.origin.y), (0.0, frame.origin.y + self.rise)] {
            if has_beach(height) {
                continue;
            }
            builder.block(axis.turned(turn).at(0.0, height, PIT + 1.6), [self.span(height + 4.0), height + 5.0, 3.2]);
            if height > 0.6 {
                ladder(builder, lane.turned(turn).at(0.0, -2.0, PIT), height + 2.0);
            }
        }
        // A wall that must be dived under.
        if builder.chance(0.4) {
            builder.block(axis.at(0.0, 30.0, 0.0), [self.span(34.0), 31.5, 0.8]);
        }
    }

    /// A wall across the canyon, with an opening of this width, height and depth.
    fn wall(&self, builder: &mut LevelBuilder, frame: Frame, [width, height, depth]: [f32; 3]) {
        let wing = self.span(WALL_HEIGHT);
        for side in [-0.5, 0.5] {
            builder.shape(ShapeKind::Block, frame.at(side * (width + wing), 0.0, 0.0), [wing, WALL_HEIGHT, depth]);
        }
        builder.shape(ShapeKind::Block, frame.at(0.0, height, 0.0), [width, WALL_HEIGHT - height, depth]);
    }

    fn door(&self, builder: &mut LevelBuilder, frame: Frame, opens: OpenMode, key: Option<String>) -> Id {
        let returns_after = builder.pick(&[None, Some(4.0)]).filter(|_| opens != OpenMode::ByTrigger);
        let mut motion =
            DoorMotion { opens, key, returns_after, seconds: builder.between(0.6, 2.0), ..Default::default() };
        let door = if builder.chance(0.5) {
            self.wall(builder, frame, [4.0, 3.0, 0.3]);
            builder.kit("doorway", frame);
            (motion.swing, motion.pivot) = (Vec3::Y * builder.pick(&[-95.0, 95.0]), Vec3::X * -0.8);
            builder.kit("door", frame)
        } else {
            let width = builder.between(1.3, 2.6);
            self.wall(builder, frame, [width, 2.5, 0.5]);
            motion.slide = builder.pick(&[Vec3::Y * 2.4, Vec3::X * width]);
            builder.shape(ShapeKind::Block, frame, [width, 2.5, 0.2])
        };
        builder.prop(door).motion = Some(motion.into());
        door
    }
}

/// Against a face that lies ahead of `foot`, in one piece or two.
fn ladder(builder: &mut LevelBuilder, foot: Frame, height: f32) {
    let (pieces, width, height) =
        (builder.pick(&[1.0, 1.0, 2.0]), builder.between(0.7, 1.2), height + builder.pick(&[0.0, 0.2, 0.9]));
    for piece in 0..pieces as u8 {
        let base = foot.at(0.0, height / pieces * f32::from(piece), -0.15);
        builder.add(ObjectKind::Ladder, base, Vec3::new(width, height / pieces, 0.3));
    }
}
