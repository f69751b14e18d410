//! Triggers in the viewport: arrows from each cause to what it acts on, and pins and a prompt while picking.

use eframe::egui::{Align2, Area, Button, Color32, Frame, Id, Order, Painter, Pos2, RichText, Shape, Stroke, Ui, vec2};
use glam::Vec3;
use ridgeline_editor_core::triggers::{
    TargetFilter, TriggerPart,
    arrows::{self, TriggerArrow},
    targets,
};
use ridgeline_formats::project::story::Action;

use super::{lens::Lens, plates::tag};
use crate::{
    desk::Desk,
    library, logic,
    theme::{self, icon},
};

/// The nearest of the objects that would do get a pin, which can be clicked through walls.
const MOST_PINS: usize = 40;
const KEY: Color32 = Color32::from_rgb(255, 226, 96);

pub(super) fn show(ui: &Ui, desk: &mut Desk, lens: &Lens) {
    let (session, painter) = (&desk.session, ui.painter_at(lens.rect));
    let level = session.document.level();
    let is_listed = desk.wiring.listed_in.is_some_and(|frame| frame + 1 >= ui.ctx().cumulative_frame_nr());
    let open = desk.wiring.open.filter(|id| is_listed && level.triggers.contains_key(id));
    let triggers = match open {
        Some(id) => vec![id],
        None if is_listed => level.triggers.keys().copied().collect(),
        None if session.selection.is_empty() => Vec::new(),
        None => targets::triggers_targeting(level, &session.selection),
    };
    for link in arrows::of_triggers(session, &triggers).into_iter().chain(arrows::of_selected_locks(session)) {
        draw(&painter, lens, &link, triggers.len() <= 4);
    }
    for action in open.iter().flat_map(|id| &level.triggers[id].actions) {
        let Action::FlyThrough(stops) = action else { continue };
        for (index, stop) in stops.iter().enumerate() {
            let gaze = stop.position + (stop.look_at - stop.position).clamp_length_max(2.0);
            stroke(&painter, &path(lens, |share| stop.position.lerp(gaze, share)), theme::CONDITION);
            if let Some(next) = stops.get(index + 1) {
                stroke(&painter, &path(lens, |share| stop.position.lerp(next.position, share)), Color32::WHITE);
            }
            lens.on_screen(stop.position)
                .inspect(|&at| tag(&painter, at, &format!("View {}", index + 1), Color32::WHITE));
        }
    }
    if desk.wiring.pick.is_some() {
        pins(ui, desk, lens);
        prompt(ui, desk, lens);
    }
}

/// The part that is in front of the camera of a curve from 0 to 1.
pub(super) fn path(lens: &Lens, at: impl Fn(f32) -> Vec3) -> Vec<Pos2> {
    let is_near = |point: &Pos2| lens.rect.expand(4000.0).contains(*point);
    (0..=24).filter_map(|step| lens.on_screen(at(step as f32 / 24.0))).filter(is_near).collect()
}

/// With a dark edge, so that it shows against snow and sky.
pub(super) fn stroke(painter: &Painter, points: &[Pos2], colour: Color32) {
    painter.line(points.to_vec(), Stroke::new(4.0, Color32::from_black_alpha(110)));
    painter.line(points.to_vec(), Stroke::new(2.0, colour));
}

pub(super) fn arrow(painter: &Painter, points: &[Pos2], colour: Color32) {
    let [.., before, tip] = *points else { return };
    let back = (before - tip).normalized() * 12.0;
    stroke(painter, points, colour);
    let head = vec![tip - back * 0.2, tip + back + back.rot90() * 0.45, tip + back - back.rot90() * 0.45];
    painter.add(Shape::convex_polygon(head, colour, Stroke::NONE));
}

fn draw(painter: &Painter, lens: &Lens, link: &TriggerArrow, is_labelled: bool) {
    let colour = match link.cause {
        Some((_, TriggerPart::When)) => theme::EVENT,
        Some((_, TriggerPart::Condition(_))) => theme::CONDITION,
        Some((_, TriggerPart::Action(_))) => theme::ACCENT,
        None => KEY,
    };
    for (index, &to) in link.to.iter().enumerate() {
        let end = lens.on_screen(to);
        let label = match link.from {
            Some(from) => {
                let arch = Vec3::Y * (from.distance(to) * 0.6).min(24.0);
                let points = path(lens, |share| from.lerp(to, share) + arch * share * (1.0 - share));
                arrow(painter, &points, colour);
                points.get(points.len() / 2).copied()
            }
            None => end.map(|end| {
                painter.circle(end, 5.0, colour, Stroke::new(1.5, Color32::BLACK));
                end + vec2(0.0, 17.0)
            }),
        };
        if let Some(at) = label.filter(|_| is_labelled && index == 0) {
            tag(painter, at, link.verb, colour);
        }
    }
}

fn pins(ui: &Ui, desk: &mut Desk, lens: &Lens) {
    let Some(pick) = &desk.wiring.pick else { return };
    let (need, session) = (pick.mention.filter, &mut desk.session);
    let is_notable =
        |object: &ridgeline_formats::project::object::Object| object.is_dynamic() || !object.name.is_empty();
    let mut objects: Vec<_> =
        session.document.level().objects.iter().filter(|it| need.matches(it.1) && is_notable(it.1)).collect();
    objects.sort_by_key(|(_, object)| object.position.distance(lens.camera.position) as u32);
    let placed = objects.into_iter().filter_map(|(&id, object)| {
        let at =
            lens.on_screen(arrows::bounds_centre(session, object)).filter(|at| lens.rect.shrink(14.0).contains(*at))?;
        Some((id, at, library::describe(&object.kind).0, library::caption(object)))
    });
    for (id, at, symbol, caption) in placed.take(MOST_PINS).collect::<Vec<_>>() {
        let pin = Area::new(Id::new(("pin", id))).order(Order::Middle).fixed_pos(at - vec2(11.0, 11.0)).fade_in(false);
        pin.show(ui.ctx(), |ui| {
            ui.spacing_mut().button_padding = vec2(4.0, 2.0);
            let button = Button::new(symbol).selected(session.selection.contains(&id)).corner_radius(11);
            let button = button.min_size(vec2(22.0, 22.0)).stroke(Stroke::new(1.5, theme::ACCENT));
            if ui.add(button).on_hover_text(caption).clicked() && !session.selection.remove(&id) {
                session.selection.insert(id);
            }
        });
    }
}

fn prompt(ui: &Ui, desk: &mut Desk, lens: &Lens) {
    let Some(pick) = &desk.wiring.pick else { return };
    let (wanted, hint) = match pick.mention.filter {
        TargetFilter::Zone => ("Click where the zone goes".into(), "Or click the pin of one that is there"),
        need if pick.mention.takes_groups => {
            (format!("Pick {}", need.noun()), "Click one. For several, drag a box or hold Shift")
        }
        need => (format!("Pick {}", need.noun()), "Click it here or in the outliner"),
    };
    let (refusal, top) = (pick.refusal.clone(), lens.rect.center_top() + vec2(0.0, 10.0));
    Area::new(Id::new("picking")).order(Order::Foreground).pivot(Align2::CENTER_TOP).fixed_pos(top).show(
        ui.ctx(),
        |ui| {
            ui.style_mut().wrap_mode = Some(eframe::egui::TextWrapMode::Extend);
            Frame::popup(ui.style()).stroke(Stroke::new(1.0, theme::ACCENT)).inner_margin(8).show(ui, |ui| {
                ui.horizontal(|ui| {
                    ui.label(RichText::new(format!("{}  {wanted}", icon::EYEDROPPER)).strong().size(15.0));
                    ui.label(hint);
                    if ui.button("Cancel").on_hover_text("Esc").clicked() {
                        logic::cancel_pick(desk);
                    }
                });
                refusal.map(|refusal| ui.colored_label(theme::WARNING, refusal));
            });
        },
    );
}
