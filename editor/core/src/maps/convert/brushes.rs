//! The world's brushes, each an object, and the brush entities that never move.

use std::collections::BTreeSet;

use glam::{DVec2, Vec3};
use ridgeline_formats::{
    bounds::Aabb,
    brush::{Brush, Contents, FaceKind, FaceTexture},
    project::{
        Id,
        behaviours::{Behaviour, Hurt},
        object::{Breakable, DoorMotion, Object, ObjectKind},
        story::{Action, Target, TriggerEvent},
    },
};
use ridgeline_import::map::{Liquid, MapBrush, Surface};

use super::{Context, Converter, Node, wiring::Cue};
use crate::maps::{
    draft::{Draft, Identity},
    table::Role,
};

/// What fills a brush, which its textures say. None if it is not in the game.
fn contents_of(brush: &MapBrush, role: &Role) -> Option<(Contents, Option<Liquid>)> {
    let surfaces = Vec::from_iter(brush.faces.iter().map(Surface::of));
    let liquid = |surface: &Surface| if let Surface::Liquid { kind, .. } = surface { Some(*kind) } else { None };
    let is_seen = surfaces.iter().any(|surface| surface.needs_picture() || *surface == Surface::Blank);
    let is_clip = surfaces.contains(&Surface::Clip) && !is_seen;
    let usual = if let Role::Brushes(contents) | Role::Wall(contents) = role { *contents } else { Contents::Solid };
    match surfaces.iter().find_map(liquid).filter(|_| matches!(role, Role::Brushes(_))) {
        _ if surfaces.contains(&Surface::Hint) && !is_seen => None,
        _ if is_clip => (*role != Role::Wall(Contents::Decoration)).then_some((Contents::Clip, None)),
        Some(Liquid::Portal) => Some((Contents::Decoration, None)),
        Some(kind) if usual != Contents::Decoration => Some((Contents::Liquid, Some(kind))),
        _ => Some((usual, None)),
    }
}

/// To the millimetre, whatever the order of the faces.
fn corners(brushes: &[Brush]) -> BTreeSet<[i32; 3]> {
    brushes.iter().flat_map(Brush::corners).map(|corner| (corner * 1000.0).round().as_ivec3().into()).collect()
}

impl Node<'_> {
    /// Also gives it its identity. The brushes of the world go straight into the level.
    pub(super) fn read_brushes(&mut self, context: &mut Context, draft: &mut Draft) {
        let (entity, table) = (self.entity, context.table);
        let is_volume = self.role.is_volume() || *self.role == Role::Ignore;
        // An alpha of zero stands for the default.
        let opacity = Some(entity.number_or("alpha", 1.0)).filter(|alpha| (0.0..1.0).contains(alpha)).unwrap_or(1.0);
        for (number, source) in entity.brushes.iter().enumerate() {
            let Some((contents, liquid)) = contents_of(source, self.role) else { continue };
            let look = |face: &_| match is_volume {
                true => (hidden(), DVec2::ONE),
                false => {
                    let (texture, texels) = context.textures.look(face);
                    (FaceTexture { opacity, ..texture }, texels)
                }
            };
            match table.space().brushes(source, contents, look) {
                Err(cause) => context.report.warnings.push(entity.describe_broken_brush(self.index, number, &cause)),
                Ok(brushes) if matches!(self.role, Role::Brushes(_)) => {
                    let Some(mut object) = Object::from_brushes(&brushes) else { continue };
                    let (name, damage) = match liquid {
                        Some(Liquid::Lava) => ("Lava", table.lava_damage),
                        Some(Liquid::Slime) => ("Slime", table.slime_damage),
                        Some(Liquid::Water | Liquid::Portal) => ("Water", 0.0),
                        None => ("", 0.0),
                    };
                    let hurt = Hurt { damage, fire: liquid == Some(Liquid::Lava), enemies: false, sound: None };
                    object.behaviours.extend((damage > 0.0).then_some(Behaviour::Hurt(hurt)));
                    object.name = name.into();
                    let textures = BTreeSet::from_iter(source.faces.iter().map(|face| face.texture.as_str()));
                    let kin = format!("{} {textures:?}", source.faces.len());
                    let identity = Identity::new("brush", corners(&brushes), Some(&kin), object.position);
                    draft.add_object(identity, self.membership.applied_to(object));
                }
                Ok(brushes) => self.brushes.extend(brushes),
            }
        }
        self.bounds = self.brushes.iter().map(Brush::bounds).reduce(Aabb::union);
        let place = self.bounds.map_or(self.origin, Aabb::centre);
        let kin = format!("{:?}", [self.name(), entity.get("target")]);
        let exactly = (place * 100.0).round().as_ivec3().to_array();
        self.identity = Identity::new(entity.classname(), exactly, Some(&kin), place);
    }
}

fn hidden() -> FaceTexture {
    FaceTexture { kind: FaceKind::Hidden, ..Default::default() }
}

impl Role {
    /// Whether its brushes only mark out a space.
    pub(in crate::maps) fn is_volume(&self) -> bool {
        use Role::*;
        matches!(self, Ladder | Trigger { .. } | Secret | Teleport | Push | Hurt | Exit)
    }
}

impl Converter<'_, '_> {
    /// A node's brushes as one object, which is placed `shift` metres from where they were drawn.
    pub(super) fn add_solid(&mut self, at: usize, part: &str, shift: Vec3, motion: Option<DoorMotion>) -> Option<Id> {
        let mut object = Object::from_brushes(&self.nodes[at].brushes)?;
        object.position += shift.clamp_length_max(2e4);
        if let ObjectKind::Prop(prop) = &mut object.kind {
            prop.motion = motion.map(Box::new);
        }
        Some(self.add(at, part, object))
    }

    pub(super) fn add_wall(&mut self, at: usize) {
        let node = &self.nodes[at];
        let Some(id) = self.add_solid(at, "", Vec3::ZERO, None).filter(|_| *node.role == Role::Breakable) else {
            return;
        };
        let (health, sound) = (node.entity.number_or("health", 20.0), self.sound("crumble"));
        self.change(id, |object| {
            if let ObjectKind::Prop(prop) = &mut object.kind {
                prop.breakable = Some(Breakable { health, sound, ..Breakable::default() }.into());
            }
        });
        self.wires[at].cues.push(Cue::once(TriggerEvent::Killed(id)));
        self.wires[at].effects.push((0.0, Action::Remove(Target::Object(id))));
    }
}
