// What makes two frames belong to one job: all that decides their pixels, and no path.
#pragma once

#include "render/metadata.h"
#include "scene/scene.h"

// What each frame of the recipe will carry. The scene has been set up, so its files are known.
Metadata identity_metadata(const Recipe *recipe, const Scene *scene);
