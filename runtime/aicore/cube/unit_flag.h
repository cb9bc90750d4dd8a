/* unit_flag.h: the flags by which Mmad and Fixpipe hand parts of L0C to each other.
 *
 * A Mmad with a unitFlag waits until its part is empty, and a Fixpipe until its part is full. With
 * unitFlag 3, each then turns the flag over. Calls run in program order here, so a call that would
 * have to wait shows a mistake, and draws a warning.
 */
#ifndef AICPU_AICORE_CUBE_UNIT_FLAG_H
#define AICPU_AICORE_CUBE_UNIT_FLAG_H

#include "aicore/cube/fractal.h"

enum unit_state {
    UNIT_EMPTY,
    UNIT_FULL,
    UNIT_UNKNOWN /* a Fixpipe has taken only some rows of the fractal; either call may follow */
};

void unit_flag_validate(uint8_t unit_flag);

/* For a call on PIPE_M or PIPE_FIX that has been issued, and its matrix at this address of L0C. */
void unit_flags_pass(struct aicore *core, const struct instruction *instruction, size_t address,
                     const struct fractal_layout *layout);

void unit_flags_clear(struct aicore *core);

#endif
