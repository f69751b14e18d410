//! Rows of walled rooms, each of which leads to the next.

use glam::{Vec2, Vec3};
use ridgeline_formats::{
    AssetPath,
    project::{
        Environment, Id, TerrainLayer,
        behaviours::{Behaviour, Hurt, Score, Sign},
        object::{DoorMotion, ObjectKind, OpenMode},
        script::{self, AttachedScript},
        story::Target,
    },
};

use crate::{
    levels::tools::{Area, LevelBuilder, Location, ObjectBuilder, Plant, TerrainBuilder, layer},
    maths::smoothstep,
};

/// Metres: from a room's middle to its side, its length, and its walls.
pub(super) const SIDE: f32 = 7.0;
pub(super) const LENGTH: f32 = 20.0;
pub(super) const HEIGHT: f32 = 5.0;
pub(super) const THICK: f32 = 0.5;
/// Half of a doorway's width, and its height.
const DOOR: [f32; 2] = [1.5, 3.2];
/// The length of the passage that joins two rows.
const PASSAGE: f32 = 6.0;
/// Metres of land round the rooms.
const MARGIN: f32 = 40.0;
const WALL: &str = "surfaces/masonry";

pub(super) fn sound(name: &str) -> Option<AssetPath> {
    Some(format!("assets/sounds/{name}.wav").into())
}

pub(super) fn script(name: &str) -> AttachedScript {
    AttachedScript {
        file: format!("{}/{name}.{}", script::FOLDER, script::EXTENSION).into(),
        ..AttachedScript::default()
    }
}

/// Its places are metres to the right of its entrance, up, and ahead.
pub(super) struct Room<'a> {
    pub(super) b: &'a mut LevelBuilder,
    entrance: Location,
}

pub(super) type Exhibit = (&'static str, &'static str, fn(&mut Room));

/// Lays the exhibits out in rows of `in_row`, with the start before the first and the exit after the last.
pub(super) fn build(b: &mut LevelBuilder, exhibits: &[Exhibit], in_row: usize) {
    let (rows, width) = (exhibits.len().div_ceil(in_row), (SIDE + THICK) * 2.0);
    let size = Vec2::new(rows as f32 * width, in_row as f32 * (LENGTH + THICK) + PASSAGE * 2.0);
    let middle = shape_ground(b, size);
    let first = middle + Vec2::new(width - size.x, size.y - PASSAGE * 2.0) * 0.5;
    let mut room = Room { b, entrance: Location::from([first.x, 0.0, first.y]) };
    room.b.add(ObjectKind::Start, room.entrance.at(0.0, 0.0, PASSAGE - 1.5));
    room.passage(-PASSAGE, [-SIDE - THICK, SIDE + THICK]);
    room.wall_with_doorway(-THICK);
    for (index, (title, hint, furnish)) in exhibits.iter().enumerate() {
        let first = room.b.next_id();
        room.side_walls();
        room.wall_with_doorway(LENGTH);
        let sign = Behaviour::Sign(Sign { text: format!("{title}\n{hint}"), range: 11.0 });
        room.prop("signpost", [-2.4, 0.0, 4.0]).named(&format!("Sign: {title}")).behaving(sign);
        furnish(&mut room);
        room.b.level.objects.range_mut(first..).for_each(|(_, it)| it.group = (*title).into());
        room.entrance = room.at([0.0, 0.0, LENGTH + THICK]);
        if index + 1 == exhibits.len() {
            room.passage(PASSAGE - THICK, [-SIDE - THICK, SIDE + THICK]);
            room.b.add(ObjectKind::Exit, room.at([0.0, 0.0, 3.5])).sized([4.0, 3.0, 2.0]);
            room.prop("beacon", [3.5, 0.0, 3.5]);
        } else if (index + 1) % in_row == 0 {
            let next = if (index / in_row).is_multiple_of(2) { width } else { -width };
            room.passage(PASSAGE - THICK, [next.min(0.0) - SIDE - THICK, next.max(0.0) + SIDE + THICK]);
            room.entrance = room.at([next, 0.0, -THICK]).turned(180.0);
            room.wall_with_doorway(-THICK);
        }
    }
    let outside = move |point: Vec2| ((point - middle).abs() - size * 0.5).max_element();
    b.scatter_plants(&[Plant::PINE, Plant::BIRCH, Plant::PINE], 8.0, |point, _| {
        0.6 * f32::from((7.0..30.0).contains(&outside(point)))
    });
}

/// A paved square among low hills. Returns its middle.
fn shape_ground(b: &mut LevelBuilder, size: Vec2) -> Vec2 {
    let sky = Some("assets/skies/afternoon.jpg".into());
    b.level.environment = Environment { sky, sun_elevation: 55.0, fog: (60.0, 500.0), ..Environment::default() };
    let samples = ((size.max_element() + MARGIN * 2.0) / 64.0).ceil() as usize * 32 + 1;
    let middle = Vec2::splat((samples - 1) as f32);
    let outside = |point: Vec2| ((point - middle).abs() - size * 0.5).max_element();
    let mut terrain = TerrainBuilder::rolling(b.random, samples, 2.0, 0.0, 2.5);
    terrain.shape(|point, height| (height + 9.0) * smoothstep(5.0, MARGIN, outside(point)));
    b.level.terrain = terrain.finish(vec![layer("grass", 5.0), TerrainLayer { size: 4.0, ..layer("cobbles", 4.0) }]);
    b.paint(1, |point, _| 1.0 - smoothstep(2.0, 4.0, outside(point)));
    b.exclude_plants(&Area::disc([middle.x, 0.0, middle.y], 1.0));
    middle
}

impl Room<'_> {
    pub(super) fn at(&self, [right, up, ahead]: [f32; 3]) -> Location {
        self.entrance.at(right, up, -ahead)
    }

    /// It faces whoever comes in.
    pub(super) fn facing(&self, place: [f32; 3]) -> Location {
        self.at(place).turned(180.0)
    }

    pub(super) fn prop(&mut self, name: &str, place: [f32; 3]) -> ObjectBuilder<'_> {
        self.b.prop(name, self.facing(place))
    }

    /// It faces the way through the room, and so do its own axes.
    pub(super) fn block(&mut self, surface: &str, low: [f32; 3], high: [f32; 3]) -> ObjectBuilder<'_> {
        let (low, high) = (Vec3::from(low), Vec3::from(high));
        let base = self.at(low.midpoint(high).with_y(low.y).into());
        self.b.shape(Default::default(), surface, base, (high - low).into())
    }

    pub(super) fn zone(&mut self, name: &str, [from, to]: [f32; 2]) -> ObjectBuilder<'_> {
        let base = self.at([0.0, 0.0, from.midpoint(to)]);
        self.b.add(ObjectKind::Zone, base).named(name).sized([SIDE * 2.0, HEIGHT, to - from])
    }

    /// From wall to wall.
    pub(super) fn barrier(&mut self, ahead: f32, height: f32) {
        self.block("surfaces/brick", [-SIDE, 0.0, ahead], [SIDE, height, ahead + 1.0]);
    }

    /// In the doorway that leads on.
    pub(super) fn gate(&mut self) -> Id {
        let slide = Vec3::Y * (DOOR[1] - 0.1);
        let motion = DoorMotion { slide, opens: OpenMode::ByTrigger, ..DoorMotion::default() };
        let [low, high] = [[-DOOR[0], 0.0, LENGTH + 0.1], [DOOR[0], DOOR[1], LENGTH + THICK - 0.1]];
        self.block("surfaces/plates", low, high).named("Gate").moving(motion).id
    }

    pub(super) fn gate_target(&mut self) -> Option<Target> {
        Some(Target::Object(self.gate()))
    }

    pub(super) fn lava(&mut self, [left, right]: [f32; 2], [from, to]: [f32; 2], damage: f32) {
        let hurt = Hurt { damage, fire: true, sound: sound("sizzle"), ..Hurt::default() };
        self.block("surfaces/lava", [left, 0.0, from], [right, 0.05, to]).named("Lava").behaving(Behaviour::Hurt(hurt));
    }

    pub(super) fn coin(&mut self, [right, up, ahead]: [f32; 3]) {
        let score = Behaviour::Score(Score { points: 50, sound: sound("coin") });
        let place = self.at([right, up + 0.6, ahead]);
        self.b.model("assets/pickups/coin.3ds", place).named("Coin").behaving(score);
    }

    pub(super) fn supplies(&mut self, kinds: &[&str], ahead: f32) {
        self.b.supplies(kinds, self.at([3.0, 0.0, ahead]));
    }

    fn side_walls(&mut self) {
        for left in [-SIDE - THICK, SIDE] {
            self.block(WALL, [left, 0.0, 0.0], [left + THICK, HEIGHT, LENGTH]);
        }
    }

    fn wall_with_doorway(&mut self, ahead: f32) {
        let (end, far) = (SIDE + THICK, ahead + THICK);
        for (left, right, foot) in [(-end, -DOOR[0], 0.0), (-DOOR[0], DOOR[0], DOOR[1]), (DOOR[0], end, 0.0)] {
            self.block(WALL, [left, foot, ahead], [right, HEIGHT + 1.5 * f32::from(foot > 0.0), far]);
        }
    }

    /// Three walls, with the middle one so far ahead or behind.
    fn passage(&mut self, ahead: f32, [left, right]: [f32; 2]) {
        let [from, to] = if ahead < 0.0 { [ahead + THICK, -THICK] } else { [0.0, ahead] };
        self.block(WALL, [left, 0.0, ahead], [right, HEIGHT, ahead + THICK]);
        for left in [left, right - THICK] {
            self.block(WALL, [left, 0.0, from], [left + THICK, HEIGHT, to]);
        }
    }
}
