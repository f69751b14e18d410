//! Covers the ground with paint, plants and rocks.

use glam::{Vec2, Vec3};
use ridgeline_formats::project::object::{Billboard, BillboardMode, ObjectKind};

use super::builder::{LevelBuilder, Location};
use crate::maths::smoothstep;

/// One of the kit's billboards: its name, width over height, least and most height, and how it turns.
#[derive(Clone, Copy)]
pub(crate) struct Plant(&'static str, f32, [f32; 2], BillboardMode);

impl Plant {
    pub(crate) const PINE: Self = Self("pine", 0.625, [8.0, 14.0], BillboardMode::Upright);
    pub(crate) const SNOWY_PINE: Self = Self("snowy_pine", 0.625, [7.0, 13.0], BillboardMode::Upright);
    pub(crate) const OAK: Self = Self("oak", 1.0, [7.0, 10.0], BillboardMode::Upright);
    pub(crate) const MAPLE: Self = Self("maple", 1.0, [7.0, 10.5], BillboardMode::Upright);
    pub(crate) const BIRCH: Self = Self("birch", 0.55, [7.0, 10.5], BillboardMode::Upright);
    pub(crate) const PALM: Self = Self("palm", 0.81, [7.5, 12.0], BillboardMode::Upright);
    pub(crate) const DEAD_TREE: Self = Self("dead_tree", 1.0, [4.0, 6.5], BillboardMode::Upright);
    pub(crate) const CACTUS: Self = Self("cactus", 0.625, [2.2, 4.6], BillboardMode::Upright);
    pub(crate) const BUSH: Self = Self("bush", 1.5, [1.0, 1.8], BillboardMode::Facing);
    pub(crate) const FERN: Self = Self("fern", 1.5, [0.7, 1.1], BillboardMode::Crossed);
    pub(crate) const REEDS: Self = Self("reeds", 0.6, [1.4, 2.2], BillboardMode::Upright);
    pub(crate) const WHEAT: Self = Self("wheat", 1.7, [1.1, 1.35], BillboardMode::Upright);
    pub(crate) const FLOWERS: Self = Self("flowers", 1.0, [0.5, 0.8], BillboardMode::Upright);
    pub(crate) const GRASS: Self = Self("grass_tuft", 1.5, [0.4, 0.75], BillboardMode::Upright);
    pub(crate) const DRY_GRASS: Self = Self("dry_grass", 1.5, [0.5, 0.95], BillboardMode::Upright);
}

impl LevelBuilder {
    /// Coats gentle ground with a layer, as thickly as `opacity` says for each point and the height there.
    pub(crate) fn paint(&mut self, layer: usize, opacity: impl Fn(Vec2, f32) -> f32) {
        let ground = self.level.terrain.clone();
        self.level.terrain.paint(layer, |point| {
            let gentle = smoothstep(
                0.8,
                0.9,
                ground.normal_at(point.x, point.y).y.min(ground.normal_at(point.x - 0.3, point.y - 0.3).y),
            );
            gentle * opacity(point, ground.height_at(point.x, point.y))
        });
    }

    /// Paints all that is above a ragged line at about this height.
    pub(crate) fn cap_with_snow(&mut self, layer: usize, line: f32) {
        let (ground, random) = (self.level.terrain.clone(), self.random);
        self.level.terrain.paint(layer, |point| {
            let tongues = 20.0 * random.noise(point / 9.0).abs() + 3.0 * random.fork(1).noise(point / 4.0) - 8.0;
            smoothstep(-1.0, 1.0, ground.height_at(point.x, point.y) - line - tongues)
        });
    }

    /// Each is given as x, z and height.
    pub(crate) fn plant(&mut self, Plant(name, width, _, mode): Plant, points: &[[f32; 3]]) {
        for &[x, z, height] in points {
            let billboard = Billboard { texture: format!("assets/plants/{name}.png").into(), mode };
            let location = Location::from([x, z]).at(0.0, -0.03 * height, 0.0);
            self.add(ObjectKind::Billboard(billboard), location).sized([height * width, height, height * width]);
        }
    }

    /// Points about `spacing` metres apart, each kept with the chance that `chance` gives for it and the height there.
    pub(super) fn scatter(&mut self, spacing: f32, chance: impl Fn(Vec2, f32) -> f32) -> Vec<Vec2> {
        let across = (self.level.terrain.size().x / spacing) as usize;
        let mut points = Vec::new();
        for square in (0..across * across).map(|index| Vec2::new((index % across) as f32, (index / across) as f32)) {
            let (point, luck) = ((square + 0.1 + 0.8 * self.random.in_square()) * spacing, self.random.unit());
            if luck < chance(point, self.ground(point)) && self.no_plants.distance(point) > 0.0 {
                points.push(point);
            }
        }
        points
    }

    pub(super) fn normal(&self, point: Vec2) -> Vec3 {
        self.level.terrain.normal_at(point.x, point.y)
    }

    /// Scatters plants wherever the ground is gentle. One kind prevails in each patch.
    pub(crate) fn scatter_plants(&mut self, plants: &[Plant], spacing: f32, chance: impl Fn(Vec2, f32) -> f32) {
        let patches = self.random;
        for point in self.scatter(spacing, chance) {
            let pick = 0.5 + 0.55 * patches.noise(point / (spacing * 4.0)) + 0.3 * self.random.signed();
            let plant = plants[((pick * plants.len() as f32) as usize).min(plants.len() - 1)];
            let height = self.random.between(plant.2[0], plant.2[1]);
            if self.normal(point).y > 0.82 {
                self.plant(plant, &[[point.x, point.y, height]]);
            }
        }
    }

    /// Scatters rocks between two scales, on gentle ground.
    pub(crate) fn scatter_rocks(
        &mut self,
        name: &str,
        scales: [f32; 2],
        spacing: f32,
        chance: impl Fn(Vec2, f32) -> f32,
    ) {
        for point in self.scatter(spacing, chance) {
            let scale = self.random.between(scales[0], scales[1]);
            if self.normal(point).y > 0.88 {
                self.rocks(name, &[[point.x, point.y, scale]]);
            }
        }
    }
}
