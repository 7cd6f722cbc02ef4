// Next to no work, so its time is the renderer's own.
void mainImage(out vec4 color, in vec2 pixel)
{
    color = vec4(pixel / iResolution.xy, fract(iTime), 1.0);
}
