//! The level's drawable objects, updated one at a time. Holds no GPU objects.

use std::{collections::BTreeMap, sync::Arc};

use glam::{Affine3A, Vec2, Vec3};
use ridgeline_formats::{
    assets::Assets,
    bounds::BoundingSphere,
    images::{Image, skybox::Sky},
    import_settings::ImportSettings,
    model::{ClipRole, Model},
    project::{
        Definitions, Environment, Id, Level, Region, Terrain, Visit,
        light::Lamp,
        object::{BillboardMode, Object, ObjectKind},
    },
};

use super::{
    brushwork::{Brushwork, is_merged},
    changes::{SceneChanges, SceneObject, Unbaked},
    interiors::InteriorVolume,
    light::{ChannelLevels, Irradiance, LevelLight, UnwrapCache, UnwrappedModel},
    placeholder::{placeholder_model, placeholder_texture},
    scene_terrain::{Dirty, SceneTerrain},
};

#[derive(Default)]
pub struct SceneData {
    pub environment: Environment,
    /// Until the renderer takes it. The inner None is a level with no sky box.
    pub new_sky: Option<Option<Arc<Sky>>>,
    pub terrain: Option<SceneTerrain>,
    pub brushwork: Brushwork,
    pub models: BTreeMap<Id, PlacedModel>,
    /// Those that play can bring into the level, such as a summoned enemy's.
    pub unplaced_models: Vec<Arc<Model>>,
    pub billboards: BTreeMap<Id, PlacedBillboard>,
    pub lamps: BTreeMap<Id, PlacedLamp>,
    pub interiors: BTreeMap<Id, InteriorVolume>,
    pub light: LevelLight,
    unwrapped: UnwrapCache,
    unbaked: Unbaked,
}

#[derive(Clone, Copy)]
pub struct PlacedLamp {
    pub lamp: Lamp,
    pub starts_lit: bool,
}

#[derive(Clone)]
pub struct PlacedModel {
    pub model: Arc<Model>,
    pub transform: Affine3A,
    pub sphere: BoundingSphere,
    pub clip: Option<usize>,
    pub changes_in_play: bool,
    /// Enemies and pickups cast no baked shadow, and have no light of their own.
    pub is_prop: bool,
    /// If it has a lightmap.
    pub unwrapped: Option<Arc<UnwrappedModel>>,
}

#[derive(Clone)]
pub struct PlacedBillboard {
    pub texture: Arc<Image>,
    pub foot: Vec3,
    pub size: Vec2,
    pub yaw: f32,
    pub mode: BillboardMode,
    pub pixelated: bool,
    pub unlit: bool,
}

impl SceneData {
    /// Assets that fail to load get placeholders.
    pub fn new(level: &Level, definitions: &Definitions, assets: &Assets) -> Self {
        let mut scene = Self::default();
        scene.set_environment(&level.environment, assets);
        scene.set_terrain(&level.terrain, assets);
        for (&id, object) in &level.objects {
            scene.set_object(id, Some(object), definitions, assets);
        }
        scene
    }

    /// What the baker has yet to be told, which is at first everything.
    pub fn take_changes(&mut self) -> Option<SceneChanges> {
        let Unbaked { environment, terrain, brushwork, objects } = std::mem::take(&mut self.unbaked);
        let has_terrain = !matches!(terrain, Dirty::Nothing);
        (environment || has_terrain || brushwork || !objects.is_empty()).then_some(())?;
        self.brushwork.refresh(self.brushwork.cut());
        let object = |id: Id| SceneObject {
            model: self.models.get(&id).filter(|placed| placed.is_prop).cloned(),
            billboard: self.billboards.get(&id).cloned(),
            lamp: self.lamps.get(&id).map(|placed| placed.lamp),
            interior: self.interiors.get(&id).cloned(),
        };
        Some(SceneChanges {
            environment: environment.then(|| self.environment.clone()),
            terrain: has_terrain.then(|| (self.terrain.clone(), terrain)),
            chunks: brushwork.then(|| self.brushwork.root().whole_chunks()),
            objects: objects.into_iter().map(|id| (id, object(id))).collect(),
        })
    }

    /// The baked light for something that moves.
    pub fn probe_at(&self, point: Vec3, levels: &ChannelLevels) -> Irradiance {
        let probe = self.light.probe_at(point, self.terrain.as_ref().map(|terrain| &terrain.data), levels);
        probe.unwrap_or_else(|| Irradiance::open_air(&self.environment))
    }

    pub fn set_environment(&mut self, environment: &Environment, assets: &Assets) {
        self.new_sky = Some(environment.sky.as_ref().and_then(|path| assets.sky(path).ok()));
        self.environment = Environment { grade: environment.grade.clamped(), ..environment.clone() };
        self.unbaked.environment = true;
    }

    /// Without it there are no shadows to draw.
    pub fn has_sun(&self) -> bool {
        self.environment.sunlight != [0; 3]
    }

    pub fn set_terrain(&mut self, terrain: &Terrain, assets: &Assets) {
        self.unbaked.terrain = Dirty::Everything;
        let before = self.terrain.take();
        self.terrain = (!terrain.is_absent).then(|| SceneTerrain::new(terrain, assets, before));
    }

    pub fn update_terrain(&mut self, terrain: &Terrain, samples: Region) {
        if let Some(scene_terrain) = &mut self.terrain {
            scene_terrain.update(terrain, samples);
            self.unbaked.terrain = self.unbaked.terrain.with(samples);
        }
    }

    pub fn set_object(&mut self, id: Id, object: Option<&Object>, definitions: &Definitions, assets: &Assets) {
        self.models.remove(&id);
        self.billboards.remove(&id);
        self.lamps.remove(&id);
        self.interiors.remove(&id);
        let lamp = object.and_then(|it| {
            Some(PlacedLamp {
                lamp: it.lamp().map(|lamp| Lamp { light: lamp.light.clamped(), ..lamp })?,
                starts_lit: !it.off,
            })
        });
        self.lamps.extend(lamp.map(|lamp| (id, lamp)));
        self.unbaked.objects.insert(id);
        self.unbaked.brushwork |= self.brushwork.set_object(id, object, assets);
        let Some(object) = object.filter(|object| !is_merged(object)) else { return };
        match &object.kind {
            ObjectKind::Prop(_) | ObjectKind::Enemy(_) | ObjectKind::Pickup(_) => {
                self.models.insert(id, place_model(object, definitions, assets, &mut self.unwrapped));
            }
            ObjectKind::Billboard(billboard) => {
                let texture = assets.texture(&billboard.texture).unwrap_or_else(|_| placeholder_texture());
                let (size, yaw) = (object.scale.truncate(), object.rotation.y.to_radians());
                let ImportSettings { pixelated, unlit, .. } = assets.settings(&billboard.texture);
                let (foot, mode) = (object.position, billboard.mode);
                self.billboards.insert(id, PlacedBillboard { texture, foot, size, yaw, mode, pixelated, unlit });
            }
            ObjectKind::Interior(settings) => _ = self.interiors.insert(id, InteriorVolume::new(object, settings)),
            ObjectKind::Emitter(_) | ObjectKind::Decal(_) | ObjectKind::Sound(_) => {}
            ObjectKind::Light(_) | ObjectKind::Zone | ObjectKind::Ladder | ObjectKind::Start | ObjectKind::Exit => {}
        }
    }
}

fn place_model(object: &Object, definitions: &Definitions, assets: &Assets, cache: &mut UnwrapCache) -> PlacedModel {
    let model = assets.object_model(object, definitions).and_then(Result::ok);
    let model = model.unwrap_or_else(placeholder_model);
    let clip = if let ObjectKind::Prop(prop) = &object.kind {
        prop.clip.as_deref().and_then(|name| model.clip_named(name))
    } else {
        model.clips_for(ClipRole::Idle).next()
    };
    let transform = object.transform();
    let sphere = culling_sphere(&model, &transform);
    let is_prop = matches!(object.kind, ObjectKind::Prop(_));
    let unwrapped = (is_prop && clip.is_none()).then(|| cache.get(&model, object.scale)).flatten();
    PlacedModel { model, transform, sphere, clip, changes_in_play: object.is_dynamic(), is_prop, unwrapped }
}

/// A sphere in the world around a model, with room for its clips to reach beyond the resting pose.
pub fn culling_sphere(model: &Model, transform: &Affine3A) -> BoundingSphere {
    let resting = model.sphere.unwrap_or(BoundingSphere { centre: Vec3::ZERO, radius: 0.0 });
    let reach = if model.clips.is_empty() { 1.0 } else { 2.5 };
    BoundingSphere { radius: resting.radius * reach, ..resting }.transformed(transform)
}
