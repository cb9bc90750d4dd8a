/* compare.c: compares the host's definition of a type with a kernel's.
 *
 * Two members of the same name (namesakes) must agree in position and in type. A member without a
 * namesake may only have been renamed or regrouped, so it is compared with whatever the host has at
 * its position. When in doubt the types count as equal, because a missed warning is better than a
 * false one.
 */
#include "findings/layout/layout.h"

#include "findings/layout/table.h"
#include "findings/layout/wording.h"

/* Far beyond any nesting that people write, and well within a thread's stack. */
#define MAX_DEPTH 1000

struct pair {
    const json_t *host;
    const json_t *kernel;
    bool is_compared;
    bool knows_relation;
    bool is_related;
    struct aicpu_difference difference; /* none if it has no `on_host` */
};

static guint hash_pair(const void *key)
{
    const struct pair *pair = key;
    return g_direct_hash(pair->host) * 31 + g_direct_hash(pair->kernel);
}

static gboolean is_same_pair(const void *left, const void *right)
{
    const struct pair *a = left;
    const struct pair *b = right;
    return a->host == b->host && a->kernel == b->kernel;
}

GHashTable *aicpu_layout_memo_new(void)
{
    return g_hash_table_new_full(hash_pair, is_same_pair, g_free, NULL);
}

static struct pair *pair_of(GHashTable *memo, struct aicpu_type host, struct aicpu_type kernel)
{
    const struct pair key = { .host = host.node, .kernel = kernel.node };
    struct pair *pair = g_hash_table_lookup(memo, &key);
    if (!pair) {
        pair = g_memdup2(&key, sizeof key);
        g_hash_table_add(memo, pair);
    }
    return pair;
}

/* A name -> 1 + the index of the member that has it. */
static GHashTable *index_members(struct aicpu_type type)
{
    GHashTable *indices = g_hash_table_new(g_str_hash, g_str_equal);
    for (size_t i = 0; i < json_array_size(members_of(type)); i++) {
        const char *name = name_of(json_array_get(members_of(type), i));
        if (*name)
            g_hash_table_insert(indices, (void *)name, GSIZE_TO_POINTER(i + 1));
    }
    return indices;
}

/* SIZE_MAX if there is none, as for a member without a name. */
static size_t index_of(GHashTable *indices, const json_t *member)
{
    return GPOINTER_TO_SIZE(g_hash_table_lookup(indices, name_of(member))) - 1;
}

static bool has_namesake(GHashTable *indices, const json_t *member)
{
    return g_hash_table_contains(indices, name_of(member));
}

static bool have_same_members(struct aicpu_type host, struct aicpu_type kernel)
{
    const json_t *members = members_of(kernel);
    if (json_array_size(members) < 2 ||
        json_array_size(members) != json_array_size(members_of(host)))
        return false;
    g_autoptr(GHashTable) indices = index_members(host);
    for (size_t i = 0; i < json_array_size(members); i++)
        if (!has_namesake(indices, json_array_get(members, i)))
            return false;
    return true;
}

bool aicpu_layout_is_related(GHashTable *memo, struct aicpu_type host, struct aicpu_type kernel)
{
    if (!members_of(host) || !members_of(kernel))
        return false;
    struct pair *pair = pair_of(memo, host, kernel);
    if (!pair->knows_relation)
        pair->is_related =
            (*name_of(host.node) && g_str_equal(name_of(host.node), name_of(kernel.node))) ||
            have_same_members(host, kernel);
    pair->knows_relation = true;
    return pair->is_related;
}

/* Two types under comparison. */
struct match {
    GHashTable *memo;
    struct aicpu_type host;
    struct aicpu_type kernel;
    unsigned depth;
};

static const struct aicpu_difference alike = { 0 };

/* The types differ as wholes. The member that has them fills in the rest. */
static const struct aicpu_difference unlike = { .on_host = "has one type",
                                                .in_kernel = "has another" };

static struct aicpu_difference compare(const struct match *outer, struct aicpu_type host,
                                       struct aicpu_type kernel);

/* Either member may be null, and then its record's place is given. */
static struct aicpu_difference differ(const struct match *match, const json_t *host,
                                      const json_t *kernel, const char *on_host,
                                      const char *in_kernel)
{
    return (struct aicpu_difference){
        .subject = kernel ? show_member(match->kernel, kernel) : show_member(match->host, host),
        .on_host = on_host,
        .in_kernel = in_kernel,
        .host_place = place_of(host ? host : match->host.node),
        .kernel_place = place_of(kernel ? kernel : match->kernel.node),
    };
}

static struct aicpu_difference differ_in_size(struct aicpu_type host, struct aicpu_type kernel)
{
    return (struct aicpu_difference){
        .subject = say("'%s'", show_type(kernel)),
        .on_host = say("takes %s", show_size(size_of(host))),
        .in_kernel = say("takes %s", show_size(size_of(kernel))),
        .host_place = place_of(host.node),
        .kernel_place = place_of(kernel.node),
    };
}

static struct aicpu_difference compare_member_types(const struct match *match, const json_t *host,
                                                    const json_t *kernel)
{
    struct aicpu_difference found = alike;
    if (!is_bit_field(host) && !is_bit_field(kernel))
        found = compare(match, type_of(match->host, host), type_of(match->kernel, kernel));
    else if (bits_of(match->host, host) != bits_of(match->kernel, kernel))
        found = unlike;
    if (found.on_host && !found.subject)
        return differ(match, host, kernel, show_member_type(match->host, host),
                      show_member_type(match->kernel, kernel));
    /* What differs inside a library's type is shown at the user's member of that type. */
    if (found.on_host && !found.host_place.path)
        found.host_place = place_of(host);
    if (found.on_host && !found.kernel_place.path)
        found.kernel_place = place_of(kernel);
    return found;
}

/* A member of the kernel's record whose name the host's lacks. */
static struct aicpu_difference compare_by_position(const struct match *match, const json_t *member,
                                                   size_t index, GHashTable *kernel_indices)
{
    const long long bit = number_of(member, "offset");
    if (is_kind(match->kernel, "union")) {
        /* Either side may have more alternatives. Only anonymous ones can be paired. */
        const json_t *other = json_array_get(members_of(match->host), index);
        return other && !*name_of(other) && !*name_of(member) &&
                       aicpu_layout_is_related(match->memo, type_of(match->host, other),
                                               type_of(match->kernel, member))
                   ? compare_member_types(match, other, member)
                   : alike;
    }
    if (bit < 0 || !bits_of(match->kernel, member) || is_filler(member) ||
        !is_transparent(match->host))
        return alike;
    const json_t *other = member_at(match->host, bit);
    const bool is_there = number_of(other, "offset") == bit;
    if (is_there && is_filler(other))
        return alike;
    const bool is_taken = is_there && has_namesake(kernel_indices, other);
    if (is_there && !is_taken && bits_of(match->host, other) == bits_of(match->kernel, member))
        return compare_member_types(match, other, member);
    if (!is_taken &&
        layout_holds(match->host, bit, type_of(match->kernel, member), number_of(member, "width")))
        return alike;
    struct aicpu_difference found =
        differ(match, is_there ? other : NULL, member, "is missing", show_position(member, index));
    if (is_there && *name_of(other))
        found.in_kernel = say("%s, where the host has '%s',", found.in_kernel, name_of(other));
    return found;
}

/* `earliest` is the index after that of the previous namesake. */
static bool has_moved(const struct match *match, const json_t *host, const json_t *kernel,
                      size_t host_index, size_t earliest)
{
    if (number_of(host, "offset") >= 0 && number_of(kernel, "offset") >= 0)
        return number_of(host, "offset") != number_of(kernel, "offset");
    return host_index < earliest && is_kind(match->host, "struct");
}

static struct aicpu_difference report_move(const struct match *match, size_t host_index,
                                           size_t kernel_index, GHashTable *kernel_indices)
{
    const json_t *host = json_array_get(members_of(match->host), host_index);
    const json_t *kernel = json_array_get(members_of(match->kernel), kernel_index);
    /* A member that only the host has is the cause, if it lies where this one should. */
    const json_t *extra = json_array_get(members_of(match->host), kernel_index);
    const char *on_host = show_position(host, host_index);
    if (kernel_index < host_index && *name_of(extra) && !has_namesake(kernel_indices, extra))
        on_host = say("%s, after '%s',", on_host, name_of(extra));
    return differ(match, host, kernel, on_host, show_position(kernel, kernel_index));
}

static bool has_flexible_end(struct aicpu_type record)
{
    const json_t *members = members_of(record);
    return !size_of(type_of(record, json_array_get(members, json_array_size(members) - 1)));
}

/* Compares the sizes of two records, once the host's is known to have each of the kernel's members.
 */
static struct aicpu_difference compare_sizes(const struct match *match, GHashTable *kernel_indices)
{
    const long long size = size_of(match->kernel);
    if (size_of(match->host) == size || has_flexible_end(match->host) ||
        has_flexible_end(match->kernel))
        return alike;
    for (size_t i = 0; i < json_array_size(members_of(match->host)); i++) {
        const json_t *member = json_array_get(members_of(match->host), i);
        if (!has_namesake(kernel_indices, member) &&
            number_of(member, "offset") + bits_of(match->host, member) > 8 * size)
            return differ(match, member, NULL, show_position(member, i), "is missing");
    }
    return differ_in_size(match->host, match->kernel);
}

static struct aicpu_difference compare_records(const struct match *match)
{
    g_autoptr(GHashTable) host_indices = index_members(match->host);
    g_autoptr(GHashTable) kernel_indices = index_members(match->kernel);
    size_t earliest = 0;
    for (size_t i = 0; i < json_array_size(members_of(match->kernel)); i++) {
        const json_t *member = json_array_get(members_of(match->kernel), i);
        const size_t host_index = index_of(host_indices, member);
        const json_t *namesake = json_array_get(members_of(match->host), host_index);
        struct aicpu_difference found;
        if (!namesake)
            found = compare_by_position(match, member, i, kernel_indices);
        else if (has_moved(match, namesake, member, host_index, earliest))
            found = report_move(match, host_index, i, kernel_indices);
        else
            found = compare_member_types(match, namesake, member);
        /* One side may use some of the bytes that the other side still reserves as padding. */
        if (found.on_host &&
            !(is_filler(member) && is_kind(type_of(match->kernel, member), "array")))
            return found;
        earliest = namesake ? host_index + 1 : earliest;
    }
    return compare_sizes(match, kernel_indices);
}

static struct aicpu_difference compare_enumerators(const struct match *match)
{
    g_autoptr(GHashTable) indices = index_members(match->host);
    const size_t host_count = json_array_size(members_of(match->host));
    const size_t count = json_array_size(members_of(match->kernel));
    for (size_t i = 0; i < count; i++) {
        const json_t *member = json_array_get(members_of(match->kernel), i);
        const size_t index = index_of(indices, member);
        const json_t *namesake = json_array_get(members_of(match->host), index);
        /* A last enumerator often only counts the others. */
        const bool is_count = host_count != count && i == count - 1 && index == host_count - 1;
        if (namesake && !is_count && number_of(namesake, "value") != number_of(member, "value"))
            return differ(match, namesake, member, say("is %lld", number_of(namesake, "value")),
                          say("is %lld", number_of(member, "value")));
    }
    return alike;
}

/* Whether elements of these types are meant to be the same, and are not two views of memory. */
static bool correspond(const struct match *match, struct aicpu_type host, struct aicpu_type kernel)
{
    if (is_record(host) || is_record(kernel))
        return aicpu_layout_is_related(match->memo, host, kernel);
    return is_kind(host, "array") == is_kind(kernel, "array") &&
           (is_byte(host) == is_byte(kernel) || aicpu_layout_is_related(match->memo, host, kernel));
}

static struct aicpu_difference compare_anew(const struct match *match)
{
    const struct aicpu_type host = match->host;
    const struct aicpu_type kernel = match->kernel;
    const bool is_related = aicpu_layout_is_related(match->memo, host, kernel);
    const bool has_same_size = size_of(host) == size_of(kernel);
    if (is_record(host) && is_record(kernel) && (has_same_size || is_related))
        return compare_records(match);

    const bool are_arrays = is_kind(host, "array") && is_kind(kernel, "array");
    const bool are_pointers = is_kind(host, "pointer") && is_kind(kernel, "pointer");
    const bool has_same_elements =
        (are_arrays || are_pointers) && correspond(match, inner(host), inner(kernel));
    const struct aicpu_difference found =
        has_same_elements ? compare(match, inner(host), inner(kernel)) : alike;
    if (found.on_host || !size_of(host) || !size_of(kernel))
        return found;
    if (!has_same_size)
        return unlike;
    if (is_related && is_kind(host, "enum") && is_kind(kernel, "enum"))
        return compare_enumerators(match);
    return has_same_elements || layout_holds(host, 0, kernel, 0) ? alike : unlike;
}

/* A pair that is still being compared counts as equal, which is what ends a recursive type. */
static struct aicpu_difference compare(const struct match *outer, struct aicpu_type host,
                                       struct aicpu_type kernel)
{
    if (size_of(host) < 0 || size_of(kernel) < 0 || outer->depth == MAX_DEPTH)
        return alike;
    struct pair *pair = pair_of(outer->memo, host, kernel);
    if (!pair->is_compared) {
        pair->is_compared = true;
        pair->difference =
            compare_anew(&(struct match){ outer->memo, host, kernel, outer->depth + 1 });
    }
    return pair->difference;
}

const struct aicpu_difference *aicpu_layout_compare(GHashTable *memo, struct aicpu_type host,
                                                    struct aicpu_type kernel)
{
    if (!compare(&(struct match){ .memo = memo }, host, kernel).on_host)
        return NULL;
    struct aicpu_difference *found = &pair_of(memo, host, kernel)->difference;
    if (!found->subject)
        *found = differ_in_size(host, kernel);
    return found;
}
