//! Health and ammunition along the route, for a novice, an ordinary player and an expert.

use ridgeline_editor_core::playtest::{DEATH, DifficultyChart, Skill, Supplies};

use crate::base::prelude::*;

/// Points: the least and the most height of one graph, and the room for its scale.
const HEIGHT: (f32, f32) = (56.0, 170.0);
const SCALE_WIDTH: f32 = 30.0;
/// Metres round a place that the camera takes in.
const FRAMED_RADIUS: f32 = 14.0;

fn colour_of(skill: Skill) -> Color32 {
    match skill {
        Skill::Novice => Color32::from_rgb(255, 170, 70),
        Skill::Ordinary => Color32::from_rgb(95, 180, 255),
        Skill::Expert => Color32::from_rgb(110, 225, 150),
    }
}

pub(super) fn show(ui: &mut Ui, editor: &mut EditorContext, chart: &DifficultyChart) {
    let mut clicked = None;
    ui.columns_const(|[text, graphs]| {
        ScrollArea::vertical().auto_shrink(false).show(text, |ui| {
            ui.strong(format!("{}: {:.0} m from start to finish", chart.level, chart.metres));
            for curve in &chart.curves {
                let label = RichText::new(chart.describe(curve)).color(colour_of(curve.skill));
                if ui.add(Button::selectable(false, label).wrap()).on_hover_text("Go to the hardest fight").clicked() {
                    clicked = chart.hardest_fight(curve).map(|fight| fight.0);
                }
            }
            ui.weak("Each line is the median of the runs that got so far, and a cross is a death. Click a graph to go there.");
        });
        let height = (graphs.available_height() * 0.5 - graphs.spacing().item_spacing.y).clamp(HEIGHT.0, HEIGHT.1);
        let most_shots = chart.curves.iter().flat_map(|curve| &curve.supplies).map(|it| it.shots).max().unwrap_or(0);
        let health = Graph { title: "Health", most: chart.full_health, measure: |it| it.health, marks_deaths: true };
        let shots = Graph { title: "Ammunition", most: most_shots as f32, measure: |it| it.shots as f32, marks_deaths: false };
        for graph in [health, shots] {
            clicked = graph.show(graphs, chart, height).or(clicked);
        }
    });
    if let Some(station) = clicked.filter(|_| chart.level == editor.session.document.level_name()) {
        editor.view.focus(BoundingSphere { centre: chart.stations[station], radius: FRAMED_RADIUS });
        editor.actions.push(Action::ShowPanel(Tab::Viewport));
    }
}

struct Graph {
    title: &'static str,
    most: f32,
    measure: fn(&Supplies) -> f32,
    marks_deaths: bool,
}

impl Graph {
    /// Returns the station that was clicked.
    fn show(&self, ui: &mut Ui, chart: &DifficultyChart, height: f32) -> Option<usize> {
        let (response, painter) = ui.allocate_painter(vec2(ui.available_width(), height), Sense::click());
        response
            .widget_info(|| WidgetInfo::labeled(WidgetType::Image, true, format!("{} along the route", self.title)));
        let (font, weak) = (TextStyle::Small.resolve(ui.style()), ui.visuals().weak_text_color());
        let frame = Rect::from_min_max(response.rect.min + vec2(SCALE_WIDTH, font.size + 4.0), response.rect.max);
        let (plot, last) = (frame.shrink(5.0), (chart.stations.len() - 1) as f32);
        let point = |station: usize, value: f32| {
            plot.lerp_inside(vec2(station as f32 / last, 1.0 - (value / self.most.max(1.0)).min(1.0)))
        };
        painter.rect_filled(frame, 3.0, ui.visuals().extreme_bg_color);
        painter.text(
            frame.left_top() - vec2(0.0, 2.0),
            Align2::LEFT_BOTTOM,
            self.title,
            font.clone(),
            ui.visuals().text_color(),
        );
        let length = format!("{:.0} m", chart.metres);
        painter.text(frame.right_top() - vec2(0.0, 2.0), Align2::RIGHT_BOTTOM, length, font.clone(), weak);
        for value in [0.0, self.most] {
            let at = pos2(frame.left() - 4.0, point(0, value).y);
            painter.text(at, Align2::RIGHT_CENTER, format!("{value:.0}"), font.clone(), weak);
        }
        for curve in chart.curves.iter().rev() {
            let line = curve.supplies.iter().enumerate().map(|(station, it)| point(station, (self.measure)(it)));
            painter.line(line.collect(), Stroke::new(1.8, colour_of(curve.skill)));
            for &death in curve.deaths.iter().filter(|_| self.marks_deaths) {
                let [red, green, blue] = DEATH;
                for arm in [vec2(4.0, 4.0), vec2(4.0, -4.0)] {
                    let ends = [point(death, 0.0) - arm, point(death, 0.0) + arm];
                    painter.line_segment(ends, Stroke::new(2.0, Color32::from_rgb(red, green, blue)));
                }
            }
        }
        let station =
            (((response.hover_pos()?.x - plot.left()) / plot.width()).clamp(0.0, 1.0) * last).round() as usize;
        painter.vline(point(station, 0.0).x, frame.y_range(), Stroke::new(1.0, weak));
        let values = chart.curves.iter().filter_map(|curve| {
            Some(format!("\n{}: {:.0}", curve.skill.title(), (self.measure)(curve.supplies.get(station)?)))
        });
        let text = format!("{} at {:.0} m{}", self.title, chart.metres_to(station), values.collect::<String>());
        response.on_hover_text_at_pointer(text).clicked().then_some(station)
    }
}
