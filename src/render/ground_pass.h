// A GROUND pass: the soft shadow on a floor, from how high things are above it.
#pragma once

#include "render/pass_run.h"

void ground_pass_run(const PassRun *run);
