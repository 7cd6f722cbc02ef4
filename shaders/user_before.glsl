// Comes before a user's fragment shader. That is compiled as desktop GLSL, whatever its #version:
// there mediump means nothing, while in Mesa's GLSL ES it is a half float, unlike in browsers.

uniform vec4 fb_tile;
uniform bool fb_keeps_alpha;
uniform int fb_three;

layout(location = 0) out vec4 fb_result;
layout(location = 1) out float fb_loops_were_cut;

// The frame is drawn in tiles, which the shader must not notice.
vec4 fb_FragCoord = vec4(gl_FragCoord.xy + fb_tile.xy, gl_FragCoord.zw);
vec4 fb_FragData[1] = vec4[1](vec4(0.0));

#define gl_FragCoord fb_FragCoord
#define gl_FragData fb_FragData
#define gl_FragColor fb_FragData[0]
#define main fb_main
