//! Finds any command, panel, level, trigger, definition or asset by a few letters of its name.

use ridgeline_editor_core::game::definition_edits::title_for;

use super::shortcuts;
use crate::base::prelude::*;

const ROWS: usize = 12;
const WIDTH: f32 = 520.0;

struct PaletteEntry {
    icon: &'static str,
    name: String,
    /// What kind of thing it is, which can be searched for too. Commands show their keys instead.
    kind: &'static str,
    action: Action,
}

pub(crate) struct Palette {
    entries: Vec<PaletteEntry>,
    typed: String,
    /// Among those that match.
    chosen: usize,
    first_shown: usize,
}

fn project_entries(editor: &EditorContext) -> Vec<PaletteEntry> {
    let (document, mut entries) = (&editor.session.document, Vec::new());
    let mut add =
        |icon, name: &str, kind, action: Action| entries.push(PaletteEntry { icon, name: name.into(), kind, action });
    for name in document.project().game.levels.iter().filter(|name| *name != document.level_name()) {
        add(icon::MAP_TRIFOLD, name, "Open level", ProjectAction::OpenLevel(name.clone()).into());
    }
    for (&id, trigger) in document.level().triggers.iter().filter(|(_, trigger)| !trigger.name.is_empty()) {
        add(icon::LIGHTNING, &trigger.name, "Open trigger", TriggerAction::Open(id).into());
    }
    let mut items = Vec::from_iter(&editor.library.items);
    items.sort_by_key(|item| !item.is_definition());
    for item in items {
        if let Some(placeable) = &item.placeable {
            add(placeable.icon(), &item.title, "Place", ObjectAction::Place(placeable.clone()).into());
        }
    }
    for &page in GamePage::SECTIONS.iter().flat_map(|(_, pages)| *pages) {
        let GamePage::Definitions(category) = page else { continue };
        for name in category.names(&document.project().definitions) {
            let Command { icon, name: kind, .. } = Command::of(page.show());
            add(icon, &title_for(&name), kind, GameAction::ShowDefinition(category, name).into());
        }
    }
    entries
}

/// Lower is better. None unless each typed word is in the name or the kind, or all are the initials of the name.
fn rank(typed: &str, name: &str, kind: &str) -> Option<usize> {
    let (name, kind) = (name.to_lowercase().replace('_', " "), kind.to_lowercase());
    let of_word = |word: &str| match name.find(word) {
        Some(0) => Some(0),
        Some(_) if name.split(' ').any(|own| own.starts_with(word)) => Some(1),
        _ if kind.split(' ').any(|own| own.starts_with(word)) => Some(2),
        Some(_) => Some(3),
        None => None,
    };
    let initials: String = name.split(' ').filter_map(|word| word.chars().next()).collect();
    let is_exact = name.trim_end_matches('…') == typed;
    let by_words = typed.split_whitespace().map(of_word).sum::<Option<usize>>().map(|sum| sum + usize::from(!is_exact));
    by_words.or(initials.starts_with(typed).then_some(9))
}

impl Palette {
    pub(super) fn new(editor: Option<&EditorContext>, recent: &[PathBuf]) -> Self {
        let is_offered = |command: &Command| match command.action {
            Action::Palette => false,
            Action::Project(ProjectAction::New(_) | ProjectAction::Open) | Action::Quit | Action::Preferences => true,
            _ => editor.is_some(),
        };
        let entry = |Command { icon, name, action, .. }| PaletteEntry { icon, name: name.into(), kind: "", action };
        let mut entries: Vec<PaletteEntry> =
            shortcuts::all_commands().into_iter().filter(is_offered).map(entry).collect();
        entries.extend(editor.map(project_entries).unwrap_or_default());
        for project in recent.iter().filter(|path| editor.is_none_or(|editor| editor.session.document.root() != *path))
        {
            let name = project.file_name().unwrap_or_default().to_string_lossy().into_owned();
            let action = ProjectAction::OpenRecent(project.clone()).into();
            entries.push(PaletteEntry { icon: icon::FOLDER_OPEN, name, kind: "Recent project", action });
        }
        Self { entries, typed: String::new(), chosen: 0, first_shown: 0 }
    }

    /// False once it has closed.
    pub(super) fn show(&mut self, context: &Context, actions: &mut ActionQueue) -> bool {
        let id = egui::Id::new("palette");
        let area = Modal::default_area(id).anchor(Align2::CENTER_TOP, vec2(0.0, 70.0)).fade_in(false);
        let modal = Modal::new(id).area(area).backdrop_color(Color32::from_black_alpha(60));
        let shown =
            modal.frame(Frame::popup(&context.global_style()).inner_margin(10)).show(context, |ui| self.list(ui));
        let stays = shown.inner.is_none() && !shown.should_close();
        actions.extend(shown.inner);
        stays
    }

    fn list(&mut self, ui: &mut Ui) -> Option<Action> {
        ui.set_width(WIDTH.min(ui.ctx().content_rect().width() - 40.0));
        let pressed = |key| ui.input_mut(|input| input.count_and_consume_key(Modifiers::NONE, key));
        let (down, up, enters) = (pressed(Key::ArrowDown), pressed(Key::ArrowUp), pressed(Key::Enter) > 0);
        let field = TextEdit::singleline(&mut self.typed).font(TextStyle::Heading).desired_width(f32::INFINITY);
        let field = ui.add(field.hint_text("Type a command, or the name of anything").margin(6));
        field.request_focus();
        if field.changed() {
            (self.chosen, self.first_shown) = (0, 0);
        }
        let typed = self.typed.replace('_', " ").trim().to_lowercase();
        let mut found: Vec<_> =
            self.entries.iter().filter_map(|it| Some((rank(&typed, &it.name, it.kind)?, it))).collect();
        found.sort_by_key(|(rank, _)| *rank);
        if found.is_empty() {
            ui.weak("Nothing has that name.");
            return None;
        }
        let wheel = ui.input(|input| (input.smooth_scroll_delta.y / -20.0).round() as isize);
        self.chosen = self.chosen.saturating_add_signed(down as isize - up as isize + wheel).min(found.len() - 1);
        self.first_shown = self.first_shown.clamp((self.chosen + 1).saturating_sub(ROWS), self.chosen);

        ui.spacing_mut().item_spacing.y = 1.0;
        let mut taken = enters.then_some(self.chosen);
        for (index, (_, entry)) in found.iter().enumerate().skip(self.first_shown).take(ROWS) {
            let aside = if entry.kind.is_empty() {
                Command::of(entry.action.clone()).shortcut(ui.ctx())
            } else {
                entry.kind.into()
            };
            let row = Button::selectable(index == self.chosen, format!("{}  {}", entry.icon, entry.name));
            let row = row.right_text(RichText::new(aside).weak()).truncate().min_size(vec2(ui.available_width(), 26.0));
            taken = ui.add(row).clicked().then_some(index).or(taken);
        }
        if found.len() > ROWS {
            ui.label(RichText::new(format!("{} of {}", self.chosen + 1, found.len())).small().weak());
        }
        taken.map(|index| found[index].1.action.clone())
    }
}
