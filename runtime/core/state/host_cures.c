#include "core/state/host_cures.h"

/* The store in aicpu_host_cure_set() pairs with the load in aicpu_host_cure_print(). */
static _Atomic(const char *) texts[AICPU_CURE_COUNT];

void aicpu_host_cure_set(aicpu_cure cure, const char *text)
{
    texts[cure] = text;
}

bool aicpu_host_cure_print(FILE *out, aicpu_cure cure, const char *first, const char *second)
{
    const char *text = texts[cure];
    if (!text)
        return false;
    for (; *text; text++) {
        if (*text == '$' && (text[1] == '1' || text[1] == '2'))
            fputs(*++text == '1' ? first : second, out);
        else
            fputc(*text, out);
    }
    return true;
}
