//! The screens of a game, and all that can be chosen on them.

use ridgeline_formats::{options::Action, slots::Slot};
use ridgeline_sim::Difficulty;

use super::settings::Setting;

#[derive(Clone)]
pub(super) enum Screen {
    Title,
    NewGame,
    Loading,
    Briefing,
    Pause,
    /// The editor's pause: no menu, only the level at some tick of its recording.
    Review,
    Defeat,
    Summary,
    Ending,
    Credits,
    Load,
    Save,
    Options,
    Controls,
    Confirm {
        question: &'static str,
        warning: &'static str,
        act: Box<Act>,
    },
    Notice {
        heading: &'static str,
        text: String,
    },
}

#[derive(Clone)]
pub(super) enum Act {
    Open(Screen),
    /// Closes the top screen; play goes on once none is left.
    Close,
    Begin(Difficulty),
    Load(Slot),
    Save(Slot),
    /// From the last checkpoint or save.
    Retry,
    Restart,
    Review,
    /// To the next level, or the ending.
    Onward,
    EndCredits,
    ToTitle,
    Leave,
    Change(Setting),
    Bind(Action),
    ResetBindings,
}

impl Act {
    pub(super) fn confirmed(self, question: &'static str, warning: &'static str) -> Self {
        Self::Open(Screen::Confirm { question, warning, act: Box::new(self) })
    }
}
