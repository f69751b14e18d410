//! Makes a TrueType font from pictures of glyphs. A page may not read the system's fonts, but it can draw with them,
//! and with the outlines traced from that, text is laid out and scaled as any other is.

use std::collections::BTreeMap;

use glam::{IVec2, Vec2, ivec2};

/// A glyph is drawn at this many pixels to the em, in a square of `SIDE`, with its origin at `ORIGIN`.
pub(super) const EM: u32 = 96;
pub(super) const SIDE: usize = 144;
pub(super) const ORIGIN: Vec2 = Vec2::new(16.0, 108.0);
const UNITS_PER_PIXEL: f32 = 16.0;
const UNITS_PER_EM: i32 = EM as i32 * UNITS_PER_PIXEL as i32;
/// The pixels by which an outline may be straightened.
const TOLERANCE: f32 = 0.12;

pub(super) struct TracedGlyph {
    /// Pixels.
    advance: f32,
    contours: Vec<Vec<Vec2>>,
}

impl TracedGlyph {
    /// By marching squares. `coverage` has a byte for each pixel, from the top left.
    pub(super) fn new(coverage: &[u8], advance: f32) -> Self {
        let within = 0..SIDE as i32;
        let ink = |at: IVec2| match within.contains(&at.x) && within.contains(&at.y) {
            true => f32::from(coverage.get(at.y as usize * SIDE + at.x as usize).copied().unwrap_or(0)) - 127.5,
            false => -127.5,
        };
        // From each side of a cell where the outline comes in, to that place and the side where it leaves.
        let mut segments = BTreeMap::new();
        for corner in (-1..SIDE as i32).flat_map(|y| (-1..SIDE as i32).map(move |x| ivec2(x, y))) {
            let corners = [ivec2(0, 0), ivec2(1, 0), ivec2(1, 1), ivec2(0, 1)].map(|offset| corner + offset);
            let inks = corners.map(ink);
            let is_inked = |index: usize| inks[index % 4] > 0.0;
            let name = |side: usize| (corners[side % 4] + corners[(side + 1) % 4]).to_array();
            for side in (0..4).filter(|&side| is_inked(side) && !is_inked(side + 1)) {
                let (along, next) = (inks[side] / (inks[side] - inks[(side + 1) % 4]), corners[(side + 1) % 4]);
                let place = corners[side].as_vec2().lerp(next.as_vec2(), along) + 0.5;
                let leaves = (side + 1..side + 4).find(|&other| is_inked(other + 1)).unwrap_or(side);
                segments.insert(name(side), (place, name(leaves)));
            }
        }
        let mut contours = Vec::new();
        while let Some((_, first)) = segments.pop_first() {
            let places = std::iter::successors(Some(first), |(_, next)| segments.remove(next)).map(|(place, _)| place);
            contours.push(straightened(&places.collect::<Vec<_>>()));
        }
        Self { advance, contours }
    }

    fn to_bytes(&self) -> Vec<u8> {
        let to_units = |place: &Vec2| ((*place - ORIGIN) * Vec2::new(1.0, -1.0) * UNITS_PER_PIXEL).round().as_ivec2();
        let points = Vec::from_iter(self.contours.iter().flatten().map(to_units));
        if points.is_empty() {
            return Vec::new();
        }
        // A box that starts at 0, as the left side bearing does, leaves the outline where it is.
        let mut bytes = words(&[self.contours.len() as i32, 0, -UNITS_PER_EM, 2 * UNITS_PER_EM, 2 * UNITS_PER_EM]);
        let ends = self.contours.iter().scan(-1, |end, contour| {
            *end += contour.len() as i32;
            Some(*end)
        });
        // After those, no instructions, and a flag for each point that says it is on the outline.
        bytes.extend(words(&Vec::from_iter(ends.chain([0]))));
        bytes.extend(points.iter().map(|_| 1));
        let before = [IVec2::ZERO].into_iter().chain(points.iter().copied());
        let steps = Vec::from_iter(points.iter().zip(before).map(|(point, before)| *point - before));
        bytes.extend([0, 1].into_iter().flat_map(|axis| words(&Vec::from_iter(steps.iter().map(|step| step[axis])))));
        bytes.resize(bytes.len().next_multiple_of(2), 0);
        bytes
    }
}

/// Without the points that lie on the way between their neighbours.
fn straightened(places: &[Vec2]) -> Vec<Vec2> {
    let (mut kept, mut from) = (vec![places[0]], 0);
    for to in 2..=places.len() {
        let direction = (places[to % places.len()] - places[from]).normalize_or(Vec2::X);
        if places[from + 1..to].iter().any(|place| direction.perp_dot(*place - places[from]).abs() > TOLERANCE) {
            from = to - 1;
            kept.push(places[from]);
        }
    }
    kept
}

fn words(numbers: &[i32]) -> Vec<u8> {
    numbers.iter().flat_map(|&number| (number as i16).to_be_bytes()).collect()
}

fn longs(numbers: impl IntoIterator<Item = usize>) -> Vec<u8> {
    numbers.into_iter().flat_map(|number| (number as u32).to_be_bytes()).collect()
}

/// With only the tables that egui reads. It holds at most 65,534 glyphs.
pub(super) fn write_font(glyphs: &BTreeMap<char, TracedGlyph>) -> Vec<u8> {
    // Glyph 0 stands for a missing character, and is empty.
    let (mut outlines, mut offsets, mut advances, count) = (Vec::new(), vec![0, 0], vec![0, 0], glyphs.len() + 1);
    for glyph in glyphs.values() {
        outlines.extend(glyph.to_bytes());
        offsets.push(outlines.len());
        advances.extend([(glyph.advance * UNITS_PER_PIXEL).round() as i32, 0]);
    }
    let groups = glyphs.keys().zip(1..).flat_map(|(&letter, glyph)| [letter as usize, letter as usize, glyph]);
    let map = [12, 12 << 16, 16 + 12 * glyphs.len(), 0, glyphs.len()].into_iter().chain(groups);
    let (ascent, descent) = (UNITS_PER_EM * 9 / 10, -UNITS_PER_EM / 5);
    let tables: [(&[u8; 4], Vec<u8>); 7] = [
        (b"cmap", [words(&[0, 1, 3, 10]), longs(map)].concat()),
        (b"glyf", outlines),
        (b"head", words(&[&[1, 0, 0, 0, 0, 0, 0x5f0f, 0x3cf5, 0, UNITS_PER_EM][..], &[0; 15], &[1, 0]].concat())),
        (b"hhea", words(&[&[1, 0, ascent, descent][..], &[0; 13], &[count as i32]].concat())),
        (b"hmtx", words(&advances)),
        (b"loca", longs(offsets)),
        (b"maxp", words(&[&[1, 0, count as i32][..], &[0; 13]].concat())),
    ];
    let (mut font, mut body) = (words(&[1, 0, tables.len() as i32, 0, 0, 0]), Vec::new());
    for (tag, table) in &tables {
        font.extend([&tag[..], &longs([0, 12 + 16 * tables.len() + body.len(), table.len()])].concat());
        body.extend(table);
        body.resize(body.len().next_multiple_of(4), 0);
    }
    [font, body].concat()
}

#[cfg(test)]
mod tests {
    use std::f32::consts::PI;

    use egui::{Color32, FontData, FontDefinitions, FontFamily, FontId};

    use super::*;

    #[test]
    fn egui_draws_a_traced_ring_where_it_was_and_with_its_hole() {
        let (centre, outer, inner) = (ORIGIN + Vec2::new(50.0, -40.0), 36.0, 20.0);
        let pixel = |index: usize| {
            let distance = (Vec2::new((index % SIDE) as f32, (index / SIDE) as f32) + 0.5).distance(centre);
            (((outer - distance).min(distance - inner) + 0.5).clamp(0.0, 1.0) * 255.0) as u8
        };
        let ring = TracedGlyph::new(&Vec::from_iter((0..SIDE * SIDE).map(pixel)), 100.0);
        assert!(ring.contours.len() == 2 && ring.contours.concat().len() < 120);
        let mut data = FontData::from_owned(write_font(&[('〇', ring), (' ', TracedGlyph::new(&[], 30.0))].into()));
        data.tweak.hinting_override = Some(false);
        let mut fonts = FontDefinitions::empty();
        fonts.font_data.insert("traced".into(), data.into());
        fonts.families.insert(FontFamily::Proportional, vec!["traced".into()]);
        let context = egui::Context::default();
        context.set_fonts(fonts);
        let _ = context.run_ui(Default::default(), |ui| {
            let galley = ui.painter().layout_no_wrap("〇 ".into(), FontId::proportional(EM as f32), Color32::WHITE);
            let (place, atlas) = (galley.rows[0].glyphs[0].uv_rect, ui.fonts(|fonts| fonts.image()));
            let inked = |x: u16, y: u16| atlas[(x.into(), y.into())].a() > 200;
            let area = (place.min[1]..place.max[1]).flat_map(|y| (place.min[0]..place.max[0]).map(move |x| (x, y)));
            let area = area.filter(|&(x, y)| inked(x, y)).count() as f32;
            assert!((area / (PI * (outer * outer - inner * inner)) - 1.0).abs() < 0.03, "{area}");
            assert!((place.offset.x - 14.0).abs() <= 1.0 && (place.offset.y + 76.0).abs() <= 1.0, "{place:?}");
            assert_eq!(galley.size().x.round(), 130.0);
        });
    }
}
