// What `flipbook info` says of a model, beside what it says of any scene.
#pragma once

#include "model/model.h"

#include <jansson.h>

json_t *model_report_json(const Model *model);
void model_report_print(const Model *model);
