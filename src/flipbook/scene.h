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
    int width, height; // default 1280 by 720
    int fps;           // default 60
    double duration;   // seconds in one loop; by default the scene does not loop
    FbParam params[FB_MAX_PARAMS];

    void (*setup)(FbRandom *random);
    // Moves a simulation on by one frame. Frame i is drawn after exactly i steps.
    void (*step)(FbRandom *random, float dt);
    void (*draw)(FbCanvas *c, FbTime t);

    // A fragment shader that post-processes the finished frame, as FB_GLSL(...) or in a file. It is
    // written like a shader scene. iChannel0 is the frame's colour, and iChannel1.r its view depth
    // (1e30 where nothing was drawn). A uniform with a parameter's name gets its value.
    const char *post, *post_file;
} FbScene;

#define FB_GLSL(...) #__VA_ARGS__

void fb_register_scene(const FbScene *scene); // FB_SCENE calls this

// Once in each scene's file: FB_SCENE(name, .draw = draw, ...);
#define FB_SCENE(name_, ...)                                                                       \
    static const FbScene fb_scene;                                                                 \
    __attribute__((constructor)) static void fb_announce_scene()                                   \
    {                                                                                              \
        fb_register_scene(&fb_scene);                                                              \
    }                                                                                              \
    static const FbScene fb_scene = { .name = #name_, __VA_ARGS__ }
