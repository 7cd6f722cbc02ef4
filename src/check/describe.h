// A judgement in words.
#pragma once

#include "check/judge.h"

// One sentence, with the figures.
char *judgement_describe(const Judgement *judgement);
// As JSON and JUnit have it.
const char *verdict_name(Verdict verdict);
