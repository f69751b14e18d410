//! The Floor plan tool: draws rooms and stairs, cuts openings, and reshapes what is there.

use glam::Vec2;
use ridgeline_formats::project::{Visit, object::Object, room::Room};

use super::{
    OpeningKind, Refusal, STYLES, Style,
    aim::{Aim, PlanView},
    drawing,
    grab::{Grab, Held},
    stairs, storeys,
};
use crate::{
    Session,
    document::{Kit, install_missing},
    objects::selection::{self, SelectMode},
    plan::{PlacedRoom, Plan, outline, placed::raised},
    tools::{
        Phase, Pointer, Tool,
        overlay::{BRUSH, Overlay},
    },
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PlanMode {
    Room,
    Round,
    Opening(OpeningKind),
    Stairs,
    Spiral,
    Adjust,
}

impl PlanMode {
    pub const ALL: [Self; 9] = [
        Self::Room,
        Self::Round,
        Self::Opening(OpeningKind::Doorway),
        Self::Opening(OpeningKind::Arch),
        Self::Opening(OpeningKind::Door),
        Self::Opening(OpeningKind::Window),
        Self::Stairs,
        Self::Spiral,
        Self::Adjust,
    ];
}

pub struct FloorPlan {
    pub style: &'static Style,
    /// From the next room's floor to its ceiling.
    pub height: f32,
    pub view: PlanView,
    /// Why the last thing that was tried could not be done. It is for the caller to take.
    pub refusal: Option<Refusal>,
    pub(super) mode: PlanMode,
    /// The corners that have been clicked, or the point at which a drag began.
    pub(super) corners: Vec<Vec2>,
    /// The height at which they are.
    pub(super) floor: f32,
    /// The button has been down since the first of them.
    pub(super) is_dragging: bool,
    /// With the plan as it was at the press, and why it has not followed the pointer.
    pub(super) grab: Option<(Grab, Plan, Option<Refusal>)>,
    kit: Kit,
}

impl FloorPlan {
    /// Any of a style's textures that the project lacks come from `kit`.
    pub fn new(kit: Kit) -> Self {
        Self {
            style: &STYLES[0],
            height: Room::default().height,
            view: PlanView::default(),
            refusal: None,
            mode: PlanMode::Room,
            corners: Vec::new(),
            floor: 0.0,
            is_dragging: false,
            grab: None,
            kit,
        }
    }

    pub fn mode(&self) -> PlanMode {
        self.mode
    }

    pub fn set_mode(&mut self, mode: PlanMode) {
        self.abandon();
        self.mode = mode;
    }

    pub fn is_drawing(&self) -> bool {
        !self.corners.is_empty()
    }

    /// Forgets what was being drawn or dragged. False if there was nothing.
    pub fn abandon(&mut self) -> bool {
        self.is_dragging = false;
        self.grab.take().is_some() | !std::mem::take(&mut self.corners).is_empty()
    }

    /// Takes back the corner that was clicked last. False if there is none.
    pub fn undo_corner(&mut self) -> bool {
        self.is_dragging = false;
        self.corners.pop().is_some()
    }

    /// Makes a room of the corners that have been clicked.
    pub fn close(&mut self, session: &mut Session) {
        if self.mode == PlanMode::Room && self.is_drawing() {
            self.refusal = self.add_rooms(session, &Plan::of(&session.document), &self.corners.clone()).err();
        }
    }

    pub(super) fn heights(&self, floor: f32) -> [f32; 2] {
        [floor, floor + self.height]
    }

    pub(super) fn below<'a>(&self, plan: &'a Plan, floor: f32) -> impl Iterator<Item = &'a PlacedRoom> + Clone {
        plan.storey(storeys::below(plan, floor, self.height)).filter(move |room| !room.is_on(floor))
    }

    /// Where the next corner would go.
    pub(super) fn next_corner(&self, session: &Session, plan: &Plan, pointer: &Pointer) -> Option<(Aim, Vec2)> {
        let aim = match self.is_drawing() {
            true => self.view.on_plane(pointer, self.floor, self.floor)?,
            false => self.view.on_floor(session, plan, pointer)?,
        };
        let first = self.corners.first().copied().filter(|it| it.distance(aim.point) < aim.reach);
        let on_walls = || aim.snapped(plan.storey(aim.floor)).or_else(|| aim.snapped(self.below(plan, aim.floor)));
        let snapped = first.or_else(|| (self.mode == PlanMode::Room).then(on_walls).flatten());
        Some((aim, snapped.unwrap_or(aim.on_grid()).map(outline::tidy)))
    }

    /// The outline that ending the drag, or closing the corners, at `point` would give.
    pub(super) fn outline(&self, plan: &Plan, aim: Aim, point: Vec2) -> Vec<Vec2> {
        match (self.mode, &self.corners[..]) {
            (PlanMode::Round, &[centre]) => {
                let radius = aim.snap.length(centre.distance(aim.point)).min(1000.0);
                drawing::round(plan, centre, radius, self.heights(self.floor))
            }
            (_, &[from]) if self.is_dragging => drawing::rectangle(from, point),
            (_, corners) => corners.iter().copied().chain([point]).collect(),
        }
    }

    /// They are made of the floor that they stand on.
    pub(super) fn stairs(&self, session: &Session, plan: &Plan, ends: [Vec2; 2], floor: f32) -> Object {
        let room = plan.storey(floor).find(|room| room.contains(ends[0]));
        let style =
            room.and_then(|room| Some(session.document.level().objects.get(&room.id)?.as_room()?.style.clone()));
        let texture = style.unwrap_or_else(|| self.style.room_style()).floor;
        stairs::new(plan, self.mode == PlanMode::Spiral, ends, self.heights(floor), &texture)
    }

    fn add_rooms(&mut self, session: &mut Session, plan: &Plan, outline: &[Vec2]) -> Result<(), Refusal> {
        let heights = self.heights(self.floor);
        let pieces = drawing::trimmed(plan, outline, heights)?;
        session.selection = session.document.step("Draw room", |edit| {
            pieces.iter().flat_map(|piece| drawing::add(edit, piece, heights, self.style, self.kit)).collect()
        });
        self.abandon();
        match session.cut_above {
            Some(_) => storeys::go_to(session, session.work_height),
            None => session.work_height = self.floor,
        }
        Ok(())
    }

    fn draw(&mut self, session: &mut Session, phase: Phase, pointer: &Pointer) -> Result<(), Refusal> {
        let plan = Plan::of(&session.document);
        let Some((aim, point)) = self.next_corner(session, &plan, pointer) else {
            if phase == Phase::Release && self.is_dragging {
                self.abandon();
            }
            return Ok(());
        };
        match (phase, self.mode, &self.corners[..]) {
            (Phase::Press, PlanMode::Room, []) if pointer.invert => {
                let Some(below) = self.below(&plan, aim.floor).find(|room| room.contains(aim.point)) else {
                    return Ok(());
                };
                self.floor = aim.floor;
                self.add_rooms(session, &plan, &below.outline)?;
            }
            (Phase::Press, _, []) => (self.corners, self.floor, self.is_dragging) = (vec![point], aim.floor, true),
            (Phase::Press, PlanMode::Room, corners) => {
                let closes = [corners.first(), corners.last()].contains(&Some(&point));
                if closes && corners.len() > 2 {
                    self.close(session);
                } else if !closes && outline::would_cross(corners, point) {
                    return Err(Refusal::Crosses);
                } else if !closes {
                    self.corners.push(point);
                }
            }
            (Phase::Release, PlanMode::Stairs | PlanMode::Spiral, &[from]) => {
                let stairs = self.stairs(session, &plan, [from, point], self.floor);
                let id = session.document.step("Add stairs", |edit| {
                    install_missing(edit, stairs.asset_paths(), self.kit);
                    edit.add_object(stairs)
                });
                session.selection = [id].into();
                self.abandon();
            }
            // A mere click is the first corner of an outline, or the middle of a circle that the next click ends.
            (Phase::Release, _, &[from]) if self.is_dragging && from == point => self.is_dragging = false,
            (Phase::Release, mode, [_]) if self.is_dragging || mode == PlanMode::Round => {
                let outline = self.outline(&plan, aim, point);
                self.abandon();
                self.add_rooms(session, &plan, &outline)?;
            }
            _ => {}
        }
        Ok(())
    }

    /// What a press here would take hold of.
    pub(super) fn under(&self, session: &Session, plan: &Plan, pointer: &Pointer) -> Option<Grab> {
        let grab = |aim: Aim| match self.mode {
            PlanMode::Opening(kind) => Grab::opening(session, plan, aim, kind),
            _ => Grab::any(session, plan, aim, pointer.invert),
        };
        // The plan is drawn on the floor, and the walls stand up from it. Either can be aimed at.
        let aims = [self.view.on_surface(session, plan, pointer), self.view.on_floor(session, plan, pointer)];
        let is_handle = |grab: &Grab| !matches!(grab.held, Held::Wall(_) | Held::NewOpening(_));
        let [on_surface, on_floor] = aims.map(|aim| grab(aim?));
        let handle =
            [&on_surface, &on_floor].into_iter().flatten().find(|&it| self.mode == PlanMode::Adjust && is_handle(it));
        handle.cloned().or(on_surface).or(on_floor)
    }

    fn edit(&mut self, session: &mut Session, phase: Phase, pointer: &Pointer) -> Result<(), Refusal> {
        if phase == Phase::Press {
            let plan = Plan::of(&session.document);
            let grab = self.under(session, &plan, pointer);
            if grab.is_none() && self.mode == PlanMode::Adjust {
                let room = self.view.on_surface(session, &plan, pointer).and_then(|aim| aim.room(session, &plan));
                session.selection.clear();
                selection::click(session, room.map(|room| room.id), SelectMode::Replace);
            }
            let adds = |grab: &Grab| matches!(grab.held, Held::NewOpening(_));
            self.grab = grab.filter(|grab| !(pointer.invert && adds(grab))).map(|grab| (grab, plan, None));
        }
        let Some((grab, plan, refusal)) = &mut self.grab else { return Ok(()) };
        let aim = self.view.on_plane(pointer, grab.pressed.height, grab.pressed.floor);
        let aim = if phase == Phase::Press { Some(grab.pressed) } else { aim };
        if let Some(result) = aim.and_then(|aim| grab.drag(&mut session.document, plan, aim, self.kit)) {
            *refusal = result.err();
        }
        let Some((grab, plan, refusal)) = self.grab.take_if(|_| phase == Phase::Release) else { return Ok(()) };
        let result = match self.mode {
            _ if grab.has_moved() => refusal.map_or(Ok(()), Err),
            _ if pointer.invert => grab.remove(&mut session.document, &plan),
            PlanMode::Opening(kind) => grab.change_kind(&mut session.document, kind, self.kit),
            _ => Ok(()),
        };
        session.document.finish();
        result
    }
}

impl Tool for FloorPlan {
    fn pointer(&mut self, session: &mut Session, phase: Phase, pointer: &Pointer) {
        let result = match self.mode {
            PlanMode::Opening(_) | PlanMode::Adjust => self.edit(session, phase, pointer),
            PlanMode::Room | PlanMode::Round | PlanMode::Stairs | PlanMode::Spiral => {
                self.draw(session, phase, pointer)
            }
        };
        self.refusal = result.err().or(self.refusal);
    }

    /// How high the corners stand. The rest is in [`Self::sketch`], which no wall hides.
    fn preview(&self, session: &Session, pointer: &Pointer, overlay: &mut Overlay) {
        if matches!(self.mode, PlanMode::Room | PlanMode::Round)
            && let Some((aim, point)) = self.next_corner(session, &Plan::of(&session.document), pointer)
        {
            for &corner in self.corners.iter().chain([&point]) {
                let [foot, top] = self.heights(aim.floor).map(|y| raised(corner, y));
                overlay.line(foot, top, BRUSH);
            }
        }
    }
}
