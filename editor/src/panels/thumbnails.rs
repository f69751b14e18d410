//! Small pictures of assets, each made when it is first seen and again when the asset changes.

use std::{
    any::Any,
    collections::BTreeMap,
    sync::Arc,
    time::{Duration, Instant},
};

use eframe::egui::{ColorImage, Context, TextureHandle, TextureOptions};
use ridgeline_editor_core::tools::{self, picking};
use ridgeline_formats::{
    AssetPath,
    assets::AssetKind,
    bounds::{Aabb, BoundingSphere},
    images::Image,
    model::{Model, Pose},
    project::object::Object,
};
use ridgeline_runtime::render::{FrameView, RenderActor};

use crate::{
    desk::Desk,
    library::{Item, Placeable},
    studio::{self, Angle},
};

const SIZE: u32 = 128;
/// Of a prefab.
const MOST_OBJECTS: usize = 500;
/// The rest wait for the next frame.
const TIME_PER_FRAME: Duration = Duration::from_millis(25);

#[derive(Default)]
pub(super) struct Thumbnails {
    /// With the loaded asset that each shows.
    made: BTreeMap<AssetPath, (Arc<dyn Any>, TextureHandle)>,
    /// The frame in which work last began, and when.
    began: Option<(u64, Instant)>,
}

impl Thumbnails {
    /// False, with another frame asked for, if it is yet to be made and this frame has no time left.
    fn can_show(&mut self, context: &Context, path: &AssetPath) -> bool {
        let frame = context.cumulative_frame_nr();
        self.began = self.began.filter(|&(began, _)| began == frame).or(Some((frame, Instant::now())));
        let waits = self.began.is_some_and(|(_, at)| at.elapsed() > TIME_PER_FRAME) && !self.made.contains_key(path);
        if waits {
            context.request_repaint();
        }
        !waits
    }

    pub(super) fn of_item(&mut self, context: &Context, desk: &Desk, item: &Item) -> Option<TextureHandle> {
        if let Some((path, kind)) = &item.asset {
            return self.get(context, desk, path, *kind);
        }
        let name = &AssetPath::join(&item.shelf, &item.title);
        match item.placeable.as_ref().filter(|_| self.can_show(context, name))? {
            Placeable::Prefab(prefab) => {
                self.keep(context, name, prefab.clone(), |it| shoot(desk, it.objects.values()))
            }
            Placeable::Kind(kind) => {
                let object = tools::template(&desk.session, kind.clone());
                self.keep(context, name, picking::model_of(&desk.session, &object)?, |_| shoot(desk, [&object]))
            }
        }
    }

    pub(super) fn get(
        &mut self,
        context: &Context,
        desk: &Desk,
        path: &AssetPath,
        kind: AssetKind,
    ) -> Option<TextureHandle> {
        let assets = self.can_show(context, path).then(|| desk.session.assets())?;
        match kind {
            AssetKind::Model => self.keep(context, path, assets.model(path).ok()?, |model| {
                let view = studio::view(model, Pose::default(), Angle::default());
                desk.studio.capture(desk.gl.as_ref()?, [SIZE; 2], &view).ok()
            }),
            AssetKind::Texture => self.keep(context, path, assets.texture(path).ok()?, |it| Some(shrink(it, SIZE))),
            AssetKind::Sky => self.keep(context, path, assets.sky(path).ok()?, |sky| Some(shrink(&sky.faces[5], SIZE))),
            AssetKind::Sound | AssetKind::File => None,
        }
    }

    fn keep<T: Any>(
        &mut self,
        context: &Context,
        path: &AssetPath,
        asset: Arc<T>,
        draw: impl FnOnce(&Arc<T>) -> Option<Image>,
    ) -> Option<TextureHandle> {
        if self.made.get(path).is_none_or(|(shown, _)| !std::ptr::addr_eq(Arc::as_ptr(shown), Arc::as_ptr(&asset))) {
            let texture = upload(context, &draw(&asset)?, TextureOptions::LINEAR);
            self.made.insert(path.clone(), (asset, texture));
        }
        self.made.get(path).map(|(_, texture)| texture.clone())
    }
}

/// Objects as they stand to each other. None if none of them has a model.
fn shoot<'a>(desk: &Desk, objects: impl IntoIterator<Item = &'a Object>) -> Option<Image> {
    let with_model = |object: &'a Object| Some((object, picking::model_of(&desk.session, object)?));
    let shown: Vec<_> = objects.into_iter().filter_map(with_model).take(MOST_OBJECTS).collect();
    let bounds = shown.iter().map(|(object, _)| picking::world_bounds(&desk.session, object)).reduce(Aabb::union)?;
    let whole = Arc::new(Model { sphere: BoundingSphere::from_points(&bounds.corners()), ..Model::default() });
    let shrink = studio::transform(&whole);
    let actor = |(object, model): (&Object, _)| RenderActor {
        model,
        transform: shrink * object.transform(),
        pose: Pose::default(),
        tint: [60, 70, 90, 50],
    };
    // From behind, since ramps and stairs climb the way that they face.
    let view = studio::view(&whole, Pose::default(), Angle { yaw: 35.0, pitch: -25.0, ..Angle::default() });
    desk.studio
        .capture(desk.gl.as_ref()?, [SIZE; 2], &FrameView { actors: shown.into_iter().map(actor).collect(), ..view })
        .ok()
}

pub(crate) fn upload(context: &Context, picture: &Image, options: TextureOptions) -> TextureHandle {
    let size = [picture.width as usize, picture.height as usize];
    context.load_texture("asset", ColorImage::from_rgba_unmultiplied(size, picture.pixels.as_flattened()), options)
}

/// At most `most` pixels on a side.
pub(crate) fn shrink(picture: &Image, most: u32) -> Image {
    let step = picture.width.max(picture.height).div_ceil(most);
    Image::from_fn(picture.width.div_ceil(step), picture.height.div_ceil(step), |x, y| {
        picture.pixels[(y * step * picture.width + x * step) as usize]
    })
}
