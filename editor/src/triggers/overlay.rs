//! Triggers in the viewport: arrows from each cause to what it acts on, and pins and a prompt while picking.

use ridgeline_editor_core::triggers::{
    TargetFilter, TriggerPart,
    arrows::{self, TriggerArrow},
    targets,
};
use ridgeline_formats::project::story::Action;

use super::TriggerState;
use crate::base::prelude::*;

/// The nearest of the valid targets get a pin, which can be clicked through walls.
const MAX_PINS: usize = 40;
const LOCK_COLOUR: Color32 = Color32::from_rgb(255, 226, 96);

pub(crate) fn show(ui: &Ui, editor: &mut EditorContext, state: &mut TriggerState, canvas: &ViewCanvas) {
    let session = &editor.session;
    let level = session.document.level();
    let is_listed = state.listed_in.is_some_and(|frame| frame + 1 >= ui.ctx().cumulative_frame_nr());
    let open = state.open.filter(|id| is_listed && level.triggers.contains_key(id));
    let triggers = match open {
        Some(id) => vec![id],
        None if is_listed => level.triggers.keys().copied().collect(),
        None if session.selection.is_empty() => Vec::new(),
        None => targets::triggers_targeting(level, &session.selection),
    };
    for link in arrows::of_triggers(session, &triggers).into_iter().chain(arrows::of_selected_locks(session)) {
        paint_link(canvas, &link, triggers.len() <= 4);
    }
    let links = arrows::of_selected_logic(session);
    links.iter().for_each(|link| paint_link(canvas, link, links.len() <= 12));
    for action in open.iter().flat_map(|id| level.triggers[id].all_actions()) {
        let Action::FlyThrough(stops) = action else { continue };
        for (index, stop) in stops.iter().enumerate() {
            let gaze = stop.position + (stop.look_at - stop.position).clamp_length_max(2.0);
            canvas.line(stop.position, gaze, theme::CONDITION);
            if let Some(next) = stops.get(index + 1) {
                canvas.line(stop.position, next.position, Color32::WHITE);
            }
            if let Some(at) = canvas.on_screen(stop.position) {
                canvas.label(at, &format!("View {}", index + 1), Color32::WHITE);
            }
        }
    }
    if state.pick.is_some() {
        pins(ui, &mut editor.session, state, canvas);
        prompt(ui, editor, state, canvas);
    }
}

fn paint_link(canvas: &ViewCanvas, link: &TriggerArrow, is_labelled: bool) {
    let colour = match link.cause {
        Some((_, TriggerPart::When)) => theme::EVENT,
        Some((_, TriggerPart::Condition(_))) => theme::CONDITION,
        Some((_, TriggerPart::Action(_) | TriggerPart::Otherwise(_))) => theme::ACCENT,
        None => LOCK_COLOUR,
    };
    for (index, &to) in link.to.iter().enumerate() {
        let end = canvas.on_screen(to);
        let label = match link.from {
            Some(from) => {
                let arch = Vec3::Y * (from.distance(to) * 0.6).min(24.0);
                let points = canvas.project_curve(|along| from.lerp(to, along) + arch * along * (1.0 - along));
                canvas.arrow(&points, colour);
                points.get(points.len() / 2).copied()
            }
            None => end.map(|end| {
                canvas.painter.circle(end, 5.0, colour, Stroke::new(1.5, Color32::BLACK));
                end + vec2(0.0, 17.0)
            }),
        };
        if let Some(at) = label.filter(|_| is_labelled && index == 0) {
            canvas.label(at, &link.verb, colour);
        }
    }
}

fn pins(ui: &Ui, session: &mut Session, state: &TriggerState, canvas: &ViewCanvas) {
    let Some(pick) = &state.pick else { return };
    let filter = pick.filter;
    let is_notable = |object: &Object| object.is_dynamic() || !object.name.is_empty();
    let mut objects: Vec<_> =
        session.document.level().objects.iter().filter(|it| filter.matches(it.1) && is_notable(it.1)).collect();
    objects.sort_by_key(|(_, object)| object.position.distance(canvas.camera.position) as u32);
    let placed = objects.into_iter().filter_map(|(&id, object)| {
        let centre = canvas.on_screen(arrows::bounds_centre(session, object));
        let at = centre.filter(|at| canvas.rect.shrink(14.0).contains(*at))?;
        Some((id, at, object_kinds::icon_of(object), object_kinds::caption(object)))
    });
    for (id, at, symbol, caption) in placed.take(MAX_PINS).collect::<Vec<_>>() {
        let pin =
            Area::new(egui::Id::new(("pin", id))).order(Order::Middle).fixed_pos(at - vec2(11.0, 11.0)).fade_in(false);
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

fn prompt(ui: &Ui, editor: &mut EditorContext, state: &mut TriggerState, canvas: &ViewCanvas) {
    let Some(pick) = &state.pick else { return };
    let (wanted, hint) = match pick.filter {
        TargetFilter::Zone => ("Click where the zone goes".into(), "Or click the pin of one that is there"),
        filter if pick.takes_several => {
            (format!("Pick {}", filter.noun()), "Click one. For several, drag a box or hold Shift")
        }
        filter => (format!("Pick {}", filter.noun()), "Click it here or in the outliner"),
    };
    let (error, top) = (pick.error.clone(), canvas.rect.center_top() + vec2(0.0, 10.0));
    let area = Area::new(egui::Id::new("picking")).order(Order::Foreground).pivot(Align2::CENTER_TOP);
    area.fixed_pos(top).show(ui.ctx(), |ui| {
        ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
        Frame::popup(ui.style()).stroke(Stroke::new(1.0, theme::ACCENT)).inner_margin(8).show(ui, |ui| {
            ui.horizontal(|ui| {
                ui.label(RichText::new(format!("{}  {wanted}", icon::EYEDROPPER)).strong().size(15.0));
                ui.label(hint);
                if ui.button("Cancel").on_hover_text("Esc").clicked() {
                    state.cancel_pick(editor);
                }
            });
            if let Some(error) = error {
                ui.colored_label(theme::WARNING, error);
            }
        });
    });
}
