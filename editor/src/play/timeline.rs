//! The run from end to end: what happened to the player, and a lane for what each character was doing.

use eframe::egui::{Rangef, scroll_area::ScrollSource};
use ridgeline_runtime::play::PlayView;
use ridgeline_sim::{ActivitySpan, TICKS_PER_SECOND, view::Activity};

use super::{captions, transport::Request};
use crate::base::prelude::*;

const LANE_HEIGHT: f32 = 18.0;
const MAX_LANES: f32 = 6.5;
const NAME_WIDTH: f32 = 130.0;
const STATE_WIDTH: f32 = 210.0;
/// Leaves room for the lanes' scroll bar.
const RIGHT_MARGIN: f32 = 14.0;
const TRACK: Color32 = Color32::from_rgb(38, 41, 51);
/// Points within which the pointer is on an event.
const HOVER_RADIUS: f32 = 4.0;

/// Converts between ticks and places across the window.
struct TimeScale {
    across: Rangef,
    first: u32,
    ticks: u32,
}

impl TimeScale {
    fn x(&self, tick: u32) -> f32 {
        self.across.min + self.across.span() * (tick.saturating_sub(self.first) as f32 / self.ticks as f32).min(1.0)
    }

    fn tick(&self, x: f32) -> u32 {
        let fraction = ((x - self.across.min) / self.across.span()).clamp(0.0, 1.0);
        self.first.saturating_add((fraction * self.ticks as f32).round() as u32)
    }
}

struct Timeline<'a> {
    view: &'a PlayView,
    session: &'a Session,
    scale: TimeScale,
    requests: &'a mut Vec<Request>,
}

/// During play it is only one line high, which leaves the window to the game.
pub(super) fn show(ui: &mut Ui, view: &PlayView, session: &Session, requests: &mut Vec<Request>) {
    let (whole, ticks) = (ui.available_rect_before_wrap(), view.recorder().ticks());
    let left = whole.left() + NAME_WIDTH + STATE_WIDTH;
    let across = Rangef::new(left, (whole.right() - RIGHT_MARGIN).max(left + 1.0));
    let scale =
        TimeScale { across, first: *ticks.start(), ticks: (ticks.end() - ticks.start()).max(5 * TICKS_PER_SECOND) };
    let mut timeline = Timeline { view, session, scale, requests };
    ui.spacing_mut().item_spacing.y = 2.0;
    if !view.is_in_control() {
        timeline.ruler(ui);
    }
    timeline.player(ui);
    if !view.is_in_control() {
        let mut lanes: Vec<_> = view.recorder().history().spans().iter().collect();
        lanes.sort_by_cached_key(|(_, spans)| spans.iter().find(|it| is_alert(it)).map_or(u32::MAX, |it| it.from));
        let height = (LANE_HEIGHT + 2.0) * MAX_LANES.min(lanes.len() as f32);
        let area = ScrollArea::vertical().max_height(height).min_scrolled_height(height).auto_shrink([false, true]);
        let mut area = area.scroll_source(ScrollSource { drag: false, ..ScrollSource::ALL });
        // The lanes follow the action, but not from under a pointer that is dragging one.
        let active = lanes.iter().position(|(_, spans)| span_at(spans, view.state().tick()).is_some_and(is_alert));
        let followed = ui.id().with("followed lane");
        if !ui.input(|input| input.pointer.any_down()) && ui.data(|data| data.get_temp(followed)) != Some(active) {
            ui.data_mut(|data| data.insert_temp(followed, active));
            if let Some(lane) = active {
                area = area.vertical_scroll_offset(lane.saturating_sub(1) as f32 * (LANE_HEIGHT + 2.0));
            }
        }
        area.show_rows(ui, LANE_HEIGHT, lanes.len(), |ui, rows| {
            lanes[rows].iter().for_each(|&(&id, spans)| timeline.character(ui, id, spans));
        });
    }
    let x = timeline.scale.x(view.state().tick());
    ui.painter().vline(x, whole.top()..=ui.min_rect().bottom(), (2.0, theme::ACCENT));
}

fn is_alert(span: &ActivitySpan) -> bool {
    !matches!(span.activity, Activity::Idle | Activity::Patrol | Activity::Follow | Activity::Dead)
}

fn span_at(spans: &[ActivitySpan], tick: u32) -> Option<&ActivitySpan> {
    spans[..spans.partition_point(|span| span.from <= tick)].last()
}

impl Timeline<'_> {
    /// Allocates a row whose track seeks when it is pressed or dragged.
    fn row(&mut self, ui: &mut Ui, name: &str) -> (Rect, Response) {
        let (id, row) = ui.allocate_space(vec2(ui.available_width(), LANE_HEIGHT));
        let track = Rect::from_x_y_ranges(self.scale.across, row.y_range());
        let response = ui.interact(track.expand2(vec2(HOVER_RADIUS, 1.0)), id, Sense::CLICK | Sense::DRAG);
        response.widget_info(|| WidgetInfo::labeled(WidgetType::Slider, true, name));
        let wanted = response.interact_pointer_pos().map(|at| self.scale.tick(at.x));
        let wanted = wanted.map(|tick| tick.min(*self.view.recorder().ticks().end()));
        let is_new = |tick: &u32| *tick != self.view.state().tick() || self.view.replay_speed() != Some(0.0);
        self.requests.extend(wanted.filter(is_new).map(Request::Seek));
        (row, response.on_hover_cursor(CursorIcon::ResizeHorizontal))
    }

    fn recorded(&self, row: Rect) -> Rect {
        Rect::from_x_y_ranges(self.scale.across.min..=self.scale.x(*self.view.recorder().ticks().end()), row.y_range())
    }

    fn ruler(&mut self, ui: &mut Ui) {
        let (row, _) = self.row(ui, "Timeline");
        let TimeScale { across, first, ticks } = self.scale;
        let steps = [1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 1800].map(|seconds| seconds * TICKS_PER_SECOND);
        let is_roomy = |step: &u32| across.span() * *step as f32 / ticks as f32 > 56.0;
        let (step, colour) = (steps.into_iter().find(is_roomy).unwrap_or(ticks), ui.visuals().weak_text_color());
        for tick in (first.div_ceil(step)..=first.saturating_add(ticks) / step).map(|count| count * step) {
            let x = self.scale.x(tick);
            ui.painter().vline(x, row.center().y..=row.bottom(), (1.0, colour));
            if x + 30.0 < row.right() {
                let at = pos2(x + 4.0, row.center().y);
                ui.painter().text(at, Align2::LEFT_CENTER, captions::clock(tick), FontId::proportional(11.0), colour);
            }
        }
    }

    fn player(&mut self, ui: &mut Ui) {
        let (row, response) = self.row(ui, "The player's events");
        let (state, world) = (self.view.state(), self.session.world());
        let (inventory, statistics) = (state.inventory(), state.statistics());
        let summary =
            format!("Health {:.0}  ·  {} of {} killed", inventory.health.ceil(), statistics.kills, statistics.enemies);
        if headings(ui, row, "Player", &summary, ui.visuals().text_color()) {
            self.requests.push(Request::LookAt(state.player(world).feet));
        }
        ui.painter().rect_filled(self.recorded(row), 2, TRACK);
        let (events, mut painted) = (self.view.recorder().history().events(), None);
        for (tick, event) in events {
            let mark = (self.scale.x(*tick).round(), captions::event_colour(event));
            if painted.replace(mark) != Some(mark) {
                ui.painter().vline(mark.0, row.y_range().shrink(2.0), (2.0, mark.1));
            }
        }
        let Some(Pos2 { x, .. }) = response.hover_pos() else { return };
        let near = events.iter().filter(|(tick, _)| (self.scale.x(*tick) - x).abs() <= HOVER_RADIUS).take(8);
        let lines: Vec<_> = near
            .map(|(tick, event)| format!("{}  {}", captions::clock(*tick), captions::event(self.session, event)))
            .collect();
        if !lines.is_empty() {
            response.on_hover_text_at_pointer(lines.join("\n"));
        }
    }

    fn character(&mut self, ui: &mut Ui, id: Id, spans: &[ActivitySpan]) {
        let name = captions::name(self.session, id);
        let (row, response) = self.row(ui, &name);
        let now = self.view.state().characters(self.session.world()).find(|character| character.id == id);
        let (state, colour) = now.map_or(("Not in play".into(), ui.visuals().weak_text_color()), |now| {
            (captions::state(now.activity, now.reason), captions::activity(now.activity).1)
        });
        if headings(ui, row, &name, &state, colour) {
            self.requests.extend(now.map(|now| Request::LookAt(now.feet)));
        }
        let recorded = self.recorded(row);
        ui.painter().rect_filled(recorded, 2, TRACK);
        let ends = spans.iter().skip(1).map(|next| self.scale.x(next.from)).chain([recorded.right()]);
        for (span, end) in spans.iter().zip(ends) {
            // Rest is drawn thin, so that the eye goes to the action.
            let inset = if matches!(span.activity, Activity::Idle | Activity::Dead) { 7.5 } else { 3.0 };
            let bar = Rect::from_x_y_ranges(self.scale.x(span.from)..=end, row.y_range().shrink(inset));
            ui.painter().rect_filled(bar, 0, captions::activity(span.activity).1.gamma_multiply(0.85));
        }
        if let Some(span) = response.hover_pos().and_then(|pointer| span_at(spans, self.scale.tick(pointer.x))) {
            let since = captions::clock(span.from);
            response.on_hover_text_at_pointer(format!("{since}  {}", captions::state(span.activity, span.reason)));
        }
    }
}

/// The name and state at the left of a row. True if they were clicked.
fn headings(ui: &Ui, row: Rect, name: &str, state: &str, colour: Color32) -> bool {
    let area = row.with_max_x(row.left() + NAME_WIDTH + STATE_WIDTH - 2.0 * HOVER_RADIUS);
    let response = ui.interact(area, ui.next_auto_id().with("headings"), Sense::CLICK).on_hover_text("Look at it");
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Button, true, format!("{name}, {state}")));
    if response.hovered() {
        ui.painter().rect_filled(area, 2, TRACK);
    }
    let (left, right) = area.split_left_right_at_x(area.left() + NAME_WIDTH);
    for (cell, text, colour) in [(left, name, ui.visuals().strong_text_color()), (right, state, colour)] {
        let (cell, font) = (cell.shrink2(vec2(3.0, 0.0)), FontId::proportional(12.5));
        ui.painter_at(cell).text(cell.left_center(), Align2::LEFT_CENTER, text, font, colour);
    }
    response.clicked()
}
