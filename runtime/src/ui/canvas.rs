//! Painting in canvas units: the screen is about 720 of them high, whatever the size of the window.

use std::sync::Arc;

use egui::{
    Align, Align2, Color32, FontFamily, FontId, Galley, Mesh, Painter, Pos2, Rect, Shape, Stroke, TextFormat,
    TextureId, Vec2, emath::TSTransform, pos2, text::LayoutJob, vec2,
};
use ridgeline_formats::AssetPath;

use super::theme::UiTheme;

const DESIGN_HEIGHT: f32 = 720.0;
const MIN_WIDTH: f32 = 900.0;
const MIN_HEIGHT: f32 = 515.0;
/// How far a slanted shape leans, for each unit of its height.
const SLANT: f32 = 0.28;

/// How a piece of text is set.
#[derive(Clone, Copy)]
pub(crate) struct TextStyle {
    pub(crate) size: f32,
    pub(crate) colour: Color32,
    heading: bool,
    shadow: bool,
    width: f32,
}

impl TextStyle {
    pub(crate) fn body(size: f32, colour: Color32) -> Self {
        Self { size, colour, heading: false, shadow: false, width: f32::INFINITY }
    }

    /// Heavy, spaced capitals.
    pub(crate) fn heading(size: f32, colour: Color32) -> Self {
        Self { heading: true, ..Self::body(size, colour) }
    }

    /// For text that lies straight on the scene.
    pub(crate) fn shadowed(self) -> Self {
        Self { shadow: true, ..self }
    }

    pub(crate) fn wrapped(self, width: f32) -> Self {
        Self { width, ..self }
    }
}

#[derive(Clone)]
pub(crate) struct Canvas<'a> {
    pub(crate) theme: &'a UiTheme,
    /// The whole screen, from the origin.
    pub(crate) area: Rect,
    painter: Painter,
    to_window: TSTransform,
}

impl<'a> Canvas<'a> {
    pub(crate) fn new(painter: &Painter, rect: Rect, theme: &'a UiTheme, text_size: f32) -> Self {
        // In a small window, lists scroll rather than shrink out of legibility.
        let legible = (rect.height() / MIN_HEIGHT).min(0.85 * text_size);
        let scale = (rect.height() / DESIGN_HEIGHT * text_size).max(legible).min(rect.width() / MIN_WIDTH).max(0.1);
        let area = Rect::from_min_size(Pos2::ZERO, rect.size() / scale);
        let to_window = TSTransform::new(rect.min.to_vec2(), scale);
        Self { theme, area, painter: painter.with_clip_rect(rect), to_window }
    }

    /// One of the game's own words, by its id.
    pub(crate) fn word(&self, id: &str) -> String {
        self.theme.language.word(id)
    }

    /// One of the designer's texts, in the player's language.
    pub(crate) fn translate<'t>(&'t self, original: &'t str) -> &'t str {
        self.theme.language.text(original)
    }

    pub(crate) fn to_canvas(&self, in_window: Pos2) -> Pos2 {
        self.to_window.inverse() * in_window
    }

    pub(crate) fn faded(&self, opacity: f32) -> Self {
        let mut faded = self.clone();
        faded.painter.multiply_opacity(opacity.clamp(0.0, 1.0));
        faded
    }

    pub(crate) fn clipped(&self, rect: Rect) -> Self {
        Self { painter: self.painter.with_clip_rect(self.to_window * rect), ..self.clone() }
    }

    fn add(&self, shape: impl Into<Shape>) {
        let mut shape = shape.into();
        shape.transform(self.to_window);
        self.painter.add(shape);
    }

    pub(crate) fn fill(&self, rect: Rect, colour: Color32) {
        self.add(Shape::rect_filled(rect, 0.0, colour));
    }

    pub(crate) fn polygon(&self, corners: impl Into<Vec<Pos2>>, colour: Color32) {
        self.add(Shape::convex_polygon(corners.into(), colour, Stroke::NONE));
    }

    pub(crate) fn line(&self, points: impl Into<Vec<Pos2>>, width: f32, colour: Color32) {
        self.add(Shape::line(points.into(), Stroke::new(width, colour)));
    }

    pub(crate) fn slanted(&self, rect: Rect, colour: Color32) {
        let lean = vec2(rect.height() * SLANT * 0.5, 0.0);
        let corners =
            [rect.left_top() + lean, rect.right_top() + lean, rect.right_bottom() - lean, rect.left_bottom() - lean];
        self.polygon(corners, colour);
    }

    pub(crate) fn diamond(&self, centre: Pos2, radius: f32, colour: Color32) {
        self.polygon([Vec2::UP, Vec2::RIGHT, Vec2::DOWN, Vec2::LEFT].map(|way| centre + way * radius), colour);
    }

    pub(crate) fn arrow(&self, centre: Pos2, towards: Vec2, colour: Color32) {
        let base = centre - towards * 0.7;
        self.polygon([centre + towards, base - towards.rot90(), base + towards.rot90()], colour);
    }

    /// A track that is filled to `fraction`.
    pub(crate) fn bar(&self, rect: Rect, fraction: f32, colour: Color32, track: Color32) {
        self.slanted(rect, track);
        if fraction > 0.0 {
            self.slanted(rect.with_max_x(rect.left() + rect.width() * fraction.min(1.0)), colour);
        }
    }

    /// Blends from one edge, given by its ends, to the opposite one.
    fn gradient(&self, from: [Pos2; 2], to: [Pos2; 2], colours: [Color32; 2]) {
        let mut mesh = Mesh::default();
        for (edge, colour) in [from, to].into_iter().zip(colours) {
            edge.into_iter().for_each(|corner| mesh.colored_vertex(corner, colour));
        }
        mesh.indices = vec![0, 1, 2, 2, 1, 3];
        self.add(mesh);
    }

    pub(crate) fn horizontal_gradient(&self, rect: Rect, left: Color32, right: Color32) {
        self.gradient([rect.left_top(), rect.left_bottom()], [rect.right_top(), rect.right_bottom()], [left, right]);
    }

    /// A band that is solid in the middle and fades away to each side.
    pub(crate) fn band(&self, rect: Rect, colour: Color32) {
        let solid = rect.shrink2(vec2(rect.width() * 0.25, 0.0));
        self.horizontal_gradient(rect.with_max_x(solid.left()), Color32::TRANSPARENT, colour);
        self.horizontal_gradient(solid, colour, colour);
        self.horizontal_gradient(rect.with_min_x(solid.right()), colour, Color32::TRANSPARENT);
    }

    /// Colours the edges of the screen, fading towards an oval in the middle.
    pub(crate) fn vignette(&self, colour: Color32) {
        const SIDES: usize = 24;
        let edge = |side: usize, reach: f32| {
            let direction = |side: usize| Vec2::angled(std::f32::consts::TAU * side as f32 / SIDES as f32);
            [side, side + 1].map(|side| self.area.center() + direction(side) * self.area.size() * reach)
        };
        (0..SIDES).for_each(|side| self.gradient(edge(side, 0.36), edge(side, 0.73), [Color32::TRANSPARENT, colour]));
    }

    pub(crate) fn image(&self, texture: TextureId, rect: Rect, tint: Color32) {
        self.add(Shape::image(texture, rect, Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0)), tint));
    }

    /// A missing icon is drawn as a diamond in the colour `stand_in`.
    pub(crate) fn icon(&self, path: Option<&AssetPath>, centre: Pos2, size: f32, stand_in: Color32) {
        match path.and_then(|path| self.theme.icon(self.painter.ctx(), path)) {
            Some(texture) => self.image(texture, Rect::from_center_size(centre, Vec2::splat(size)), Color32::WHITE),
            None => self.diamond(centre, size * 0.36, stand_in),
        }
    }

    fn lay_out(&self, text: &str, style: TextStyle, align: Align) -> Arc<Galley> {
        let scale = self.to_window.scaling;
        // Whole sizes keep the font atlas small while the window is resized.
        let size = (style.size * scale).round().max(4.0);
        let mut job = LayoutJob { halign: align, ..Default::default() };
        job.wrap.max_width = style.width * scale;
        let text = if style.heading { text.to_uppercase() } else { text.into() };
        for (family, run) in self.theme.fonts.runs(self.painter.ctx(), &text) {
            let format = TextFormat {
                font_id: FontId::new(size, family),
                color: Color32::PLACEHOLDER,
                extra_letter_spacing: if style.heading { size * 0.1 } else { size * 0.015 },
                line_height: (!style.heading && style.width.is_finite()).then_some((size * 1.4).round()),
                ..Default::default()
            };
            job.append(&run, 0.0, format);
        }
        self.painter.layout_job(job)
    }

    pub(crate) fn measure(&self, text: &str, style: TextStyle) -> Vec2 {
        self.lay_out(text, style, Align::LEFT).size() / self.to_window.scaling
    }

    /// `style`, made smaller if `text` would be wider than `width` on one line.
    pub(crate) fn fitted(&self, text: &str, style: TextStyle, width: f32) -> TextStyle {
        TextStyle { size: style.size * (width / self.measure(text, style).x).min(1.0), ..style }
    }

    /// Returns where the text lies.
    pub(crate) fn text(&self, at: Pos2, anchor: Align2, text: &str, style: TextStyle) -> Rect {
        let galley = self.lay_out(text, style, anchor.x());
        let rect = anchor.anchor_size(self.to_window * at, galley.size());
        let origin = rect.min - galley.rect.min.to_vec2();
        let pixel = self.painter.pixels_per_point().recip();
        let pixels = style.size * self.to_window.scaling / pixel;
        // The standard font is light, so headings are emboldened by drawing them several times. The system's fonts are
        // heavier, and their strokes lie closer together.
        let is_standard = galley.job.sections.iter().all(|it| it.format.font_id.family == FontFamily::Proportional);
        let boldness = if is_standard { 0.05 } else { 0.02 };
        let is_bold = style.heading && !self.theme.fonts.has_own();
        let weight = if is_bold { (pixels * boldness).round().min(5.0) as u32 } else { 0 };
        let offsets = (0..=weight).flat_map(|x| (0..=weight * 2 / 3).map(move |y| vec2(x as f32, -(y as f32)) * pixel));
        let copies = offsets.clone().count() as f32;
        // Overlapping copies add up, so each is drawn fainter.
        let opacity = self.painter.opacity() * f32::from(style.colour.a()) / 255.0;
        let mut painter = self.painter.clone();
        if style.shadow {
            painter.set_opacity(opacity * opacity * 0.7);
            let drop = vec2(1.0 + weight as f32, 1.0 + (pixels * 0.02).round()) * pixel;
            painter.galley(origin + drop, galley.clone(), self.theme.backdrop);
        }
        painter.set_opacity(1.0 - (1.0 - opacity).powf(copies.sqrt().recip()));
        offsets.for_each(|offset| painter.galley(origin + offset, galley.clone(), style.colour.to_opaque()));
        self.to_window.inverse() * rect
    }

    /// Small text on a band of its own, to be read against any scene.
    pub(crate) fn label(&self, at: Pos2, anchor: Align2, text: &str, style: TextStyle) -> Rect {
        let rect = anchor.anchor_size(at, self.measure(text, style));
        self.band(rect.expand2(vec2(rect.width() * 0.15 + 16.0, 2.0)), self.theme.shade(0.5));
        self.text(at, anchor, text, style.shadowed())
    }

    /// A key or button, drawn as a key cap, and what it does. Returns where the text ends.
    pub(crate) fn hint(&self, left_centre: Pos2, control: &str, label: &str, size: f32) -> f32 {
        let (cap_style, style) =
            (TextStyle::heading(size * 0.8, self.theme.backdrop), TextStyle::body(size, self.theme.text).shadowed());
        let cap = Align2::LEFT_CENTER.anchor_size(left_centre, vec2(self.cap_width(control, size), size * 1.45));
        self.add(Shape::rect_filled(cap, 4.0, self.theme.text.gamma_multiply(0.9)));
        self.text(cap.center(), Align2::CENTER_CENTER, control, cap_style);
        self.text(cap.right_center() + vec2(size * 0.5, 0.0), Align2::LEFT_CENTER, label, style).right()
    }

    pub(crate) fn hint_width(&self, control: &str, label: &str, size: f32) -> f32 {
        self.cap_width(control, size) + size * 0.5 + self.measure(label, TextStyle::body(size, self.theme.text)).x
    }

    fn cap_width(&self, control: &str, size: f32) -> f32 {
        self.measure(control, TextStyle::heading(size * 0.8, self.theme.text)).x + size * 0.9
    }
}
