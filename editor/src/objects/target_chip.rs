//! The button that names an object or a group in a form, and the list of others that it could name.

use ridgeline_editor_core::triggers::{TargetFilter, TargetSlot, targets};
use ridgeline_formats::project::story::Target;

use crate::base::prelude::*;

const CHIP: Color32 = Color32::from_rgb(44, 72, 104);

pub(crate) fn chip(ui: &mut Ui, text: String, is_wrong: bool) -> Response {
    let colour = if is_wrong { theme::WARNING } else { Color32::WHITE };
    ui.add(Button::new(RichText::new(text).color(colour)).fill(CHIP).truncate())
}

pub(crate) fn members(level: &Level, target: &Target) -> BTreeSet<Id> {
    targets::members(level, target).map(|(&id, _)| id).collect()
}

/// With its icon.
pub(crate) fn caption(document: &Document, target: &Target) -> String {
    match target {
        Target::Object(id) => document.level().objects.get(id).map_or("(deleted)".into(), object_kinds::caption),
        Target::Group(name) => {
            format!("{} {name} ({})", icon::USERS_THREE, document.object_index().members(name).len())
        }
    }
}

/// A row of a chip's menu, which closes it.
pub(crate) fn menu_button(ui: &mut Ui, symbol: &str, name: &str) -> bool {
    ui.button(format!("{symbol}  {name}")).clicked().then(|| ui.close()).is_some()
}

/// The groups, and then the objects with the nearest to `eye` first.
pub(crate) fn candidates(level: &Level, eye: Vec3, filter: TargetFilter, slot: &TargetSlot) -> Vec<MenuRow<Target>> {
    let groups = targets::groups(level).into_iter().filter(|_| slot.takes_groups());
    let groups = groups.map(|name| MenuRow::new(Target::Group(name.into()), format!("{}  {name}", icon::USERS_THREE)));
    let mut objects: Vec<_> = level.objects.iter().filter(|it| slot.takes_objects() && filter.matches(it.1)).collect();
    objects.sort_by_key(|(_, object)| object.position.distance(eye) as u32);
    let objects = objects.into_iter().map(|(&id, object)| MenuRow {
        aside: format!("{:.0} m", object.position.distance(eye)),
        ..MenuRow::new(Target::Object(id), object_kinds::caption(object))
    });
    groups.chain(objects).collect()
}
