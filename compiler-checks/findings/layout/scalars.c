/* scalars.c: compares members that the two sides group differently, such as `int x, y` with
 * `Point p` or with `int xy[2]`, by the scalars that they consist of. */
#include "findings/layout/table.h"

/* How many parts of one member are looked at. This keeps the time linear. */
#define MAX_PARTS 256

/* Scalars of one size. Integers commonly stand in for addresses, and for 16-bit reals. */
static bool read_alike(struct aicpu_type a, struct aicpu_type b)
{
    return is_kind(a, "real") == is_kind(b, "real") || size_of(a) <= 2 || is_kind(a, "opaque") ||
           is_kind(b, "opaque");
}

/* One side may take for a whole integer what the other splits into bit-fields. */
static bool fits_bit_field(const json_t *field, long long bit, struct aicpu_type scalar,
                           long long width)
{
    return width > 0 ? !bit && width == number_of(field, "width") : !is_kind(scalar, "real");
}

/* Whether the host's type has such a scalar at that bit. `width` is above 0 for a bit-field. */
static bool holds_scalar(struct aicpu_type host, long long bit, struct aicpu_type scalar,
                         long long width)
{
    for (int depth = 0; depth < MAX_PARTS && size_of(host) > 0; depth++) {
        if (bit >= 8 * size_of(host))
            return false;
        if (!is_aggregate(host))
            return width > 0 ? !is_kind(host, "real")
                             : !bit && size_of(host) == size_of(scalar) && read_alike(host, scalar);
        if (is_kind(host, "array")) {
            if (is_buffer(host) || size_of(inner(host)) <= 0)
                return true;
            host = inner(host);
            bit %= 8 * size_of(host);
            continue;
        }
        if (!is_transparent(host))
            return true;
        const json_t *member = member_at(host, bit);
        bit -= number_of(member, "offset");
        if (is_filler(member))
            return true;
        if (is_bit_field(member))
            return fits_bit_field(member, bit, scalar, width);
        host = type_of(host, member);
    }
    return true;
}

/* `budget` counts down the parts that may still be looked at. */
static bool holds(struct aicpu_type host, long long bit, struct aicpu_type part, long long width,
                  int *budget)
{
    if (--*budget < 0 || size_of(part) <= 0 || is_buffer(part))
        return true;
    if (!is_aggregate(part))
        return holds_scalar(host, bit, part, width);
    const long long step = is_kind(part, "array") ? size_of(inner(part)) : 0;
    for (long long at = 0; step > 0 && at < size_of(part) && *budget > 0; at += step)
        if (!holds(host, bit + 8 * at, inner(part), 0, budget))
            return false;
    const size_t count = is_transparent(part) ? json_array_size(members_of(part)) : 0;
    for (size_t i = 0; i < count && --*budget > 0; i++) {
        const json_t *member = json_array_get(members_of(part), i);
        if (!is_filler(member) && !holds(host, bit + number_of(member, "offset"),
                                         type_of(part, member), number_of(member, "width"), budget))
            return false;
    }
    return true;
}

bool layout_holds(struct aicpu_type host, long long bit, struct aicpu_type part, long long width)
{
    int budget = MAX_PARTS;
    return holds(host, bit, part, width, &budget);
}
