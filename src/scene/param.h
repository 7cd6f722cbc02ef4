// A scene's parameters: reading their values from text, and writing them back.
#pragma once

#include "base/array.h"
#include "flipbook.h"

typedef struct {
    FbParam spec;
    char *default_text; // nullptr if it has no value until it is set
    char *text;         // the value in its plainest form, if that is not the default; else nullptr
    bool is_uniform;    // its default is the shader's own, and not in the variable
} Param;

typedef ARRAY(Param) Params;

// Takes the variable's present value as the default. Fails if the declaration is unsound.
bool params_add(Params *params, FbParam spec);
// `setting` is NAME=VALUE. The path of a file is taken from `folder`, which may be nullptr.
bool params_set(Params *params, const char *setting, const char *folder);
Param *params_find(const Params *params, const char *name);

void params_free(Params *params);

// Such as "1..10", "on, off" or "file".
char *param_range_text(const Param *param);
const char *param_type_name(const Param *param);
// The value as a shader would have it. Components that it lacks are 0.
void param_numbers(const Param *param, double numbers[4]);
