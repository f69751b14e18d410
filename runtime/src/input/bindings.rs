//! Which controls do what, and what each is called on screen.

use ridgeline_formats::{
    language::Language,
    player::options::{Binding, Control, InputAction, Options, PadControl, PadDirection},
};

use crate::platform::IS_BROWSER;

/// The place of the pad's control in a [`Binding`].
pub(crate) const PAD_COLUMN: usize = 2;

pub(crate) fn actions() -> impl Iterator<Item = InputAction> {
    use InputAction::*;
    let moving = [Forward, Back, Left, Right, Run, Jump, Crouch];
    let fighting = [Fire, SecondFire, Reload, Use, Ability, Torch, NextWeapon, PreviousWeapon];
    let others = [TurnLeft, TurnRight, LookUp, LookDown, QuickSave, QuickLoad];
    moving.into_iter().chain(fighting).chain(others).chain((1..=9).chain([0]).map(Weapon))
}

pub(crate) fn key(name: &str) -> Control {
    Control::Key(name.into())
}

pub(crate) fn binding(options: &Options, action: InputAction) -> Binding {
    options.bindings.get(&action).cloned().unwrap_or_else(|| unclaimed_defaults(options, action))
}

/// Options that were stored before an action existed may have given its default controls to another.
fn unclaimed_defaults(options: &Options, action: InputAction) -> Binding {
    let is_claimed = |control: &Control| options.bindings.values().flatten().flatten().any(|bound| bound == control);
    default_binding(action).map(|control| control.filter(|control| !is_claimed(control)))
}

fn default_binding(action: InputAction) -> Binding {
    use PadControl::*;
    use PadDirection::*;
    let (first, second, pad) = match action {
        InputAction::Forward => (key("W"), Some(key("Up")), Some(LeftStick(Up))),
        InputAction::Back => (key("S"), Some(key("Down")), Some(LeftStick(Down))),
        InputAction::Left => (key("A"), None, Some(LeftStick(Left))),
        InputAction::Right => (key("D"), None, Some(LeftStick(Right))),
        InputAction::Run => (key("Shift"), None, Some(LeftStickPress)),
        InputAction::Jump => (key("Space"), None, Some(South)),
        // Ctrl with W closes a tab, and F5 reloads it.
        InputAction::Crouch if IS_BROWSER => (key("C"), None, Some(East)),
        InputAction::QuickSave if IS_BROWSER => (key("F2"), None, None),
        InputAction::Crouch => (key("Ctrl"), Some(key("C")), Some(East)),
        InputAction::Fire => (Control::Mouse(1), Some(key("Enter")), Some(RightTrigger)),
        InputAction::SecondFire => (Control::Mouse(2), None, Some(LeftTrigger)),
        InputAction::Ability => (key("F"), None, Some(RightStickPress)),
        InputAction::Torch => (key("T"), None, Some(Select)),
        InputAction::Reload => (key("R"), None, Some(North)),
        InputAction::Use => (key("E"), None, Some(West)),
        InputAction::NextWeapon => (Control::WheelDown, Some(key("Q")), Some(RightBumper)),
        InputAction::PreviousWeapon => (Control::WheelUp, None, Some(LeftBumper)),
        InputAction::TurnLeft => (key("Left"), None, Some(RightStick(Left))),
        InputAction::TurnRight => (key("Right"), None, Some(RightStick(Right))),
        InputAction::LookUp => (key("PageUp"), None, Some(RightStick(Up))),
        InputAction::LookDown => (key("PageDown"), None, Some(RightStick(Down))),
        InputAction::QuickSave => (key("F5"), None, None),
        InputAction::QuickLoad => (key("F9"), None, None),
        InputAction::Weapon(number) => (key(&number.to_string()), None, None),
    };
    [Some(first), second, pad.map(Control::Pad)]
}

/// Gives `control` to `action` alone, and returns the other action that lost it.
pub(crate) fn bind(
    options: &mut Options,
    action: InputAction,
    column: usize,
    control: Option<Control>,
) -> Option<InputAction> {
    let mut previous_owner = None;
    let before: Vec<_> = actions().map(|other| (other, binding(options, other))).collect();
    for (other, mut changed) in before {
        for taken in changed.iter_mut().filter(|bound| bound.is_some() && **bound == control) {
            *taken = None;
            previous_owner = Some(other);
        }
        if other == action {
            changed[column] = control.clone();
        }
        if changed == default_binding(other) {
            options.bindings.remove(&other);
        } else {
            options.bindings.insert(other, changed);
        }
    }
    previous_owner.filter(|&owner| owner != action)
}

pub(crate) fn action_name(action: InputAction, language: &Language) -> String {
    language.word(match action {
        InputAction::Forward => "action-forward",
        InputAction::Back => "action-backward",
        InputAction::Left => "action-step-left",
        InputAction::Right => "action-step-right",
        InputAction::Run => "action-run",
        InputAction::Jump => "action-jump",
        InputAction::Crouch => "action-crouch",
        InputAction::Fire => "action-fire",
        InputAction::SecondFire => "action-second-fire",
        InputAction::Ability => "action-ability",
        InputAction::Torch => "action-torch",
        InputAction::Reload => "action-reload",
        InputAction::Use => "action-use",
        InputAction::NextWeapon => "action-next-weapon",
        InputAction::PreviousWeapon => "action-previous-weapon",
        InputAction::TurnLeft => "action-turn-left",
        InputAction::TurnRight => "action-turn-right",
        InputAction::LookUp => "action-look-up",
        InputAction::LookDown => "action-look-down",
        InputAction::QuickSave => "quick-save",
        InputAction::QuickLoad => "quick-load",
        InputAction::Weapon(0) => "action-keypad-zero",
        InputAction::Weapon(number) => return language.word_with("action-weapon", &[("number", number.into())]),
    })
}

pub(crate) fn control_name(control: &Control, language: &Language) -> String {
    language.word(match control {
        Control::Key(name) => return key_name(name, language),
        Control::Pad(pad) => return pad_name(*pad, language),
        Control::Mouse(1) => "mouse-left",
        Control::Mouse(2) => "mouse-right",
        Control::Mouse(3) => "mouse-middle",
        &Control::Mouse(number) => return language.word_with("mouse-button", &[("number", number.into())]),
        Control::WheelUp => "wheel-up",
        Control::WheelDown => "wheel-down",
    })
}

fn key_name(name: &str, language: &Language) -> String {
    language.word(match name {
        "Space" => "key-space",
        "Enter" => "key-enter",
        "Shift" => "key-shift",
        "Ctrl" => "key-ctrl",
        "Delete" => "key-delete",
        "PageUp" => "key-page-up",
        "PageDown" => "key-page-down",
        "Up" => "up",
        "Down" => "down",
        "Left" => "left",
        "Right" => "right",
        _ => return egui::Key::from_name(name).map_or(name, |key| key.symbol_or_name()).into(),
    })
}

fn pad_name(control: PadControl, language: &Language) -> String {
    let pushed = |id, direction: PadDirection| {
        let direction = language.word(["up", "down", "left", "right"][direction as usize]).to_lowercase();
        language.word_with(id, &[("direction", direction.into())])
    };
    match control {
        PadControl::South => "A".into(),
        PadControl::East => "B".into(),
        PadControl::West => "X".into(),
        PadControl::North => "Y".into(),
        PadControl::Select => "Select".into(),
        PadControl::Start => "Start".into(),
        PadControl::LeftBumper => language.word("pad-left-bumper"),
        PadControl::RightBumper => language.word("pad-right-bumper"),
        PadControl::LeftTrigger => language.word("pad-left-trigger"),
        PadControl::RightTrigger => language.word("pad-right-trigger"),
        PadControl::LeftStickPress => language.word("pad-left-stick-press"),
        PadControl::RightStickPress => language.word("pad-right-stick-press"),
        PadControl::DPad(direction) => pushed("pad-dpad", direction),
        PadControl::LeftStick(direction) => pushed("pad-left-stick", direction),
        PadControl::RightStick(direction) => pushed("pad-right-stick", direction),
    }
}

/// What to tell the player to press, on the device that they are using.
pub(crate) fn prompt(options: &Options, action: InputAction, on_pad: bool, language: &Language) -> String {
    let bound = binding(options, action);
    let control = bound[PAD_COLUMN].as_ref().filter(|_| on_pad).or(bound.iter().flatten().next());
    control.map_or_else(|| action_name(action, language), |control| control_name(control, language))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_control_belongs_to_one_action_and_only_changes_are_stored() {
        let mut options = Options::default();
        assert_eq!(bind(&mut options, InputAction::Jump, 1, Some(key("E"))), Some(InputAction::Use));
        assert_eq!(binding(&options, InputAction::Use)[0], None);
        assert_eq!(prompt(&options, InputAction::Use, false, &Language::default()), "X");
        assert_eq!(bind(&mut options, InputAction::Use, 0, Some(key("E"))), Some(InputAction::Jump));
        assert!(options.bindings.is_empty());
    }

    #[test]
    fn a_new_action_gets_only_the_defaults_that_stored_options_left_free() {
        let mut options = Options::default();
        options.bindings.insert(InputAction::Use, [Some(key("F")), None, None]);
        assert_eq!(
            binding(&options, InputAction::Ability),
            [None, None, Some(Control::Pad(PadControl::RightStickPress))]
        );
        assert_eq!(binding(&options, InputAction::SecondFire), default_binding(InputAction::SecondFire));
        assert_eq!(bind(&mut options, InputAction::Jump, 1, Some(key("F"))), Some(InputAction::Use));
        let bound: Vec<_> = actions().flat_map(|action| binding(&options, action)).flatten().collect();
        assert_eq!(bound.len(), bound.iter().collect::<std::collections::BTreeSet<_>>().len());
    }

    #[test]
    fn names_read_as_words() {
        let english = &Language::default();
        assert_eq!(action_name(InputAction::Weapon(3), english), "Weapon 3");
        assert_eq!(control_name(&key("PageUp"), english), "Page up");
        assert_eq!(control_name(&Control::Pad(PadControl::LeftStick(PadDirection::Up)), english), "Left stick up");
    }
}
