// ---- Randomness ---------------------------------------------------------------------------------
// All of it follows --seed, and gives the same numbers on every machine and in every release.
// `setup` and `step` get the generator. Call it once per statement: compilers differ in the order
// in which they evaluate arguments.

typedef struct FbRandom FbRandom;

float fb_random(FbRandom *random, float low, float high); // never `high` itself
int fb_random_int(FbRandom *random, int low, int high);   // never `high` itself
bool fb_random_chance(FbRandom *random, float probability);
float fb_random_gaussian(FbRandom *random); // mean 0, standard deviation 1
FbVec3 fb_random_direction(FbRandom *random);
// From -reach to reach, but always 0 with seed 0, so that the default seed gives your own design.
float fb_random_variation(FbRandom *random, float reach);

// These keep no state, so `draw` may call them too.
float fb_hash(int64_t index);              // from 0 to 1, unrelated from one index to the next
float fb_noise(float x, float y, float z); // smooth, from 0 to 1, with features about 1 apart
float fb_fractal_noise(FbVec3 point, int octaves); // each octave half the size and strength
