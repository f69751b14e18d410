// Follows a fragment shader whose own `main` has been renamed.
#undef main
uniform float cut_above;

void main() {
    uncut_main();
    if (world.y > cut_above) discard;
}
