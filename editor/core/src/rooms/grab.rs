//! Dragging what is already on the plan: a corner, a wall or an opening.

use glam::Vec2;
use ridgeline_formats::project::{
    Id,
    room::{Opening, Wall},
};

use super::{OpeningKind, Refusal, aim::Aim, openings, reshape};
use crate::{
    Session,
    document::{Document, Gesture, Kit},
    plan::{self, Plan, outline},
};

/// The share of an opening's width, at each side, by which it is resized instead of moved.
const EDGE: f32 = 0.18;

#[derive(Clone)]
pub(super) enum Held {
    Corner(Vec2),
    Wall(Wall),
    NewOpening(OpeningKind),
    Opening(Opening),
    /// With the point of its other side, which stays.
    Jamb(Opening, Vec2),
}

#[derive(Clone)]
pub(super) struct Grab {
    pub room: Id,
    pub held: Held,
    pub pressed: Aim,
    /// Where it has been put, and where it was last asked to go.
    placed: Option<Vec2>,
    asked: Option<Vec2>,
}

impl Grab {
    fn new(room: Id, held: Held, pressed: Aim) -> Self {
        Self { room, held, pressed, placed: None, asked: None }
    }

    /// An opening, or else the place for a new one.
    pub(super) fn opening(session: &Session, plan: &Plan, aim: Aim, kind: OpeningKind) -> Option<Self> {
        let (room, wall) = aim.wall(session, plan)?;
        let held = aim.opening(room, wall).map_or(Held::NewOpening(kind), |opening| {
            let along = room.nearest_wall(opening.at).direction();
            let aside = (aim.point - opening.at).dot(along);
            match aside.abs() > opening.width * (0.5 - EDGE) {
                true => Held::Jamb(opening.clone(), opening.at - along * aside.signum() * opening.width * 0.5),
                false => Held::Opening(opening.clone()),
            }
        });
        Some(Self::new(room.id, held, aim))
    }

    /// A corner, an opening or a wall. With `splits`, a wall is held by a new corner.
    pub(super) fn any(session: &Session, plan: &Plan, aim: Aim, splits: bool) -> Option<Self> {
        let opening = Self::opening(session, plan, aim, OpeningKind::Doorway).filter(|it| it.old_opening().is_some());
        let corner = aim.corner(session, plan).map(|(room, at)| Self::new(room.id, Held::Corner(at), aim));
        let wall = aim.wall(session, plan).map(|(room, wall)| {
            Self::new(room.id, if splits { Held::Corner(aim.along(wall)) } else { Held::Wall(wall) }, aim)
        });
        corner.or(opening).or(wall)
    }

    pub(super) fn old_opening(&self) -> Option<&Opening> {
        match &self.held {
            Held::Opening(opening) | Held::Jamb(opening, _) => Some(opening),
            Held::Corner(_) | Held::Wall(_) | Held::NewOpening(_) => None,
        }
    }

    pub(super) fn has_moved(&self) -> bool {
        self.asked.is_some()
    }

    /// Where the pointer would put it. `plan` is as it was at the press.
    pub(super) fn target(&self, plan: &Plan, aim: Aim) -> Option<Vec2> {
        let (room, moved) = (plan.room(self.room)?, aim.point - self.pressed.point);
        let on_wall = |point: Vec2| Aim { point, ..aim }.along(room.nearest_wall(point));
        Some(match &self.held {
            Held::Corner(from) => {
                let aim = Aim { point: from + moved, ..aim };
                let corners =
                    plan.storey(aim.floor).flat_map(|it| &it.outline).filter(|&&it| !outline::is_same(it, *from));
                corners.copied().find(|it| it.distance(aim.point) < aim.reach.min(0.3)).unwrap_or(aim.on_grid())
            }
            Held::Wall(Wall { from, outwards, .. }) => {
                let start = if outwards.abs().max_element() > 0.9999 { from.dot(*outwards) } else { 0.0 };
                outwards * (aim.snap.length(start + moved.dot(*outwards)) - start)
            }
            Held::NewOpening(_) => on_wall(aim.point),
            Held::Opening(opening) => on_wall(opening.at + moved),
            Held::Jamb(opening, other) => on_wall(opening.at * 2.0 - other + moved),
        })
    }

    /// Goes as far as it can: a place that is refused leaves it at the last one that was not.
    pub(super) fn drag(
        &mut self,
        document: &mut Document,
        plan: &Plan,
        aim: Aim,
        kit: Kit,
    ) -> Option<Result<(), Refusal>> {
        let is_new = matches!(self.held, Held::NewOpening(_));
        let is_meant = is_new || self.has_moved() || aim.point.distance(self.pressed.point) > aim.reach * 0.3;
        let target = self.target(plan, aim).filter(|&target| is_meant && self.asked != Some(target))?;
        self.asked = Some(target);
        let result = self.put(document, target, kit);
        if result.is_ok() {
            self.placed = Some(target);
        } else if let Some(placed) = self.placed {
            _ = self.put(document, placed, kit);
        }
        Some(result)
    }

    /// Always from where the gesture began, so that nothing drifts.
    fn put(&self, document: &mut Document, target: Vec2, kit: Kit) -> Result<(), Refusal> {
        document.cancel();
        let floor = document.position(self.room).ok_or(Refusal::NoSpace)?.y;
        let label = match &self.held {
            Held::Corner(_) => "Move corner".into(),
            Held::Wall(_) => "Move wall".into(),
            Held::NewOpening(kind) => format!("Add {}", kind.name().to_lowercase()),
            Held::Opening(_) => "Move opening".into(),
            Held::Jamb(..) => "Resize opening".into(),
        };
        let (edit, id) = (&mut document.edit(Gesture::new(&label)), self.room);
        let result = match &self.held {
            Held::Corner(from) => reshape::move_corner(edit, id, *from, target),
            Held::Wall(wall) => reshape::move_wall(edit, id, [wall.from, wall.to], target),
            Held::NewOpening(kind) => {
                openings::put(edit, id, None, &kind.opening(target, floor), (*kind == OpeningKind::Door).then_some(kit))
            }
            Held::Opening(old) => openings::put(edit, id, Some(old), &Opening { at: target, ..old.clone() }, None),
            Held::Jamb(old, other) => {
                let width = outline::tidy(target.distance(*other).clamp(0.5, 100.0));
                openings::put(edit, id, Some(old), &Opening { at: target.midpoint(*other), width, ..old.clone() }, None)
            }
        };
        match result {
            Ok(()) => plan::upkeep::keep_rooms(edit),
            Err(_) => _ = document.cancel(),
        }
        result
    }

    /// Takes away the opening or the corner that is held.
    pub(super) fn remove(&self, document: &mut Document, plan: &Plan) -> Result<(), Refusal> {
        if let Some(old) = self.old_opening() {
            document.step("Remove opening", |edit| plan::openings::replace(edit, plan, self.room, Some(old), None));
        } else if let (Held::Corner(at), Some(room)) = (&self.held, plan.room(self.room)) {
            let sides = outline::sides(&room.outline).flat_map(|[a, b]| [[a, b], [b, a]]);
            let next = sides.filter(|side| outline::is_same(side[0], *at)).map(|side| side[1]);
            let Some(next) = next.min_by(|a, b| a.distance(*at).total_cmp(&b.distance(*at))) else { return Ok(()) };
            let result = reshape::move_corner(&mut document.edit(Gesture::new("Remove corner")), self.room, *at, next);
            result.inspect_err(|_| _ = document.cancel())?;
        }
        Ok(())
    }

    /// Makes the opening that is held one of another kind.
    pub(super) fn change_kind(&self, document: &mut Document, kind: OpeningKind, kit: Kit) -> Result<(), Refusal> {
        let Some((old, position)) = self.old_opening().zip(document.position(self.room)) else { return Ok(()) };
        let (was, usual) = (OpeningKind::of(old, position.y), kind.opening(old.at, position.y));
        // A door fills the doorway or the arch that is there.
        let wanted = if kind == OpeningKind::Door && was != OpeningKind::Window { old } else { &usual };
        let door = (kind == OpeningKind::Door).then_some(kit);
        match was == kind {
            true => Ok(()),
            false => document.step("Change opening", |edit| openings::put(edit, self.room, Some(old), wanted, door)),
        }
    }
}
