// Time moves only when the player does. Attach it to a zone.

const FULL_SPEED = 6.0;
const SLOWEST = 0.03;

fn on_tick(seconds) {
    if is_inside(me) {
        set_time_scale(clamp(velocity(player).length() / FULL_SPEED, SLOWEST, 1));
    }
}

fn on_left(zone) {
    set_time_scale(1);
}
