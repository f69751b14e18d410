//! Rows of a label and a control, and the other pieces that every form is made of.

use eframe::egui::{CollapsingHeader, PopupCloseBehavior, SliderClamping, emath::Numeric};

use crate::base::prelude::*;

const LABEL_WIDTH: f32 = 92.0;

pub(crate) type Limits<N = f32> = RangeInclusive<N>;

pub(crate) fn section(ui: &mut Ui, title: &str, contents: impl FnOnce(&mut Ui)) {
    CollapsingHeader::new(RichText::new(title).strong()).default_open(true).show_unindented(ui, contents);
    ui.add_space(4.0);
}

pub(crate) fn row(ui: &mut Ui, label: &str, control: impl FnOnce(&mut Ui) -> Response) -> Response {
    let row = |ui: &mut Ui| {
        let size = vec2(LABEL_WIDTH, ui.spacing().interact_size.y);
        let label = ui.allocate_ui_with_layout(size, Layout::left_to_right(Align::Center), |ui| {
            ui.set_min_size(size);
            ui.add(Label::new(label).truncate())
        });
        control(ui).labelled_by(label.inner.id)
    };
    ui.push_id(label, |ui| ui.horizontal(row).inner).inner
}

/// Merely showing a value never changes it, even one outside `range`.
pub(crate) fn drag<'a, N: Numeric>(value: &'a mut N, range: Limits<N>, unit: &'a str) -> DragValue<'a> {
    let speed = if N::INTEGRAL { 0.1 } else { (value.to_f64().abs() * 0.005).clamp(0.02, 0.5) };
    let finite = |text: &str| text.trim().replace(',', ".").parse().ok().filter(|number: &f64| number.is_finite());
    DragValue::new(value).range(range).clamp_existing_to_range(false).speed(speed).suffix(unit).custom_parser(finite)
}

pub(crate) fn number<N: Numeric>(ui: &mut Ui, label: &str, value: &mut N, range: Limits<N>, unit: &str) -> Response {
    row(ui, label, |ui| ui.add(drag(value, range, unit).max_decimals(if N::INTEGRAL { 0 } else { 4 })))
}

/// A fraction from 0 to 1, shown in hundredths.
pub(crate) fn percent(ui: &mut Ui, label: &str, fraction: &mut f32) -> Response {
    percent_within(ui, label, fraction, ranges::FRACTION)
}

pub(crate) fn percent_within(ui: &mut Ui, label: &str, fraction: &mut f32, range: Limits) -> Response {
    let (mut hundredths, range) = (*fraction * 100.0, range.start() * 100.0..=range.end() * 100.0);
    let response = row(ui, label, |ui| ui.add(drag(&mut hundredths, range, "%").speed(0.5).max_decimals(0)));
    if hundredths != *fraction * 100.0 {
        *fraction = hundredths.round() / 100.0;
    }
    response
}

pub(crate) fn slider(ui: &mut Ui, label: &str, value: &mut f32, range: Limits, unit: &str) -> Response {
    row(ui, label, |ui| {
        ui.spacing_mut().slider_width = (ui.available_width() - 62.0).clamp(40.0, 160.0);
        ui.add(Slider::new(value, range).clamping(SliderClamping::Edits).suffix(unit))
    })
}

/// Two numbers, of which the first stays the smaller.
pub(crate) fn span(ui: &mut Ui, (low, high): &mut (f32, f32), range: Limits, unit: &str) -> Response {
    ui.add(drag(low, *range.start()..=*high, unit).max_decimals(2))
        | ui.add(drag(high, *low..=*range.end(), unit).max_decimals(2))
}

pub(crate) fn vector(ui: &mut Ui, label: &str, value: &mut Vec3, range: Limits, unit: &str) -> Response {
    axes(ui, label, |ui, size, axis| ui.add_sized(size, drag(&mut value[axis], range.clone(), unit).max_decimals(2)))
}

/// A row of three fields. `field` is given the size of each, and its axis.
pub(crate) fn axes(ui: &mut Ui, label: &str, mut field: impl FnMut(&mut Ui, [f32; 2], usize) -> Response) -> Response {
    row(ui, label, |ui| {
        (ui.spacing_mut().item_spacing.x, ui.spacing_mut().button_padding.x) = (3.0, 2.0);
        let size = [((ui.available_width() - 8.0) / 3.0).min(70.0), ui.spacing().interact_size.y];
        let [x, y, z] = [0, 1, 2].map(|axis| field(ui, size, axis).on_hover_text(["X", "Y", "Z"][axis]));
        x | y | z
    })
}

pub(crate) fn text(ui: &mut Ui, label: &str, value: &mut String) -> Response {
    row(ui, label, |ui| ui.add(TextEdit::singleline(value).desired_width(f32::INFINITY)))
}

pub(crate) fn toggle(ui: &mut Ui, label: &str, value: &mut bool) -> Response {
    row(ui, label, |ui| ui.checkbox(value, ""))
}

pub(crate) fn colour(ui: &mut Ui, label: &str, value: &mut [u8; 3]) -> Response {
    row(ui, label, |ui| ui.color_edit_button_srgb(value))
}

/// A tick box that gives the value `initial` or takes it away, and then its control.
pub(crate) fn optional<T>(
    ui: &mut Ui,
    label: &str,
    value: &mut Option<T>,
    initial: T,
    control: impl FnOnce(&mut Ui, &mut T) -> Response,
) -> Response {
    row(ui, label, |ui| {
        let tick = ui.checkbox(&mut value.is_some(), "");
        if tick.changed() {
            *value = value.is_none().then_some(initial);
        }
        if let Some(value) = value {
            control(ui, value);
        }
        tick
    })
}

/// A value that is none of the options is kept, and shown as `otherwise`.
pub(crate) fn menu<T: PartialEq>(
    ui: &mut Ui,
    value: &mut T,
    otherwise: &str,
    options: impl IntoIterator<Item = (T, impl Into<String>)>,
) -> Response {
    let options: Vec<(T, String)> = options.into_iter().map(|(option, name)| (option, name.into())).collect();
    let shown = options.iter().find(|(option, _)| option == value).map_or(otherwise, |(_, name)| name).to_owned();
    let list = |ui: &mut Ui| {
        let row = |(option, name): (T, String)| MenuRow { is_current: option == *value, ..MenuRow::new(option, name) };
        if let Some(chosen) = search::list(ui, options.into_iter().map(row).collect()) {
            *value = chosen;
        }
    };
    let menu = ComboBox::from_id_salt("menu").close_behavior(PopupCloseBehavior::CloseOnClickOutside);
    menu.width((ui.available_width() - 2.0).min(220.0))
        .height(340.0)
        .truncate()
        .selected_text(shown)
        .show_ui(ui, list)
        .response
}

pub(crate) fn choice<T: PartialEq>(
    ui: &mut Ui,
    label: &str,
    value: &mut T,
    options: impl IntoIterator<Item = (T, impl Into<String>)>,
) -> Response {
    row(ui, label, |ui| menu(ui, value, "(missing)", options))
}

/// One of `names`, or none, which is shown as `nothing`.
pub(crate) fn name_or<'a>(
    ui: &mut Ui,
    label: &str,
    value: &mut Option<String>,
    nothing: &'a str,
    names: impl IntoIterator<Item = &'a String>,
) -> Response {
    let names = names.into_iter().map(|name| (Some(name.clone()), name.as_str()));
    choice(ui, label, value, std::iter::once((None, nothing)).chain(names))
}

fn asset_name(path: &AssetPath) -> String {
    format!("{}  ({})", import::display_name(path), asset_folder(path))
}

pub(crate) fn asset(ui: &mut Ui, label: &str, value: &mut AssetPath, options: &[AssetPath]) -> Response {
    let missing = if value.is_empty() { "Choose…".into() } else { format!("{} (missing)", value.file_name()) };
    row(ui, label, |ui| menu(ui, value, &missing, options.iter().map(|path| (path.clone(), asset_name(path)))))
}

pub(crate) fn optional_asset(ui: &mut Ui, label: &str, value: &mut Option<AssetPath>, all: &[AssetPath]) -> Response {
    let missing = format!("{} (missing)", value.as_ref().map_or("", AssetPath::file_name));
    let options = all.iter().map(|path| (Some(path.clone()), asset_name(path)));
    row(ui, label, |ui| menu(ui, value, &missing, std::iter::once((None, "None".to_owned())).chain(options)))
}

/// Each item's own rows, with a button that removes it.
pub(crate) fn list<T>(ui: &mut Ui, items: &mut Vec<T>, mut rows: impl FnMut(&mut Ui, &mut T)) {
    let mut index = 0;
    items.retain_mut(|item| {
        index += 1;
        let removed = ui.push_id(index, |ui| {
            rows(ui, item);
            ui.small_button(format!("{} Remove", icon::TRASH)).clicked()
        });
        ui.separator();
        !removed.inner
    });
}

/// A bare icon, which `name` explains to the eye and to screen readers.
pub(crate) fn icon_button(ui: &mut Ui, symbol: &str, name: &str) -> Response {
    let response = ui.add(Button::new(symbol).frame_when_inactive(false)).on_hover_text(name);
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Button, ui.is_enabled(), name));
    response
}

/// A row of choices. Those that don't fit go into a menu at its end. True if one was clicked.
pub(crate) fn tabs<T: Clone + PartialEq>(
    ui: &mut Ui,
    value: &mut T,
    options: &[T],
    name: impl Fn(&T) -> String,
) -> bool {
    const MENU_WIDTH: f32 = 110.0;
    ui.spacing_mut().item_spacing.x = 1.0;
    let (font, padding) = (TextStyle::Button.resolve(ui.style()), ui.spacing().button_padding.x * 2.0 + 1.0);
    let ends = options.iter().scan(0.0, |end, option| {
        *end += ui.painter().layout_no_wrap(name(option), font.clone(), Color32::WHITE).size().x + padding;
        Some(*end)
    });
    let (ends, room) = (Vec::from_iter(ends), ui.available_width());
    let room = if ends.last().is_some_and(|&end| end > room) { room - MENU_WIDTH } else { room };
    let (shown, rest) = options.split_at(ends.partition_point(|&end| end <= room));

    let chosen = rest.iter().find(|&option| option == value);
    let mut is_clicked = false;
    let mut list = |ui: &mut Ui, options: &[T]| {
        for option in options {
            is_clicked |= ui.selectable_value(value, option.clone(), name(option)).clicked();
        }
    };
    list(ui, shown);
    if !rest.is_empty() {
        let button = Button::selectable(chosen.is_some(), chosen.map_or("More".into(), &name));
        let button = ui.add(button.right_text(icon::CARET_DOWN).truncate());
        Popup::menu(&button).show(|ui| ScrollArea::vertical().show(ui, |ui| list(ui, rest)));
    }
    is_clicked
}

/// Puts `contents` at the right end of a row, the first rightmost.
pub(crate) fn at_right<T>(ui: &mut Ui, contents: impl FnOnce(&mut Ui) -> T) -> T {
    ui.with_layout(Layout::right_to_left(Align::Center), contents).inner
}

/// A tick box that gives or takes away a value which has rows of its own.
pub(crate) fn switch<T>(ui: &mut Ui, label: &str, value: &mut Option<T>, initial: impl FnOnce() -> T) -> Response {
    let response = toggle(ui, label, &mut value.is_some());
    if response.changed() {
        *value = value.is_none().then(initial);
    }
    response
}

pub(crate) fn optional_number<N: Numeric>(
    ui: &mut Ui,
    label: &str,
    value: &mut Option<N>,
    initial: N,
    range: Limits<N>,
    unit: &str,
) -> Response {
    optional(ui, label, value, initial, |ui, number| ui.add(drag(number, range, unit).max_decimals(2)))
}

/// Text that wraps and grows.
pub(crate) fn paragraph<'a>(text: &'a mut String, hint: &str, rows: usize) -> TextEdit<'a> {
    TextEdit::multiline(text).hint_text(hint.to_owned()).desired_rows(rows).desired_width(f32::INFINITY)
}

/// A name that other things refer to. Gives the new one when the designer has finished typing it.
pub(crate) fn name_field(ui: &mut Ui, label: &str, name: &str) -> Option<String> {
    let id = ui.id().with(("name", name));
    let mut typed: String = ui.data(|data| data.get_temp(id)).unwrap_or_else(|| name.into());
    let response = ui.push_id(id, |ui| text(ui, label, &mut typed)).inner;
    if response.has_focus() {
        ui.data_mut(|data| data.insert_temp(id, typed));
        return None;
    }
    ui.data_mut(|data| data.remove::<String>(id));
    (response.lost_focus() && typed != name && !ui.input(|input| input.key_pressed(Key::Escape))).then_some(typed)
}
