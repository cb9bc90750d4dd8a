// The launches of the two kernels, as plain functions that any C++ compiler can call.
#pragma once

#include "../rmsnorm/plan.h"

void launch_plan_rows(void *stream, PlanArgs args);
void launch_rms_norm(void *stream, void *to, void *from, void *weights, void *offsets,
                     void *first_rows);
