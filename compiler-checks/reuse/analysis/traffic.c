/* traffic.c: estimates the cache lines that a nest loads, for any order of its loops.
 *
 * The model is a fully associative cache. It keeps the data that a loop reuses if one iteration of
 * that loop fits in it. So a stream of accesses costs its footprint (the lines that it touches) in
 * the outermost such loop, once for each run of that loop. A footprint depends on which loops are
 * fixed and not on their order, so a few footprints serve all orders.
 */
#include <math.h>
#include <stdlib.h>

#include "reuse/analysis/analysis.h"

/* Where bounds depend on a counter, the nest is looked at in so many places along it. */
#define SAMPLES 4

/* Accesses to one array, in one loop, that move together. */
struct stream {
    const char *array;
    unsigned loop;
    loop_set moving;
    double slopes[MAX_LOOPS]; /* bytes for each unit of a counter */
    double size;
    GArray *offsets;
};

struct traffic {
    struct sets *sets;
    const struct nest *nest;
    double line_size;
    double capacity; /* in lines */
    loop_set pinned; /* none, or the loop that stands at the sample whenever it is fixed */
    unsigned sample;
    GArray *streams;
    GHashTable *ranges;     /* by key_of() */
    GHashTable *footprints; /* by key_of(): the total, and then one for each stream */
    loop_set coupled[MAX_LOOPS];
};

struct range {
    double least, most;
};

static void *key_of(const struct traffic *traffic, loop_set fixed, unsigned loop, unsigned other)
{
    const gsize pin = fixed & traffic->pinned
                          ? 1 + traffic->sample + SAMPLES * (unsigned)__builtin_ctz(traffic->pinned)
                          : 0;
    return GSIZE_TO_POINTER((gsize)fixed << 32 | pin << 16 | loop << 8 | other);
}

/* Of a counter around `innermost`, while each fixed one stands in the middle of its own range. */
static struct range range_of(struct traffic *traffic, unsigned innermost, unsigned loop,
                             loop_set fixed)
{
    const struct loop *loops = traffic->nest->loops;
    fixed &= traffic->coupled[loop] & loops[innermost].around;
    void *key = key_of(traffic, fixed, loop, innermost);
    const struct range *known = g_hash_table_lookup(traffic->ranges, key);
    if (known || !sets_within_budget(traffic->sets))
        return known ? *known : (struct range){ 0, 0 };
    g_autoptr(isl_set) set =
        sets_iterations(traffic->sets, innermost, loops[innermost].condition, true);
    FOR_EACH_LOOP(outer, fixed) {
        const bool is_pinned = traffic->pinned >> outer & 1;
        const struct range range =
            range_of(traffic, innermost, outer,
                     is_pinned ? 0 : fixed & (((1U << outer) - 1) | traffic->pinned));
        const double part = is_pinned ? (traffic->sample + 0.5) / SAMPLES : 0.5;
        const double at = floor(range.least + part * (range.most - range.least));
        set =
            isl_set_fix_val(set, isl_dim_set, loops[outer].depth,
                            isl_val_int_from_si(traffic->sets->ctx, (long)CLAMP(at, -1e18, 1e18)));
    }
    struct range range = { sets_least(set, loops[loop].depth), sets_most(set, loops[loop].depth) };
    if (!isfinite(range.least + range.most))
        range = (struct range){ 0, -1 };
    g_hash_table_insert(traffic->ranges, key, g_memdup2(&range, sizeof range));
    return range;
}

static double step_of(const struct traffic *traffic, unsigned loop)
{
    return fabs((double)traffic->nest->loops[loop].step);
}

static double trips(struct traffic *traffic, unsigned innermost, unsigned loop, loop_set fixed)
{
    const struct range range = range_of(traffic, innermost, loop, fixed);
    return floor((range.most - range.least) / step_of(traffic, loop)) + 1;
}

static double iterations(struct traffic *traffic, unsigned innermost, loop_set moving,
                         loop_set fixed)
{
    double count = 1;
    FOR_EACH_LOOP(loop, moving)
        count *= trips(traffic, innermost, loop, fixed | (moving & ((1U << loop) - 1)));
    return count;
}

/* A row whose length only the running program knows is as long as what is used of it. */
static double length_of(struct traffic *traffic, const struct access *access,
                        const struct dimension *dimension)
{
    double used = 1;
    FOR_EACH_LOOP(loop, polynomial_counters(&dimension->index)) {
        const struct range range = range_of(traffic, access->loop, loop, 0);
        used += fabs((double)dimension_coefficient(dimension, loop)) * (range.most - range.least);
    }
    const struct term row = dimension->length;
    const double known = row.coefficient
                             ? (double)row.coefficient * nest_size_of(traffic->nest, row.product)
                             : (double)dimension->declared;
    return known > 0 ? known : used;
}

static void add_access(struct traffic *traffic, const struct access *access)
{
    struct stream stream = { lvalue_array(&access->lvalue), access->loop,
                             .size = (double)access->size };
    double offset = (double)access->lvalue.member_offset;
    double stride = stream.size;
    for (unsigned i = access->lvalue.rank; i--;) {
        const struct dimension *dimension = &access->lvalue.dimensions[i];
        if (dimension->stride)
            stride = (double)dimension->stride;
        else if (i + 1 < access->lvalue.rank)
            stride *= length_of(traffic, access, dimension + 1);
        for (unsigned j = 0; j < dimension->index.count; j++) {
            const struct term term = dimension->index.terms[j];
            const int loop = monomial_counter(term.product);
            *(loop < 0 ? &offset : &stream.slopes[loop]) +=
                stride * (double)term.coefficient *
                nest_size_of(traffic->nest, monomial_symbols(term.product));
        }
    }
    FOR_EACH_LOOP(loop, nest_around(traffic->nest, access))
        stream.moving |= stream.slopes[loop] != 0 ? 1U << loop : 0;

    for (guint i = 0; i < traffic->streams->len; i++) {
        const struct stream *other = &g_array_index(traffic->streams, struct stream, i);
        bool is_same = other->array == stream.array && other->loop == stream.loop;
        FOR_EACH_LOOP(loop, other->moving | stream.moving)
            is_same &= other->slopes[loop] == stream.slopes[loop];
        if (is_same) {
            g_array_append_val(other->offsets, offset);
            return;
        }
    }
    stream.offsets = g_array_append_val(g_array_new(false, false, sizeof offset), offset);
    g_array_append_val(traffic->streams, stream);
}

static void clear_stream(void *stream)
{
    g_array_unref(((struct stream *)stream)->offsets);
}

struct traffic *traffic_new(struct sets *sets, const GArray *accesses,
                            const struct aicpu_reuse_model *model)
{
    struct traffic *traffic = g_new(struct traffic, 1);
    *traffic = (struct traffic){
        .sets = sets,
        .nest = sets->nest,
        .line_size = (double)model->line_size,
        .capacity = (double)model->cache_size / (double)model->line_size,
        .streams = g_array_new(false, false, sizeof(struct stream)),
        .ranges = g_hash_table_new_full(NULL, NULL, NULL, g_free),
        .footprints = g_hash_table_new_full(NULL, NULL, NULL, g_free),
    };
    for (unsigned i = 0; i < sets->nest->loop_count; i++)
        traffic->coupled[i] = nest_coupled(sets->nest, 1U << i);
    g_array_set_clear_func(traffic->streams, clear_stream);
    FOR_EACH_ACCESS(access, accesses)
        if (access->number >= 0)
            add_access(traffic, access);
    return traffic;
}

void traffic_free(struct traffic *traffic)
{
    g_array_unref(traffic->streams);
    g_hash_table_unref(traffic->ranges);
    g_hash_table_unref(traffic->footprints);
    g_free(traffic);
}

/* One way in which a stream moves. */
struct axis {
    double pitch; /* in bytes */
    double count;
    bool is_fixed;
    struct range shifts; /* of the members, in pitches */
};

static int compare_axes(const void *a, const void *b)
{
    const double gap = ((const struct axis *)a)->pitch - ((const struct axis *)b)->pitch;
    return (gap > 0) - (gap < 0);
}

/* A member that the moving loops take to another one's place only lengthens their axes. Returns how
 * many members lie apart from one another. */
static double spread(const struct traffic *traffic, const struct stream *stream, struct axis *axes,
                     unsigned count)
{
    g_autoptr(GHashTable) places = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < stream->offsets->len; i++) {
        double rest =
            g_array_index(stream->offsets, double, i) - g_array_index(stream->offsets, double, 0);
        double apart = 0;
        for (struct axis *axis = axes + count; axis-- > axes;) {
            const double shift = round(rest / axis->pitch);
            if (fabs(shift) >= axis->count)
                continue;
            rest -= shift * axis->pitch;
            apart += axis->is_fixed ? shift * axis->pitch : 0;
            axis->shifts =
                (struct range){ MIN(axis->shifts.least, shift), MAX(axis->shifts.most, shift) };
        }
        g_hash_table_add(places, GSIZE_TO_POINTER((gsize)(gssize)CLAMP(
                                     (apart + rest) / traffic->line_size, -1e18, 1e18)));
    }
    return g_hash_table_size(places);
}

/* Short pitches join up into a run of bytes, and longer ones repeat that run. */
static double footprint(struct traffic *traffic, const struct stream *stream, loop_set fixed)
{
    struct axis axes[MAX_DEPTH];
    unsigned count = 0;
    FOR_EACH_LOOP(loop, stream->moving) {
        const bool is_fixed = fixed >> loop & 1;
        const loop_set outer = is_fixed ? 0 : fixed | (stream->moving & ((1U << loop) - 1));
        axes[count++] = (struct axis){ fabs(stream->slopes[loop]) * step_of(traffic, loop),
                                       trips(traffic, stream->loop, loop, outer),
                                       is_fixed,
                                       { 0, 0 } };
    }
    qsort(axes, count, sizeof *axes, compare_axes);
    double runs = spread(traffic, stream, axes, count);
    double run = stream->size;
    struct axis last = { 0 };
    for (const struct axis *axis = axes; axis < axes + count; axis++) {
        const double more =
            axis->is_fixed ? 0 : MAX(axis->count - 1, 0) + axis->shifts.most - axis->shifts.least;
        if (more == 0)
            continue;
        if (last.pitch == 0 && axis->pitch <= run + traffic->line_size - stream->size) {
            run += axis->pitch * more;
        } else if (axis->pitch < last.pitch * last.count) {
            const double longer = last.count + MIN(axis->pitch / last.pitch, last.count) * more;
            runs *= longer / last.count;
            last.count = longer;
        } else {
            runs *= 1 + more;
            last = (struct axis){ .pitch = axis->pitch, .count = 1 + more };
        }
    }
    return runs * (run + MAX(traffic->line_size - stream->size, 0)) / traffic->line_size;
}

static void widen(struct traffic *traffic, const struct stream *stream, struct range *bytes)
{
    struct range reach = { 0, stream->size };
    FOR_EACH_LOOP(loop, stream->moving) {
        const struct range range = range_of(traffic, stream->loop, loop, 0);
        reach.least += MIN(stream->slopes[loop] * range.least, stream->slopes[loop] * range.most);
        reach.most += MAX(stream->slopes[loop] * range.least, stream->slopes[loop] * range.most);
    }
    for (guint i = 0; i < stream->offsets->len; i++) {
        bytes->least = MIN(bytes->least, reach.least + g_array_index(stream->offsets, double, i));
        bytes->most = MAX(bytes->most, reach.most + g_array_index(stream->offsets, double, i));
    }
}

/* Streams that each sweep one array share it, so together they take no more than it has. */
static double share_of(struct traffic *traffic, const struct stream *stream, loop_set fixed,
                       const double *lines)
{
    struct range bytes = { INFINITY, -INFINITY };
    double sum = 0;
    for (guint i = 0; i < traffic->streams->len && !(stream->moving & fixed); i++) {
        const struct stream *other = &g_array_index(traffic->streams, struct stream, i);
        if (other->array == stream->array && !(other->moving & fixed) && lines[i] > 0) {
            widen(traffic, other, &bytes);
            sum += lines[i];
        }
    }
    return sum > 0 ? MIN(1, ceil((bytes.most - bytes.least) / traffic->line_size) / sum) : 1;
}

/* Of the streams in this loop. It is fixed itself, or else the outermost that moves. */
static const double *footprints(struct traffic *traffic, loop_set fixed, unsigned loop)
{
    double *shared = g_hash_table_lookup(traffic->footprints, key_of(traffic, fixed, loop, 0));
    if (shared)
        return shared;
    const struct stream *streams = (const void *)traffic->streams->data;
    const guint count = traffic->streams->len;
    g_autofree double *alone = g_new0(double, count + 1);
    shared = g_new0(double, count + 1);
    for (guint i = 0; i < count; i++)
        if (!((fixed | 1U << loop) & ~traffic->nest->loops[streams[i].loop].around))
            alone[i] = footprint(traffic, &streams[i], fixed);
    for (guint i = 0; i < count && sets_within_budget(traffic->sets); i++)
        shared[0] += shared[1 + i] = alone[i] * share_of(traffic, &streams[i], fixed, alone);
    g_hash_table_insert(traffic->footprints, key_of(traffic, fixed, loop, 0), shared);
    return shared;
}

/* For each of its iterations. `sequence` has the loops around the stream, in their new order. */
static double miss_rate(struct traffic *traffic, guint index, const uint8_t *sequence)
{
    const unsigned innermost = g_array_index(traffic->streams, struct stream, index).loop;
    const loop_set around = traffic->nest->loops[innermost].around;
    const loop_set pinned = traffic->pinned;
    loop_set fixed = 0;
    for (loop_set next; (next = fixed | 1U << *sequence) != around; fixed = next, sequence++) {
        traffic->pinned = pinned & next;
        if (footprints(traffic, next, *sequence)[0] <= traffic->capacity)
            break;
    }
    traffic->pinned = pinned & fixed;
    return footprints(traffic, fixed, *sequence)[1 + index] /
           MAX(iterations(traffic, innermost, around & ~fixed, fixed), 1);
}

static double mean_miss_rate(struct traffic *traffic, guint index, const uint8_t *sequence)
{
    const unsigned innermost = g_array_index(traffic->streams, struct stream, index).loop;
    const loop_set around = traffic->nest->loops[innermost].around;
    loop_set pinned = 0;
    for (unsigned i = 0; i < loop_set_count(around) && !pinned; i++)
        pinned = traffic->coupled[sequence[i]] & 1U << sequence[i];
    double sum = 0;
    double weights = 0;
    for (traffic->sample = 0; traffic->sample < (pinned ? SAMPLES : 1); traffic->sample++) {
        traffic->pinned = pinned;
        const double weight =
            pinned ? MAX(iterations(traffic, innermost, around & ~pinned, pinned), 1) : 1;
        sum += weight * miss_rate(traffic, index, sequence);
        weights += weight;
    }
    traffic->pinned = 0;
    return sum / weights;
}

static void add_stream(struct traffic *traffic, guint index, const struct order *order,
                       struct estimate *estimate)
{
    const struct stream *stream = &g_array_index(traffic->streams, struct stream, index);
    const loop_set around = traffic->nest->loops[stream->loop].around;
    const double count = iterations(traffic, stream->loop, around, 0);
    uint8_t sequence[MAX_DEPTH] = { 0 };
    unsigned depth = 0;
    for (unsigned i = 0; i < traffic->nest->loop_count; i++)
        if (around >> order->loops[i] & 1)
            sequence[depth++] = order->loops[i];
    estimate->lines += count * mean_miss_rate(traffic, index, sequence);
    estimate->accesses += count * stream->offsets->len;

    for (unsigned i = 0; i < depth * depth; i++) {
        const double outer = fabs(stream->slopes[sequence[i / depth]]);
        estimate->disorder +=
            i / depth < i % depth && outer > 0 && outer < fabs(stream->slopes[sequence[i % depth]]);
    }

    /* A loop over tiles, moved inside those over their elements, does not move at all. */
    while (depth > 1 && trips(traffic, stream->loop, sequence[depth - 1],
                              around & ~(1U << sequence[depth - 1])) < 2)
        depth--;
    const unsigned last = sequence[MAX(depth, 1) - 1];
    const double skipped =
        MIN(fabs(stream->slopes[last]) * step_of(traffic, last), traffic->line_size) - stream->size;
    estimate->jumps += count * MAX(skipped, 0) / traffic->line_size;
}

struct estimate traffic_estimate(struct traffic *traffic, const struct order *order)
{
    struct estimate estimate = { 0 };
    for (guint i = 0; i < traffic->streams->len; i++)
        add_stream(traffic, i, order, &estimate);
    return estimate;
}

double traffic_iterations_in(struct traffic *traffic, unsigned innermost, unsigned loop)
{
    const struct loop *loops = traffic->nest->loops;
    return iterations(traffic, innermost, loops[innermost].around & ~loops[loop].around,
                      loops[loop].around);
}

double traffic_lines_in(struct traffic *traffic, unsigned loop)
{
    return footprints(traffic, traffic->nest->loops[loop].around, loop)[0];
}
