//! Small pictures of assets, each made when it is first seen and again when the asset changes.

use std::{
    any::Any,
    collections::BTreeMap,
    sync::Arc,
    time::{Duration, Instant},
};

use eframe::egui::{ColorImage, Context, TextureHandle, TextureOptions};
use ridgeline_formats::{AssetPath, assets::AssetKind, model::Pose, picture::Picture};

use crate::{
    desk::Desk,
    studio::{self, Angle},
};

const SIZE: u32 = 128;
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
    pub(super) fn get(
        &mut self,
        context: &Context,
        desk: &Desk,
        path: &AssetPath,
        kind: AssetKind,
    ) -> Option<TextureHandle> {
        let frame = context.cumulative_frame_nr();
        self.began = self.began.filter(|&(began, _)| began == frame).or(Some((frame, Instant::now())));
        if self.began.is_some_and(|(_, at)| at.elapsed() > TIME_PER_FRAME) && !self.made.contains_key(path) {
            context.request_repaint();
            return None;
        }
        let assets = desk.session.assets();
        match kind {
            AssetKind::Model => self.keep(context, path, assets.model(path).ok()?, |model| {
                let view = studio::view(model, Pose::default(), Angle::default());
                desk.studio.capture(desk.gl.as_ref()?, [SIZE; 2], &view).ok()
            }),
            AssetKind::Picture => self.keep(context, path, assets.picture(path).ok()?, |it| Some(shrink(it, SIZE))),
            AssetKind::Sky => self.keep(context, path, assets.sky(path).ok()?, |sky| Some(shrink(&sky.faces[5], SIZE))),
            AssetKind::File => None,
        }
    }

    fn keep<T: Any>(
        &mut self,
        context: &Context,
        path: &AssetPath,
        asset: Arc<T>,
        draw: impl FnOnce(&Arc<T>) -> Option<Picture>,
    ) -> Option<TextureHandle> {
        if self.made.get(path).is_none_or(|(shown, _)| !std::ptr::addr_eq(Arc::as_ptr(shown), Arc::as_ptr(&asset))) {
            let texture = upload(context, &draw(&asset)?, TextureOptions::LINEAR);
            self.made.insert(path.clone(), (asset, texture));
        }
        self.made.get(path).map(|(_, texture)| texture.clone())
    }
}

pub(super) fn upload(context: &Context, picture: &Picture, options: TextureOptions) -> TextureHandle {
    let size = [picture.width as usize, picture.height as usize];
    context.load_texture("asset", ColorImage::from_rgba_unmultiplied(size, picture.pixels.as_flattened()), options)
}

/// At most `most` pixels on a side.
pub(super) fn shrink(picture: &Picture, most: u32) -> Picture {
    let step = picture.width.max(picture.height).div_ceil(most);
    Picture::from_fn(picture.width.div_ceil(step), picture.height.div_ceil(step), |x, y| {
        picture.pixels[(y * step * picture.width + x * step) as usize]
    })
}
