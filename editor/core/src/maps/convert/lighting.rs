//! Lights, and the worldspawn's title, sun, least light and fog.

use glam::{Mat3, Vec3};
use ridgeline_formats::{
    AssetPath,
    bounds::Aabb,
    brush::{Brush, Contents},
    project::{
        Colour,
        object::{Interior, Light, Object, ObjectKind},
        ranges,
        story::{Action, Target},
    },
};
use ridgeline_import::map::Entity;

use super::{Converter, plain_text};
use crate::maps::{
    draft::Identity,
    light_units::{self, START_OFF, bytes, colour_of, direction_of, even_light, rotation_along},
    table::Role,
};

/// A WAD's textures were painted for a screen that was turned up, and bounce almost no light.
const WAD_EXPOSURE: f32 = 1.5;
const WAD_MINLIGHT: f32 = 64.0;
/// The name of the interior that stands for `_minlight`.
pub(in crate::maps) const MINLIGHT: &str = "Minlight";
/// A map with no lights is fully bright in Quake.
const UNLIT_MAP: f32 = 220.0;
/// Units between the copies of a surface light, and from its surface.
const SURFACE_SPACING: f32 = 128.0;
const SURFACE_GAP: f32 = 6.0;
const MAX_SURFACE_LIGHTS: usize = 200;

impl<'a> Converter<'a, '_> {
    fn worldspawn(&self) -> Option<&'a Entity> {
        self.nodes.iter().map(|node| node.entity).find(|entity| entity.classname() == "worldspawn")
    }

    /// Where a spot light or a sun points.
    fn beam(&self, at: usize) -> Option<Vec3> {
        let node = &self.nodes[at];
        let aimed =
            self.target_of(at, |_| true).and_then(|it| (self.nodes[it].identity.place - node.origin).try_normalize());
        aimed.or_else(|| direction_of(node.entity, "mangle"))
    }

    pub(super) fn add_light(&mut self, at: usize, usual: f32, colour: Colour, flame: Option<f32>) {
        let node = &self.nodes[at];
        let entity = node.entity;
        // Half-Life gives a colour and a brightness in one key.
        let value = entity.numbers("_light").get(3).copied().unwrap_or(entity.number_or("light", usual));
        // One below zero darkens, which no lamp can.
        if value <= 0.0 || is_sun(entity) {
            return;
        }
        let (beam, none) = (self.beam(at), Entity::default());
        let light = Light {
            colour: colour_of(entity, "_color").or(colour_of(entity, "_light")).map_or(colour, bytes),
            switchable: self.is_targeted(at),
            ..light_units::light_of(entity, self.worldspawn().unwrap_or(&none), value, beam.is_some(), self.space)
        };
        let places = entity.get("_surface").map_or_else(|| vec![node.origin], |texture| self.points_on(texture));
        for (number, place) in places.into_iter().enumerate() {
            let rotation = beam.map_or(Vec3::ZERO, rotation_along);
            let off = light.switchable && entity.has_flag(START_OFF);
            let part = if number == 0 { String::new() } else { (number + 1).to_string() };
            let id = self.add(at, &part, Object { rotation, off, ..Object::new(ObjectKind::Light(light), place) });
            self.change(id, |object| object.not_on.clear());
            self.wires[at].effects.extend(light.switchable.then_some((0.0, Action::Toggle(Target::Object(id)))));
        }
        flame.inspect(|&units| self.add_flame(at, units));
    }

    /// Where the copies of a surface light go: in front of the world's faces that have this texture. A liquid needs
    /// none, since it glows.
    fn points_on(&self, texture: &str) -> Vec<Vec3> {
        let name = texture.strip_prefix('+').and_then(|it| it.get(1..)).unwrap_or(texture).to_lowercase();
        let brushes = self.draft.level.objects.values().flat_map(Object::brushes);
        let solids = Vec::from_iter(brushes.filter(|brush| brush.contents == Contents::Solid));
        let (spacing, gap) = (self.space.metres(SURFACE_SPACING), self.space.metres(SURFACE_GAP));
        let mut points = Vec::<(Vec3, Vec3)>::new();
        for (brush, index) in solids.iter().flat_map(|brush| (0..brush.faces().len()).map(move |index| (brush, index)))
        {
            let face = &brush.faces()[index];
            let stem = face.texture.picture.stem();
            if name.is_empty() || !stem.to_lowercase().ends_with(&name) {
                continue;
            }
            for point in grid_on(brush, index, spacing).map(|point| point + face.normal() * gap) {
                if points.len() < MAX_SURFACE_LIGHTS
                    && points.iter().all(|(other, normal)| {
                        other.distance(point) > spacing * 0.25 || normal.dot(face.normal()) < 0.5
                    })
                    && !solids.iter().any(|solid| is_inside(solid, point))
                {
                    points.push((point, face.normal()));
                }
            }
        }
        points.into_iter().map(|(point, _)| point).collect()
    }

    pub(super) fn set_environment(&mut self, world: &Entity) {
        let own_sky = world.get("_ridgeline_sky").map(AssetPath::from).filter(|sky| self.has_file(sky));
        let sky = own_sky.or_else(|| self.context.textures.sky());
        let lamps = || (0..self.nodes.len()).filter(|&at| matches!(self.nodes[at].role, Role::Light { .. }));
        let is_lit = lamps().next().is_some() || world.number("_sunlight").is_some();
        let sun = lamps().find(|&at| is_sun(self.nodes[at].entity)).map(|at| (self.nodes[at].entity, self.beam(at)));
        let level = &mut self.draft.level;
        level.title = world.get("message").map_or(self.context.report.level.clone(), plain_text);
        let environment = &mut level.environment;
        (environment.sky, environment.movement) = (sky, self.context.table.movement);
        if let Some(density) = world.number("fog").or(world.number("_fog")).filter(|density| *density > 0.0) {
            let visibility = (self.space.metres(128.0) / density).clamp(20.0, 1000.0).round();
            environment.fog = (visibility * 0.1, visibility * 1.5);
        }
        if is_lit {
            light_units::set_daylight(environment, world, sun);
        }
        let has_dark_textures = is_lit && world.get("wad").is_some_and(|wad| !wad.is_empty());
        if has_dark_textures {
            environment.grade.exposure = WAD_EXPOSURE;
        }
        let least = world.number("_minlight").or(world.number("light"));
        let least = least.unwrap_or(if has_dark_textures { WAD_MINLIGHT } else { 0.0 });
        self.add_minlight(world, if is_lit { least } else { UNLIT_MAP });
    }

    /// An interior round the whole map.
    fn add_minlight(&mut self, world: &Entity, value: f32) {
        let brushes = self.draft.level.objects.values().flat_map(Object::brushes);
        let Some(bounds) = brushes.map(|brush| brush.bounds()).reduce(Aabb::union).filter(|_| value > 0.0) else {
            return;
        };
        let ambient = even_light(value, colour_of(world, "_minlight_color"));
        let kind =
            ObjectKind::Interior(Interior { ambient, visibility: *ranges::VISIBILITY.end(), ..Interior::default() });
        let object = Object::new(kind, bounds.centre().with_y(bounds.min.y - 1.0));
        // It is locked, or it would be in the way of every click.
        let object =
            Object { name: MINLIGHT.into(), scale: bounds.size() + Vec3::new(2.0, 6.0, 2.0), locked: true, ..object };
        self.draft.add_object(Identity::new(MINLIGHT, object.scale, Some(""), object.position), object);
    }
}

/// Points that cover a face evenly, no more than `spacing` apart.
fn grid_on(brush: &Brush, face: usize, spacing: f32) -> impl Iterator<Item = Vec3> {
    let normal = brush.faces()[face].normal();
    let (across, up) = normal.any_orthonormal_pair();
    let axes = Mat3::from_cols(across, up, normal);
    let flat = Aabb::from_points(brush.polygon(face).map(|corner| axes.transpose() * corner)).unwrap_or(Aabb::UNIT);
    let counts = (flat.size() / spacing - 0.01).ceil().clamp(Vec3::ONE, Vec3::splat(16.0));
    let cells =
        (0..counts.x as u8).flat_map(move |x| (0..counts.y as u8).map(move |y| Vec3::new(x.into(), y.into(), 0.0)));
    let points = cells.map(move |cell| axes * (flat.min + flat.size() * (cell + 0.5) / counts));
    points.filter(move |point| is_inside(brush, point - normal * 0.01))
}

fn is_inside(brush: &Brush, point: Vec3) -> bool {
    brush.faces().iter().all(|face| face.plane.normal.dot(point.as_dvec3()) < face.plane.distance)
}

fn is_sun(entity: &Entity) -> bool {
    entity.number("_sun").is_some_and(|it| it != 0.0) || entity.classname() == "light_environment"
}
