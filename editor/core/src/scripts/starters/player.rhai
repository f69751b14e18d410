// Each const up here is a parameter, which the player's page shows.
const DASH_SPEED = 14.0;

// The game calls this when the player presses a button.
fn on_press(button) {
    if button == "ability" && on_ground(player) {
        push(player, facing(player) * DASH_SPEED + vec(0, 3, 0));
    }
}
