//! A level from above, with the bot's routes and where they ended.

use std::{
    cell::RefCell,
    collections::{BTreeMap, BTreeSet},
};

use glam::{Vec2, Vec3, Vec3Swizzles};
use ridgeline_formats::{
    bounds::{Aabb, BoundingSphere},
    images::Image,
    project::{
        Id,
        object::{Object, ObjectKind},
    },
};
use ridgeline_sim::{OverlapQuery, World, walkable::Posture};

use super::{level::PlaytestLevel, report::LevelResults};
use crate::tools::overlay::Overlay;

pub const WON_ROUTE: [u8; 3] = [60, 235, 130];
pub const FAILED_ROUTE: [u8; 3] = [255, 160, 50];
pub const DEATH: [u8; 3] = [245, 50, 50];
pub const GAVE_UP: [u8; 3] = [225, 90, 255];
const START: [u8; 3] = [255, 255, 255];
const EXIT: [u8; 3] = [70, 170, 255];
const KEY: [u8; 3] = [255, 225, 60];
const OUTLINE: [u8; 3] = [15, 15, 20];
const DOOR: Vec3 = Vec3::new(190.0, 150.0, 90.0);
const DANGER: Vec3 = Vec3::new(150.0, 50.0, 30.0);
const WALL: Vec3 = Vec3::new(52.0, 52.0, 60.0);
const PROP: Vec3 = Vec3::new(165.0, 165.0, 172.0);
const CLIFF: Vec3 = Vec3::new(112.0, 100.0, 90.0);
const GRASS: Vec3 = Vec3::new(88.0, 108.0, 82.0);
/// Metres shown round the routes, and between contour lines.
const MARGIN: f32 = 16.0;
const CONTOUR: f32 = 4.0;
/// Metres above the terrain's range from which props are looked for.
const RAY_HEADROOM: f32 = 200.0;
/// Of the wins, and of the failures, that are drawn on the terrain, and how far above it.
const MAX_ROUTES: usize = 12;
const LINE_OFFSET: Vec3 = Vec3::new(0.0, 0.3, 0.0);

/// Metres between the places of the routes that the map takes its floors from, and at most how many.
const FLOOR_SPACING: f32 = 2.0;
const MAX_FLOORS: usize = 1500;

/// Where the routes went, which says which floor of a building to show.
struct Floors {
    places: Vec<Vec3>,
    /// By square, the height of the nearest.
    heights: RefCell<BTreeMap<[i32; 2], f32>>,
}

impl Floors {
    fn of(report: &LevelResults) -> Self {
        let mut seen = BTreeSet::new();
        let places = report.runs.iter().flat_map(|run| &run.trail).copied();
        let places = Vec::from_iter(places.filter(|&place| seen.insert((place / FLOOR_SPACING).as_ivec3().to_array())));
        let step = places.len().div_ceil(MAX_FLOORS).max(1);
        Self { places: places.into_iter().step_by(step).collect(), heights: RefCell::default() }
    }

    /// The lowest and the highest.
    fn range(&self) -> (f32, f32) {
        Aabb::from_points(self.places.iter().copied()).map_or((0.0, 0.0), |bounds| (bounds.min.y, bounds.max.y))
    }

    /// The height above which nothing is shown at a place.
    fn cut_at(&self, world: &World, place: Vec2) -> f32 {
        let (square, ground) = ((place / FLOOR_SPACING).floor(), world.terrain().height_at(place.x, place.y));
        let floor = *self.heights.borrow_mut().entry(square.as_ivec2().to_array()).or_insert_with(|| {
            let distance = |other: &&Vec3| other.xz().distance((square + 0.5) * FLOOR_SPACING).to_bits();
            let Some(nearest) = self.places.iter().min_by_key(distance) else { return f32::MIN };
            let is_cellar = nearest.y < world.terrain().height_at(nearest.x, nearest.z) - 1.0;
            let has_floor = || world.raycast(nearest.with_xz(place) + Vec3::Y, Vec3::NEG_Y, MARGIN).is_some();
            if is_cellar && has_floor() { nearest.y } else { nearest.y.max(ground) }
        });
        // Uneven ground is never cut into, except for a cellar.
        (if floor < ground - 2.0 && floor > f32::MIN && !world.terrain().holes.is_empty() {
            floor
        } else {
            floor.max(ground)
        }) + world.definitions().player.height
    }
}

struct MapImage {
    image: Image,
    /// The place on the map of the top left corner.
    corner: Vec2,
    pixels_per_metre: f32,
}

/// Draws the routes on the terrain, or only that of the `chosen` seed, with a post where each failure ended.
pub fn draw_routes(report: &LevelResults, chosen: Option<u64>, overlay: &mut Overlay) {
    let opaque = |[red, green, blue]: [u8; 3]| [red, green, blue, 230];
    let runs = || report.runs.iter().filter(|run| chosen.is_none_or(|seed| run.progress.seed == seed));
    let (wins, failures): (Vec<_>, Vec<_>) = runs().partition(|run| run.is_won());
    for run in failures.into_iter().take(MAX_ROUTES).chain(wins.into_iter().take(MAX_ROUTES)) {
        let colour = opaque(if run.is_won() { WON_ROUTE } else { FAILED_ROUTE });
        run.trail.windows(2).for_each(|pair| overlay.line(pair[0] + LINE_OFFSET, pair[1] + LINE_OFFSET, colour));
    }
    for failure in runs().filter_map(|run| run.failure.as_ref()) {
        let (colour, top) = (opaque(if failure.died { DEATH } else { GAVE_UP }), failure.place + Vec3::Y * 3.0);
        overlay.line(failure.place, top, colour);
        for arm in [Vec3::X, Vec3::NEG_X, Vec3::Z, Vec3::NEG_Z].map(|side| side + Vec3::Y) {
            overlay.line(top - arm * 0.6, top + arm * 0.6, colour);
        }
    }
}

/// North, which is -Z, is up. The longer side has `side` pixels.
pub fn draw_map(report: &LevelResults, side: u32) -> Image {
    let level = &*report.level;
    let landmark = |object: &Object| {
        let has_key = level.world().items_from(object).any(|items| !items.keys.is_empty());
        Some((object.position, if object.kind == ObjectKind::Exit { EXIT } else { has_key.then_some(KEY)? }))
    };
    let landmarks: Vec<_> = level.objects.values().filter_map(landmark).collect();
    let [near, far] = level.world().extent();
    let places = report.runs.iter().flat_map(|run| &run.trail).chain(landmarks.iter().map(|mark| &mark.0));
    let bounds = places.map(|place| (place.xz(), place.xz())).reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)));
    let (min, max) = bounds.map_or((near, far), |(min, max)| (min - MARGIN, max + MARGIN));
    let mut canvas = MapImage::of_ground(level, &Floors::of(report), min.clamp(near, far), max.clamp(near, far), side);

    // Where many routes run together, they add up to a solid line.
    let opacity = (2.0 / (report.runs.len() as f32).sqrt()).clamp(0.2, 0.9);
    for won in [true, false] {
        for run in report.runs.iter().filter(|run| run.is_won() == won) {
            canvas.line(&run.trail, if won { WON_ROUTE } else { FAILED_ROUTE }, opacity);
        }
    }
    let start = report.runs.first().and_then(|run| run.trail.first()).map(|&start| (start, START));
    for (place, colour) in landmarks.into_iter().chain(start) {
        canvas.mark(place, colour, |offset| offset.length() - 5.0);
    }
    for failure in report.runs.iter().filter_map(|run| run.failure.as_ref()) {
        let cross = |offset: Vec2| ((offset.x.abs() - offset.y.abs()).abs() * 0.7 - 1.6).max(offset.length() - 8.0);
        let diamond = |offset: Vec2| (offset.abs().element_sum() - 8.0) * 0.7;
        match failure.died {
            true => canvas.mark(failure.place, DEATH, cross),
            false => canvas.mark(failure.place, GAVE_UP, diamond),
        }
    }
    canvas.image
}

impl MapImage {
    fn of_ground(level: &PlaytestLevel, floors: &Floors, corner: Vec2, far: Vec2, side: u32) -> Self {
        let pixels_per_metre = side as f32 / (far - corner).max_element().max(1.0);
        let [width, height] = ((far - corner) * pixels_per_metre).round().max(Vec2::ONE).as_uvec2().to_array();
        let (world, terrain) = (level.world(), level.world().terrain());
        let (lowest, highest) = if terrain.is_absent { floors.range() } else { terrain.range };
        let (top, sun) = (highest + RAY_HEADROOM, Vec3::new(-0.5, 0.75, -0.45).normalize());
        let (dangers, radius) = (level.dangerous_zones(), world.definitions().player.radius);
        let (mut above, mut left) = (vec![None::<(f32, Option<Id>)>; width as usize], None);
        let image = Image::from_fn(width, height, |x, y| {
            let place = corner + (Vec2::new(x as f32, y as f32) + 0.5) / pixels_per_metre;
            let down_from =
                |top: f32| world.raycast(Vec3::new(place.x, top, place.y), Vec3::NEG_Y, top - lowest + RAY_HEADROOM);
            let (mut top, mut hit) = (top, down_from(top));
            // What is over the player's head is cut away, as on a floor plan.
            let cut = floors.cut_at(world, place);
            if hit.is_some_and(|hit| top - hit.distance > cut) {
                let probe = OverlapQuery::Sphere(BoundingSphere {
                    centre: Vec3::new(place.x, cut, place.y),
                    radius: 0.5 / pixels_per_metre,
                });
                if let Some(&wall) = world.props_touching(&probe).first() {
                    let is_door = world.object(wall).is_some_and(|object| object.motion().is_some());
                    (above[x as usize], left) = (None, None);
                    return if is_door { DOOR } else { WALL }.extend(255.0).to_array().map(|channel| channel as u8);
                }
                (top, hit) = (cut, down_from(cut));
            }
            let Some(hit) = hit else { return [OUTLINE[0], OUTLINE[1], OUTLINE[2], 255] };
            let (ground, here) = (top - hit.distance, Some((top - hit.distance, hit.object)));
            let before =
                [std::mem::replace(&mut above[x as usize], here), std::mem::replace(&mut left, here).filter(|_| x > 0)];
            let is_edge = before.into_iter().flatten().any(|(other, object)| match hit.object.or(object) {
                Some(_) => (other - ground).abs() > 0.25,
                None => (other / CONTOUR + 0.01).floor() != (ground / CONTOUR + 0.01).floor(),
            });
            let colour = match hit.object {
                Some(id) if level.objects.get(&id).is_some_and(|it| it.motion().is_some()) => DOOR,
                Some(_) => PROP,
                None => CLIFF.lerp(GRASS, ((hit.normal.y - 0.66) * 12.0).clamp(0.0, 1.0)),
            };
            let colour = colour * (0.45 + 0.65 * hit.normal.dot(sun).max(0.0)) * if is_edge { 0.7 } else { 1.0 };
            let depth = world.water_depth(Vec3::new(place.x, ground, place.y));
            let tint = if depth > 0.0 { (0.55 + depth * 0.1).min(0.9) } else { 0.0 };
            let colour = colour.lerp(Vec3::new(40.0, 75.0, 120.0), tint);
            let touched = level.grid.zones_near(Vec3::new(place.x, ground, place.y), Posture::Standing, -0.95 * radius);
            let colour =
                if touched.iter().any(|zone| dangers.contains(zone)) { colour.lerp(DANGER, 0.6) } else { colour };
            colour.extend(255.0).to_array().map(|channel| channel as u8)
        });
        Self { image, corner, pixels_per_metre }
    }

    fn pixel_at(&self, place: Vec3) -> Vec2 {
        (place.xz() - self.corner) * self.pixels_per_metre
    }

    /// Each pixel between two corners, with its middle.
    fn pixels(&self, min: Vec2, max: Vec2) -> impl Iterator<Item = (usize, Vec2)> + use<> {
        let (width, height) = (self.image.width as usize, self.image.height as usize);
        let columns = min.x as usize..(max.x as usize + 1).min(width);
        let rows = min.y as usize..(max.y as usize + 1).min(height);
        rows.flat_map(move |y| columns.clone().map(move |x| (y * width + x, Vec2::new(x as f32, y as f32) + 0.5)))
    }

    fn blend(&mut self, index: usize, colour: [u8; 3], fraction: f32) {
        for (channel, wanted) in self.image.pixels[index].iter_mut().zip(colour) {
            *channel =
                (f32::from(*channel) + (f32::from(wanted) - f32::from(*channel)) * fraction.clamp(0.0, 1.0)) as u8;
        }
    }

    fn line(&mut self, trail: &[Vec3], colour: [u8; 3], opacity: f32) {
        let mut cover = BTreeMap::<usize, f32>::new();
        for pair in trail.windows(2) {
            let (from, to) = (self.pixel_at(pair[0]), self.pixel_at(pair[1]));
            for (index, middle) in self.pixels(from.min(to) - 2.0, from.max(to) + 2.0) {
                let along = ((middle - from).dot(to - from) / from.distance_squared(to).max(1e-6)).clamp(0.0, 1.0);
                let fraction = cover.entry(index).or_default();
                *fraction = fraction.max(1.6 - middle.distance(from.lerp(to, along)));
            }
        }
        cover.into_iter().for_each(|(index, fraction)| self.blend(index, colour, fraction.min(1.0) * opacity));
    }

    /// `shape` is a signed distance in pixels, negative inside.
    fn mark(&mut self, place: Vec3, colour: [u8; 3], shape: impl Fn(Vec2) -> f32) {
        let centre = self.pixel_at(place);
        for (index, middle) in self.pixels(centre - 12.0, centre + 12.0) {
            self.blend(index, OUTLINE, 2.0 - shape(middle - centre));
            self.blend(index, colour, 0.5 - shape(middle - centre));
        }
    }
}
