//! What the files that describe the kit's models and textures all use.

pub(crate) use glam::{Affine3A, Vec2, Vec3, vec2, vec3};
pub(crate) use ridgeline_formats::{import_settings::ColliderKind, model::ClipRole};

pub(crate) use crate::{
    canvas::{Canvas, Ink, bezier},
    colour::{Colour, hex, ramp, toned},
    generator::NamedFn,
    maths::*,
    modelling::{ClipDef, Limb, ModelBuilder, Paint, Pattern, Pose, primitives::*},
    random::Random,
};
