//! The designer's colours, font and icons, as egui types.

use std::{cell::RefCell, collections::BTreeMap, sync::Arc};

use eframe::egui::{
    Color32, ColorImage, Context, FontData, FontFamily, TextureHandle, TextureId, TextureOptions,
    epaint::text::{FontInsert, FontPriority, InsertFontFamily},
};
use ridgeline_formats::{AssetPath, assets::Assets, images::Image, project::Theme};
use skrifa::{FontRef, MetadataProvider, instance::LocationRef, instance::Size};

pub(crate) struct UiTheme {
    pub(crate) accent: Color32,
    pub(crate) text: Color32,
    pub(crate) backdrop: Color32,
    assets: Arc<Assets>,
    font: Option<(Arc<str>, Arc<[u8]>)>,
    /// egui takes a new font at the start of the frame after it is given one.
    font_ready: bool,
    icons: RefCell<BTreeMap<AssetPath, Option<TextureHandle>>>,
}

impl UiTheme {
    pub(crate) const DANGER: Color32 = Color32::from_rgb(255, 72, 60);

    pub(crate) fn new(theme: &Theme, assets: Arc<Assets>) -> Self {
        let [accent, text, backdrop] =
            [theme.accent, theme.text, theme.backdrop].map(|[r, g, b]| Color32::from_rgb(r, g, b));
        let font = theme.font.as_ref().and_then(|path| {
            let bytes = assets.font_bytes(path).ok().filter(|bytes| is_usable_font(bytes));
            if bytes.is_none() {
                eprintln!("{path}: this font is missing, or is not TrueType or OpenType, so the standard one is used");
            }
            Some((Arc::from(&**path), bytes?))
        });
        Self { accent, text, backdrop, assets, font, font_ready: false, icons: RefCell::default() }
    }

    pub(crate) fn install_font(&mut self, context: &Context) {
        let Some((name, bytes)) = self.font.as_ref().filter(|_| !self.font_ready) else { return };
        let family = FontFamily::Name(name.clone());
        self.font_ready = context.fonts(|fonts| fonts.families().contains(&family));
        if !self.font_ready {
            let families = vec![InsertFontFamily { family, priority: FontPriority::Highest }];
            context.add_font(FontInsert::new(name, FontData::from_owned(bytes.to_vec()), families));
            context.request_repaint();
        }
    }

    /// Splits `text` into runs, in the designer's font where it has the letters and in the standard one elsewhere.
    pub(super) fn font_runs(&self, text: &str) -> Vec<(FontFamily, String)> {
        let ready = self.font.as_ref().filter(|_| self.font_ready);
        let font = ready.and_then(|(name, bytes)| Some((name, FontRef::from_index(bytes, 0).ok()?.charmap())));
        let Some((name, map)) = font else { return vec![(FontFamily::Proportional, text.into())] };
        let characters: Vec<_> = text.chars().map(|character| (map.map(character).is_some(), character)).collect();
        let run = |run: &[(bool, char)]| {
            let family = if run[0].0 { FontFamily::Name(name.clone()) } else { FontFamily::Proportional };
            (family, run.iter().map(|&(_, character)| character).collect())
        };
        characters.chunk_by(|a, b| a.0 == b.0).map(run).collect()
    }

    pub(super) fn has_font(&self) -> bool {
        self.font_ready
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
        let smooth = TextureOptions::LINEAR.with_mipmap_mode(Some(eframe::egui::TextureFilter::Linear));
        context.load_texture("image", ColorImage::from_rgba_unmultiplied(size, image.pixels.as_flattened()), smooth)
    }
}

/// egui panics on a font that it can't open, and divides by its size.
fn is_usable_font(bytes: &[u8]) -> bool {
    let metrics = |font: FontRef<'_>| font.metrics(Size::unscaled(), LocationRef::default());
    FontRef::from_index(bytes, 0).is_ok_and(|font| metrics(font).units_per_em > 0)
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
