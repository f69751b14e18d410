//! Finds any command, panel, level, trigger, definition or asset by a few letters of its name.

use std::path::PathBuf;

use eframe::egui::{
    Align2, Button, Color32, Context, Frame, Id, Key, Modal, Modifiers, RichText, TextEdit, TextStyle, Ui, vec2,
};
use ridgeline_editor_core::game::definition_edits::title_for;

use crate::{
    action::Action,
    desk::Desk,
    game_page::Page,
    library::{self, Placeable},
    theme::icon,
};

const ROWS: usize = 12;
const WIDTH: f32 = 520.0;

struct Entry {
    symbol: &'static str,
    name: String,
    /// What sort of thing it is, which can be searched for too. Commands show their keys instead.
    sort: &'static str,
    action: Action,
}

pub(crate) struct Palette {
    entries: Vec<Entry>,
    typed: String,
    /// Among those that match.
    chosen: usize,
    first_shown: usize,
}

fn things_of(desk: &Desk) -> Vec<Entry> {
    let (document, mut entries) = (&desk.session.document, Vec::new());
    let mut add = |symbol, name: &str, sort, action| entries.push(Entry { symbol, name: name.into(), sort, action });
    for name in document.project().game.levels.iter().filter(|name| *name != document.level_name()) {
        add(icon::MAP_TRIFOLD, name, "Open level", Action::OpenLevel(name.clone()));
    }
    for (&id, trigger) in document.level().triggers.iter().filter(|(_, trigger)| !trigger.name.is_empty()) {
        add(icon::LIGHTNING, &trigger.name, "Open trigger", Action::OpenTrigger(id));
    }
    for (index, item) in desk.library.items.iter().enumerate() {
        let symbol = match &item.placeable {
            Some(Placeable::Kind(kind)) => library::describe(kind).0,
            Some(Placeable::Prefab(_)) => icon::PUZZLE_PIECE,
            None => continue,
        };
        add(symbol, &item.title, "Place", Action::Take(index));
    }
    for page in Page::all() {
        let Page::Entries(category) = page else { continue };
        for name in category.names(&document.project().definitions) {
            let (symbol, sort) = page.icon_and_name();
            add(symbol, &title_for(&name), sort, Action::ShowEntry(category, name));
        }
    }
    entries
}

/// Lower is better. None unless each typed word is in the name or the sort, or all are the initials of the name.
fn rank(typed: &str, name: &str, sort: &str) -> Option<usize> {
    let (name, sort) = (name.to_lowercase(), sort.to_lowercase());
    let of_word = |word: &str| match name.find(word) {
        Some(0) => Some(0),
        Some(_) if name.split(' ').any(|own| own.starts_with(word)) => Some(1),
        _ if sort.split(' ').any(|own| own.starts_with(word)) => Some(2),
        Some(_) => Some(3),
        None => None,
    };
    let initials: String = name.split(' ').filter_map(|word| word.chars().next()).collect();
    let is_exact = name.trim_end_matches('…') == typed;
    let by_words = typed.split_whitespace().map(of_word).sum::<Option<usize>>().map(|sum| sum + usize::from(!is_exact));
    by_words.or(initials.starts_with(typed).then_some(9))
}

impl Palette {
    pub(super) fn new(desk: Option<&Desk>, recent: &[PathBuf]) -> Self {
        let command = |action: Action| {
            let (symbol, name) = action.icon_and_name();
            Entry { symbol, name: name.into(), sort: "", action }
        };
        let is_offered = |action: &Action| *action != Action::Palette && (desk.is_some() || !action.needs_project());
        let mut entries: Vec<Entry> = Action::all().into_iter().filter(is_offered).map(command).collect();
        entries.extend(desk.map(things_of).unwrap_or_default());
        for project in recent.iter().filter(|path| desk.is_none_or(|desk| desk.session.document.root() != *path)) {
            let name = project.file_name().unwrap_or_default().to_string_lossy().into_owned();
            entries.push(Entry {
                symbol: icon::FOLDER_OPEN,
                name,
                sort: "Recent project",
                action: Action::OpenRecent(project.clone()),
            });
        }
        Self { entries, typed: String::new(), chosen: 0, first_shown: 0 }
    }

    /// False once it has closed.
    pub(super) fn show(&mut self, context: &Context, queue: &mut Vec<Action>) -> bool {
        let id = Id::new("palette");
        let area = Modal::default_area(id).anchor(Align2::CENTER_TOP, vec2(0.0, 70.0)).fade_in(false);
        let modal = Modal::new(id).area(area).backdrop_color(Color32::from_black_alpha(60));
        let shown =
            modal.frame(Frame::popup(&context.global_style()).inner_margin(10)).show(context, |ui| self.list(ui));
        let stays = shown.inner.is_none() && !shown.should_close();
        queue.extend(shown.inner);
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
        let typed = self.typed.trim().to_lowercase();
        let mut found: Vec<_> =
            self.entries.iter().filter_map(|it| Some((rank(&typed, &it.name, it.sort)?, it))).collect();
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
            let aside = if entry.sort.is_empty() { entry.action.keys(ui.ctx()) } else { entry.sort.into() };
            let row = Button::selectable(index == self.chosen, format!("{}  {}", entry.symbol, entry.name));
            let row = row.right_text(RichText::new(aside).weak()).truncate().min_size(vec2(ui.available_width(), 26.0));
            taken = ui.add(row).clicked().then_some(index).or(taken);
        }
        if found.len() > ROWS {
            ui.label(RichText::new(format!("{} of {}", self.chosen + 1, found.len())).small().weak());
        }
        taken.map(|index| found[index].1.action.clone())
    }
}
