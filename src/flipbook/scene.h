// ---- The scene ----------------------------------------------------------------------------------

typedef struct {
    double seconds;   // frame / fps; with --shutter, also the moments between frames
    float phase;      // from 0 up to 1, once per loop; 0 if the scene has no duration
    int frame;        // from 0
    float since_step; // seconds since the last `step`: move by this much to get motion blur
} FbTime;

enum { FB_MAX_PARAMS = 64 };

typedef struct {
    const char *name;
    const char *description;
    const char *credit;
    int width, height; // 1280 by 720
    int fps;           // 60
    double duration;   // of one loop; none
    FbParam params[FB_MAX_PARAMS];

    void (*setup)(FbRandom *random);
    // Moves a simulation on by one frame. Frame i is drawn after exactly i steps.
    void (*step)(FbRandom *random, float dt);
    void (*draw)(FbCanvas *c, FbTime t);

    // A fragment shader that has the last word on each pixel, as FB_GLSL(...) or in a file. It is
    // written like a shader scene: iChannel0 holds the frame's colour, the red of iChannel1 its
    // view depth (1e30 where nothing was drawn), and a uniform named like a parameter its value.
    const char *post, *post_file;
} FbScene;

#define FB_GLSL(...) #__VA_ARGS__

void fb_register_scene(const FbScene *scene); // FB_SCENE calls this

// Once in each scene's file: FB_SCENE(name, .draw = draw, ...);
#define FB_SCENE(name_, ...)                                                                       \
    static const FbScene fb_scene;                                                                 \
    __attribute__((constructor)) static void fb_announce_scene(void)                               \
    {                                                                                              \
        fb_register_scene(&fb_scene);                                                              \
    }                                                                                              \
    static const FbScene fb_scene = { .name = #name_, __VA_ARGS__ }
