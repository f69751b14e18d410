//! Chooses where the clearings lie, how high, and what is in the way between them.

use glam::{IVec2, Vec2, Vec3Swizzles};

use super::builder::{Frame, LevelBuilder};

/// Metres between the middles of neighbouring clearings, before they are jostled.
const PITCH: f32 = 48.0;
/// The heights, above the water, between which clearings lie.
const LOWEST: f32 = 0.5;
const HIGHEST: f32 = 16.0;
/// No swimmer gets onto a bank of this height.
const HIGH_BANK: f32 = 1.1;
/// Metres from a canyon's middle to each end of a pit or pool.
pub(super) const PIT: f32 = 7.0;
/// Metres that a cliff rises for each metre.
pub(super) const CLIFF: f32 = 8.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::playtest::tests) enum Obstacle {
    Slope,
    Stairs,
    Bridge,
    Crawl,
    Barricade,
    LockedDoor,
    /// Opened by a switch, or by clearing the clearing before it.
    Gate,
    Ledges,
    Stones,
    Ladder,
    Lift,
    Ferry,
    Pool,
}

impl Obstacle {
    /// Jumping, climbing, riding and swimming, each with the obstacles that can't be passed without it.
    pub(in crate::playtest::tests) const SKILLS: [&[Self]; 4] =
        [&[Self::Ledges, Self::Stones], &[Self::Ladder], &[Self::Lift, Self::Lift, Self::Ferry], &[Self::Pool]];
    const OTHERS: [Self; 5] = [Self::Slope, Self::Stairs, Self::Crawl, Self::Barricade, Self::Gate];
}

pub(super) struct Clearing {
    pub(super) middle: Vec2,
    pub(super) height: f32,
    pub(super) radius: f32,
    /// Shifts its lobes and hummocks.
    phase: f32,
}

pub(super) struct Canyon {
    pub(super) obstacle: Obstacle,
    /// The clearing that it leads from. It leads to the one after its own index.
    pub(super) from: usize,
    /// Its middle, at the height of its lower end, facing the higher.
    pub(super) frame: Frame,
    pub(super) rise: f32,
    pub(super) half_length: f32,
    pub(super) half_width: f32,
}

pub(super) struct Layout {
    pub(super) size: Vec2,
    /// The first holds the start.
    pub(super) clearings: Vec<Clearing>,
    pub(super) canyons: Vec<Canyon>,
    /// The clearings that hold the exit and the key.
    pub(super) exit: usize,
    pub(super) key: usize,
}

impl Layout {
    pub(super) fn new(builder: &mut LevelBuilder) -> Self {
        let mut skills = Obstacle::SKILLS;
        builder.random.shuffle(&mut skills);
        let mut way = vec![Obstacle::Bridge, Obstacle::LockedDoor];
        let (skill_count, other_count) = (builder.random.usize(2..=4), builder.random.usize(0..=2));
        way.extend(skills[..skill_count].iter().map(|choices| builder.pick(choices)));
        way.extend((0..other_count).map(|_| builder.pick(&Obstacle::OTHERS)));
        builder.random.shuffle(&mut way);

        let grid = IVec2::new(builder.random.i32(3..=5), builder.random.i32(3..=4));
        let mut cells = std::iter::repeat_with(|| wander(builder, grid, way.len() + 1)).flatten().next().unwrap();
        let mut layout =
            Self { size: grid.as_vec2() * PITCH, clearings: Vec::new(), canyons: Vec::new(), exit: way.len(), key: 0 };
        let height = builder.between(LOWEST, 8.0);
        layout.clearings.push(Clearing::new(builder, cells[0], height));
        for (from, &obstacle) in way.iter().enumerate() {
            layout.extend(builder, from, cells[from + 1], obstacle);
        }
        // The first branch holds the key, which must come before its door. A second leads nowhere.
        let door = way.iter().position(|&obstacle| obstacle == Obstacle::LockedDoor).unwrap();
        layout.key = builder.random.usize(..=door);
        for (branch, from) in [layout.key, builder.random.usize(..way.len())].into_iter().enumerate() {
            if let Some(cell) = free_beside(builder, grid, &cells, cells[from]) {
                let [jumps, climbs, rides, swims] = Obstacle::SKILLS;
                let choices = builder.pick(&[jumps, climbs, rides, swims, &Obstacle::OTHERS[..4]]);
                let obstacle = builder.pick(choices);
                layout.key = if branch == 0 { cells.len() } else { layout.key };
                layout.extend(builder, from, cell, obstacle);
                cells.push(cell);
            }
        }
        layout
    }

    fn extend(&mut self, builder: &mut LevelBuilder, from: usize, cell: IVec2, obstacle: Obstacle) {
        let (start, height) = (self.clearings[from].middle, self.clearings[from].height);
        // A flooded pit with a low far bank could be swum instead.
        let clear_of_water = if height < HIGH_BANK { HIGH_BANK - LOWEST } else { 0.0 };
        let rise = match obstacle {
            Obstacle::Slope | Obstacle::Stairs => builder.between(1.5, 4.0),
            Obstacle::Ledges => builder.between(0.75, 1.0) * builder.random.u8(2..=4) as f32,
            Obstacle::Ladder | Obstacle::Lift => builder.between(3.0, 7.5),
            Obstacle::Stones => builder.between(0.0, 1.2).max(clear_of_water),
            Obstacle::Bridge | Obstacle::Ferry => clear_of_water,
            _ => 0.0,
        };
        // What is on the way to the exit leads up where it can, or it could be jumped down instead.
        let descends = height + rise > HIGHEST
            || (height - rise > if obstacle == Obstacle::Stones { HIGH_BANK } else { LOWEST }
                && matches!(obstacle, Obstacle::Slope | Obstacle::Stairs | Obstacle::Stones)
                && builder.chance(0.7));
        let descends = descends
            && (self.canyons.len() >= self.exit
                || !matches!(obstacle, Obstacle::Ledges | Obstacle::Ladder | Obstacle::Lift));
        let next = match obstacle {
            Obstacle::Pool => builder.pick(&[LOWEST, 1.5, 3.0]),
            _ if descends => height - rise,
            _ => height + rise,
        };
        let clearing = Clearing::new(builder, cell, next);
        let onwards = (clearing.middle - start) * if next < height { -1.0 } else { 1.0 };
        let origin = start.midpoint(clearing.middle).extend(height.min(next)).xzy();
        let frame = Frame { origin, yaw: (-onwards.x).atan2(-onwards.y).to_degrees() };
        let (half_length, half_width) = (onwards.length() * 0.5, builder.between(2.5, 4.0));
        self.canyons.push(Canyon { obstacle, from, frame, rise: (next - height).abs(), half_length, half_width });
        self.clearings.push(clearing);
    }
}

/// A walk over the grid that never meets itself, unless it comes to a dead end.
fn wander(builder: &mut LevelBuilder, grid: IVec2, length: usize) -> Option<Vec<IVec2>> {
    let mut cells = vec![IVec2::new(builder.random.i32(0..grid.x), builder.random.i32(0..grid.y))];
    while cells.len() < length {
        cells.push(free_beside(builder, grid, &cells, cells[cells.len() - 1])?);
    }
    Some(cells)
}

fn free_beside(builder: &mut LevelBuilder, grid: IVec2, taken: &[IVec2], cell: IVec2) -> Option<IVec2> {
    let beside = [IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y].map(|step| cell + step).into_iter();
    let free: Vec<_> =
        beside.filter(|it| it.min_element() >= 0 && it.cmplt(grid).all() && !taken.contains(it)).collect();
    builder.random.choice(free)
}

impl Clearing {
    fn new(builder: &mut LevelBuilder, cell: IVec2, height: f32) -> Self {
        let jostle = Vec2::new(builder.between(-4.0, 4.0), builder.between(-4.0, 4.0));
        let middle = (cell.as_vec2() + 0.5) * PITCH + jostle;
        Self { middle, height, radius: builder.between(7.0, 10.0), phase: builder.between(0.0, 7.0) }
    }

    /// The height of its floor, and how far outside it a place lies.
    pub(super) fn floor(&self, place: Vec2) -> (f32, f32) {
        let offset = place - self.middle;
        let lobes = (offset.to_angle() * 3.0 + self.phase).sin();
        let hummocks = ((offset.x * 0.45 + self.phase).sin() * (offset.y * 0.4).cos()).max(0.0);
        (self.height + hummocks * 0.45, offset.length() - self.radius - lobes)
    }
}

impl Canyon {
    /// Metres to the right of its axis, and ahead of its middle.
    pub(super) fn locate(&self, place: Vec2) -> Vec2 {
        let ahead = (self.frame.at(0.0, 0.0, 1.0).origin - self.frame.origin).xz();
        let offset = place - self.frame.origin.xz();
        Vec2::new(offset.dot(ahead.perp()), offset.dot(ahead))
    }

    /// The height of its floor, and how far outside it a place lies. Blocks hide each sudden change.
    pub(super) fn floor(&self, place: Vec2) -> (f32, f32) {
        let Vec2 { x: across, y: along } = self.locate(place);
        let low = self.frame.origin.y;
        let end = if along > 0.0 { low + self.rise } else { low };
        let floor = match self.obstacle {
            Obstacle::Slope => low + self.rise * (along / 12.0 + 0.5).clamp(0.0, 1.0),
            Obstacle::Stairs | Obstacle::Ledges | Obstacle::Ladder | Obstacle::Lift if along < 5.5 => low,
            Obstacle::Bridge | Obstacle::Stones | Obstacle::Ferry if along.abs() < PIT + 1.5 => low - 7.0,
            Obstacle::Pool if has_beach(end) => end.min((along.abs() - 3.0).max(0.0) * 0.8 - 4.0),
            Obstacle::Pool if along.abs() < PIT + 1.5 => -4.0,
            _ => end,
        };
        (floor, (across.abs() - self.half_width).max(along.abs() - self.half_length))
    }
}

/// An end of a pool at this height slopes into it. Any other is a quay.
pub(super) fn has_beach(height: f32) -> bool {
    (1.0..2.0).contains(&height)
}
