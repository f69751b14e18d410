//! Simple polygons on the map: whether one is sound, and what is left of one without another.

use glam::Vec2;

/// Metres within which two points are the same, and a point is on a line.
pub(crate) const TOUCH: f32 = 0.004;

pub(crate) type Side = [Vec2; 2];

pub(crate) fn sides(outline: &[Vec2]) -> impl Iterator<Item = Side> + Clone {
    outline.iter().zip(outline.iter().cycle().skip(1)).map(|(&from, &to)| [from, to])
}

/// Positive if the inside is on the `perp` side of each of its sides.
pub(crate) fn area(outline: &[Vec2]) -> f32 {
    sides(outline).map(|[from, to]| (from - outline[0]).perp_dot(to - outline[0])).sum::<f32>() * 0.5
}

/// Without the noise that would make a file hard to read.
pub(crate) fn tidy(metres: f32) -> f32 {
    ((f64::from(metres) * 1e4).round() / 1e4) as f32 + 0.0
}

pub(crate) fn bounds(points: &[Vec2]) -> [Vec2; 2] {
    points.iter().fold([Vec2::MAX, Vec2::MIN], |[min, max], &point| [min.min(point), max.max(point)])
}

pub(crate) fn bounds_meet(a: [Vec2; 2], b: [Vec2; 2], margin: f32) -> bool {
    (a[0] - margin).cmple(b[1]).all() && (b[0] - margin).cmple(a[1]).all()
}

pub(crate) fn is_same(a: Vec2, b: Vec2) -> bool {
    a.distance(b) < TOUCH
}

/// From 0 at the side's start to 1 at its end, where it comes nearest to a point.
pub(crate) fn fraction_along([from, to]: Side, point: Vec2) -> f32 {
    ((point - from).dot(to - from) / from.distance_squared(to).max(1e-12)).clamp(0.0, 1.0)
}

pub(crate) fn is_on(side: Side, point: Vec2) -> bool {
    is_same(side[0].lerp(side[1], fraction_along(side, point)), point)
}

pub(crate) fn contains(outline: &[Vec2], point: Vec2) -> bool {
    let is_crossed = |[from, to]: &Side| {
        (from.y > point.y) != (to.y > point.y)
            && point.x < from.x + (point.y - from.y) / (to.y - from.y) * (to.x - from.x)
    };
    sides(outline).filter(is_crossed).count() % 2 == 1
}

/// Where the lines through two sides meet.
pub(crate) fn meeting([from, to]: Side, [start, end]: Side) -> Option<Vec2> {
    let sine = (to - from).normalize_or_zero().perp_dot((end - start).normalize_or_zero());
    (sine.abs() > 1e-3).then(|| from.lerp(to, (start - from).perp_dot(end - start) / (to - from).perp_dot(end - start)))
}

fn crossing(a: Side, b: Side) -> Option<Vec2> {
    meeting(a, b).filter(|&point| is_on(a, point) && is_on(b, point))
}

/// Whether it neither crosses nor touches itself.
pub(crate) fn is_simple(outline: &[Vec2]) -> bool {
    let sides = Vec::from_iter(sides(outline));
    let are_apart = |first: usize, second: usize| {
        let (a, b) = (sides[first], sides[second]);
        match (second == first + 1, first == 0 && second == sides.len() - 1) {
            (true, _) => !is_on(a, b[1]) && !is_on(b, a[0]),
            (_, true) => !is_on(a, b[0]) && !is_on(b, a[1]),
            _ => crossing(a, b).is_none() && !b.iter().any(|&it| is_on(a, it)) && !a.iter().any(|&it| is_on(b, it)),
        }
    };
    (0..sides.len()).all(|second| (0..second).all(|first| are_apart(first, second)))
}

/// With a corner at each of `points` that lies on one of its sides.
pub(crate) fn with_corners(outline: &[Vec2], points: &[Vec2]) -> Vec<Vec2> {
    let split = |side: Side| {
        let mut corners = Vec::from_iter(points.iter().copied().filter(|&point| is_on(side, point)));
        corners.retain(|&point| !is_same(point, side[0]) && !is_same(point, side[1]));
        corners.sort_by(|&a, &b| fraction_along(side, a).total_cmp(&fraction_along(side, b)));
        corners.dedup_by(|a, b| is_same(*a, *b));
        [side[0]].into_iter().chain(corners)
    };
    sides(outline).flat_map(split).collect()
}

/// Without repeated corners, those in the middle of a straight side, or spikes of no width.
pub(crate) fn simplified(mut outline: Vec<Vec2>) -> Vec<Vec2> {
    let is_idle = |outline: &[Vec2], index: usize| {
        let [before, corner, after] = [outline.len() - 1, 0, 1].map(|step| outline[(index + step) % outline.len()]);
        is_on([before, after], corner) || is_on([before, corner], after) || is_on([corner, after], before)
    };
    while let Some(index) = (0..outline.len()).find(|&index| outline.len() > 2 && is_idle(&outline, index)) {
        outline.remove(index);
    }
    outline
}

/// With a positive area.
pub(crate) fn wound(mut outline: Vec<Vec2>) -> Vec<Vec2> {
    if area(&outline) < 0.0 {
        outline.reverse();
    }
    outline
}

/// The loops round what is inside `subject` and outside `clip`, both of positive area. One round a hole is negative.
pub(crate) fn difference(subject: &[Vec2], clip: &[Vec2]) -> Vec<Vec<Vec2>> {
    let crossings = sides(subject).flat_map(|a| sides(clip).filter_map(move |b| crossing(a, b)));
    let points = Vec::from_iter(subject.iter().chain(clip).copied().chain(crossings));
    let middle = |[from, to]: Side| from.midpoint(to);
    let shared =
        |outline: &[Vec2], side: Side| sides(outline).find(|&other| is_on(other, side[0]) && is_on(other, side[1]));
    let is_kept = |&side: &Side| match shared(clip, side) {
        Some([from, to]) => (to - from).dot(side[1] - side[0]) < 0.0,
        None => !contains(clip, middle(side)),
    };
    let is_within = |&side: &Side| shared(subject, side).is_none() && contains(subject, middle(side));
    let mut left = Vec::from_iter(sides(&with_corners(subject, &points)).filter(is_kept));
    left.extend(sides(&with_corners(clip, &points)).filter(is_within).map(|[from, to]| [to, from]));

    let mut loops = Vec::new();
    while let Some(mut side) = left.pop() {
        let mut corners = vec![side[0]];
        while side[1].distance(corners[0]) > TOUCH * 2.0 {
            // Where two loops touch, the sharpest turn inwards keeps them apart.
            let turn = |index: &usize| (side[1] - side[0]).angle_to(left[*index][1] - left[*index][0]);
            let next = (0..left.len()).filter(|&index| left[index][0].distance(side[1]) < TOUCH * 2.0);
            let Some(next) = next.max_by(|a, b| turn(a).total_cmp(&turn(b))) else { break };
            side = left.swap_remove(next);
            corners.push(side[0]);
        }
        loops.extend(Some(simplified(corners)).filter(|corners| corners.len() > 2));
    }
    loops
}

/// Whether two outlines of positive area share more than a line.
pub(crate) fn overlap(a: &[Vec2], b: &[Vec2]) -> bool {
    bounds_meet(bounds(a), bounds(b), -TOUCH)
        && area(a) - difference(a, b).iter().map(|it| area(it)).sum::<f32>() > 0.05
}

/// The convex hull, with a positive area.
pub(crate) fn hull(mut points: Vec<Vec2>) -> Vec<Vec2> {
    points.sort_by(|a, b| a.x.total_cmp(&b.x).then(a.y.total_cmp(&b.y)));
    let half = |points: &mut dyn Iterator<Item = &Vec2>| {
        let mut chain: Vec<Vec2> = Vec::new();
        for &point in points {
            while matches!(chain[..], [.., before, last] if (last - before).perp_dot(point - last) <= 0.0) {
                chain.pop();
            }
            chain.push(point);
        }
        chain.pop();
        chain
    };
    [half(&mut points.iter()), half(&mut points.iter().rev())].concat()
}

/// Whether a line from the last of these corners to `next` would meet one of the lines before the last.
pub(crate) fn would_cross(corners: &[Vec2], next: Vec2) -> bool {
    let Some((&last, earlier)) = corners.split_last() else { return false };
    earlier.windows(2).any(|side| crossing([side[0], side[1]], [last, next]).is_some())
}
