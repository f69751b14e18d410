//! The size of the interface, and the key of every command.

use eframe::egui::{Button, Context, Frame, Id, Key, Modal, RichText, ScrollArea, TextEdit, Ui};

use crate::{
    action::Action,
    form,
    keymap::Chord,
    preferences::Preferences,
    subforms::{at_right, icon_button},
    theme::{self, icon},
};

const SCALES: [f32; 7] = [0.75, 0.9, 1.0, 1.15, 1.3, 1.5, 2.0];

#[derive(Default)]
pub(crate) struct Settings {
    search: String,
    /// The action that takes the next key.
    listening: Option<Action>,
    /// What the last change of keys also did.
    notice: Option<String>,
}

impl Settings {
    /// False once it has closed.
    pub(super) fn show(&mut self, context: &Context, preferences: &mut Preferences) -> bool {
        self.listen(context, preferences);
        let modal = Modal::new(Id::new("preferences")).frame(Frame::popup(&context.global_style()).inner_margin(18));
        let shown = modal.show(context, |ui| {
            ui.set_width(520.0_f32.min(context.content_rect().width() - 60.0));
            ui.label(RichText::new("Preferences").size(18.0).strong());
            form::row(ui, "Interface size", scales);
            ui.separator();
            self.keys(ui, preferences);
            ui.separator();
            ui.horizontal(|ui| {
                if ui.add_enabled(!preferences.keys.is_empty(), Button::new("Reset all keys")).clicked() {
                    (preferences.keys, self.notice) = Default::default();
                }
                self.notice.as_ref().map(|notice| ui.colored_label(theme::WARNING, notice));
                at_right(ui, |ui| ui.add(theme::main_button("Close").min_size([84.0, 26.0].into())).clicked())
            })
        });
        !(shown.inner.inner || shown.should_close())
    }

    /// Takes the key before any widget can. Esc keeps the old one.
    fn listen(&mut self, context: &Context, preferences: &mut Preferences) {
        let Some(action) = &self.listening else { return };
        let Some((chord, _)) = context.input(|input| input.events.iter().find_map(Chord::of)) else { return };
        context.input_mut(|input| input.events.clear());
        if chord.key != Key::Escape {
            let robbed = action.bind(&mut preferences.keys, chord);
            self.notice = robbed.map(|other| format!("“{}” no longer has that key.", other.name()));
        }
        self.listening = None;
    }

    fn keys(&mut self, ui: &mut Ui, preferences: &mut Preferences) {
        let hint = format!("{} Search the commands and their keys", icon::MAGNIFYING_GLASS);
        let label = ui.label("Keys");
        ui.add(TextEdit::singleline(&mut self.search).hint_text(hint).desired_width(f32::INFINITY))
            .labelled_by(label.id);
        let (wanted, height) =
            (self.search.to_lowercase(), (ui.ctx().content_rect().height() - 240.0).clamp(60.0, 420.0));
        ScrollArea::vertical().max_height(height).min_scrolled_height(height).auto_shrink(false).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 2.0;
            for action in Action::all() {
                let chords: Vec<String> = action.chords(&preferences.keys).iter().map(|it| it.text(ui.ctx())).collect();
                let keys = chords.join(", ");
                if format!("{} {keys}", action.name()).to_lowercase().contains(&wanted) {
                    ui.horizontal(|ui| self.row(ui, preferences, action, &keys));
                }
            }
        });
    }

    fn row(&mut self, ui: &mut Ui, preferences: &mut Preferences, action: Action, keys: &str) {
        let (name, is_listening) = (action.name(), self.listening.as_ref() == Some(&action));
        ui.label(format!("{}  {name}", action.icon_and_name().0));
        at_right(ui, |ui| {
            if action.has_fixed_keys() {
                ui.disable();
            }
            ui.add_space(12.0);
            let mut offered = |is_offered: bool, symbol, purpose: String| {
                let scope = ui.scope(|ui| {
                    if !is_offered {
                        ui.set_invisible();
                    }
                    icon_button(ui, symbol, &purpose).clicked()
                });
                scope.inner
            };
            if offered(preferences.keys.contains_key(name), icon::ARROW_COUNTER_CLOCKWISE, format!("Reset {name}")) {
                action.rebind_as_usual(&mut preferences.keys);
            }
            if offered(!keys.is_empty(), icon::X, format!("Unbind {name}")) {
                preferences.keys.insert(name.into(), Vec::new());
            }
            let text = if is_listening { "Press the keys…" } else { keys };
            let button = ui.add(Button::new(text).selected(is_listening).min_size([150.0, 0.0].into()));
            let label = format!("Keys of {name}");
            button.widget_info(|| eframe::egui::WidgetInfo::labeled(eframe::egui::WidgetType::Button, true, &label));
            if button.clicked() {
                self.listening = (!is_listening).then_some(action);
            }
        });
    }
}

fn scales(ui: &mut Ui) -> eframe::egui::Response {
    let now = ui.ctx().zoom_factor();
    for scale in SCALES {
        if ui.selectable_label((scale - now).abs() < 0.01, format!("{:.0}%", scale * 100.0)).clicked() {
            ui.ctx().set_zoom_factor(scale);
        }
    }
    ui.weak(icon::INFO).on_hover_text("Ctrl with + and - changes it at any time, and Ctrl+0 resets it")
}
