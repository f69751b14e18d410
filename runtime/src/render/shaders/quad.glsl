VARYING vec2 texel;
VARYING vec4 tint;

#ifdef VERTEX
in vec3 position;
in vec2 uv;
in vec4 colour; // multiplied by its alpha

void main() {
    texel = uv;
    tint = colour;
    place(position, vec3(0.0));
}
#else
uniform sampler2D picture;
uniform float opacity;

void main() {
    vec4 texel_colour = texture(picture, texel);
    pixel = tint * vec4(texel_colour.rgb, 1.0) * (texel_colour.a * opacity * (1.0 - haziness()));
}
#endif
