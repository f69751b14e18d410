//! The pages of the Game screen.

use ridgeline_editor_core::game::DefKind;

use crate::theme::icon;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) enum Page {
    #[default]
    Levels,
    Script,
    Title,
    Credits,
    Player,
    Entries(DefKind),
    Sounds,
    Effects,
}

impl Page {
    pub(crate) const SECTIONS: [(&str, &[Self]); 3] = [
        ("Campaign", &[Self::Levels, Self::Script, Self::Title, Self::Credits]),
        (
            "Rules",
            &[
                Self::Player,
                Self::Entries(DefKind::Weapon),
                Self::Entries(DefKind::Enemy),
                Self::Entries(DefKind::Pickup),
                Self::Entries(DefKind::Ammunition),
                Self::Entries(DefKind::Key),
            ],
        ),
        ("Presentation", &[Self::Sounds, Self::Effects]),
    ];

    pub(crate) fn all() -> impl Iterator<Item = Self> {
        Self::SECTIONS.into_iter().flat_map(|(_, pages)| pages).copied()
    }

    pub(crate) fn icon_and_name(self) -> (&'static str, &'static str) {
        match self {
            Self::Levels => (icon::MAP_TRIFOLD, "Levels"),
            Self::Script => (icon::CHAT_TEXT, "Dialogue and objectives"),
            Self::Title => (icon::MONITOR_PLAY, "Title screen"),
            Self::Credits => (icon::SCROLL, "Ending and credits"),
            Self::Player => (icon::PERSON_SIMPLE_RUN, "Player and difficulty"),
            Self::Entries(DefKind::Weapon) => (icon::CROSSHAIR, "Weapons"),
            Self::Entries(DefKind::Enemy) => (icon::SKULL, "Enemies and friends"),
            Self::Entries(DefKind::Pickup) => (icon::FIRST_AID_KIT, "Pickups"),
            Self::Entries(DefKind::Ammunition) => (icon::STACK, "Ammunition"),
            Self::Entries(DefKind::Key) => (icon::KEY, "Keys"),
            Self::Sounds => (icon::MUSIC_NOTES, "Music and sounds"),
            Self::Effects => (icon::SPARKLE, "Effects and icons"),
        }
    }
}
