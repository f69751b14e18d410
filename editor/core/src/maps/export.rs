//! Writes a level's brushwork, and the objects that the table can turn back into entities, as a Valve 220 map.

use std::{
    collections::{BTreeMap, BTreeSet},
    fmt,
    path::{Path, PathBuf},
    sync::Arc,
};

use glam::{DVec3, Vec3};
use ridgeline_formats::{
    Error, Result,
    assets::Assets,
    bounds::Aabb,
    brush::{Brush, Contents, FaceKind, FaceTexture},
    io::{
        source::Source,
        store::{self, Disk},
    },
    project::{
        Colour, Id, Level, Project,
        behaviours::Behaviour,
        light::LampMode,
        object::{DoorMotion, Object, ObjectKind, OpenMode},
        story::{Action, Target, Trigger, TriggerEvent},
    },
};
use ridgeline_import::map::{self, Entity, Map, MapBrush, MapSpace, Surface, to_map_axes};

use super::{
    convert::{DIFFICULTY_FLAGS, FEET, MINLIGHT, ZONE_MARGIN},
    light_units::{START_OFF, daylight_keys, even_light_keys, lamp_keys},
    table::{EntityTable, Role, SWIMMING, split_flag},
    textures::{USUAL_TEXELS, texels_of},
    trenchbroom::{game_name, texture_name},
};
use crate::document::Document;

/// The worldspawn's key that says that Ridgeline wrote the map.
pub(super) const EXPORT_KEY: &str = "_ridgeline";

/// All that is needed to write a map, separate from the document so that another thread can do it.
#[derive(Clone)]
pub struct MapExport {
    root: PathBuf,
    level: Level,
    project: Project,
    source: Arc<dyn Source>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct ExportReport {
    pub brushes: usize,
    pub entities: usize,
    /// The objects and triggers that no entity stands for.
    pub left_out: usize,
}

impl fmt::Display for ExportReport {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { brushes, entities, left_out } = self;
        write!(f, "Brushes: {brushes}. Entities: {entities}. Objects and triggers that a map can't hold: {left_out}")
    }
}

impl MapExport {
    /// Of the open level as it is now, saved or not.
    pub fn new(document: &Document) -> Self {
        let (level, project) = (document.level().clone(), document.project().clone());
        Self { root: document.root().into(), level, project, source: document.source() }
    }

    /// It replaces only a map that it wrote itself, since any other is somebody's original.
    pub fn write(&self, file: &Path, disk: &dyn Disk) -> Result<ExportReport> {
        let is_ours = || Map::read(file).is_ok_and(|it| it.worldspawn().is_some_and(|it| it.get(EXPORT_KEY).is_some()));
        if !map::is_map(file) {
            return Err(Error::new(file.display(), "the name must end in .map"));
        } else if file.exists() && !is_ours() {
            return Err(Error::new(
                file.display(),
                "this is in the way and is not an exported map; choose another name",
            ));
        }
        let (table, assets) =
            (EntityTable::read(&*self.source)?, Assets::new(self.source.clone(), self.project.imports.clone()));
        let textures = std::path::absolute(self.root.join("assets")).unwrap_or_default();
        let mut world = Entity::new("worldspawn").with("mapversion", 220).with("message", &self.level.title);
        world = world.with(EXPORT_KEY, 1).with("_tb_textures", textures.display().to_string().replace('\\', "/"));
        world = self.level.environment.sky.iter().fold(world, |world, sky| world.with("_ridgeline_sky", sky));
        world = daylight_keys(&self.level.environment, world);
        if let Some(ambient) = self.level.objects.values().find_map(minlight) {
            world = even_light_keys(world, ["_minlight", "_minlight_color"], ambient);
        }
        let (entities, groups, named) = (vec![world], BTreeMap::new(), BTreeSet::new());
        let mut writer =
            Writer { level: &self.level, table: &table, space: table.space(), assets, entities, groups, named };
        let left_out = writer.write_level();
        let map = Map { entities: writer.entities };
        let text = format!("// Game: {}\n// Format: Valve\n{map}", game_name(&self.project));
        store::replace(disk, file, text.as_bytes())?;
        Ok(ExportReport { brushes: map.brush_count(), entities: map.entities.len(), left_out })
    }
}

struct Writer<'a> {
    level: &'a Level,
    table: &'a EntityTable,
    space: MapSpace,
    assets: Assets,
    entities: Vec<Entity>,
    /// The entity of each group, by its whole path.
    groups: BTreeMap<&'a str, usize>,
    /// The objects that an exported trigger acts on.
    named: BTreeSet<Id>,
}

fn words(vector: DVec3) -> String {
    let [x, y, z] = ((vector * 100.0).round() / 100.0 + 0.0).to_array();
    format!("{x} {y} {z}")
}

fn with_flag(entity: Entity, flag: u32) -> Entity {
    let flags = entity.number("spawnflags").unwrap_or(0.0) as u32 | flag;
    let others = entity.properties.iter().filter(|(key, _)| key != "spawnflags").cloned().collect();
    if flags == 0 { entity } else { Entity { properties: others, ..entity }.with("spawnflags", flags) }
}

/// The light of the interior that an import put round its map.
fn minlight(object: &Object) -> Option<Colour> {
    let ObjectKind::Interior(interior) = &object.kind else { return None };
    (object.name == MINLIGHT).then_some(interior.ambient)
}

/// The zone that sets a trigger off, if nothing else about it would be lost.
fn zone_of(trigger: &Trigger) -> Option<Id> {
    let TriggerEvent::Entered(zone) = trigger.when else { return None };
    trigger.conditions.is_empty().then_some(zone)
}

impl<'a> Writer<'a> {
    /// Returns how many objects and triggers are left out.
    fn write_level(&mut self) -> usize {
        let level = self.level;
        let mut by_zone = BTreeMap::<Id, Vec<Entity>>::new();
        let mut left_out = 0;
        for (id, trigger) in &level.triggers {
            match zone_of(trigger).and_then(|zone| Some((zone, self.trigger(*id, trigger, level.objects.get(&zone)?)?)))
            {
                Some((zone, entities)) => by_zone.entry(zone).or_default().extend(entities),
                None => left_out += 1,
            }
        }
        for (id, object) in &level.objects {
            let group = self.group(&object.group);
            let is_plain = object.is_brushwork() && object.motion().is_none() && !self.named.contains(id);
            let mut entities = by_zone.remove(id).unwrap_or_default();
            entities.extend(if is_plain { self.brushwork(object, group) } else { self.entities_of(*id, object) });
            left_out += usize::from(entities.is_empty() && !is_plain && minlight(object).is_none());
            entities.extend(object.light.as_ref().and_then(|_| self.light(object)).map(|it| self.with_name(*id, it)));
            let flags = DIFFICULTY_FLAGS.iter().filter(|(_, on)| object.not_on.contains(on)).map(|it| it.0).sum();
            for entity in entities.into_iter().map(|entity| with_flag(entity, flags)) {
                self.entities.push(if group == 0 { entity } else { entity.with("_tb_group", group) });
            }
        }
        left_out
    }

    /// The index of a group's entity, which is also its id in TrenchBroom. The worldspawn stands for no group.
    fn group(&mut self, path: &'a str) -> usize {
        let ends = path.match_indices('/').map(|it| it.0).chain([path.len()]).filter(|end| *end > 0);
        ends.fold(0, |parent, end| {
            *self.groups.entry(&path[..end]).or_insert_with(|| {
                let (id, name) = (self.entities.len(), path[..end].rsplit('/').next().unwrap_or_default());
                let group =
                    Entity::new("func_group").with("_tb_type", "_tb_group").with("_tb_name", name).with("_tb_id", id);
                self.entities.push(if parent == 0 { group } else { group.with("_tb_group", parent) });
                id
            })
        })
    }

    /// Of the classname that the object's name begins with if that suits, or else of the first that does.
    fn entity(&self, name: &str, suits: impl Fn(&Role) -> bool) -> Option<(Entity, &'a Role)> {
        let suited = self.table.entities.iter().filter(|(key, role)| !key.contains('*') && suits(role));
        let is_other = |classname: &str| name.split(' ').next() != Some(classname);
        let (key, role) = suited.min_by_key(|(key, _)| (is_other(split_flag(key).0), split_flag(key).1))?;
        Some((with_flag(Entity::new(split_flag(key).0), split_flag(key).1), role))
    }

    fn brush(&self, brush: &Brush) -> MapBrush {
        self.space.map_brush(brush, |texture| {
            let special = match (brush.contents, texture.kind) {
                (Contents::Clip, _) => "special/clip",
                (_, FaceKind::Sky) => map::ANY_SKY,
                (_, FaceKind::Hidden) => "special/skip",
                (_, FaceKind::Textured) if texture.picture.is_empty() => "__TB_empty",
                (_, FaceKind::Textured) => {
                    let texels = texels_of(&self.assets, &texture.picture).unwrap_or(USUAL_TEXELS);
                    return (texture_name(&texture.picture), texels);
                }
            };
            (special.into(), USUAL_TEXELS)
        })
    }

    /// Solid brushes join their group. The rest need an entity to say what they are, unless their textures do.
    fn brushwork(&mut self, object: &Object, group: usize) -> Vec<Entity> {
        let mut entities = Vec::new();
        for brush in object.brushes() {
            let written = self.brush(&brush);
            let is_liquid = written.faces.iter().any(|face| matches!(Surface::of(face), Surface::Liquid { .. }));
            let is_told = brush.contents == Contents::Clip || is_liquid == (brush.contents == Contents::Liquid);
            let role = if brush.contents == Contents::Solid {
                Role::Wall(brush.contents)
            } else {
                Role::Brushes(brush.contents)
            };
            match self
                .entity("func_wall", |it| *it == role)
                .filter(|_| !is_told || brush.contents == Contents::Decoration)
            {
                Some((entity, _)) => entities.push(Entity { brushes: vec![written], ..entity }),
                None => self.entities[group].brushes.push(written),
            }
        }
        entities
    }

    fn at(&self, entity: Entity, position: Vec3, offset: Vec3, yaw: f32) -> Entity {
        let origin = words(self.space.to_map(position) - offset.as_dvec3());
        entity.with("origin", origin).with("angle", ((yaw + 90.0).rem_euclid(360.0) * 100.0).round() / 100.0)
    }

    fn volume(&self, object: &Object, suits: Role) -> Option<Entity> {
        let (entity, _) = self.entity(&object.name, |role| *role == suits)?;
        let bounds = Aabb::UNIT.transformed(&object.transform());
        let margin = (Vec3::new(1.0, 0.0, 1.0) * self.space.metres(ZONE_MARGIN)).min(bounds.size() * 0.45);
        let brush = Brush::cuboid(Aabb { min: bounds.min + margin, max: bounds.max - margin }, &FaceTexture::default());
        let brush = self.space.map_brush(&brush.ok()?, |_| ("special/trigger".into(), USUAL_TEXELS));
        Some(Entity { brushes: vec![brush], ..entity })
    }

    /// A zone that fires a relay for each thing that the trigger opens, switches, removes or says. Its other actions are lost.
    fn trigger(&mut self, id: Id, trigger: &Trigger, zone: &Object) -> Option<Vec<Entity>> {
        let (name, (relay, _)) = (format!("trigger_{id}"), self.entity("", |role| *role == Role::Relay)?);
        let mut entities = vec![self.volume(zone, Role::Trigger { repeats: trigger.repeats })?.with("target", &name)];
        let mut delay = 0.0;
        for action in &trigger.actions {
            let relay =
                self.at(relay.clone(), zone.position, Vec3::ZERO, -90.0).with("targetname", &name).with("delay", delay);
            let key = if matches!(action, Action::Remove(_)) { "killtarget" } else { "target" };
            if let Action::Wait(seconds) = action {
                delay += seconds;
            } else if let Action::Say(line) = action {
                entities.push(relay.with("message", &line.text));
            } else if let Action::Open(target)
            | Action::Toggle(target)
            | Action::Remove(target)
            | Action::TurnOn(target)
            | Action::TurnOff(target) = action
            {
                let is_member = |(id, object): &(&Id, &Object)| match target {
                    Target::Object(only) => only == *id,
                    Target::Group(group) => object.in_group(group),
                };
                // A map can only toggle a light, which is right if the light is as it started.
                let turns_on = matches!(action, Action::TurnOn(_));
                let responds = |(_, object): &(&Id, &Object)| match turns_on || matches!(action, Action::TurnOff(_)) {
                    true => object.is_light_fitting() && object.off == turns_on,
                    false => object.kind != ObjectKind::Zone,
                };
                for (id, _) in self.level.objects.iter().filter(is_member).filter(responds) {
                    self.named.insert(*id);
                    entities.push(relay.clone().with(key, format!("object_{id}")));
                }
            }
        }
        (entities.len() > 1).then_some(entities)
    }

    fn entities_of(&self, id: Id, object: &Object) -> Vec<Entity> {
        let (name, feet) = (&object.name, Vec3::NEG_Z * FEET);
        let point = |(entity, role): (Entity, &Role)| {
            let offset =
                if let Role::Pickup { offset, .. } | Role::Prop { offset, .. } = role { *offset } else { feet };
            self.at(entity, object.position, offset, object.rotation.y)
        };
        let entity = match &object.kind {
            ObjectKind::Prop(_) if object.is_brushwork() => self.brush_entity(object),
            ObjectKind::Prop(prop) => {
                self.entity(name, |it| matches!(it, Role::Prop { model, .. } if *model == prop.model)).map(point)
            }
            ObjectKind::Enemy(enemy) => {
                let is_it = |kind: &str, swims: bool| {
                    enemy.kind == kind || (swims && enemy.kind.strip_prefix(SWIMMING) == Some(kind))
                };
                self.entity(name, |it| matches!(it, Role::Enemy { kind, swims, .. } if is_it(kind, *swims))).map(point)
            }
            ObjectKind::Pickup(pickup) => {
                self.entity(name, |it| matches!(it, Role::Pickup { kind, .. } if *kind == pickup.kind)).map(point)
            }
            ObjectKind::Light(_) => self.light(object),
            ObjectKind::Start => self.entity(name, |role| *role == Role::Start).map(point),
            ObjectKind::Exit => self.volume(object, Role::Exit),
            ObjectKind::Ladder => self.volume(object, Role::Ladder),
            ObjectKind::Zone => {
                return object.behaviours.iter().filter_map(|it| self.zone(id, object, it)).flatten().collect();
            }
            ObjectKind::Billboard(_) | ObjectKind::Interior(_) => None,
            ObjectKind::Emitter(_) | ObjectKind::Decal(_) | ObjectKind::Sound(_) => None,
        };
        Vec::from_iter(entity.map(|entity| self.with_name(id, entity)))
    }

    fn with_name(&self, id: Id, entity: Entity) -> Entity {
        if self.named.contains(&id) { entity.with("targetname", format!("object_{id}")) } else { entity }
    }

    /// A Light, or the light of an object that stays where it is.
    fn light(&self, object: &Object) -> Option<Entity> {
        let lamp = object.lamp().filter(|lamp| lamp.mode != LampMode::Moving)?;
        let (entity, _) = self.entity(&object.name, |it| matches!(it, Role::Light { .. }))?;
        let entity = lamp_keys(&lamp, self.space, entity).with("origin", words(self.space.to_map(lamp.position)));
        Some(with_flag(entity, if object.off { START_OFF } else { 0 }))
    }

    fn zone(&self, id: Id, object: &Object, behaviour: &Behaviour) -> Option<Vec<Entity>> {
        if let Behaviour::Hurt(hurt) = behaviour {
            return Some(vec![self.volume(object, Role::Hurt)?.with("dmg", hurt.damage)]);
        } else if let Behaviour::Secret(_) = behaviour {
            return Some(vec![self.volume(object, Role::Secret)?]);
        }
        let Behaviour::Teleporter(teleporter) = behaviour else { return None };
        let (name, (marker, _)) =
            (format!("exit_{id}"), self.entity("info_teleport_destination", |it| *it == Role::Marker)?);
        let (to, yaw) = (object.point(teleporter.to), object.rotation.y + teleporter.facing);
        let exit = self.at(marker, to, Vec3::Z * (27.0 - FEET), yaw).with("targetname", &name);
        Some(vec![self.volume(object, Role::Teleport)?.with("target", name), exit])
    }

    /// A lift, a door that slides, or else a wall.
    fn brush_entity(&self, object: &Object) -> Option<Entity> {
        let still = DoorMotion::default();
        let (motion, mut placed) = (object.motion().unwrap_or(&still), object.clone());
        let slide = to_map_axes((object.orientation() * motion.slide).as_dvec3()) * self.space.units_per_metre;
        let speed = (slide.length() / f64::from(motion.seconds)).round().max(1.0);
        let entity = if slide.length() < 0.5 || motion.opens == OpenMode::Always {
            self.entity("func_wall", |role| *role == Role::Wall(Contents::Solid))?.0
        } else if motion.opens == OpenMode::OnRide && slide.z > slide.length() * 0.999 {
            placed.position.y += self.space.metres(slide.z as f32);
            self.entity("", |role| *role == Role::Lift)?.0.with("height", slide.z.round()).with("speed", speed)
        } else {
            let (entity, Role::Door { keys }) = self.entity("", |role| matches!(role, Role::Door { .. }))? else {
                return None;
            };
            let key = keys.iter().find(|(_, key)| Some(*key) == motion.key.as_ref()).map_or(0, |it| *it.0);
            let size = object.brushes().iter().map(Brush::bounds).reduce(Aabb::union)?.size().as_dvec3();
            let way = slide.normalize();
            let lip = way.dot(to_map_axes(size).abs() * DVec3::new(1.0, -1.0, 1.0)).abs() * self.space.units_per_metre
                - slide.length();
            let yaw = way.y.atan2(way.x).to_degrees().rem_euclid(360.0);
            let entity = match way.z {
                z if z.abs() > 0.999 => entity.with("angle", if z > 0.0 { -1 } else { -2 }),
                z if z.abs() < 0.001 => entity.with("angle", (yaw * 100.0).round() / 100.0),
                z => entity.with("angles", words(DVec3::new(-z.asin().to_degrees(), yaw, 0.0))),
            };
            // Quake takes a lip of zero for its usual one. Each leaf is on its own here, and so is not linked there.
            let lip = Some((lip * 100.0).round() / 100.0).filter(|lip| *lip != 0.0).unwrap_or(0.01);
            let door = with_flag(entity, key | if motion.opens == OpenMode::ByTrigger { 4 } else { 0 });
            door.with("lip", lip).with("speed", speed).with("wait", motion.returns_after.unwrap_or(-1.0))
        };
        Some(Entity { brushes: placed.brushes().iter().map(|brush| self.brush(brush)).collect(), ..entity })
    }
}
