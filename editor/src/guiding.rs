//! Carries out what is asked of the checks and the waypoint tools.

use std::{sync::Arc, task::Poll, time::Duration};

use eframe::egui::Context;
use glam::{Vec2, Vec3};
use ridgeline_editor_core::{
    checks::Problem,
    tools::{WaypointMode, overlay::Overlay, picking},
    waypoints::{self, WaypointFill},
};
use ridgeline_formats::bounds::BoundingSphere;
use ridgeline_sim::view::PlayerView;

use crate::{action::Action, desk::Desk, guides::GuideAction, job::Job, messages::Tone, toolbox::Mode};

/// Metres around a problem that the camera takes in, at the least and at the most.
const FRAMED: (f32, f32) = (3.0, 12.0);
/// Metres between the footsteps that are kept, and how many of the latest are drawn.
const FOOTSTEP: f32 = 0.25;
const DRAWN_FOOTSTEPS: usize = 2000;

/// Once a frame.
pub(crate) fn tend(context: &Context, desk: &mut Desk) {
    desk.guides.attach(context);
    if let Some(area) = desk.toolbox.waypoints.area_to_fill.take() {
        fill(context, desk, Some(area));
    }
    let Some(job) = &desk.guides.filling else { return };
    // A fill that ends in the middle of a drag would cut that gesture in two.
    let is_dragging = context.input(|input| input.pointer.any_down());
    let Some(Poll::Ready(result)) = (!is_dragging).then(|| job.poll()) else {
        return context.request_repaint_after(Duration::from_millis(100));
    };
    desk.guides.filling = None;
    match result {
        Some(Ok(filling)) if filling.counts() == (0, 0) => {
            desk.messages.say(Tone::Note, "There was nothing left to fill")
        }
        Some(Ok(filling)) => {
            filling.apply(&mut desk.session.document);
            let (waypoints, links) = filling.counts();
            desk.messages.say(Tone::Note, format!("Added {waypoints} waypoints and {links} links"));
        }
        Some(Err(error)) => desk.messages.say(Tone::Warning, format!("Nothing was filled: {error}")),
        None => desk.messages.say(Tone::Error, "Nothing was filled: Ridgeline met a fault of its own"),
    }
}

fn fill(context: &Context, desk: &mut Desk, area: Option<[Vec2; 2]>) {
    desk.refresh();
    let fill =
        WaypointFill::new(desk.session.document.level(), desk.session.world().clone(), area, desk.guides.fill_spacing);
    desk.guides.filling = Some(Job::start(context, move |progress| fill.plan(&|share| progress.report(share))));
    context.request_repaint();
}

/// For each frame of play.
pub(crate) fn track(footsteps: &mut Option<Vec<Vec3>>, player: &PlayerView, overlay: &mut Overlay) {
    let Some(footsteps) = footsteps else { return };
    if player.on_ground && !player.swimming && footsteps.last().is_none_or(|last| last.distance(player.feet) > FOOTSTEP)
    {
        footsteps.push(player.feet);
    }
    for ends in footsteps.windows(2).rev().take(DRAWN_FOOTSTEPS) {
        overlay.line(ends[0] + Vec3::Y * 0.1, ends[1] + Vec3::Y * 0.1, [70, 225, 255, 255]);
    }
}

/// For when play stops.
pub(crate) fn lay_track(desk: &mut Desk) {
    if let Some(footsteps) = desk.guides.footsteps.take().filter(|footsteps| footsteps.len() > 1) {
        let laid = waypoints::place_along(&mut desk.session, &footsteps, desk.toolbox.waypoints.paint.spacing);
        desk.messages.say(Tone::Note, format!("Laid {laid} waypoints along your walk"));
    }
}

pub(crate) fn perform(context: &Context, desk: &mut Desk, action: GuideAction) {
    match action {
        GuideAction::NextProblem => {
            let problems = &desk.guides.checks.report().problems;
            let next = problems.iter().position(|problem| desk.guides.was_visited(problem)).map_or(0, |at| at + 1);
            problems.get(next).or(problems.first()).inspect(|problem| go_to(desk, problem));
        }
        GuideAction::ShowReach => desk.guides.shows_reach ^= true,
        GuideAction::FillLevel => {
            desk.toolbox.waypoints.set_mode(WaypointMode::Fill);
            desk.actions.push(Action::Use(Mode::Waypoints));
            fill(context, desk, None);
        }
        GuideAction::LayByWalking => {
            desk.guides.footsteps = Some(Vec::new());
            desk.actions.push(Action::PlayFromHere);
        }
        GuideAction::ShowSenses => desk.guides.shows_senses ^= true,
    }
}

/// Selects what a problem is about, opens its trigger, and looks at it.
pub(crate) fn go_to(desk: &mut Desk, problem: &Arc<Problem>) {
    let document = &desk.session.document;
    desk.session.selection = problem.primary_items().filter(|&id| document.position(id).is_some()).collect();
    let trigger = problem.items.iter().find(|id| document.level().triggers.contains_key(id));
    desk.actions.extend(trigger.copied().map(Action::OpenTrigger));
    if let Some(route) = problem.items.iter().find(|id| document.level().routes.contains_key(id)) {
        desk.toolbox.waypoints.route = Some(*route);
    }
    if let Some(centre) = problem.place {
        let size = picking::selection_sphere(&desk.session).map_or(0.0, |sphere| sphere.radius);
        desk.navigator.focus(BoundingSphere { centre, radius: size.clamp(FRAMED.0, FRAMED.1) });
        desk.actions.push(Action::ShowViewport);
    }
    desk.guides.visited = Some(problem.clone());
}
