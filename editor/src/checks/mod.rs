//! What the live checks have found: the Problems panel, going to a problem, and the overlays that explain them.

pub(crate) mod problems_panel;

use ridgeline_editor_core::{checks::Problem, playtest, tools::guides::GuideDrawing};

use crate::{
    base::prelude::*,
    waypoints::overlay::{MAX_ENEMIES, enemies},
};

/// The least and the most metres around a problem that the camera frames.
const FRAMED_RADIUS: (f32, f32) = (3.0, 12.0);
/// Metres from the camera within which enemies' senses are drawn.
const ENEMY_DISTANCE: f32 = 120.0;

#[derive(Default)]
pub(crate) struct CheckState {
    /// The problem that was last gone to.
    visited: Option<Arc<Problem>>,
    pub shows_perception: bool,
    pub shows_reach: bool,
    /// The bot, playing by a shortcut.
    recording: Option<Job<Option<Replay>>>,
}

impl CheckState {
    pub(crate) fn perform(&mut self, action: CheckAction, editor: &mut EditorContext) {
        match action {
            CheckAction::NextProblem => {
                let problems = &editor.checks.report().problems;
                let next = problems.iter().position(|problem| self.was_visited(problem)).map_or(0, |at| at + 1);
                if let Some(problem) = problems.get(next).or(problems.first()) {
                    self.go_to(editor, problem);
                }
            }
            CheckAction::ToggleReach => self.shows_reach ^= true,
            CheckAction::TogglePerception => self.shows_perception ^= true,
        }
    }

    /// Has the bot win the open level without a barrier. `update` then shows the replay.
    fn record_shortcut(&mut self, editor: &EditorContext, barrier: Id) {
        let load = playtest::levels_of(&editor.session, false);
        self.recording = Some(Job::start(&editor.window, move |progress| {
            let level = load().ok()?.pop()?;
            Some(playtest::win_without(&level, barrier, &|| !progress.is_cancelled())?.replay(&level))
        }));
    }

    /// Once a frame, whether or not the panel shows.
    pub(crate) fn update(&mut self, editor: &mut EditorContext) {
        let Some(Poll::Ready(replay)) = self.recording.as_ref().map(Job::poll) else { return };
        self.recording = None;
        match replay.flatten() {
            Some(replay) => editor.actions.push(PlayAction::Watch(replay.into())),
            None => editor.messages.warn("The bot did not win by that shortcut. Click the problem to see its route"),
        }
    }

    /// A report is made anew after each edit, so problems are compared by what they report.
    fn was_visited(&self, problem: &Problem) -> bool {
        self.visited.as_ref().is_some_and(|it| it.check == problem.check && it.message == problem.message)
    }

    /// Selects what a problem is about, opens its trigger, and looks at it.
    fn go_to(&mut self, editor: &mut EditorContext, problem: &Arc<Problem>) {
        let document = &editor.session.document;
        editor.session.selection = problem.primary_items().filter(|&id| document.position(id).is_some()).collect();
        if let Some(trigger) = problem.items.iter().find(|id| document.level().triggers.contains_key(id)) {
            editor.actions.push(TriggerAction::Open(*trigger));
        }
        if let Some(route) = problem.items.iter().find(|id| document.level().routes.contains_key(id)) {
            editor.actions.push(WaypointAction::SelectRoute(*route));
        }
        if let Some(centre) = problem.place {
            let size = picking::selection_sphere(&editor.session).map_or(0.0, |sphere| sphere.radius);
            let least = if problem.route.is_empty() { FRAMED_RADIUS.0 } else { FRAMED_RADIUS.1 };
            editor.view.focus(BoundingSphere { centre, radius: size.clamp(least, FRAMED_RADIUS.1) });
            editor.actions.push(Action::ShowPanel(Tab::Viewport));
        }
        editor.actions.extend(problem.source_line.clone().map(|(file, line)| ScriptAction::Open(file, line)));
        self.visited = Some(problem.clone());
    }

    pub(crate) fn draw(&self, drawing: &mut GuideDrawing, editor: &EditorContext) {
        let (session, eye) = (&editor.session, editor.view.camera.position);
        if self.shows_perception {
            let mut shown: Vec<_> = enemies(session, session.selection.iter().copied()).take(MAX_ENEMIES).collect();
            if shown.is_empty() {
                shown.extend(enemies(session, session.document.near(eye.xz(), ENEMY_DISTANCE)));
                shown.sort_by(|a, b| a.position.distance(eye).total_cmp(&b.position.distance(eye)));
            }
            for enemy in shown.iter().take(MAX_ENEMIES) {
                drawing.perception(session, enemy, shown.len() == 1);
            }
        }
        if self.visited.as_ref().is_some_and(|visited| !visited.route.is_empty()) {
            let report = editor.checks.report();
            report.problems.iter().filter(|it| self.was_visited(it)).for_each(|problem| drawing.problem_route(problem));
        }
        if self.shows_reach {
            drawing.reach(&editor.checks.report().reach, &session.document.level().terrain, eye);
        }
    }
}
