// A flipbook shader scene, written as for Shadertoy: ridges under a low sun.
//
//   flipbook render THIS.frag --out preview.png --watch      see it as you edit
//   flipbook render THIS.frag --duration 6 --out loop.mp4    make a loop: it repeats every 6 s

// A uniform of your own is a parameter. Try --set ridges=12.
uniform int ridges = 7;

const float TAU = 6.2831853;

// Whole numbers of turns in a loop, so that the loop closes. iSeed is the --seed.
float ridge_height(float x, float ridge, float turn)
{
    float shift = 2.4 * ridge + mod(iSeed, 100.0) * (1.0 + ridge);
    return 0.050 * sin(3.0 * x + shift + turn) + 0.022 * sin(7.0 * x + 1.7 * shift - turn) +
           0.007 * sin(17.0 * x + 2.9 * shift + 2.0 * turn);
}

void mainImage(out vec4 color, in vec2 pixel)
{
    vec2 at = (pixel - 0.5 * iResolution.xy) / iResolution.y;
    float edge = 1.0 / iResolution.y, turn = TAU * iTime / 6.0;

    vec3 paint = mix(vec3(1.0, 0.72, 0.45), vec3(0.42, 0.30, 0.56), smoothstep(0.0, 0.6, at.y));
    float from_sun = length(at - vec2(0.25, 0.2));
    paint += 0.25 * exp(-5.0 * from_sun);
    paint = mix(paint, vec3(1.0, 0.96, 0.84), 1.0 - smoothstep(0.11 - edge, 0.11 + edge, from_sun));

    for (int i = 0; i < ridges; i++) {
        float nearness = float(i + 1) / float(ridges);
        float below = 0.16 - 0.52 * nearness + ridge_height(at.x, float(i), turn) - at.y;
        vec3 rock = mix(vec3(0.93, 0.50, 0.42), vec3(0.09, 0.06, 0.22), sqrt(nearness));
        vec3 misty = mix(rock, vec3(1.0, 0.70, 0.55), 0.9 * max(below, 0.0) * (1.2 - nearness));
        paint = mix(paint, misty, smoothstep(-edge, edge, below));
    }
    color = vec4(paint, 1.0);
}
