// Comes after a user's fragment shader. FB_RUN calls it, and FB_COLOR is where it leaves its colour.

#undef main

void main()
{
    FB_RUN;
    vec4 fb_color = FB_COLOR;
    fb_color = clamp(mix(fb_color, vec4(0.0), isnan(fb_color)), 0.0, 1.0);
    fb_result = fb_keeps_alpha ? vec4(fb_color.rgb * fb_color.a, fb_color.a)
                               : vec4(fb_color.rgb, 1.0);

#if FB_HAS_LOOPS
    // Mesa 22 gives all of a shader's loops 65535 turns between them, and then ends each loop after
    // one turn, in silence. If that has happened, this loop is cut short too.
    float fb_sum = 0.0;
    for (int fb_turn = 0; fb_turn < fb_three; fb_turn++)
        fb_sum = fb_sum * 2.0 + 1.0;
    fb_loops_were_cut = fb_sum == 7.0 ? 0.0 : 1.0;
#endif
}
