//! Which controls do what, and what each is called on screen.

use ridgeline_formats::player::options::{Binding, Control, InputAction, Options, PadControl, PadDirection};

/// The place of the pad's control in a [`Binding`].
pub(crate) const PAD_COLUMN: usize = 2;

pub(crate) fn actions() -> impl Iterator<Item = InputAction> {
    use InputAction::*;
    let moving = [Forward, Back, Left, Right, Run, Jump, Crouch];
    let fighting = [Fire, Reload, Use, NextWeapon, PreviousWeapon];
    let others = [TurnLeft, TurnRight, LookUp, LookDown, QuickSave, QuickLoad];
    moving.into_iter().chain(fighting).chain(others).chain((1..=9).map(Weapon))
}

pub(crate) fn key(name: &str) -> Control {
    Control::Key(name.into())
}

pub(crate) fn binding(options: &Options, action: InputAction) -> Binding {
    options.bindings.get(&action).cloned().unwrap_or_else(|| default_binding(action))
}

fn default_binding(action: InputAction) -> Binding {
    use PadControl::*;
    use PadDirection::*;
    let (first, second, pad) = match action {
        InputAction::Forward => (key("W"), Some(key("Up")), Some(LeftStick(Up))),
        InputAction::Back => (key("S"), Some(key("Down")), Some(LeftStick(Down))),
        InputAction::Left => (key("A"), None, Some(LeftStick(Left))),
        InputAction::Right => (key("D"), None, Some(LeftStick(Right))),
        InputAction::Run => (key("Shift"), None, Some(LeftTrigger)),
        InputAction::Jump => (key("Space"), None, Some(South)),
        InputAction::Crouch => (key("Ctrl"), Some(key("C")), Some(East)),
        InputAction::Fire => (Control::Mouse(1), Some(key("Enter")), Some(RightTrigger)),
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
    for other in actions() {
        let mut changed = binding(options, other);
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

pub(crate) fn action_name(action: InputAction) -> String {
    match action {
        InputAction::Back => "Backward".into(),
        InputAction::Left => "Step left".into(),
        InputAction::Right => "Step right".into(),
        _ => split_camel_case(&format!("{action:?}")),
    }
}

pub(crate) fn control_name(control: &Control) -> String {
    match control {
        Control::Key(name) => split_camel_case(name),
        Control::Mouse(1) => "Left click".into(),
        Control::Mouse(2) => "Right click".into(),
        Control::Mouse(3) => "Middle click".into(),
        Control::Pad(PadControl::South) => "A".into(),
        Control::Pad(PadControl::East) => "B".into(),
        Control::Pad(PadControl::West) => "X".into(),
        Control::Pad(PadControl::North) => "Y".into(),
        Control::Pad(PadControl::DPad(direction)) => split_camel_case(&format!("D-pad{direction:?}")),
        Control::Pad(pad) => split_camel_case(&format!("{pad:?}")),
        _ => split_camel_case(&format!("{control:?}")),
    }
}

/// What to tell the player to press, on the device that they are using.
pub(crate) fn prompt(options: &Options, action: InputAction, on_pad: bool) -> String {
    let bound = binding(options, action);
    let preferred = bound[PAD_COLUMN].as_ref().filter(|_| on_pad);
    preferred.or(bound.iter().flatten().next()).map_or_else(|| action_name(action), control_name)
}

/// "LeftStick(Up)" becomes "Left stick up".
fn split_camel_case(name: &str) -> String {
    let mut text = String::new();
    for character in name.chars() {
        match character {
            ')' => {}
            '(' => text.push(' '),
            'A'..='Z' if !text.is_empty() => {
                text.extend((!text.ends_with(' ')).then_some(' '));
                text.push(character.to_ascii_lowercase());
            }
            _ => text.push(character),
        }
    }
    text
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_control_belongs_to_one_action_and_only_changes_are_stored() {
        let mut options = Options::default();
        assert_eq!(bind(&mut options, InputAction::Jump, 1, Some(key("E"))), Some(InputAction::Use));
        assert_eq!(binding(&options, InputAction::Use)[0], None);
        assert_eq!(prompt(&options, InputAction::Use, false), "X");
        assert_eq!(bind(&mut options, InputAction::Use, 0, Some(key("E"))), Some(InputAction::Jump));
        assert!(options.bindings.is_empty());
    }

    #[test]
    fn names_read_as_words() {
        assert_eq!(action_name(InputAction::Weapon(3)), "Weapon 3");
        assert_eq!(control_name(&key("PageUp")), "Page up");
        assert_eq!(control_name(&Control::Pad(PadControl::LeftStick(PadDirection::Up))), "Left stick up");
    }
}
