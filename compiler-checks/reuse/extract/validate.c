/* validate.c: checks the reader's assumption that the invariants are not written, and finds the
 * scalars that are private to one iteration. */
#include "reuse/extract/reader.h"

static struct role *role_of(const struct reader *reader, const struct access *access)
{
    return g_hash_table_lookup(reader->roles, access->lvalue.base);
}

static void check_use(const struct reader *reader, const struct access *use, bool is_invariant)
{
    struct nest *nest = reader->nest;
    const struct role *role = role_of(reader, use);
    if (role && role->has_counted)
        nest_skip(nest, "the counter %s is used outside its loop", use->lvalue.name);
    if (role && role->is_substituted && role->writes > 1)
        nest_skip(nest, "%s, which a subscript or a bound needs, changes inside the nest",
                  use->lvalue.name);
    FOR_EACH_ACCESS(other, nest->accesses) {
        const enum overlap overlap = lvalue_overlap(&use->lvalue, &other->lvalue);
        if (overlap == OVERLAP_RESHAPED)
            nest_skip(nest, "%s and %s see one memory as two types", use->text, other->text);
        if (overlap == OVERLAP_NESTED && is_invariant && other->is_write)
            nest_skip(nest, "%s, which a subscript or a bound needs, changes inside the nest",
                      use->text);
    }
}

/* A variable from outside is as good as a local one where each iteration begins by assigning it.
 * Its last value stays the same only if every order ends with the same iteration. */
static void find_private(const struct nest *nest, const struct access *first)
{
    const struct loop *loop = &nest->loops[first->loop];
    const bool is_outside = !first->lvalue.private_depth;
    if (!first->is_assignment || first->is_conditional || first->lvalue.rank ||
        *first->lvalue.path || first->lvalue.storage != STORAGE_AUTOMATIC ||
        (is_outside && nest_coupled(nest, loop->around) & loop->around))
        return;
    FOR_EACH_ACCESS(other, nest->accesses)
        if (other->lvalue.base == first->lvalue.base &&
            (other < first || loop->around & ~nest_around(nest, other)))
            return;
    FOR_EACH_ACCESS(other, nest->accesses)
        if (other->lvalue.base == first->lvalue.base)
            other->lvalue.private_depth = loop->depth + 1;
}

/* Whether the variable only names an expression, and so can be computed wherever it is needed. */
static bool is_only_a_name(const struct reader *reader, const struct access *access)
{
    const struct role *role = role_of(reader, access);
    return role && role->is_substituted && access->lvalue.private_depth;
}

void read_validate(struct reader *reader)
{
    struct nest *nest = reader->nest;
    FOR_EACH_ACCESS(use, nest->invariants)
        check_use(reader, use, true);
    FOR_EACH_ACCESS(use, nest->accesses) {
        check_use(reader, use, false);
        find_private(nest, use);
    }
    guint kept = 0;
    int shown = 0;
    FOR_EACH_ACCESS(access, nest->accesses) {
        const struct lvalue *lvalue = &access->lvalue;
        access->number = lvalue_is_scalar(lvalue) ? -1 : shown++;
        if (lvalue->rank && (access->size <= 0 || g_str_has_suffix(lvalue->path, "]")))
            access->size = lvalue->dimensions[lvalue->rank - 1].stride;
        access->size = MAX(access->size, 1);
        if (!is_only_a_name(reader, access))
            *nest_access(nest, kept++) = *access;
    }
    g_array_set_size(nest->accesses, kept);
}
