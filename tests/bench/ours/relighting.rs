//! Moving a lamp in a Quake map, against baking all of that map.

use glam::Vec3;
use ridgeline_bake::Baker;
use ridgeline_formats::project::object::Object;
use ridgeline_scene::scene_data::SceneData;

use crate::{
    fixture::Fixture,
    indoor,
    measurement::{Measurement, milliseconds},
};

/// So many of the level's lamps are moved, spread evenly through its list.
const LAMPS: usize = 12;
const MOVE: Vec3 = Vec3::new(0.4, -0.2, 0.3);

pub(crate) fn relight(fixture: &Fixture) -> Vec<Measurement> {
    let Some(session) = indoor::map_project(fixture).map(|project| indoor::open(&project, indoor::LEVEL)) else {
        return Vec::new();
    };
    let (level, definitions, assets) =
        (session.document.level(), &session.document.project().definitions, session.assets());
    let (mut scene, mut baker) = (SceneData::new(level, definitions, assets), Baker::default());
    let changes = scene.take_changes().unwrap();
    let peer = milliseconds(|| {
        baker.apply(changes);
        baker.finish(&mut |_| true);
    });
    let lamps = Vec::from_iter(level.objects.iter().filter(|(_, object)| object.lamp().is_some()));
    let times = lamps.iter().step_by(lamps.len() / LAMPS).take(LAMPS).map(|&(&id, lamp)| {
        baker.take_updates();
        let time = milliseconds(|| {
            scene.set_object(id, Some(&Object { position: lamp.position + MOVE, ..lamp.clone() }), definitions, assets);
            baker.apply(scene.take_changes().unwrap());
            while !baker.has_direct_light() {
                baker.step(lamp.position, &|| false);
            }
        });
        assert!(!baker.take_updates().is_empty(), "moving the lamp {id} changed no light");
        time
    });
    vec![Measurement { name: "relight", ours: times.sum::<f64>() / LAMPS as f64, peer, unit: "ms" }]
}
