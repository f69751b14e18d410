//! The checks' own copy of a level, so that they never block an edit.

use std::{collections::BTreeSet, sync::Arc};

use glam::{Vec2, Vec3, Vec3Swizzles};
use ridgeline_formats::{
    assets::{Assets, import},
    project::{
        Definitions, Id, Level, Project,
        object::{Object, ObjectKind},
        story::Target,
    },
};
use ridgeline_sim::{Inventory, World, story::unplaced_name};

pub(super) struct CheckContext {
    pub project: Project,
    pub level_name: String,
    pub level: Level,
    pub world: World,
    pub assets: Arc<Assets>,
    /// Starts, and the objects that play changes. The story is checked over these alone, however much scenery there is.
    pub dynamic: BTreeSet<Id>,
    /// The most that the player can bring from other levels. None is a new game's loadout.
    pub carried: Option<Inventory>,
}

pub(super) fn is_dynamic(object: &Object) -> bool {
    object.is_dynamic() || object.kind == ObjectKind::Start
}

impl CheckContext {
    pub(super) fn new(project: Project, level_name: String, level: Level, assets: Arc<Assets>) -> Self {
        let dynamic = level.objects.iter().filter(|(_, object)| is_dynamic(object)).map(|(&id, _)| id).collect();
        let world = World::new(&level, &project.definitions, &assets);
        Self { world, project, level_name, level, assets, dynamic, carried: None }
    }

    pub(super) fn definitions(&self) -> &Definitions {
        &self.project.definitions
    }

    pub(super) fn dynamic(&self) -> impl Iterator<Item = (Id, &Object)> + Clone {
        self.dynamic.iter().map(|id| (*id, &self.level.objects[id]))
    }

    /// The one that the game uses.
    pub(super) fn start(&self) -> Option<(Id, &Object)> {
        self.dynamic().find(|(_, object)| object.kind == ObjectKind::Start)
    }

    /// The objects of a target that play can change.
    pub(super) fn members(&self, target: &Target) -> Vec<Id> {
        match target {
            Target::Object(id) => self.dynamic.get(id).copied().into_iter().collect(),
            Target::Group(group) => self.dynamic().filter(|(_, it)| it.in_group(group)).map(|(id, _)| id).collect(),
        }
    }

    pub(super) fn position(&self, id: Id) -> Option<Vec3> {
        let object = self.level.objects.get(&id).map(|object| object.position);
        object.or_else(|| Some(self.level.waypoints.get(&id)?.position))
    }

    /// A level with no terrain has no edge.
    pub(super) fn is_on_map(&self, place: Vec3) -> bool {
        let terrain = &self.level.terrain;
        terrain.is_absent || place.xz().clamp(Vec2::ZERO, terrain.size()) == place.xz()
    }

    pub(super) fn on_ground(&self, place: Vec3) -> Vec3 {
        place.with_y(self.level.terrain.height_at(place.x, place.z))
    }

    /// Any item, as a message names it.
    pub(super) fn name(&self, id: Id) -> String {
        if let Some(name) = unplaced_name(id) {
            return name.into();
        }
        let level = &self.level;
        let (what, given) = if let Some(object) = level.objects.get(&id) {
            (noun(object), object.name.as_str())
        } else if let Some(trigger) = level.triggers.get(&id) {
            ("trigger".into(), trigger.name.as_str())
        } else if let Some(route) = level.routes.get(&id) {
            ("route".into(), route.name.as_str())
        } else {
            (if level.waypoints.contains_key(&id) { "waypoint" } else { "item" }.into(), "")
        };
        match given {
            "" => format!("{what} #{}", id.0),
            _ if what == "shape" || what == "brush" => format!("\"{given}\""),
            _ => format!("{what} \"{given}\""),
        }
    }
}

fn noun(object: &Object) -> String {
    if let Some(behaviour) = object.behaviours.first().filter(|_| object.motion().is_none()) {
        return behaviour.kind().title().to_lowercase();
    }
    let noun = match &object.kind {
        ObjectKind::Prop(prop) if prop.is_brushwork() && prop.motion.is_some() => {
            let size = object.brush_bounds().map_or(Vec3::ONE, |bounds| bounds.size()) * object.scale;
            if size.y < size.x.min(size.z) { "platform" } else { "door" }
        }
        ObjectKind::Prop(prop) if prop.shape.is_some() => "shape",
        ObjectKind::Prop(prop) if prop.room.is_some() => "room",
        ObjectKind::Prop(prop) if prop.is_brushwork() => "brush",
        ObjectKind::Prop(prop) => prop.part.as_deref().unwrap_or(import::display_name(&prop.model)),
        ObjectKind::Billboard(billboard) => import::display_name(&billboard.texture),
        ObjectKind::Enemy(enemy) => &enemy.kind,
        ObjectKind::Pickup(pickup) => &pickup.kind,
        ObjectKind::Light(_) => "light",
        ObjectKind::Emitter(_) => "emitter",
        ObjectKind::Decal(_) => "decal",
        ObjectKind::Sound(_) => "sound",
        ObjectKind::Zone => "zone",
        ObjectKind::Ladder => "ladder",
        ObjectKind::Start => "start",
        ObjectKind::Exit => "exit",
        ObjectKind::Interior(_) => "",
    };
    if noun.is_empty() { "object".into() } else { noun.replace('_', " ") }
}
