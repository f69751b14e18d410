//! Importing a Quake map and opening its level, against one with a tenth of the brushes.

use std::fs;

use glam::{DVec2, Vec2, Vec3, vec3};
use ridgeline_editor_core::{Session, document::Document, maps::MapImport};
use ridgeline_formats::{
    bounds::Aabb,
    brush::{Brush, FaceTexture},
    io::store::RealDisk,
};
use ridgeline_import::map::{Entity, Map, MapBrush, MapSpace};

use crate::{
    fixture::{self, Fixture},
    measurement::{Measurement, milliseconds, require_equal},
};

/// Metres from one room to the next.
const ROOM: f32 = 12.0;
const BRUSHES_IN_A_ROOM: usize = 16;

pub(crate) fn open(fixture: &Fixture) -> Vec<Measurement> {
    let [peer, ours] = [[5, 4], [20, 10]].map(|rooms| import_and_open(fixture, rooms));
    vec![Measurement { name: "map_open", ours, peer, unit: "ms" }]
}

fn import_and_open(fixture: &Fixture, [columns, rows]: [u8; 2]) -> f64 {
    let (home, project, file) = (&fixture.home, fixture.home.path("mapped"), fixture.home.path("rooms.map"));
    _ = fs::remove_dir_all(&project);
    home.succeed(&["new", "mapped"]);
    fs::write(&file, dungeon(columns, rows).to_string()).unwrap();
    milliseconds(|| {
        let report = MapImport::write(&project, &file, &RealDisk, &|_| true).unwrap();
        assert!(report.warnings.is_empty() && report.missing_textures.is_empty());
        let session = Session::new(Document::open(&project, Some(&report.level), &RealDisk).unwrap());
        let brushes = session.document.level().objects.values().filter(|object| object.is_brushwork()).count();
        let wanted = usize::from(columns) * usize::from(rows) * BRUSHES_IN_A_ROOM;
        require_equal("the number of brushes", brushes as f64, wanted as f64, 0.0);
        (fixture::render_scene(&session), session)
    })
}

fn written(brush: &Brush) -> MapBrush {
    MapSpace::QUAKE.map_brush(brush, |_| ("surfaces/brick".into(), DVec2::splat(256.0)))
}

/// Rooms in a grid, each with two doorways, a door, steps, pillars, a light, a monster and an item.
fn dungeon(columns: u8, rows: u8) -> Map {
    let (mut world, mut entities, texture) = (Entity::new("worldspawn"), Vec::new(), FaceTexture::default());
    for (column, row) in (0..columns).flat_map(|column| (0..rows).map(move |row| (column, row))) {
        let corner = vec3(column.into(), 0.0, row.into()) * ROOM;
        let block = |min: Vec3, max: Vec3| {
            written(&Brush::cuboid(Aabb { min: corner + min, max: corner + max }, &texture).unwrap())
        };
        let point = |classname: &str, at: Vec3| {
            let origin = MapSpace::QUAKE.to_map(corner + at);
            Entity::new(classname).with("origin", format!("{} {} {}", origin.x, origin.y, origin.z))
        };
        world.brushes.extend([-0.5, 4.0].map(|y| block(Vec3::Y * y, vec3(ROOM, y + 0.5, ROOM))));
        for [from, to, low] in [[0.0, 5.0, 0.0], [5.0, 7.0, 3.0], [7.0, ROOM, 0.0]] {
            world.brushes.push(block(vec3(from, low, 0.0), vec3(to, 4.0, 0.5)));
            world.brushes.push(block(vec3(0.0, low, from), vec3(0.5, 4.0, to)));
        }
        world.brushes.extend([0.25, 0.5, 0.75].map(|y| block(vec3(8.0 + y * 3.0, 0.0, 9.0), vec3(ROOM, y, ROOM))));
        for middle in [[3.0, 3.0], [3.0, 9.0], [9.0, 3.0], [8.0, 8.0]].map(Vec2::from) {
            let sides = (0..8u8).map(|side| Vec2::from_angle(f32::from(side) * std::f32::consts::FRAC_PI_4) * 0.5);
            let outline = Vec::from_iter(sides.map(|aside| middle + aside + Vec2::new(corner.x, corner.z)));
            world.brushes.push(written(&Brush::prism(&outline, [0.0, 4.0], &texture).unwrap()));
        }
        let leaf = block(vec3(5.0, 0.0, 0.125), vec3(7.0, 3.0, 0.375));
        entities.push(Entity { brushes: vec![leaf], ..Entity::new("func_door").with("angle", -1) });
        let things =
            [("light", vec3(6.0, 3.0, 6.0)), ("monster_army", vec3(6.0, 1.0, 9.0)), ("item_health", Vec3::ONE * 1.5)];
        entities.extend(things.map(|(classname, at)| point(classname, at)));
        entities.extend((column + row == 0).then(|| point("info_player_start", vec3(6.0, 1.0, 4.0))));
    }
    Map { entities: [vec![world], entities].concat() }
}
