//! Keeps the scripts of a game in play up with their files, and passes on what they print.

use ridgeline_editor_core::scripts;
use ridgeline_runtime::play::PlayView;
use ridgeline_sim::{Event, ReplayRecorder, World};

use crate::base::prelude::*;

pub(super) struct LiveScripts {
    played: Arc<World>,
    /// The document's revision whose scripts were last taken up, or refused.
    settled: u64,
}

impl LiveScripts {
    pub(super) fn new(session: &Session) -> Self {
        Self { played: session.world().clone(), settled: session.document.revision() }
    }

    pub(super) fn update(&mut self, view: &mut PlayView, editor: &mut EditorContext) {
        self.report(view, editor);
        let (session, messages) = (&editor.session, &mut editor.messages);
        if self.settled == session.document.revision() {
            return;
        }
        let changed = scripts::changed_since(session, &self.played);
        // A script that is being typed waits until it is saved, or the game goes on.
        if !view.is_in_control() && changed.iter().any(|(file, _)| session.document.is_file_unsaved(file)) {
            return;
        }
        self.settled = session.document.revision();
        if let Some(error) = changed.iter().find_map(|(_, error)| error.as_ref()) {
            messages.error(format!("{error}. Play goes on with the scripts as they were"));
        } else if !changed.is_empty() {
            let names = Vec::from_iter(changed.iter().map(|(file, _)| file.file_name())).join(", ");
            match self.take_up(view, session) {
                Ok(()) => messages.info(format!("Play goes on with the new {names}")),
                Err(error) => messages.error(format!("The new {names} must wait for the next Play: {error}")),
            }
        }
    }

    /// The old commands would play out differently under the new rules, so the recording begins again from here.
    /// It is kept if only comments or layout have changed.
    fn take_up(&mut self, view: &mut PlayView, session: &Session) -> Result<(), ridgeline_sim::SaveError> {
        let world = session.world();
        let (recorder, state) = if world.content_hash() == self.played.content_hash() {
            let (mut recorder, mut state) = (view.recorder().clone(), view.state().clone());
            recorder.rebind(world);
            state.rebind(world);
            (recorder, state)
        } else {
            ReplayRecorder::resume(session.document.level_name(), world, view.state())?
        };
        view.replace_world(world.clone(), recorder, state);
        self.played = world.clone();
        Ok(())
    }

    fn report(&self, view: &mut PlayView, editor: &mut EditorContext) {
        for event in view.take_script_output() {
            if let Event::Printed(text) = &event {
                editor.messages.info(text);
            } else if let Event::ScriptFailed(error) = &event {
                editor.messages.error(format!("{error}. That script is stopped"));
                let source = self.played.script(&error.file).map_or("", |script| script.source());
                editor.actions.push(ScriptAction::NoteFailure((**error).clone(), source.into()));
            }
        }
    }
}
