//! Every kind of edit, chosen by a random number.

use glam::{Vec2, Vec3};
use ridgeline_formats::{
    assets::heightmap::Heightmap,
    project::{
        Id,
        story::{Action, Target, Trigger, TriggerEvent},
    },
};

use crate::{
    brushes::csg,
    fixture::{Fixture, crate_at},
    objects::{Build, Place, Scatter, Snap, copy_paste, enemies, groups, selection::ObjectFlag, transform},
    terrain::{self, Sculpt, SculptMode},
    waypoints::PaintWaypoints,
};

pub(crate) const KINDS: u8 = 54;

fn random_terrain_edit(fixture: &mut Fixture, kind: u8, [x, z]: [f32; 2]) {
    let (document, progress) = (&mut fixture.session.document, &|_| true);
    let (before, [width, height]) = (&document.level().terrain, [x as usize + 30, z as usize + 30]);
    let replacement = match kind {
        0 => {
            let samples = (0..width * height).map(|index| (index % 251) as u16).collect();
            let heightmap = Heightmap { width, height, bits: 8, samples };
            terrain::import(before, &heightmap, terrain::HeightmapSettings::guess(&heightmap, before), progress)
        }
        1 if x < 20.0 => terrain::set_range(before, (-x, z + 1.0), progress),
        1 if x < 40.0 => terrain::resize(before, [width, height], 1.5, terrain::ResizeMode::Stretch, progress),
        1 => terrain::resize(before, [width, height], 1.0, terrain::ResizeMode::Anchor(Vec2::splat(0.5)), progress),
        2 => terrain::TerrainGenerator::new(terrain::Landform::ALL[width % 4], [width, height], 1.0)
            .generate(before, progress),
        _ => {
            let mut layers: Vec<_> = before.layers.iter().rev().cloned().collect();
            layers.resize(height % 4, Default::default());
            return document.step("Layers", |edit| edit.set_layers(layers));
        }
    };
    replacement.unwrap().apply(document);
}

fn random_object_edit(fixture: &mut Fixture, kind: u8, [x, z]: [f32; 2]) {
    let (session, snap) = (&mut fixture.session, Snap::default());
    session.selection = session.document.near(Vec2::new(x, z), 30.0).collect();
    let first = session.selection.first().copied().unwrap_or(Id(1));
    match kind {
        0 | 1 => fixture.drag(&mut Build::default(), false, &[[x, z], [z, x]]),
        2 => _ = csg::hollow(session, 0.5),
        3 => {
            session.selection.pop_first();
            _ = csg::carve(session);
        }
        4 => _ = groups::group(session),
        5 => _ = groups::ungroup(session),
        6 => _ = groups::rename(&mut session.document, "Group", "Squad"),
        7 => [ObjectFlag::Hidden, ObjectFlag::Locked][x as usize % 2].set(session, [first], z < 48.0),
        8 => transform::rotate(session, x),
        9 => transform::nudge(session, Vec3::new(x, 30.0, -z), snap),
        10 => transform::align_to_grid(session, snap),
        11 => {
            let Some(copy) = copy_paste::copy(session, snap) else { return };
            fixture.drag(&mut Place::prefab(copy.into()), false, &[[z, x], [x, z]]);
        }
        12 => {
            let mut scatter = Scatter::default();
            scatter.mix = vec![crate_at(Vec3::ZERO)];
            fixture.drag(&mut scatter, z < 16.0, &[[x, z]]);
        }
        _ => session.document.step("Add trigger", |edit| {
            let actions = vec![Action::Remove(Target::Group("Group".into()))].into();
            edit.add_trigger(Trigger { when: TriggerEvent::Used(first), actions, ..Trigger::default() });
        }),
    }
}

pub(crate) fn random_edit(fixture: &mut Fixture, kind: u8, [x, z]: [f32; 2]) {
    let session = &mut fixture.session;
    session.selection = session.document.near(Vec2::new(x, z), 20.0).collect();
    match kind {
        0..4 => random_terrain_edit(fixture, kind, [x, z]),
        4 => fixture.drag(&mut Place::new(crate_at(Vec3::ZERO)), false, &[[x, z], [z, x]]),
        5 | 6 => fixture.drag(&mut PaintWaypoints::default(), kind == 6, &[[x, z], [x, 30.0]]),
        7 => _ = copy_paste::delete(session),
        8 => copy_paste::duplicate(session, Snap::default()),
        9 => transform::drop_to_surface(session),
        10 => enemies::make_enemies(session).unwrap(),
        26.. => random_object_edit(fixture, (kind - 26) % 14, [x, z]),
        _ => {
            let mut tool = Sculpt::new(SculptMode::ALL[usize::from(kind - 11).min(SculptMode::ALL.len() - 1)]);
            tool.brush.layer = x as usize % 2;
            fixture.drag(&mut tool, z < 12.0, &[[x, z], [z, x]]);
        }
    }
    fixture.refresh();
}
