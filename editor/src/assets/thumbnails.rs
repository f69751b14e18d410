//! Small images of assets, each made when it is first seen and again when the asset changes.

use std::{
    any::Any,
    time::{Duration, Instant},
};

use ridgeline_editor_core::objects::{behaviours::BehaviourPreset, template};
use ridgeline_formats::bounds::Aabb;
use ridgeline_runtime::render::RenderActor;

use super::model_preview::{self, OrbitAngle};
use crate::base::{library::LibraryItem, prelude::*};

/// In points.
const SIZE: f32 = 128.0;
/// Of a prefab.
const MAX_OBJECTS: usize = 500;
/// The rest wait for the next frame.
const TIME_PER_FRAME: Duration = Duration::from_millis(25);

pub(crate) struct Thumbnails {
    context: Context,
    scene: RenderScene,
    /// None in tests, which have no renderer.
    gl: Option<Arc<glow::Context>>,
    /// With the loaded asset that each shows.
    textures: BTreeMap<AssetPath, (Arc<dyn Any>, TextureHandle)>,
    /// The frame in which work last began, and when.
    frame_start: Option<(u64, Instant)>,
}

impl Thumbnails {
    pub(crate) fn new(context: Context, scene: RenderScene, gl: Option<Arc<glow::Context>>) -> Self {
        Self { context, scene, gl, textures: BTreeMap::new(), frame_start: None }
    }

    fn pixels(&self) -> u32 {
        (SIZE * self.context.pixels_per_point().clamp(1.0, 2.0)) as u32
    }

    /// False, with another frame asked for, if it is yet to be made and this frame has no time left.
    fn has_time_for(&mut self, path: &AssetPath) -> bool {
        let frame = self.context.cumulative_frame_nr();
        self.frame_start = self.frame_start.filter(|start| start.0 == frame).or(Some((frame, Instant::now())));
        let is_late = self.frame_start.is_some_and(|(_, at)| at.elapsed() > TIME_PER_FRAME);
        let waits = is_late && !self.textures.contains_key(path);
        if waits {
            self.context.request_repaint();
        }
        !waits
    }

    pub(super) fn of_item(&mut self, session: &Session, item: &LibraryItem) -> Option<TextureHandle> {
        if let Some((path, kind)) = &item.asset {
            return self.get(session, path, *kind);
        }
        let name = &AssetPath::join(&item.folder, &item.title);
        match item.placeable.as_ref().filter(|_| self.has_time_for(name))? {
            Placeable::Prefab(prefab) | Placeable::Behaviour(BehaviourPreset { prefab, .. }) => {
                self.cached(name, prefab.clone(), |this, it| this.render_objects(session, it.objects.values()))
            }
            Placeable::Kind(kind) => {
                let object = template(session, kind.clone());
                let model = picking::model_of(session, &object)?;
                self.cached(name, model, |this, _| this.render_objects(session, [&object]))
            }
        }
    }

    pub(crate) fn get(&mut self, session: &Session, path: &AssetPath, kind: AssetKind) -> Option<TextureHandle> {
        let assets = self.has_time_for(path).then(|| session.assets())?;
        match kind {
            AssetKind::Model => self.cached(path, assets.model(path).ok()?, |this, model| {
                let view = model_preview::view(model, Pose::default(), OrbitAngle::default());
                this.scene.capture(this.gl.as_ref()?, [this.pixels(); 2], &view).ok()
            }),
            AssetKind::Texture => {
                self.cached(path, assets.texture(path).ok()?, |this, it| Some(images::shrink(it, this.pixels())))
            }
            AssetKind::Sky => self
                .cached(path, assets.sky(path).ok()?, |this, sky| Some(images::shrink(&sky.faces[5], this.pixels()))),
            AssetKind::Sound | AssetKind::Script | AssetKind::File => None,
        }
    }

    fn cached<T: Any>(
        &mut self,
        path: &AssetPath,
        asset: Arc<T>,
        draw: impl FnOnce(&Self, &Arc<T>) -> Option<Image>,
    ) -> Option<TextureHandle> {
        if self.textures.get(path).is_none_or(|(shown, _)| !std::ptr::addr_eq(Arc::as_ptr(shown), Arc::as_ptr(&asset)))
        {
            let texture = images::upload(&self.context, &draw(self, &asset)?);
            self.textures.insert(path.clone(), (asset, texture));
        }
        self.textures.get(path).map(|(_, texture)| texture.clone())
    }

    /// Objects as they stand to each other. None if none of them has a model.
    fn render_objects<'a>(&self, session: &Session, objects: impl IntoIterator<Item = &'a Object>) -> Option<Image> {
        let with_model = |object: &'a Object| Some((object, picking::model_of(session, object)?));
        let shown: Vec<_> = objects.into_iter().filter_map(with_model).take(MAX_OBJECTS).collect();
        let bounds = shown.iter().map(|(object, _)| picking::world_bounds(session, object)).reduce(Aabb::union)?;
        let whole = Arc::new(Model { sphere: BoundingSphere::from_points(&bounds.corners()), ..Model::default() });
        let shrink = model_preview::transform(&whole);
        let (pose, tint) = (Pose::default(), [60, 70, 90, 50]);
        let actor = |(it, model): (&Object, _)| RenderActor {
            model,
            transform: shrink * it.transform(),
            pose,
            tint,
            object: None,
        };
        // From behind, since ramps and stairs climb the way that they face.
        let angle = OrbitAngle { yaw: 35.0, pitch: -25.0, ..OrbitAngle::default() };
        let mut view = model_preview::view(&whole, Pose::default(), angle);
        view.actors = shown.into_iter().map(actor).collect();
        self.scene.capture(self.gl.as_ref()?, [self.pixels(); 2], &view).ok()
    }
}
