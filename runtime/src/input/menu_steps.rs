//! Moving through a question or a keypad with the D-pad. The simulation knows only "next" and "previous".

use ridgeline_formats::player::options::PadDirection;
use ridgeline_sim::{
    WeaponSwitch,
    view::{MenuContent, MenuView},
};

pub(crate) const KEYPAD_COLUMNS: usize = 3;

/// The steps to the choice that is drawn in that direction from the highlighted one.
pub(crate) fn menu_steps(menu: &MenuView, direction: PadDirection) -> impl Iterator<Item = WeaponSwitch> {
    let place = menu.choices.iter().position(|&choice| choice == menu.highlighted).unwrap_or(0);
    let (is_keypad, last) = (matches!(menu.content, MenuContent::Keypad { .. }), menu.choices.len().saturating_sub(1));
    let (step, count) = match direction {
        // The 0 is alone, under the 8.
        PadDirection::Up if is_keypad && place == last => (WeaponSwitch::Previous, 2),
        PadDirection::Up if is_keypad => {
            (WeaponSwitch::Previous, if place < KEYPAD_COLUMNS { 0 } else { KEYPAD_COLUMNS })
        }
        PadDirection::Down if is_keypad => (WeaponSwitch::Next, KEYPAD_COLUMNS.min(last - place)),
        PadDirection::Up | PadDirection::Left => (WeaponSwitch::Previous, 1),
        PadDirection::Down | PadDirection::Right => (WeaponSwitch::Next, 1),
    };
    std::iter::repeat_n(step, count)
}
