//! Builds each frame's `FrameView` from the game state: camera, head bob, actors and the view model.

use std::{
    collections::{BTreeMap, BTreeSet},
    f32::consts::{PI, TAU},
};

use glam::{Affine3A, EulerRot, Quat, Vec2, Vec3};
use ridgeline_formats::{
    player::options::Options,
    project::{Colour, Theme, behaviours::Behaviour},
};
use ridgeline_sim::{Outcome, Setup, State, World, view::ActorView};

use super::{
    lamps::{add_lamps, add_torch},
    level_session::{LevelSession, eye_camera},
};
use crate::{
    effects::{affliction_tint, charge_glow, draw_behaviours, draw_contact_shadows, draw_exit_beacon},
    render::{Camera, FrameView, RenderActor, ViewModel, is_merged, placeholder_model},
};

/// What the player sees as the level begins, with their weapon at the ready.
pub fn first_view(world: &World) -> FrameView {
    let state = State::new(world, Setup::default());
    let camera = eye_camera(&state.camera_view(world, 1.0), &Options::default());
    let mut view = level_view(world, &state, 1.0, camera, 0.0, Some(Theme::default().accent));
    let mut later = state.clone();
    let player = state.player(world);
    let at_rest = ridgeline_sim::Command::default().looking(player.yaw, player.pitch);
    let is_drawing = |state: &State| state.held_weapon(world, 1.0).is_some_and(|held| held.phase == Default::default());
    while is_drawing(&later) && later.tick() < 3 * ridgeline_sim::TICKS_PER_SECOND {
        later.step(world, &at_rest, &mut Vec::new());
    }
    view.view_model = view_model(world, &later, 1.0, Vec2::ZERO).map(|(held, _)| held);
    view
}

pub(super) fn play_view(session: &LevelSession, options: &Options, accent: Colour) -> FrameView {
    let (world, state, alpha, eye) = (&*session.level.world, &session.state, session.interpolation(), session.eye());
    let mut camera = eye_camera(&eye, options);
    if options.camera_motion && !eye.scripted {
        let step = session.strides() * PI;
        camera.position +=
            camera.orientation() * Vec3::new(step.sin() * 0.012, (step * 2.0).cos() * -0.022, 0.0) * session.head_bob;
        let shake = |hertz: f32| (session.seconds() * hertz * TAU).sin() * session.effects.shake.powi(2);
        camera.yaw += shake(11.3) * 0.9;
        camera.pitch += shake(14.7) * 1.1;
        camera.roll += shake(8.9) * 1.6;
    }
    let mut view = level_view(world, state, alpha, camera, session.seconds(), Some(accent));
    if !eye.scripted {
        add_torch(&mut view, world, state);
    }
    session.level.atmosphere.draw(&mut view, world, &|id| state.is_on(id));
    session.effects.draw(&mut view, state.projectiles(world, alpha));
    session.effects.draw_characters(&mut view, world, state, alpha);
    session.effects.beams.draw(&mut view, session.apparent_muzzle(&camera));
    if !eye.scripted && state.outcome() != Some(&Outcome::Died) {
        let with_flash = |(mut held, muzzle): (ViewModel, _)| {
            held.sprites.extend(session.effects.player_flash(muzzle));
            held
        };
        view.view_model = view_model(world, state, alpha, session.weapon_sway).map(with_flash);
    }
    view
}

/// A slow pan from above the player, with the simulation stopped.
pub(super) fn menu_background_view(session: &LevelSession, seconds: f32) -> FrameView {
    let (world, eye) = (&*session.level.world, session.eye());
    let headroom = world.raycast(eye.position, Vec3::Y, 5.0).map_or(5.0, |hit| hit.distance);
    let position = eye.position + Vec3::Y * (headroom - 0.5).max(0.0) * (0.75 - 0.25 * (seconds * 0.11).cos());
    // The menu covers the left, so what the start faces is put to the right.
    let yaw = eye.yaw + 12.0 - 20.0 * (seconds * 0.06).sin();
    let camera = Camera { position, yaw, pitch: 4.0, vertical_fov_degrees: 50.0, ..Camera::default() };
    let mut view = level_view(world, &session.state, 1.0, camera, seconds, None);
    session.level.atmosphere.draw(&mut view, world, &|id| session.state.is_on(id));
    if session.state.outcome().is_some() {
        // Characters would stand frozen in the middle of a fight.
        let characters: BTreeSet<_> = session.state.characters(world).map(|character| character.id).collect();
        let mut objects = drawn_actors(world, &session.state, 1.0).map(|actor| actor.object);
        view.actors.retain(|_| objects.next().flatten().is_some_and(|id| !characters.contains(&id)));
    }
    for actor in &mut view.actors {
        if let Some(head) = &mut actor.pose.playing
            && actor.model.clips.get(head.clip).is_some_and(|clip| clip.looping)
        {
            head.seconds += seconds;
        }
    }
    view
}

/// The exits and what behaviours do are shown only if they are given a `glow` colour.
fn level_view(world: &World, state: &State, alpha: f32, camera: Camera, time: f32, glow: Option<Colour>) -> FrameView {
    let tints: BTreeMap<_, _> =
        state.characters(world).filter_map(|it| Some((it.id, affliction_tint(&it, time)?))).collect();
    let actors = drawn_actors(world, state, alpha).map(|actor| RenderActor {
        model: actor.model.cloned().unwrap_or_else(placeholder_model),
        transform: actor.transform,
        pose: actor.pose,
        tint: match actor.object.and_then(|id| tints.get(&id)) {
            Some(&tint) if actor.flash < 0.5 => tint,
            _ => [255, 110, 80, (actor.flash * 130.0) as u8],
        },
        object: actor.object,
    });
    let mut view = FrameView { camera, seconds: time, playing: true, actors: actors.collect(), ..FrameView::default() };
    add_lamps(&mut view, world, state, alpha);
    if let Some(colour) = glow {
        draw_contact_shadows(&mut view, world, state, alpha);
        view.texture_shifts = conveyor_shifts(world, state, time);
        draw_behaviours(&mut view, world, state, alpha);
        state.exits(world).for_each(|exit| draw_exit_beacon(&mut view, &exit, colour));
    }
    view
}

/// Without the pools, which the render scene draws itself.
fn drawn_actors<'a>(world: &'a World, state: &'a State, alpha: f32) -> impl Iterator<Item = ActorView<'a>> {
    state.actors(world, alpha).filter(|actor| !actor.object.and_then(|id| world.object(id)).is_some_and(is_merged))
}

/// How far each conveyor has moved, by its place among the actors.
fn conveyor_shifts(world: &World, state: &State, seconds: f32) -> BTreeMap<usize, Vec3> {
    let shifts = BTreeMap::from_iter(state.behaviours(world, 1.0).filter_map(|shown| {
        let Behaviour::Conveyor(conveyor) = shown.behaviour else { return None };
        let object = world.object(shown.object).filter(|object| object.is_brushwork())?;
        Some((shown.object, object.orientation() * conveyor.velocity * seconds))
    }));
    if shifts.is_empty() {
        return BTreeMap::new();
    }
    let actors = drawn_actors(world, state, 1.0).enumerate();
    actors.filter_map(|(index, actor)| Some((index, *shifts.get(&actor.object?)?))).collect()
}

/// The weapon and its muzzle. One whose model is missing is left out, since a placeholder would fill the view.
fn view_model(world: &World, state: &State, alpha: f32, sway: Vec2) -> Option<(ViewModel, Vec3)> {
    let weapon = state.held_weapon(world, alpha)?;
    let (yaw, pitch) = (sway.x.to_radians(), sway.y.to_radians());
    let sway = Affine3A::from_quat(Quat::from_euler(EulerRot::YXZ, yaw, pitch, yaw * 0.6));
    let transform = sway * weapon.transform;
    let actor = RenderActor { model: weapon.model?.clone(), transform, pose: weapon.pose, tint: [0; 4], object: None };
    let vertical_fov_degrees = weapon.kind.field_of_view.clamp(10.0, 150.0);
    let muzzle = sway.transform_point3(weapon.muzzle);
    let sprites = weapon.charge.into_iter().flat_map(|charge| charge_glow(muzzle, charge)).collect();
    Some((ViewModel { actor, sprites, vertical_fov_degrees }, muzzle))
}
