//! Rows of a label and a control, for the inspector and every other form.

use std::ops::RangeInclusive;

use eframe::egui::{
    Align, CollapsingHeader, ComboBox, DragValue, Label, Layout, Response, RichText, Slider, SliderClamping, TextEdit,
    Ui, emath::Numeric, vec2,
};
use glam::Vec3;
use ridgeline_formats::{AssetPath, assets::import};

const LABEL_WIDTH: f32 = 92.0;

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
pub(crate) fn drag<'a, N: Numeric>(value: &'a mut N, range: RangeInclusive<N>, unit: &'a str) -> DragValue<'a> {
    let speed = if N::INTEGRAL { 0.1 } else { (value.to_f64().abs() * 0.005).clamp(0.02, 0.5) };
    let finite = |text: &str| text.trim().replace(',', ".").parse().ok().filter(|number: &f64| number.is_finite());
    DragValue::new(value).range(range).clamp_existing_to_range(false).speed(speed).suffix(unit).custom_parser(finite)
}

pub(crate) fn number<N: Numeric>(
    ui: &mut Ui,
    label: &str,
    value: &mut N,
    range: RangeInclusive<N>,
    unit: &str,
) -> Response {
    row(ui, label, |ui| ui.add(drag(value, range, unit).max_decimals(if N::INTEGRAL { 0 } else { 4 })))
}

pub(crate) fn slider(ui: &mut Ui, label: &str, value: &mut f32, range: RangeInclusive<f32>, unit: &str) -> Response {
    row(ui, label, |ui| {
        ui.spacing_mut().slider_width = (ui.available_width() - 62.0).clamp(40.0, 160.0);
        ui.add(Slider::new(value, range).clamping(SliderClamping::Edits).suffix(unit))
    })
}

/// Two numbers, of which the first stays the smaller.
pub(crate) fn span(ui: &mut Ui, (low, high): &mut (f32, f32), range: RangeInclusive<f32>, unit: &str) -> Response {
    ui.add(drag(low, *range.start()..=*high, unit).max_decimals(2))
        | ui.add(drag(high, *low..=*range.end(), unit).max_decimals(2))
}

pub(crate) fn vector(ui: &mut Ui, label: &str, value: &mut Vec3, range: RangeInclusive<f32>, unit: &str) -> Response {
    vector_with(ui, label, value, range, unit, |field| field)
}

pub(crate) fn vector_with(
    ui: &mut Ui,
    label: &str,
    value: &mut Vec3,
    range: RangeInclusive<f32>,
    unit: &str,
    adjust: fn(DragValue) -> DragValue,
) -> Response {
    row(ui, label, |ui| {
        ui.spacing_mut().item_spacing.x = 3.0;
        ui.spacing_mut().button_padding.x = 2.0;
        let size = [((ui.available_width() - 8.0) / 3.0).min(70.0), ui.spacing().interact_size.y];
        let [x, y, z] = [0, 1, 2].map(|axis| {
            let field = ui.add_sized(size, adjust(drag(&mut value[axis], range.clone(), unit)).max_decimals(2));
            field.on_hover_text(["X", "Y", "Z"][axis])
        });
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
    let list =
        |ui: &mut Ui| options.into_iter().for_each(|(option, name)| drop(ui.selectable_value(value, option, name)));
    let width = (ui.available_width() - 2.0).min(220.0);
    ComboBox::from_id_salt("menu").width(width).height(340.0).truncate().selected_text(shown).show_ui(ui, list).response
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
    format!("{}  ({})", import::display_name(path), crate::library::shelf(path))
}

pub(crate) fn asset(ui: &mut Ui, label: &str, value: &mut AssetPath, options: &[AssetPath]) -> Response {
    let missing = if value.is_empty() { "Choose…".into() } else { format!("{} (missing)", value.file_name()) };
    row(ui, label, |ui| menu(ui, value, &missing, options.iter().map(|path| (path.clone(), asset_name(path)))))
}

pub(crate) fn optional_asset(
    ui: &mut Ui,
    label: &str,
    value: &mut Option<AssetPath>,
    options: &[AssetPath],
) -> Response {
    let missing = format!("{} (missing)", value.as_ref().map_or("", AssetPath::file_name));
    let options = options.iter().map(|path| (Some(path.clone()), asset_name(path)));
    row(ui, label, |ui| menu(ui, value, &missing, std::iter::once((None, "None".to_owned())).chain(options)))
}

/// Each item's own rows, with a button that removes it.
pub(crate) fn list<T>(ui: &mut Ui, items: &mut Vec<T>, mut rows: impl FnMut(&mut Ui, &mut T)) {
    let mut index = 0;
    items.retain_mut(|item| {
        index += 1;
        let removed = ui.push_id(index, |ui| {
            rows(ui, item);
            ui.small_button(format!("{} Remove", crate::theme::icon::TRASH)).clicked()
        });
        ui.separator();
        !removed.inner
    });
}
