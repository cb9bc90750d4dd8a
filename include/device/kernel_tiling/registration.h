/* registration.h: how GET_TILING_DATA finds the class that REGISTER_TILING_DATA_CLASS has named.
 *
 * Each registration declares an overload of __aicpu_registered_tiling, which returns a pointer to
 * its class. Only the registration of an operator's default class takes __aicpu_lookup<true>. That
 * type is in the namespace optiling, where programs register, so that a call finds the overloads
 * there.
 */
#ifndef AICPU_KERNEL_TILING_REGISTRATION_H
#define AICPU_KERNEL_TILING_REGISTRATION_H

#include <stddef.h>

namespace optiling
{

template <bool is_default>
struct __aicpu_lookup {
};

void *__aicpu_registered_tiling(...);

} // namespace optiling

namespace aicpu_tiling
{

/* Whether a name ends in a tiling key, as Add_12 does. */
constexpr bool ends_in_key(const char *name, size_t length, bool has_digits = false)
{
    return length && (name[length - 1] >= '0' && name[length - 1] <= '9'
                          ? ends_in_key(name, length - 1, true)
                          : has_digits && name[length - 1] == '_');
}

constexpr bool are_equal(const char *a, const char *b)
{
    return *a == *b && (!*a || are_equal(a + 1, b + 1));
}

/* A class that is only nested in others is registered under its own name, followed by "Op". */
constexpr bool is_default(const char *op, size_t length, const char *name_if_nested)
{
    return !ends_in_key(op, length) && !are_equal(op, name_if_nested);
}

} // namespace aicpu_tiling

#endif
