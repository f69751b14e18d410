use super::{Field, Visit, Visitor, media, numbers};
use crate::{
    import_settings::SurfaceSettings,
    io::path::AssetKind,
    project::{Grade, ranges},
};

impl Visit for Grade {
    fn visit(&mut self, visitor: Visitor) {
        let Self {
            exposure,
            bloom,
            contrast,
            saturation,
            highlights: _,
            shadows: _,
            vignette,
            shades,
            dither: _,
            rows,
        } = self;
        numbers(visitor, ranges::EXPOSURE, [exposure]);
        numbers(visitor, ranges::FRACTION, [bloom, vignette]);
        numbers(visitor, ranges::CONTRAST, [contrast]);
        numbers(visitor, ranges::SATURATION, [saturation]);
        for (count, range) in [(shades, ranges::SHADES), (rows, ranges::PIXEL_ROWS)] {
            if let Some(count) = count {
                visitor(Field::Count(count, range));
            }
        }
    }
}

impl Visit for SurfaceSettings {
    fn visit(&mut self, visitor: Visitor) {
        let Self { glow, glow_map, scroll, frame_rate, opacity, normal_map, bumpiness, shine, metal } = self;
        media(visitor, AssetKind::Texture, [glow_map, normal_map]);
        numbers(visitor, ranges::GLOW, glow);
        numbers(visitor, ranges::SCROLL, [&mut scroll.x, &mut scroll.y]);
        numbers(visitor, ranges::FRAME_RATE, frame_rate);
        numbers(visitor, ranges::BUMPINESS, bumpiness);
        numbers(visitor, ranges::FRACTION, [opacity, shine, metal].into_iter().flatten());
    }
}
