//! Functions for what the player sees and hears.

use ridgeline_formats::{
    AssetPath,
    project::{
        definitions::{Beam, Music},
        ranges,
        story::Action,
    },
};

use super::{Call, functions, senses::middle, story::short_name};
use crate::{event::Event, state::HudItem};

const MAX_HUD_ITEMS: usize = 12;
const MAX_HUD_TEXT_BYTES: usize = 400;

functions! {
    show_text(name: Name, text: Text) None "Shows a line in the HUD, or changes the one of this name." |call| {
        let text = Some(call.text(1)).filter(|text| text.len() <= MAX_HUD_TEXT_BYTES).ok_or("the text is too long for the HUD")?;
        show(call, HudItem::Text(text))?
    };
    show_bar(title: Text, fraction: Number, colour: Name) None "Shows a bar, from 0 to 1 full, in a colour such as `\"#40c0ff\"`." |call| {
        show(call, HudItem::Bar(call.number(1, ranges::FRACTION)?, call.colour(2)?))?
    };
    hide(name: Name) None "Takes away the line or the bar of this name or title." |call| {
        let name = call.text(0);
        call.instance().hud.remove(&name);
    };
    set_prompt(text: Text) None "What the player is offered when they look at something that this script lets them use." |call| {
        call.instance().prompt = call.text(0)
    };
    draw_beam(from: Vector, to: Vector, metres: Number, colour: Name) None "Draws a line of this width for a moment." |call| {
        let beam = Beam { width: call.number(2, ranges::BEAM_WIDTH)?, colour: call.colour(3)? };
        call.tick.events.push(Event::Beam { by: None, from: call.vector(0)?, to: call.vector(1)?, beam })
    };
    play_sound(sound: Name) None "Plays a sound, given by its path or by a `sound` parameter." |call| call.tick.play_sound(&sound(call), None);
    play_sound(sound: Name, object: Object) None "Plays it from an object." |call| {
        call.tick.play_sound(&sound(call), Some(middle(call, 1)?))
    };
    set_music(sound: Name) None "Replaces the music, in and out of combat. An empty path is silence." |call| {
        call.act(&Action::Music(Music { calm: sound(call), combat: sound(call), ambience: None }))
    };
}

fn sound(call: &Call) -> Option<AssetPath> {
    Some(call.text(0)).filter(|path| !path.is_empty()).map(AssetPath::from)
}

fn show(call: &mut Call, item: HudItem) -> Result<(), String> {
    let name = short_name(call, 0)?;
    let hud = &mut call.instance().hud;
    hud.insert(name, item);
    (hud.len() <= MAX_HUD_ITEMS).then_some(()).ok_or(format!("a script may show at most {MAX_HUD_ITEMS} things"))
}
