//! Shows images in the interface.

use eframe::egui::{ColorImage, TextureOptions};
use ridgeline_formats::assets::Assets;

use crate::base::prelude::*;

pub(crate) fn upload(context: &Context, image: &Image) -> TextureHandle {
    let image = image.fitted(context.input(|input| input.max_texture_side) as u32);
    let pixels =
        ColorImage::from_rgba_unmultiplied([image.width as usize, image.height as usize], image.pixels.as_flattened());
    context.load_texture("image", pixels, TextureOptions::LINEAR)
}

/// At most `most` pixels on a side.
pub(crate) fn shrink(image: &Image, most: u32) -> Image {
    let step = image.width.max(image.height).div_ceil(most);
    Image::from_fn(image.width.div_ceil(step), image.height.div_ceil(step), |x, y| {
        image.pixels[(y * step * image.width + x * step) as usize]
    })
}

/// A copy of a texture, at most `size` pixels on a side, kept until the texture changes.
pub(crate) fn of_texture(ui: &Ui, assets: &Assets, path: &AssetPath, size: u32) -> Option<TextureHandle> {
    let (image, id) = (assets.texture(path).ok()?, egui::Id::new((path, size)));
    let kept = ui.data(|data| data.get_temp::<(Arc<Image>, TextureHandle)>(id));
    kept.filter(|(shown, _)| Arc::ptr_eq(shown, &image)).map(|(_, texture)| texture).or_else(|| {
        let texture = upload(ui.ctx(), &shrink(&image, size));
        ui.data_mut(|data| data.insert_temp(id, (image, texture.clone())));
        Some(texture)
    })
}
