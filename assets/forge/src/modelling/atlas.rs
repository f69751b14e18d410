//! Lays a model's faces out on its skin. Each piece is seen from its six sides, which gives its charts.

use glam::{Vec2, Vec3, vec2};

use super::{
    builder::ModelBuilder,
    primitives::{Face, Primitive},
};

/// Texels kept clear round each chart.
pub(super) const MARGIN: f32 = 2.0;

pub(super) struct Triangle {
    pub(super) piece: usize,
    pub(super) face: usize,
    pub(super) chart: usize,
    /// Indices into the piece's points.
    pub(super) points: [usize; 3],
    /// In the model's space.
    pub(super) normals: [Vec3; 3],
    /// Whole numbers, since three of the formats can store no others.
    pub(super) texels: [Vec2; 3],
    pub(super) texels_per_metre: f32,
}

/// Drops the coordinate along which `normal` mostly points. Upright faces keep Y as their second axis.
pub(super) fn flatten(point: Vec3, normal: Vec3) -> Vec2 {
    [vec2(point.z, point.y), vec2(point.x, point.z), vec2(point.x, point.y)][side_of(normal) / 2]
}

fn side_of(normal: Vec3) -> usize {
    // The weights settle the ties of exact bevels, and give steep roofs to the top.
    let axis = (normal.abs() * Vec3::new(1.0, 1.02, 1.01)).max_position();
    2 * axis + usize::from(normal[axis] < 0.0)
}

/// Smooth faces share their normals, unless they meet at a sharp angle.
fn normal_at(shape: &Primitive, face: &Face, point: usize) -> Vec3 {
    let own = shape.area_normal(face).normalize_or(Vec3::Y);
    let sharing = shape.faces.iter().filter(|other| face.smooth && other.smooth && other.corners.contains(&point));
    let sum: Vec3 =
        sharing.map(|other| shape.area_normal(other).normalize_or_zero()).filter(|other| other.dot(own) > 0.2).sum();
    shape.frame.transform_vector3(sum.normalize_or(own)).normalize()
}

/// Groups the faces that look the same way and touch each other.
fn charts(shape: &Primitive) -> Vec<Vec<usize>> {
    let mut charts: Vec<Vec<usize>> = Vec::new();
    for (at, face) in shape.faces.iter().enumerate() {
        let joins = |&other: &usize| {
            let other = &shape.faces[other];
            side_of(shape.area_normal(other)) == side_of(shape.area_normal(face))
                && other.corners.iter().any(|corner| face.corners.contains(corner))
        };
        let joined = charts.extract_if(.., |chart| chart.iter().any(joins)).flatten().chain([at]).collect();
        charts.push(joined);
    }
    charts
}

pub(super) fn unwrap(model: &ModelBuilder) -> Vec<Triangle> {
    let (mut triangles, mut sizes) = (Vec::<Triangle>::new(), Vec::new());
    for (index, piece) in model.pieces.iter().enumerate() {
        let shape = &piece.shape;
        let detail = if piece.paint.glows() { 0.3 } else { piece.detail };
        let scale = detail * shape.frame.x_axis.length();
        for faces in charts(shape) {
            let first = triangles.len();
            for at in faces {
                let face = &shape.faces[at];
                triangles.extend(shape.triangulate(face).into_iter().map(|points| Triangle {
                    piece: index,
                    face: at,
                    chart: sizes.len(),
                    points,
                    normals: points.map(|point| normal_at(shape, face, point)),
                    texels: points.map(|point| flatten(shape.points[point], shape.area_normal(face)) * scale),
                    texels_per_metre: detail,
                }));
            }
            sizes.extend(normalise_chart(&mut triangles[first..]));
        }
    }
    // The finest scale at which all the charts fit.
    let (mut scale, mut step, width) = (1.0, 2048.0, f32::from(model.skin_size));
    while step > 0.2 {
        scale += if shelf_pack(&sizes, scale + step, width).is_some() { step } else { 0.0 };
        step /= 2.0;
    }
    let corners = shelf_pack(&sizes, scale, width).expect("a model's skin has room for all its charts");
    for triangle in &mut triangles {
        triangle.texels = triangle.texels.map(|texel| corners[triangle.chart] + MARGIN + (texel * scale).round());
        triangle.texels_per_metre *= scale;
    }
    triangles
}

/// Moves a chart to the origin and lays it on its longer side. Returns its size, unless it is empty.
fn normalise_chart(chart: &mut [Triangle]) -> Option<Vec2> {
    let points = || chart.iter().flat_map(|triangle| triangle.texels);
    let low = points().reduce(Vec2::min)?;
    let size = points().reduce(Vec2::max)? - low;
    let turned = |point: Vec2| if size.y > size.x { vec2(point.y, point.x) } else { point };
    chart.iter_mut().for_each(|triangle| triangle.texels = triangle.texels.map(|point| turned(point - low)));
    Some(turned(size))
}

/// Puts the charts on shelves, tallest first, each on the first shelf with room.
fn shelf_pack(sizes: &[Vec2], scale: f32, width: f32) -> Option<Vec<Vec2>> {
    let mut order: Vec<usize> = (0..sizes.len()).collect();
    order.sort_by(|&a, &b| sizes[b].y.total_cmp(&sizes[a].y));
    let (mut corners, mut shelves, mut top) = (vec![Vec2::ZERO; sizes.len()], Vec::<Vec2>::new(), 0.0);
    for chart in order {
        let size = (sizes[chart] * scale).round() + 2.0 * MARGIN;
        let shelf = shelves.iter().position(|end| end.x + size.x <= width).unwrap_or_else(|| {
            shelves.push(vec2(0.0, top));
            top += size.y;
            shelves.len() - 1
        });
        corners[chart] = shelves[shelf];
        shelves[shelf].x += size.x;
        if top > width || size.x > width {
            return None;
        }
    }
    Some(corners)
}

/// Visits the pixels of a square image within `margin` of a triangle's box, with each corner's weight there.
pub(super) fn rasterise(corners: [Vec2; 3], margin: f32, width: usize, mut visit: impl FnMut(usize, Vec2, Vec3)) {
    let [a, b, c] = corners;
    let area = (b - a).perp_dot(c - a);
    let (low, high) = (a.min(b).min(c) - margin, (a.max(b).max(c) + margin).ceil());
    for y in low.y as usize..(high.y as usize).min(width) {
        for x in low.x as usize..(high.x as usize).min(width) {
            let point = vec2(x as f32, y as f32) + 0.5;
            let (second, third) = ((point - a).perp_dot(c - a) / area, (b - a).perp_dot(point - a) / area);
            visit(y * width + x, point, Vec3::new(1.0 - second - third, second, third));
        }
    }
}
