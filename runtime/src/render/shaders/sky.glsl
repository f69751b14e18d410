#ifdef VERTEX
in vec3 position; // of a brush's face, or a corner of the screen
uniform vec2 half_extent;
uniform float is_face;

void main() {
    if (is_face > 0.5) {
        world = position - eye;
        gl_Position = clip_from_world * vec4(position, 1.0);
    } else {
        world = eye_right * position.x * half_extent.x + eye_up * position.y * half_extent.y + cross(eye_up, eye_right);
        gl_Position = vec4(position.xy, 1.0, 1.0);
    }
}
#else
uniform samplerCube faces;

void main() {
    float height = world.y * inversesqrt(dot(world, world));
#ifdef FACES
    vec3 colour = texture(faces, world).rgb;
#else
    vec3 colour = mix(fog_colour, fog_colour * vec3(0.5, 0.68, 0.95), sqrt(max(height, 0.0)));
#endif
    // The far terrain fades into the fog, so the sky must meet it in the same colour.
    out_colour = vec4(mix(colour, fog_colour, clamp(1.0 - height * 22.0, 0.0, 1.0)), 1.0);
}
#endif
