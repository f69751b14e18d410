//! Picks the music and ambience, and updates the volumes and the listener.

use glam::Vec3;

use super::{flow::Flow, session::lens};
use crate::audio::{Cue, Ears, Layer};

pub(super) fn keep(flow: &mut Flow) {
    let (session, options) = (&flow.campaign.session, &flow.options);
    let track = session.state.soundtrack(&session.venue.world);
    let (music, ambience) = if flow.is_scenic() {
        (flow.campaign.project.game.theme.music.as_ref(), None)
    } else {
        let fighting = track.in_combat && session.state.outcome().is_none();
        (track.combat.filter(|_| fighting).or(track.calm), track.ambience)
    };
    let eye = session.eye();
    let right = lens(&eye, options).orientation() * Vec3::X;
    let [music_volume, effects] = [options.music_volume, options.effects_volume].map(|own| own * options.master_volume);
    let cues = vec![
        Cue::Volumes { music: music_volume, effects },
        Cue::Pause(!flow.is_running()),
        Cue::Listen(Ears { position: eye.position, right, under_water: eye.under_water }),
        Cue::Loop(Layer::Music, music.cloned()),
        Cue::Loop(Layer::Ambience, ambience.cloned()),
    ];
    flow.audio.keep(cues);
}
