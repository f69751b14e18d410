//! The screens of a game, and all that can be chosen on them.

use ridgeline_formats::player::{options::InputAction, save_slots::SaveSlot};
use ridgeline_sim::Difficulty;

use super::options_menu::OptionRow;
use crate::platform::OfferDownload;

/// `Review` is the editor's pause: no menu, only the level at some tick of its recording. Each
/// `&'static str` is the id of a word.
#[derive(Clone)]
pub(super) enum Screen {
    Title,
    NewGame,
    Loading,
    Briefing,
    Pause,
    Review,
    Defeat,
    Summary,
    Ending,
    Credits,
    Load,
    Save,
    Options,
    Controls,
    Confirm { question: &'static str, warning: &'static str, action: Box<MenuAction> },
    Notice { heading: &'static str, advice: Option<&'static str>, detail: Option<String> },
}

#[derive(Clone)]
pub(super) enum MenuAction {
    Open(Screen),
    /// Closes the top screen; play goes on once none is left.
    Close,
    NewGame(Difficulty),
    Load(SaveSlot),
    Save(SaveSlot),
    /// From the last checkpoint or save.
    Retry,
    Restart,
    Review,
    /// To the next level, or the ending.
    NextLevel,
    EndCredits,
    ToTitle,
    Quit,
    DownloadReplay(OfferDownload),
    Change(OptionRow),
    ChangeLanguage,
    Bind(InputAction),
    ResetBindings,
}

impl MenuAction {
    pub(super) fn with_confirmation(self, question: &'static str, warning: &'static str) -> Self {
        Self::Open(Screen::Confirm { question, warning, action: Box::new(self) })
    }
}
