//! The floor plan as it is drawn over the view: walls, openings, handles, and what the next click would make.

use glam::{Vec2, Vec3, Vec3Swizzles};
use ridgeline_formats::{
    brush::Brush,
    project::room::{Opening, Wall},
};

use super::{
    FloorPlan, OpeningKind, PlanMode, drawing,
    grab::{Grab, Held},
};
use crate::{
    Session,
    plan::{PlacedRoom, Plan, openings, outline, placed::raised},
    tools::{
        Pointer,
        overlay::{ERASER, Rgba, SELECTED},
    },
};

const WALL: Rgba = [255, 255, 255, 170];
const BELOW: Rgba = [130, 175, 255, 130];
const OPENING: Rgba = [110, 235, 150, 255];
const WINDOW: Rgba = [110, 215, 255, 255];
const TEXT: Rgba = [255; 4];

#[derive(Default)]
#[non_exhaustive]
pub struct Sketch {
    /// With their widths in points.
    pub lines: Vec<([Vec3; 2], Rgba, f32)>,
    pub dots: Vec<(Vec3, Rgba)>,
    /// Where two would overlap, the earlier matters more.
    pub labels: Vec<(Vec3, String, Rgba)>,
}

fn metres(length: f32) -> String {
    format!("{} m", (length * 100.0).round() / 100.0)
}

impl Sketch {
    fn side(&mut self, side: [Vec2; 2], floor: f32, colour: Rgba, width: f32) {
        self.lines.push((side.map(|end| raised(end, floor)), colour, width));
    }

    fn outline(&mut self, corners: &[Vec2], floor: f32, colour: Rgba, width: f32) {
        outline::sides(corners).for_each(|side| self.side(side, floor, colour, width));
    }

    fn lengths(&mut self, sides: impl Iterator<Item = [Vec2; 2]>, floor: f32) {
        for [from, to] in sides.filter(|[from, to]| from.distance(*to) > 0.4) {
            self.labels.push((raised(from.midpoint(to), floor), metres(from.distance(to)), TEXT));
        }
    }

    fn jambs(room: &PlacedRoom, opening: &Opening) -> [Vec2; 2] {
        [-0.5, 0.5].map(|side| opening.at + room.nearest_wall(opening.at).direction() * opening.width * side)
    }

    /// Its whole shape, upright in its wall.
    fn opening(&mut self, room: &PlacedRoom, opening: &Opening, colour: Rgba) {
        let (jambs, heights) = (Self::jambs(room, opening), [opening.sill, opening.sill + opening.height]);
        heights.into_iter().for_each(|y| self.side(jambs, y, colour, 3.0));
        self.lines.extend(jambs.map(|jamb| (heights.map(|y| raised(jamb, y)), colour, 2.0)));
        self.labels.push((raised(opening.at, heights[1]), metres(opening.width), TEXT));
    }

    fn room(&mut self, session: &Session, room: &PlacedRoom, has_handles: bool) {
        self.outline(&room.outline, room.floor, WALL, 1.5);
        for opening in &room.openings {
            let colour = if OpeningKind::of(opening, room.floor) == OpeningKind::Window { WINDOW } else { OPENING };
            self.side(Self::jambs(room, opening), room.floor, colour, 4.0);
        }
        self.dots.extend(room.outline.iter().filter(|_| has_handles).map(|&corner| (raised(corner, room.floor), TEXT)));
        let (name, middle) =
            (&session.document.level().objects[&room.id].name, room.bounds[0].midpoint(room.bounds[1]));
        let inner = |wall: &Wall| wall.from.midpoint(wall.to) - wall.outwards;
        let place = if room.contains(middle) { middle } else { inner(&room.nearest_wall(middle)) };
        self.labels.extend((!name.is_empty()).then(|| (raised(place, room.floor), name.clone(), WALL)));
    }
}

impl FloorPlan {
    pub fn sketch(&self, session: &Session, pointer: Option<&Pointer>) -> Sketch {
        let (plan, mut sketch) = (Plan::of(&session.document), Sketch::default());
        let aimed = || pointer.and_then(|it| self.view.on_surface(session, &plan, it)).map(|aim| aim.floor);
        let floor = if self.is_drawing() { self.floor } else { aimed().unwrap_or(session.work_height) };
        self.below(&plan, floor).for_each(|room| sketch.outline(&room.outline, floor, BELOW, 1.0));
        for room in plan.storey(floor).filter(|room| !session.document.object_index().hidden().contains(&room.id)) {
            sketch.room(session, room, self.mode == PlanMode::Adjust);
        }
        let names = std::mem::take(&mut sketch.labels);
        match (self.mode, pointer) {
            (_, None) => self.corners.windows(2).for_each(|it| sketch.side([it[0], it[1]], floor, SELECTED, 2.0)),
            (PlanMode::Opening(_) | PlanMode::Adjust, Some(pointer)) => {
                self.sketch_grab(&mut sketch, session, &plan, pointer)
            }
            (PlanMode::Stairs | PlanMode::Spiral, Some(pointer)) => {
                self.sketch_stairs(&mut sketch, session, &plan, pointer)
            }
            (PlanMode::Room | PlanMode::Round, Some(pointer)) => self.sketch_room(&mut sketch, session, &plan, pointer),
        }
        sketch.labels.extend(names);
        sketch
    }

    fn sketch_room(&self, sketch: &mut Sketch, session: &Session, plan: &Plan, pointer: &Pointer) {
        let Some((aim, point)) = self.next_corner(session, plan, pointer) else { return };
        let (floor, drawn) = (aim.floor, self.outline(plan, aim, point));
        sketch.dots.extend(self.corners.iter().chain([&point]).map(|&corner| (raised(corner, floor), SELECTED)));
        let Some((&first, &last)) = self.corners.first().zip(self.corners.last()) else {
            let copied = self.below(plan, floor).find(|room| pointer.invert && room.contains(aim.point));
            return copied.into_iter().for_each(|room| sketch.outline(&room.outline, floor, SELECTED, 2.5));
        };
        let is_clicked = self.mode == PlanMode::Room && !self.is_dragging;
        match drawing::trimmed(plan, &drawn, self.heights(floor)) {
            Ok(pieces) => pieces.iter().for_each(|piece| sketch.outline(piece, floor, SELECTED, 2.5)),
            Err(refusal) if !is_clicked && first != point => {
                sketch.outline(&drawn, floor, ERASER, 2.0);
                sketch.labels.push((raised(point, floor), refusal.to_string(), ERASER));
            }
            Err(_) => {}
        }
        if is_clicked {
            self.corners.windows(2).for_each(|side| sketch.side([side[0], side[1]], floor, SELECTED, 2.0));
            let crosses = first != point && outline::would_cross(&self.corners, point);
            sketch.side([last, point], floor, if crosses { ERASER } else { SELECTED }, 2.0);
            sketch.lengths([[last, point]].into_iter(), floor);
        } else if self.mode == PlanMode::Round {
            let across = aim.snap.length(first.distance(aim.point)) * 2.0;
            sketch.labels.push((raised(first, floor), format!("{} across", metres(across)), TEXT));
        } else {
            sketch.lengths(outline::sides(&drawn).take(2), floor);
        }
    }

    fn sketch_stairs(&self, sketch: &mut Sketch, session: &Session, plan: &Plan, pointer: &Pointer) {
        let Some((aim, point)) = self.next_corner(session, plan, pointer) else { return };
        let stairs = self.stairs(session, plan, [self.corners.first().copied().unwrap_or(point), point], aim.floor);
        let tread = |brush: &Brush| brush.faces().iter().position(|face| face.normal().y > 0.99);
        for (index, brush) in stairs.brushes().iter().enumerate() {
            let corners = Vec::from_iter(tread(brush).into_iter().flat_map(|face| brush.polygon(face)).map(Vec3::xz));
            let (colour, width) = if index == 0 { (OPENING, 2.5) } else { (SELECTED, 1.0) };
            sketch.outline(&corners, brush.bounds().max.y, colour, width);
        }
    }

    fn sketch_grab(&self, sketch: &mut Sketch, session: &Session, plan: &Plan, pointer: &Pointer) {
        if let Some((Grab { room, held, pressed, .. }, _, refusal)) = &self.grab {
            let at = self.view.on_plane(pointer, pressed.height, pressed.floor).unwrap_or(*pressed);
            sketch.labels.extend(refusal.map(|it| (raised(at.point, at.height), it.to_string(), ERASER)));
            let Some(room) = plan.room(*room) else { return };
            if matches!(held, Held::Corner(_) | Held::Wall(_)) {
                sketch.lengths(outline::sides(&room.outline), room.floor);
            } else if let Some(opening) = at.opening(room, room.nearest_wall(at.point)) {
                sketch.opening(room, opening, SELECTED);
            }
            return;
        }
        let Some(grab) = self.under(session, plan, pointer) else { return };
        let Some(room) = plan.room(grab.room) else { return };
        let colour = if pointer.invert { ERASER } else { SELECTED };
        match &grab.held {
            Held::Corner(at) if room.outline.contains(at) => sketch.dots.push((raised(*at, room.floor), colour)),
            Held::Corner(at) => sketch.dots.push((raised(*at, room.floor), OPENING)),
            Held::Wall(wall) => sketch.side([wall.from, wall.to], room.floor, SELECTED, 4.0),
            Held::Opening(opening) => sketch.opening(room, opening, colour),
            Held::Jamb(opening, other) => {
                sketch.opening(room, opening, colour);
                sketch.dots.push((raised(opening.at * 2.0 - other, room.floor), colour));
            }
            Held::NewOpening(kind) => {
                let wanted = grab.target(plan, grab.pressed).map(|at| kind.opening(at, room.floor));
                if let Some(fitted) =
                    wanted.and_then(|it| openings::fit(plan, room, &it, None)).filter(|_| !pointer.invert)
                {
                    sketch.opening(room, &fitted, SELECTED);
                }
            }
        }
    }
}
