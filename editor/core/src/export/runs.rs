//! Chooses the winning run that is shipped with a level.

use std::fmt;

use ridgeline_formats::{replay::Replay, source::Source};
use ridgeline_sim::{TICKS_PER_SECOND, World, clock, proves};

use crate::plays;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Winner {
    Bot { seed: u64 },
    Designer,
}

/// What an export has shown of one level.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct LevelReport {
    pub name: String,
    /// Whose run is stored, and its length in seconds; or why there is none.
    pub run: Result<(Winner, u32), String>,
    /// The exported game itself has replayed that run.
    pub is_verified: bool,
}

impl fmt::Display for LevelReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (winner, seconds) = match &self.run {
            Ok(run) => run,
            Err(cause) => return write!(f, "{} is not verified: {cause}", self.name),
        };
        let whose = match winner {
            Winner::Bot { seed } => format!("the bot's win on seed {seed}"),
            Winner::Designer => "your own win".into(),
        };
        let verdict = if self.is_verified { "is verified by" } else { "is not verified here, but is shipped with" };
        write!(f, "{} {verdict} {whose} ({})", self.name, clock(*seconds))
    }
}

/// The bot's, if it won, and else the designer's.
pub(super) fn choose(
    name: &str,
    world: &World,
    project: &dyn Source,
    bots: Option<Replay>,
) -> (LevelReport, Option<Replay>) {
    let own = || match plays::own_win(project, name) {
        None => Err("the bot did not finish it. Finish it yourself with Play, and your run is kept as proof".into()),
        Some(Err(error)) => Err(format!("the bot did not finish it, and your own win can't be read ({error})")),
        Some(Ok(win)) => match proves(world, &win) {
            Ok(()) => Ok((Winner::Designer, win)),
            Err(mismatch) => Err(format!("the bot did not finish it, and your own win does not count: {mismatch}")),
        },
    };
    let chosen = bots.map(|win| (Winner::Bot { seed: win.progress.seed }, win)).map_or_else(own, Ok);
    let run = chosen.as_ref().map(|(winner, win)| (*winner, win.commands.len() as u32 / TICKS_PER_SECOND));
    let report = LevelReport { name: name.into(), run: run.map_err(String::clone), is_verified: false };
    (report, chosen.ok().map(|(_, win)| Replay { level: name.into(), ..win }))
}
