// What --json says for those who read frames as data: cameras, the range of depths, and ids' names.
#pragma once

#include "job/range.h"

#include <jansson.h>

typedef struct CameraLog CameraLog;

// Call it before forking the workers, who fill it in. nullptr for a scene that has no camera.
CameraLog *camera_log_new(PreparedRecipe *prepared, Range range);
// In a worker.
void camera_log_add(void *log, const Band *band);
// Frees the log. It records any of the range's frames whose camera no worker has seen.
json_t *camera_log_json(CameraLog *log);

// Each is nullptr unless the recipe has that --pass.
json_t *depth_range_json(const Recipe *recipe);
json_t *ids_json(const PreparedRecipe *prepared);
