// What a scene calls its ids.
#pragma once

#include "resource/resources.h"

typedef struct {
    uint32_t id;
    char name[];
} IdName;

// They are among the scene's resources, in the order in which they were given.
extern const ResourceType ID_NAME_RESOURCE;
