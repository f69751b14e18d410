//! The Texture tool, which selects faces, paints them, and takes a texture from one.

use std::collections::BTreeSet;

use glam::Vec3;
use ridgeline_formats::brush::{Face, FaceTexture};

use super::{
    Lens, Marks,
    texturing::{TextureEdit, edit_faces, flush_with, whole_of},
};
use crate::{
    Session,
    document::Gesture,
    objects::{Snap, remove_float_noise},
    tools::{
        Phase, Pointer, Tool,
        face_picking::{FaceHit, FaceId, pick_face},
        overlay::{BRUSH, Overlay, Rgba, SELECTED},
        picking::Ray,
    },
};

const TINT: Rgba = [255, 176, 46, 22];
const MAX_MARKED: usize = 2000;
/// A texture moves by this fraction of a grid square.
const STEP: f32 = 0.25;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum TextureMode {
    /// Dragging a selected face slides its texture, and dragging from any other selects all that it passes over.
    #[default]
    Select,
    Paint,
    /// The eyedropper. It goes on to Paint.
    Pick,
}

#[derive(Default)]
pub struct TextureTool {
    pub mode: TextureMode,
    /// Paint continues the texture that was picked, instead of laying it out afresh.
    pub carries_alignment: bool,
    pub snap: Snap,
    pub lens: Lens,
    /// What Paint applies.
    held: FaceTexture,
    /// The face that it was taken from, or last carried onto.
    source: Option<Face>,
    faces: BTreeSet<FaceId>,
    stroke: Option<Stroke>,
}

enum Stroke {
    Selecting,
    /// With the metres that it has slid, once it is more than a click.
    Sliding(Ray, FaceHit, Option<Vec3>),
    /// With the faces that it has done.
    Painting(BTreeSet<FaceId>),
}

impl TextureTool {
    pub fn held(&self) -> &FaceTexture {
        &self.held
    }

    /// Changes what Paint applies.
    pub fn hold(&mut self, texture: FaceTexture) {
        (self.held, self.source) = (texture, None);
    }

    /// The selected faces that are still there.
    pub fn faces(&self, session: &Session) -> BTreeSet<FaceId> {
        let is_open = |id: &FaceId| session.document.level().objects.get(&id.object).is_some_and(|it| !it.hidden);
        self.faces.iter().copied().filter(|id| id.get(session).is_some() && is_open(id)).collect()
    }

    pub fn select(&mut self, faces: BTreeSet<FaceId>) {
        self.faces = faces;
    }

    /// Metres that a key or a snapped drag slides a texture by.
    pub fn step(&self) -> f32 {
        self.snap.metres * STEP
    }

    /// The slide of one step along whichever axis of the first selected face looks most like `direction` on a screen
    /// with these axes.
    pub fn nudge(&self, session: &Session, [right, up]: [Vec3; 2], direction: glam::Vec2) -> Option<TextureEdit> {
        let [across, down] = FaceTexture::default_axes(self.faces(session).first()?.get(session)?.1.normal());
        let likeness = |way: &Vec3| glam::vec2(way.dot(right), way.dot(up)).normalize_or_zero().dot(direction);
        let way = [across, -across, down, -down].into_iter().max_by(|a, b| likeness(a).total_cmp(&likeness(b)))?;
        Some(TextureEdit::Slide(way * self.step()))
    }

    fn press(&mut self, session: &mut Session, pointer: &Pointer) -> Option<Stroke> {
        let hit = pick_face(session, pointer.ray);
        if self.mode == TextureMode::Pick || (self.mode == TextureMode::Paint && pointer.smooth) {
            let face = hit?.id.get(session)?.1;
            (self.held, self.source, self.mode) = (face.texture.clone(), Some(face.clone()), TextureMode::Paint);
            return None;
        } else if self.mode == TextureMode::Paint {
            return Some(Stroke::Painting(BTreeSet::new()));
        }
        // Whole objects would be outlined over the faces, and Delete would still reach them.
        session.selection.clear();
        match hit.filter(|hit| self.faces.contains(&hit.id) && !pointer.invert) {
            Some(hit) => Some(Stroke::Sliding(pointer.ray, hit, None)),
            None => {
                self.faces.retain(|_| pointer.smooth);
                Some(Stroke::Selecting)
            }
        }
    }

    fn under(session: &Session, pointer: &Pointer) -> BTreeSet<FaceId> {
        let Some(hit) = pick_face(session, pointer.ray) else { return BTreeSet::new() };
        if pointer.invert { whole_of(session, hit.id) } else { flush_with(session, hit.id) }
    }

    fn paint(&mut self, session: &mut Session, faces: &BTreeSet<FaceId>, is_whole: bool) {
        const GESTURE: Gesture = Gesture::new("Paint texture");
        let Some(source) = self.source.clone().filter(|_| self.carries_alignment) else {
            return edit_faces(session, GESTURE, faces, &TextureEdit::Paint(self.held.clone()));
        };
        edit_faces(session, GESTURE, faces, &TextureEdit::Wrap(source));
        // The next face continues from this one, so a stroke goes round corner after corner.
        if let Some(id) = faces.first().filter(|_| !is_whole) {
            let brushes = session.document.level().objects.get(&id.object).map(|object| object.brushes());
            self.source = brushes.and_then(|all| all.get(id.brush)?.faces().get(id.face).cloned());
        }
    }

    /// Along the face's own level and upright.
    fn slide_to(&self, hit: FaceHit, pointer: &Pointer) -> Option<Vec3> {
        let moved = pointer.ray.on_plane(hit.point, hit.normal)? - hit.point;
        let snap = Snap { metres: self.step(), ..self.snap.inverted_if(pointer.smooth) };
        let along = FaceTexture::default_axes(hit.normal).map(|axis| axis * snap.length(moved.dot(axis)));
        Some(remove_float_noise(along[0] + along[1]))
    }

    pub fn marks(&self, session: &Session) -> Marks {
        let mut marks = Marks::default();
        for polygon in self.faces(session).into_iter().take(MAX_MARKED).map(|id| id.polygon(session)) {
            marks.overlay.polygon(&polygon, SELECTED);
            marks.polygons.push((polygon, TINT));
        }
        marks
    }
}

impl Tool for TextureTool {
    fn pointer(&mut self, session: &mut Session, phase: Phase, pointer: &Pointer) {
        let mut stroke = if phase == Phase::Press { self.press(session, pointer) } else { self.stroke.take() };
        match &mut stroke {
            Some(Stroke::Selecting) => {
                self.faces.append(&mut Self::under(session, pointer));
            }
            Some(Stroke::Painting(done)) => {
                let mut faces = Self::under(session, pointer);
                if !faces.is_subset(done) {
                    self.paint(session, &faces, pointer.invert);
                    done.append(&mut faces);
                }
            }
            Some(Stroke::Sliding(ray, hit, slid)) if slid.is_some() || self.lens.has_moved(*ray, pointer.ray) => {
                let before = slid.unwrap_or_default();
                let now = *slid.insert(self.slide_to(*hit, pointer).unwrap_or(before));
                if now != before {
                    edit_faces(session, Gesture::new("Slide texture"), &self.faces, &TextureEdit::Slide(now - before));
                }
            }
            Some(Stroke::Sliding(_, hit, _)) if phase == Phase::Release => {
                let clicked = flush_with(session, hit.id);
                self.faces.retain(|id| clicked.contains(id) != pointer.smooth);
            }
            Some(Stroke::Sliding(..)) | None => {}
        }
        if phase == Phase::Release {
            session.document.finish();
        } else {
            self.stroke = stroke;
        }
    }

    fn preview(&self, session: &Session, pointer: &Pointer, overlay: &mut Overlay) {
        Self::under(session, pointer).into_iter().for_each(|id| overlay.polygon(&id.polygon(session), BRUSH));
    }
}
