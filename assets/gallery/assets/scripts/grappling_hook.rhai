// Hold the Ability key to be pulled towards whatever you aim at.
// Attach it to the level, to the player, or to a weapon.

const reach = 30.0;
const speed = 16.0;
const throw_sound = sound("assets/sounds/wrench_swing.wav");

let anchor = ();

fn on_press(button) {
    if button != "ability" { return; }
    let hit = ray(eye(), aim(), reach);
    if hit != () {
        anchor = hit.point;
        play_sound(throw_sound);
    }
}

fn on_tick(seconds) {
    if anchor == () { return; }
    let way = anchor - middle(player);
    if way.length() < 1.5 {
        // A hop at the end gets the player over the edge.
        set_velocity(player, facing(player) * 3 + vec(0, 8, 0));
        anchor = ();
    } else if is_held("ability") {
        set_velocity(player, way.normalised() * speed);
        draw_beam(middle(player), anchor, 0.03, "#e8d8b0");
    } else {
        anchor = ();
    }
}
