//! How typed words match a name, and the list with a search field that every long menu is.

use eframe::egui::PopupCloseBehavior;

use crate::base::prelude::*;

/// A list with more rows than this gets a search field.
const MAX_PLAIN_ROWS: usize = 12;
const LIST_SIZE: Vec2 = vec2(260.0, 290.0);

/// Typed words. Capitals and punctuation don't count, so `Barrel large` and `barrel_large` find each other.
pub(crate) struct Query(Vec<String>);

fn words(text: &str) -> Vec<String> {
    text.split(|letter: char| !letter.is_alphanumeric())
        .filter(|word| !word.is_empty())
        .map(str::to_lowercase)
        .collect()
}

impl Query {
    pub(crate) fn new(typed: &str) -> Self {
        Self(words(typed))
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Lower is better. None unless each word is in the name or in `also`, such as its folder.
    pub(crate) fn rank(&self, name: &str, also: &str) -> Option<u8> {
        let (name, typed, also) = (words(name).concat(), self.0.concat(), also.to_lowercase());
        let tests = [
            name == typed || self.is_empty(),
            name.starts_with(&typed),
            self.0.iter().all(|word| name.contains(word)),
            self.0.iter().all(|word| name.contains(word) || also.contains(word)),
        ];
        (0..).zip(tests).find_map(|(rank, passes)| passes.then_some(rank))
    }
}

pub(crate) struct MenuRow<T> {
    pub value: T,
    pub name: String,
    /// Shown at the right, and searched too.
    pub aside: String,
    pub is_current: bool,
}

impl<T> MenuRow<T> {
    pub(crate) fn new(value: T, name: impl Into<String>) -> Self {
        Self { value, name: name.into(), aside: String::new(), is_current: false }
    }
}

/// The menu of a button, which a click in a [`list`]'s field doesn't close. Other buttons in it must call `ui.close`.
pub(crate) fn popup(button: &Response) -> Popup<'_> {
    Popup::menu(button).close_behavior(PopupCloseBehavior::CloseOnClickOutside)
}

/// A menu's rows. Gives the one that was clicked, or the first when Enter is pressed in the field, and closes the menu.
pub(crate) fn list<T>(ui: &mut Ui, mut rows: Vec<MenuRow<T>>) -> Option<T> {
    let chosen =
        if rows.len() > MAX_PLAIN_ROWS { long_list(ui, &mut rows) } else { show_rows(ui, &rows, 0..rows.len()) }?;
    ui.close();
    Some(rows.swap_remove(chosen).value)
}

/// Leaves only the rows that match.
fn long_list<T>(ui: &mut Ui, rows: &mut Vec<MenuRow<T>>) -> Option<usize> {
    ui.set_width(LIST_SIZE.x);
    let entered = ui.input_mut(|input| input.consume_key(Modifiers::NONE, Key::Enter));
    let (query, is_changed) = field(ui);
    rows.retain(|row| query.rank(&row.name, &row.aside).is_some());
    rows.sort_by_cached_key(|row| query.rank(&row.name, &row.aside));
    let height = ui.spacing().interact_size.y;
    let mut area = ScrollArea::vertical().auto_shrink(false).max_height(LIST_SIZE.y).min_scrolled_height(LIST_SIZE.y);
    if is_changed {
        let current = rows.iter().position(|row| row.is_current && query.is_empty()).unwrap_or(0);
        area = area.vertical_scroll_offset(current.saturating_sub(4) as f32 * (height + ui.spacing().item_spacing.y));
    }
    let clicked = area.show_rows(ui, height, rows.len(), |ui, shown| {
        if rows.is_empty() {
            ui.weak("Nothing has that name.");
        }
        ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Truncate);
        show_rows(ui, rows, shown)
    });
    clicked.inner.or((entered && !query.is_empty() && !rows.is_empty()).then_some(0))
}

fn show_rows<T>(ui: &mut Ui, rows: &[MenuRow<T>], shown: std::ops::Range<usize>) -> Option<usize> {
    shown.fold(None, |chosen, index| {
        let MenuRow { name, aside, is_current, .. } = &rows[index];
        let button = Button::selectable(*is_current, name.as_str());
        let button = if aside.is_empty() { button } else { button.shortcut_text(aside.as_str()) };
        ui.add(button).clicked().then_some(index).or(chosen)
    })
}

/// A menu's search field, which is empty and has the focus each time that the menu opens. Also says whether the query
/// is a new one.
pub(crate) fn field(ui: &mut Ui) -> (Query, bool) {
    let (id, pass) = (ui.id().with("search"), ui.ctx().cumulative_pass_nr());
    let kept = ui.data(|data| data.get_temp::<(u64, String)>(id)).filter(|(shown, _)| shown + 1 >= pass);
    let is_new = kept.is_none();
    let mut typed = kept.map(|(_, typed)| typed).unwrap_or_default();
    ui.memory_mut(|memory| memory.request_focus(id));
    let hint = format!("{}  Search", icon::MAGNIFYING_GLASS);
    let response = ui.add(TextEdit::singleline(&mut typed).id(id).hint_text(hint).desired_width(LIST_SIZE.x));
    let query = Query::new(&typed);
    // A menu's first pass only measures it.
    if !ui.is_sizing_pass() {
        ui.data_mut(|data| data.insert_temp(id, (pass, typed)));
    }
    (query, is_new || response.changed())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_is_found_however_its_words_are_joined() {
        for typed in ["barrel_large", "Barrel large", "barrel-large", "BarrelLarge"] {
            assert_eq!(["Barrel large", "barrel_large"].map(|name| Query::new(typed).rank(name, "")), [Some(0); 2]);
        }
        let ranks = ["barrel", "large barrel", "dungeon barrel", "small"]
            .map(|it| Query::new(it).rank("barrel_large", "Dungeon"));
        assert_eq!(ranks, [Some(1), Some(2), Some(3), None]);
    }
}
