//! The size of the interface, and the key of every command.

use crate::{app::shortcuts, base::prelude::*};

const SCALES: [f32; 7] = [0.75, 0.9, 1.0, 1.15, 1.3, 1.5, 2.0];

#[derive(Default)]
pub(crate) struct PreferencesWindow {
    search: String,
    /// The command that gets the next key.
    listening: Option<Command>,
    /// What the last change of keys also did.
    notice: Option<String>,
}

impl PreferencesWindow {
    /// False once it has closed.
    pub(crate) fn show(&mut self, context: &Context, bindings: &mut Keymap) -> bool {
        self.listen(context, bindings);
        let modal =
            Modal::new(egui::Id::new("preferences")).frame(Frame::popup(&context.global_style()).inner_margin(18));
        let shown = modal.show(context, |ui| {
            ui.set_width(520.0_f32.min(context.content_rect().width() - 60.0));
            ui.label(RichText::new("Preferences").size(18.0).strong());
            form::row(ui, "Interface size", scales);
            ui.separator();
            self.keys(ui, bindings);
            ui.separator();
            ui.horizontal(|ui| {
                if ui.add_enabled(!bindings.is_empty(), Button::new("Reset all keys")).clicked() {
                    bindings.clear();
                    self.notice = None;
                }
                if let Some(notice) = &self.notice {
                    ui.colored_label(theme::WARNING, notice);
                }
                at_right(ui, |ui| ui.add(theme::main_button("Close").min_size([84.0, 26.0].into())).clicked())
            })
        });
        keymap::install(context, bindings);
        !(shown.inner.inner || shown.should_close())
    }

    /// Takes the key before any widget can. Esc keeps the old one.
    fn listen(&mut self, context: &Context, bindings: &mut Keymap) {
        let Some(command) = &self.listening else { return };
        let Some(chord) = context.input(|input| input.events.iter().find_map(Chord::of)) else { return };
        context.input_mut(|input| input.events.clear());
        if chord.key != Key::Escape {
            let previous = shortcuts::bind(bindings, command, chord);
            self.notice = previous.map(|other| format!("“{}” no longer has that key.", other.short_name()));
        }
        self.listening = None;
    }

    fn keys(&mut self, ui: &mut Ui, bindings: &mut Keymap) {
        let hint = format!("{} Search the commands and their keys", icon::MAGNIFYING_GLASS);
        let label = ui.label("Keys");
        ui.add(TextEdit::singleline(&mut self.search).hint_text(hint).desired_width(f32::INFINITY))
            .labelled_by(label.id);
        let (wanted, height) =
            (self.search.to_lowercase(), (ui.ctx().content_rect().height() - 240.0).clamp(60.0, 420.0));
        ScrollArea::vertical().max_height(height).min_scrolled_height(height).auto_shrink(false).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 2.0;
            for command in shortcuts::all_commands() {
                let chords: Vec<String> = command.chords(bindings).iter().map(|it| it.text(ui.ctx())).collect();
                let keys = chords.join(", ");
                if format!("{} {keys}", command.short_name()).to_lowercase().contains(&wanted) {
                    ui.horizontal(|ui| self.row(ui, bindings, command, &keys));
                }
            }
        });
    }

    fn row(&mut self, ui: &mut Ui, bindings: &mut Keymap, command: Command, keys: &str) {
        let name = command.short_name();
        let is_listening = self.listening.as_ref().is_some_and(|it| it.id == command.id);
        ui.label(format!("{}  {name}", command.icon));
        at_right(ui, |ui| {
            if shortcuts::is_fixed(&command) {
                ui.disable();
            }
            ui.add_space(12.0);
            let mut offered = |is_offered: bool, symbol, description: String| {
                let scope = ui.scope(|ui| {
                    if !is_offered {
                        ui.set_invisible();
                    }
                    icon_button(ui, symbol, &description).clicked()
                });
                scope.inner
            };
            if offered(bindings.contains_key(command.id), icon::ARROW_COUNTER_CLOCKWISE, format!("Reset {name}")) {
                shortcuts::reset(bindings, &command);
            }
            if offered(!keys.is_empty(), icon::X, format!("Unbind {name}")) {
                bindings.insert(command.id.into(), Vec::new());
            }
            let text = if is_listening { "Press the keys…" } else { keys };
            let button = ui.add(Button::new(text).selected(is_listening).min_size([150.0, 0.0].into()));
            let label = format!("Keys of {name}");
            button.widget_info(|| WidgetInfo::labeled(WidgetType::Button, true, &label));
            if button.clicked() {
                self.listening = (!is_listening).then_some(command);
            }
        });
    }
}

fn scales(ui: &mut Ui) -> Response {
    let now = ui.ctx().zoom_factor();
    for scale in SCALES {
        if ui.selectable_label((scale - now).abs() < 0.01, format!("{:.0}%", scale * 100.0)).clicked() {
            ui.ctx().set_zoom_factor(scale);
        }
    }
    let help = keyboard::localise(ui.ctx(), "Ctrl with + and - changes it at any time, and Ctrl+0 resets it");
    ui.weak(icon::INFO).on_hover_text(help)
}
