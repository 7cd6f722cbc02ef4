// A flipbook shader that remembers: inks stirred by a slow current.
//
//   flipbook render THIS.frag --start 60 --out preview.png --watch    see it as you edit
//   flipbook render THIS.frag --frames 600 --out inks.mp4             make ten seconds of video
//
// The file runs twice for each frame: first with DOUBLE_BUFFER_0 defined, to draw the buffer, and
// then without it, to draw the picture.

// The buffer. While it is being drawn, this reads what it held in the frame before.
uniform sampler2D u_doubleBuffer0;

// A uniform of your own is a parameter. Try --set speed=3.
uniform float speed = 1.0;

// Which way the ink flows at a point, in frame heights a second. iSeed is the --seed.
vec2 current(vec2 at)
{
    float drift = 0.3 * iTime + mod(iSeed, 100.0);
    return 0.10 * sin(5.0 * at.yx + vec2(drift, 1.0 - drift)) +
           0.05 * sin(13.0 * at.yx + vec2(2.0 - drift, 1.7 * drift));
}

// 1 where `value` is above `level` and 0 where it is below, with an edge about one pixel wide.
float above(float value, float level)
{
    return smoothstep(-1.0, 1.0, (value - level) / (fwidth(value) + 0.001));
}

void mainImage(out vec4 color, in vec2 pixel)
{
    vec2 uv = pixel / iResolution.xy, at = pixel / iResolution.y;
#ifdef DOUBLE_BUFFER_0
    // The buffer holds, for each pixel, how far the ink that is now there has come. It starts as
    // zeros. Each frame takes the value from a little way upstream, and adds that step to it.
    vec2 move = speed * iTimeDelta * current(at);
    vec2 before = texture(u_doubleBuffer0, uv - move * iResolution.y / iResolution.xy).xy;
    color = vec4(0.997 * before + move, 0.0, 1.0);
#else
    // Colour each pixel by where its ink began, which was in wavy stripes.
    vec2 began = at - texture(u_doubleBuffer0, uv).xy;
    float stripe = began.y + 0.3 * began.x + 0.08 * sin(4.0 * began.x);
    vec3 ink = mix(vec3(0.04, 0.13, 0.30), vec3(0.10, 0.62, 0.66), 0.5 + 0.5 * sin(9.0 * stripe));
    ink = mix(ink, vec3(0.98, 0.45, 0.30), above(sin(23.0 * stripe), 0.6));
    ink = mix(ink, vec3(1.0, 0.94, 0.80), above(sin(61.0 * stripe), 0.85));
    color = vec4(ink, 1.0);
#endif
}
