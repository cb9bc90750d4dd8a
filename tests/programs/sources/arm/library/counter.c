/* The keyword asm is only in the header, which the driver does not read for a plain file. */
#include "../primitives.h"

int counter = 40; /* The host has a variable of this name too. */

int count(void)
{
    dmb(ish);
    return ++counter;
}
