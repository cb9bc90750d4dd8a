/* aicore.h: the checker's side of the hooks that the AI Core library calls. Each function fills
 * in the hooks of one file. */
#ifndef AICPU_CHECK_AICORE_AICORE_H
#define AICPU_CHECK_AICORE_AICORE_H

#include "core/aicore_hooks.h"

void check_observe_control(struct aicpu_aicore_hooks *hooks);
void check_observe_scalar_unit(struct aicpu_aicore_hooks *hooks);
void check_observe_reports(struct aicpu_aicore_hooks *hooks);
void check_observe_dma(struct aicpu_aicore_hooks *hooks);
void check_observe_undefined(struct aicpu_aicore_hooks *hooks);

#endif
