//! Shows images in the interface.

use eframe::egui::{ColorImage, TextureOptions};

use crate::base::prelude::*;

pub(crate) fn upload(context: &Context, image: &Image) -> TextureHandle {
    let size = [image.width as usize, image.height as usize];
    context.load_texture(
        "image",
        ColorImage::from_rgba_unmultiplied(size, image.pixels.as_flattened()),
        TextureOptions::LINEAR,
    )
}

/// At most `most` pixels on a side.
pub(crate) fn shrink(image: &Image, most: u32) -> Image {
    let step = image.width.max(image.height).div_ceil(most);
    Image::from_fn(image.width.div_ceil(step), image.height.div_ceil(step), |x, y| {
        image.pixels[(y * step * image.width + x * step) as usize]
    })
}
