//! A level that is ready to be played and drawn.

use std::sync::Arc;

use glam::Vec3;
use ridgeline_formats::{
    Result,
    assets::Assets,
    project::{Definitions, Level},
};
use ridgeline_scene::light::LevelLight;
use ridgeline_sim::World;

use super::unplaced_assets::UnplacedAssets;
use crate::{atmosphere::Atmosphere, render::RenderScene};

#[derive(Clone)]
pub(crate) struct LoadedLevel {
    pub(super) name: String,
    pub(super) title: String,
    pub(super) briefing: String,
    pub(super) world: Arc<World>,
    pub(super) scene: RenderScene,
    pub(super) atmosphere: Atmosphere,
    pub(super) unplaced: UnplacedAssets,
    /// A spawn position and yaw to use instead of the level's own.
    pub(super) start: Option<(Vec3, f32)>,
}

impl LoadedLevel {
    pub(super) fn new(name: &str, level: &Level, world: Arc<World>, scene: RenderScene, assets: &Assets) -> Self {
        let unplaced = UnplacedAssets::of(level, &world);
        let title = if level.title.is_empty() { name } else { &level.title };
        Self {
            name: name.into(),
            title: title.into(),
            briefing: level.briefing.clone(),
            world,
            scene,
            atmosphere: Atmosphere::new(level, assets),
            unplaced,
            start: None,
        }
    }

    /// Has the scene preload those too.
    pub(super) fn with_unplaced_models(self, assets: &Assets) -> Self {
        self.scene
            .set_unplaced_models(self.unplaced.models.iter().filter_map(|path| assets.model(path).ok()).collect());
        self
    }

    /// Needs no OpenGL, so it can run on any thread.
    pub(crate) fn load(name: &str, definitions: &Definitions, assets: &Assets) -> Result<Self> {
        let level = Level::read(assets.source(), name)?;
        let scene = RenderScene::default();
        scene.set_level(&level, definitions, assets);
        // Only an export stores it.
        if let Ok(bytes) = assets.source().read(&LevelLight::file_of(name)) {
            scene.update_light(LevelLight::read(&LevelLight::file_of(name), &bytes)?.updates());
        }
        // A sky is the largest asset, and once it is uploaded nothing reads it again.
        assets.invalidate_skies();
        Ok(Self::new(name, &level, Arc::new(World::new(&level, definitions, assets)), scene, assets)
            .with_unplaced_models(assets))
    }
}
