// Hold the Ability key to be pulled towards whatever you aim at.
// Attach it to the level, to the player, or to a weapon.

const REACH = 30.0;
const SPEED = 16.0;
const THROW_SOUND = sound("assets/sounds/wrench_swing.wav");

let anchor = ();

fn on_press(button) {
    if button != "ability" { return; }
    let hit = ray(eye(), aim(), REACH);
    if hit != () {
        anchor = hit.point;
        play_sound(THROW_SOUND);
    }
}

fn on_tick(seconds) {
    if anchor == () { return; }
    let way = anchor - middle(player);
    if way.length() < 1.5 {
        // A hop at the end gets the player over the edge.
        set_velocity(player, facing(player) * 3 + vec(0, 10, 0));
        anchor = ();
    } else if is_held("ability") {
        set_velocity(player, way.normalised() * SPEED);
        draw_beam(middle(player), anchor, 0.03, "#e8d8b0");
    } else {
        anchor = ();
    }
}
