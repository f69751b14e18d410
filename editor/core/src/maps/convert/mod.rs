//! Turns a map's entities into a level's objects and triggers, as the project's table says.

mod atmosphere;
mod brushes;
mod doors;
mod groups;
mod lighting;
mod platforms;
mod points;
mod wiring;
mod zones;

pub(super) use lighting::MINLIGHT;
pub(super) use points::FEET;
pub(super) use zones::ZONE_MARGIN;

use std::collections::{BTreeMap, BTreeSet};

use glam::{DVec3, Vec3};
use ridgeline_formats::{
    AssetPath,
    bounds::Aabb,
    brush::{Brush, Contents},
    io::source::Source,
    project::{
        Definitions, Id, Terrain,
        definitions::Difficulty,
        object::{Object, ObjectKind},
    },
};
use ridgeline_import::map::{Entity, Map, MapSpace, to_level_axes};

use self::{groups::Membership, wiring::Wire};
use super::{
    draft::{Draft, Identity},
    report::ImportReport,
    table::{EntityTable, Role},
    textures::TextureImport,
};

/// The spawnflag that leaves an entity out on each difficulty.
pub(super) const DIFFICULTY_FLAGS: [(u32, Difficulty); 3] =
    [(256, Difficulty::Easy), (512, Difficulty::Normal), (1024, Difficulty::Hard)];

/// An entity that is in the single-player game.
struct Node<'a> {
    /// In the map's file.
    index: usize,
    entity: &'a Entity,
    role: &'a Role,
    membership: Membership,
    not_on: Vec<Difficulty>,
    /// Those of a brush entity, in the level's space.
    brushes: Vec<Brush>,
    bounds: Option<Aabb>,
    origin: Vec3,
    identity: Identity,
}

pub(super) struct Context<'a, 't> {
    pub(super) table: &'a EntityTable,
    pub(super) source: &'a dyn Source,
    /// The game's other levels.
    pub(super) levels: &'a [String],
    pub(super) definitions: &'a mut Definitions,
    pub(super) textures: &'a mut TextureImport<'t>,
    pub(super) report: &'a mut ImportReport,
}

struct Converter<'a, 't> {
    context: Context<'a, 't>,
    space: MapSpace,
    nodes: &'a [Node<'a>],
    /// The nodes that have each targetname.
    named: BTreeMap<&'a str, Vec<usize>>,
    /// Every target.
    targeted: BTreeSet<&'a str>,
    /// One for each node.
    wires: Vec<Wire>,
    draft: Draft,
}

pub(super) fn convert(map: &Map, mut context: Context) -> Draft {
    let (mut draft, mut nodes, table) = (Draft::default(), Vec::new(), context.table);
    draft.level.terrain = Terrain::absent();
    for (index, (entity, membership)) in map.entities.iter().zip(groups::memberships(map)).enumerate() {
        let left_out = DIFFICULTY_FLAGS.iter().filter(|(flag, _)| entity.has_flag(*flag));
        let not_on = Vec::from_iter(left_out.map(|it| it.1).filter(|_| entity.classname() != "worldspawn"));
        if membership.is_omitted || not_on.len() == DIFFICULTY_FLAGS.len() {
            continue;
        }
        let role = table.role_of(entity).unwrap_or_else(|| {
            *context.report.unmatched.entry(entity.classname().into()).or_default() += 1;
            let is_seen = !entity.brushes.is_empty() && !entity.classname().starts_with("trigger_");
            if is_seen { &Role::Wall(Contents::Solid) } else { &Role::Ignore }
        });
        let (brushes, identity) = Default::default();
        let origin = table.space().to_level(
            entity.vector("origin").unwrap_or_default().clamp_length_max(2e4 * table.space().units_per_metre),
        );
        let mut node = Node { index, entity, role, membership, not_on, brushes, bounds: None, origin, identity };
        node.read_brushes(&mut context, &mut draft);
        nodes.push(node);
    }
    let mut named = BTreeMap::<_, Vec<_>>::new();
    for (at, node) in nodes.iter().enumerate() {
        node.name().into_iter().for_each(|name| named.entry(name).or_default().push(at));
    }
    // A light's target only aims it.
    let firing = nodes.iter().filter(|node| !matches!(node.role, Role::Light { .. }));
    let targeted = firing.flat_map(|node| node.targets("target")).collect();
    let wires = nodes.iter().map(|_| Wire::default()).collect();
    let mut converter = Converter { context, space: table.space(), nodes: &nodes, named, targeted, wires, draft };
    (0..nodes.len()).for_each(|at| converter.convert_node(at));
    converter.link_doors();
    converter.add_teleports();
    converter.connect();
    converter.set_environment(map.worldspawn().unwrap_or(&Entity::default()));
    converter.draft
}

impl<'a> Node<'a> {
    fn name(&self) -> Option<&'a str> {
        self.entity.get("targetname")
    }

    /// Those of `target` or `killtarget`, with the numbered ones that many mods add.
    fn targets(&self, key: &'static str) -> impl Iterator<Item = &'a str> + use<'a> {
        let entity = self.entity;
        ["", "2", "3", "4"].into_iter().filter_map(move |number| entity.get(&format!("{key}{number}")))
    }

    /// What its objects and triggers are called.
    fn label(&self) -> String {
        let classname = self.entity.classname();
        self.name().map_or(classname.into(), |name| format!("{classname} {name}"))
    }

    /// Degrees of pitch and yaw in the map, where more pitch is further down.
    fn angles(&self) -> [f32; 2] {
        match (self.entity.number("angle"), self.entity.vector("angles")) {
            (Some(-1.0), _) => [-90.0, 0.0],
            (Some(-2.0), _) => [90.0, 0.0],
            (Some(yaw), _) => [0.0, yaw],
            (None, Some(angles)) if angles.y == -1.0 || angles.y == -2.0 => [(angles.y as f32 + 1.5) * -180.0, 0.0],
            (None, angles) => angles.unwrap_or_default().truncate().as_vec2().into(),
        }
    }

    fn yaw(&self) -> f32 {
        (self.angles()[1] + 90.0).rem_euclid(360.0) - 180.0
    }

    fn direction(&self) -> Vec3 {
        let [pitch, yaw] = self.angles().map(|degrees| f64::from(degrees).to_radians());
        let direction = DVec3::new(yaw.cos() * pitch.cos(), yaw.sin() * pitch.cos(), -pitch.sin());
        ((to_level_axes(direction) * 1e6).round() / 1e6 + 0.0).as_vec3()
    }

    /// Seconds before it goes back, or can be set off again. None is never.
    fn wait(&self, default: f32) -> Option<f32> {
        Some(self.entity.number_or("wait", default)).filter(|seconds| (0.0..3600.0).contains(seconds))
    }

    fn is_shootable(&self) -> bool {
        self.entity.number("health").is_some_and(|health| health > 0.0)
    }

    fn message(&self) -> Option<String> {
        self.entity.get("message").map(plain_text).filter(|text| !text.is_empty())
    }
}

/// Without Quake's line breaks, which were for a narrow screen, and its marks for coloured letters.
fn plain_text(text: &str) -> String {
    Vec::from_iter(text.replace("\\n", " ").replace("\\b", "").split_whitespace()).join(" ")
}

impl<'a> Converter<'a, '_> {
    fn convert_node(&mut self, at: usize) {
        match self.nodes[at].role {
            Role::Wall(_) | Role::Breakable => self.add_wall(at),
            Role::SecretDoor => self.add_secret_door(at),
            Role::Button => self.add_button(at),
            Role::Lift => self.add_lift(at),
            Role::Train => self.add_train(at),
            Role::Trigger { repeats } => self.add_trigger(at, *repeats),
            Role::Secret => self.add_trigger(at, false),
            Role::Relay | Role::Counter => self.wires[at].passes_on = true,
            Role::Ladder => _ = self.add_zone(at, ObjectKind::Ladder),
            Role::Push => self.add_push(at),
            Role::Hurt => self.add_hurt(at),
            Role::Exit => self.add_exit(at),
            Role::Shooter { repeats, projectile } => self.add_shooter(at, *repeats, projectile),
            Role::Start | Role::SpareStart => self.add_start(at),
            Role::Light { light, colour, flame } => self.add_light(at, *light, *colour, *flame),
            Role::Emitter(emitter) => self.add_emitter(at, emitter),
            Role::Sound(sound) => self.add_sound(at, sound),
            Role::Enemy { kind, size, swims } => self.add_enemy(at, kind, *size, *swims),
            Role::Pickup { kind, offset } => self.add_pickup(at, kind, *offset),
            Role::Prop { model, offset, hangs, behaviours, breakable } => {
                self.add_prop(at, model, *offset, *hangs, behaviours, breakable)
            }
            // These need to know of other entities first.
            Role::Door { .. } | Role::Teleport => {}
            Role::Brushes(_) | Role::PathCorner | Role::Marker | Role::Ignore => {}
        }
    }

    /// One of a node's objects. `part` tells it from the others.
    fn add(&mut self, at: usize, part: &str, object: Object) -> Id {
        let node = &self.nodes[at];
        let name = if part.is_empty() { node.label() } else { format!("{} ({part})", node.label()) };
        let object = node.membership.applied_to(Object { name, not_on: node.not_on.clone(), ..object });
        let is_removable = object.can_behave();
        let id = self.draft.add_object(node.identity.part(part), object);
        self.wires[at].objects.extend(is_removable.then_some(id));
        id
    }

    fn change(&mut self, id: Id, change: impl FnOnce(&mut Object)) {
        if let Some(object) = self.draft.level.objects.get_mut(&id) {
            change(object);
        }
    }

    fn is_targeted(&self, at: usize) -> bool {
        self.nodes[at].name().is_some_and(|name| self.targeted.contains(name))
    }

    /// The first node that this one's target names, of those that `accepts` takes.
    fn target_of(&self, at: usize, accepts: impl Fn(&Role) -> bool) -> Option<usize> {
        let named = self.named.get(self.nodes[at].entity.get("target")?)?;
        named.iter().copied().find(|&other| accepts(self.nodes[other].role))
    }

    fn warn(&mut self, at: usize, what: &str) {
        let Node { entity, index, .. } = self.nodes[at];
        self.context.report.warn(format!("{} {what}", entity.describe(index)));
    }

    fn has_file(&self, path: &AssetPath) -> bool {
        self.context.source.read(path).is_ok()
    }

    /// One of the starter kit's, unless the project has done away with it.
    fn sound(&self, name: &str) -> Option<AssetPath> {
        Some(AssetPath::from(format!("assets/sounds/{name}.wav"))).filter(|path| self.has_file(path))
    }
}
