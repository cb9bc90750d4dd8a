#include "aicore/cube/unit_flag.h"

#include <string.h>

#include "aicore/state/warning.h"

#define TURNS_THE_FLAG 3
#define ROW_BYTES (L0C_FRACTAL_BYTES / FRACTAL_ROWS)

void unit_flag_validate(uint8_t unit_flag)
{
    AICORE_REQUIRE(unit_flag != 1 && unit_flag <= TURNS_THE_FLAG, "unitFlag is 0, 2 or 3");
}

/* Returns whether the call would wait for any fractal that holds these bytes. */
static bool pass_strip(uint8_t *states, const struct instruction *instruction, size_t start,
                       size_t end)
{
    const bool fills = instruction->pipe == PIPE_M;
    bool waits = false;
    for (size_t i = start / L0C_FRACTAL_BYTES; i * L0C_FRACTAL_BYTES < end; i++) {
        const bool is_whole = start <= i * L0C_FRACTAL_BYTES && (i + 1) * L0C_FRACTAL_BYTES <= end;
        waits |= states[i] == (fills ? UNIT_FULL : UNIT_EMPTY);
        if (instruction->unit_flag == TURNS_THE_FLAG)
            states[i] = fills ? UNIT_FULL : is_whole ? UNIT_EMPTY : UNIT_UNKNOWN;
    }
    return waits;
}

void unit_flags_pass(struct aicore *core, const struct instruction *instruction, size_t address,
                     const struct fractal_layout *layout)
{
    if (!instruction->unit_flag)
        return;
    bool waits = false;
    for (size_t column = 0; column < layout->columns; column += FRACTAL_ROWS) {
        const size_t start = address + layout_offset(layout, 0, column);
        waits |=
            pass_strip(core->mmad.unit_flags, instruction, start, start + layout->rows * ROW_BYTES);
    }
    if (waits && instruction->pipe == PIPE_M)
        aicore_warn(RISK_WRONG_RESULT,
                    "its unitFlag makes the device wait until an earlier result is copied out of "
                    "this part of L0C; copy all of that result with unitFlag 3, and give unitFlag "
                    "2 to each Mmad of a sum but the last");
    else if (waits)
        aicore_warn(RISK_WRONG_RESULT,
                    "its unitFlag makes the device wait for a result that no Mmad has marked as "
                    "complete; give unitFlag 3 to the last Mmad of the sum");
}

void unit_flags_clear(struct aicore *core)
{
    memset(core->mmad.unit_flags, UNIT_EMPTY, sizeof core->mmad.unit_flags);
}
