//! The light that an export stores must fit the charts that the game makes from its own, cooked assets.

use std::sync::Arc;

use ridgeline_formats::{
    assets::Assets,
    io::{pack::Pack, source::Source},
    project::{Level, Project},
};
use ridgeline_scene::{
    light::{LevelLight, LightmapKey},
    scene_data::SceneData,
};

pub(crate) fn assert_every_lightmap_is_stored(project: &Project, pack: &Arc<Pack>) {
    let assets = Assets::new(pack.clone(), project.imports.clone());
    for name in &project.game.levels {
        let light = LevelLight::read(name, &pack.read(&LevelLight::file_of(name)).unwrap()).unwrap();
        let mut scene = SceneData::new(&Level::read(&**pack, name).unwrap(), &project.definitions, &assets);
        let chunks = scene.take_changes().unwrap().chunks.unwrap_or_default();
        let chunks = chunks.iter().filter_map(|chunk| chunk.lightmap.as_ref()).map(|(key, layout)| (*key, layout.size));
        let models = scene.models.iter().filter_map(|(&id, placed)| Some((id, placed.unwrapped.as_ref()?)));
        let wanted =
            Vec::from_iter(chunks.chain(models.map(|(id, it)| (LightmapKey::Model(id, it.hash), it.layout.size))));
        assert!(wanted.len() > 20, "{name}");
        for (key, size) in wanted {
            assert_eq!(light.get(key).map(|map| map.size), Some(size), "{name}: {key:?}");
        }
    }
}
