// Light from all around, ready for surfaces to look up.
#pragma once

#include "image/radiance.h"
#include "resource/resources.h"

// Its object is a LightImage, laid out as environment_prefilter() says.
extern const ResourceType ENVIRONMENT_RESOURCE;
