VARYING vec2 tex_coord;
VARYING vec4 tint;

#ifdef VERTEX
in vec3 position;
in vec2 uv;
in vec4 colour; // multiplied by its alpha

void main() {
    tex_coord = uv;
    tint = colour;
    set_position(position, vec3(0.0));
}
#else
uniform sampler2D albedo_map;
uniform float opacity;

void main() {
    vec4 texel_colour = texture(albedo_map, tex_coord);
    out_colour = tint * vec4(texel_colour.rgb, 1.0) * (texel_colour.a * opacity * (1.0 - fragment_fog()));
}
#endif
