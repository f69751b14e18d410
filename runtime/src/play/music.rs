//! Picks the music and ambience, and updates the volumes, the listener and what is heard round them.

use std::time::Duration;

use glam::Vec3;

use super::{level_session::eye_camera, screen_flow::ScreenFlow};
use crate::audio::{Audio, AudioCommand, Listener, LoopChannel};

/// A frame that is this late means that the window is hidden: on Wayland it then blocks, and is told nothing.
const MAX_FRAME_WAIT: Duration = Duration::from_secs(2);

/// The game is heard only while the player is with it.
pub(super) fn expect_next_frame(audio: &Audio, has_focus: bool, is_animating: bool) {
    audio.send(AudioCommand::PlayFor(match (has_focus, is_animating) {
        (false, _) => Duration::ZERO,
        (true, true) => MAX_FRAME_WAIT,
        (true, false) => Duration::MAX,
    }));
}

pub(super) fn update(flow: &mut ScreenFlow) {
    let (session, options) = (&flow.campaign.session, &flow.options);
    let track = session.state.soundtrack(&session.level.world);
    let (music, ambience) = if flow.is_menu_background() {
        (flow.campaign.project.game.theme.music.as_ref(), None)
    } else {
        let fighting = track.in_combat && session.state.outcome().is_none();
        (track.combat.filter(|_| fighting).or(track.calm), track.ambience)
    };
    let eye = session.eye();
    let right = eye_camera(&eye, options).orientation() * Vec3::X;
    let [music_volume, effects] = [options.music_volume, options.effects_volume].map(|own| own * options.master_volume);
    let mut commands = vec![
        AudioCommand::SetVolumes { music: music_volume, effects },
        AudioCommand::Pause(!flow.is_running()),
        AudioCommand::SetListener(Listener { position: eye.position, right, under_water: eye.under_water }),
        AudioCommand::Loop(LoopChannel::Music, music.cloned()),
        AudioCommand::Loop(LoopChannel::Ambience, ambience.cloned()),
    ];
    commands.extend(session.level.atmosphere.heard(&session.level.world, eye.position, &|id| session.state.is_on(id)));
    flow.audio.send_changed(commands);
}
