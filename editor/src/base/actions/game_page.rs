//! The pages of the Game screen.

use ridgeline_editor_core::game::DefKind;

use super::GameAction;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) enum GamePage {
    #[default]
    Levels,
    Script,
    Title,
    Credits,
    Languages,
    Player,
    Definitions(DefKind),
    Variables,
    Sounds,
    Effects,
}

impl GamePage {
    pub(crate) const SECTIONS: [(&str, &[Self]); 3] = [
        ("Campaign", &[Self::Levels, Self::Script, Self::Title, Self::Credits, Self::Languages]),
        (
            "Rules",
            &[
                Self::Player,
                Self::Definitions(DefKind::Weapon),
                Self::Definitions(DefKind::Enemy),
                Self::Definitions(DefKind::Pickup),
                Self::Definitions(DefKind::Ammunition),
                Self::Definitions(DefKind::Key),
                Self::Variables,
            ],
        ),
        ("Presentation", &[Self::Sounds, Self::Effects]),
    ];

    pub(crate) fn show(self) -> GameAction {
        GameAction::ShowPage(self)
    }
}
