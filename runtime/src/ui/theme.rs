//! The designer's colours, font and icons, as egui types, and the player's language.

use std::{cell::RefCell, collections::BTreeMap, sync::Arc};

use egui::{Color32, ColorImage, Context, TextureHandle, TextureId, TextureOptions};
use ridgeline_formats::{AssetPath, assets::Assets, images::Image, language::Language, project::Theme};

use super::fonts::Fonts;
use crate::platform;

pub(crate) struct UiTheme {
    pub(crate) accent: Color32,
    pub(crate) text: Color32,
    pub(crate) backdrop: Color32,
    pub(crate) language: Arc<Language>,
    pub(crate) fonts: Fonts,
    assets: Arc<Assets>,
    icons: RefCell<BTreeMap<AssetPath, Option<TextureHandle>>>,
}

impl UiTheme {
    pub(crate) const DANGER: Color32 = Color32::from_rgb(255, 72, 60);

    pub(crate) fn new(theme: &Theme, assets: Arc<Assets>, language: Arc<Language>) -> Self {
        let [accent, text, backdrop] =
            [theme.accent, theme.text, theme.backdrop].map(|[r, g, b]| Color32::from_rgb(r, g, b));
        let with_own = |path: &AssetPath| {
            let fonts = assets.font_bytes(path).ok().and_then(|bytes| Fonts::with_own(path, bytes));
            if fonts.is_none() {
                let cause = "this font is missing, or is not TrueType or OpenType, so the standard one is used";
                platform::log(&format!("{path}: {cause}"));
            }
            fonts
        };
        let fonts = theme.font.as_ref().and_then(with_own).unwrap_or_default();
        Self { accent, text, backdrop, language, fonts, assets, icons: RefCell::default() }
    }

    /// Call it in each frame, before any text is drawn.
    pub(crate) fn update(&mut self, context: &Context, language: &Arc<Language>) {
        self.language = language.clone();
        self.fonts.update(context, language);
    }

    /// The backdrop colour at this opacity.
    pub(crate) fn shade(&self, opacity: f32) -> Color32 {
        self.backdrop.gamma_multiply(opacity)
    }

    /// Dark or light, whichever can be read on the accent.
    pub(crate) fn on_accent(&self) -> Color32 {
        if self.accent.intensity() > 0.45 { Color32::from_gray(14) } else { Color32::WHITE }
    }

    pub(super) fn icon(&self, context: &Context, path: &AssetPath) -> Option<TextureId> {
        let load = || Some(Self::texture(context, &*self.assets.texture(path).ok()?));
        self.icons.borrow_mut().entry(path.clone()).or_insert_with(load).as_ref().map(TextureHandle::id)
    }

    /// An image that is too large for the graphics card is scaled down.
    pub(crate) fn texture(context: &Context, image: &Image) -> TextureHandle {
        let image = image.fitted(context.input(|input| input.max_texture_side) as u32);
        let size = [image.width as usize, image.height as usize];
        let smooth = TextureOptions::LINEAR.with_mipmap_mode(Some(egui::TextureFilter::Linear));
        context.load_texture("image", ColorImage::from_rgba_unmultiplied(size, image.pixels.as_flattened()), smooth)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_icon_beyond_the_drivers_limit_is_scaled_down() {
        let context = Context::default();
        let limit = context.input(|input| input.max_texture_side);
        let image = Image::from_fn(limit as u32 * 2, 6, |x, _| [(x % 2 * 200) as u8, 0, 0, 255]);
        assert_eq!(UiTheme::texture(&context, &image).size(), [limit, 3]);
        assert!(image.fitted(limit as u32).pixels.iter().all(|&pixel| pixel == [100, 0, 0, 255]));
    }
}
