//! The kit's one palette. Friends and their gear are teal and cream; enemies are red and iron.

use crate::modelling::{ModelBuilder, Paint, Pattern::*, primitives::Triple};

pub(super) const TIMBER: Paint = Paint(0xb0743f, Timber);
pub(super) const DARK_TIMBER: Paint = Paint(0x855636, Timber);
pub(super) const PLANKS: Paint = Paint(0xc99254, Planks(0.25));
pub(super) const MASONRY: Paint = Paint(0xb8aa94, Masonry(0.375));
pub(super) const STONE: Paint = Paint(0xc6b89e, Rock(0xd0c3a4));
pub(super) const PLASTER: Paint = Paint(0xfbe6b6, Plaster);
pub(super) const TILES: Paint = Paint(0xc9603c, Tiles(0.36));

pub(super) const STEEL: Paint = Paint(0xa3adb8, Metal);
pub(super) const IRON: Paint = Paint(0x565b6e, Metal);
pub(super) const BRASS: Paint = Paint(0xe2ab42, Metal);
pub(super) const TEAL: Paint = Paint(0x2f9c9a, Metal);
pub(super) const RED: Paint = Paint(0xd6432f, Metal);
pub(super) const ORANGE: Paint = Paint(0xec8a2e, Metal);
pub(super) const OLIVE: Paint = Paint(0x7d9144, Metal);
pub(super) const CREAM: Paint = Paint(0xefe4c8, Metal);
pub(super) const HAZARD: Paint = Paint(0xf2bb38, Hazard(0.14));

pub(super) const RUBBER: Paint = Paint(0x3d3a48, Plain);
pub(super) const LEATHER: Paint = Paint(0x8a5634, Plain);
pub(super) const CLOTH: Paint = Paint(0xdcc595, Plain);
pub(super) const SKIN: Paint = Paint(0xe8ab7e, Plain);

pub(super) const AMBER_LIGHT: Paint = Paint(0xffd35e, Glow);
pub(super) const FIRE_LIGHT: Paint = Paint(0xff8a30, Glow);
pub(super) const CYAN_LIGHT: Paint = Paint(0x86f7e8, Glow);

/// For holes, slits and vents.
pub(super) const SOOT: u32 = 0x231f2a;

/// Paints the enemy's badge, a slit eye, on the latest piece where it faces -Z.
pub(super) fn badge(m: &mut ModelBuilder, centre: Triple, width: f32) {
    m.dot(CREAM.0, centre, [width / 2.0, width * 0.3, 0.2]).dot(SOOT, centre, [width * 0.09, width * 0.25, 0.2]);
}
