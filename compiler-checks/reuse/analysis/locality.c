/* locality.c: finds self reuse, where one access touches the same element or cache line again. It
 * follows from the access matrix, which has a row for each subscript and a column for each loop. */
#include <isl/mat.h>
#include <isl/val.h>
#include <math.h>

#include "findings/json.h"
#include "reuse/analysis/analysis.h"

// NOLINTBEGIN(bugprone-macro-parentheses)
#define FOR_EACH_SHOWN(dimension, lvalue)                                                          \
    for (const struct dimension *dimension = (lvalue)->dimensions;                                 \
         dimension < (lvalue)->dimensions + (lvalue)->rank; dimension++)                           \
        if (!dimension->is_implicit)
// NOLINTEND(bugprone-macro-parentheses)

/* With a column for each loop around the access, and without its last `dropped` rows. */
static isl_mat *matrix_of(const struct analysis *analysis, const struct access *access,
                          unsigned dropped)
{
    const struct nest *nest = analysis->nest;
    const unsigned rows = access->lvalue.rank - dropped;
    isl_mat *matrix = isl_mat_alloc(analysis->sets.ctx, rows, nest->loops[access->loop].depth + 1);
    for (unsigned row = 0; row < rows; row++)
        FOR_EACH_LOOP(loop, nest_around(nest, access))
            matrix = isl_mat_set_element_val(
                matrix, (int)row, (int)nest->loops[loop].depth,
                isl_val_int_from_si(analysis->sets.ctx,
                                    dimension_coefficient(&access->lvalue.dimensions[row], loop)));
    return matrix;
}

/* A basis, each vector of which leads forward. Takes the matrix. */
static json_t *null_space(const struct nest *nest, const struct access *access, isl_mat *matrix)
{
    json_t *basis = json_array();
    isl_mat *kernel = isl_mat_right_kernel(matrix);
    for (int column = 0; column < isl_mat_cols(kernel); column++) {
        json_t *vector = json_array();
        long sign = 0;
        for (unsigned loop = 0; loop < nest->loop_count; loop++) {
            isl_val *value =
                nest_around(nest, access) >> loop & 1
                    ? isl_mat_get_element_val(kernel, (int)nest->loops[loop].depth, column)
                    : NULL;
            const long component = value ? isl_val_get_num_si(value) : 0;
            sign = sign ? sign : (component > 0) - (component < 0);
            json_array_append_new(vector, json_integer(sign * component));
            isl_val_free(value);
        }
        json_array_append_new(basis, vector);
    }
    isl_mat_free(kernel);
    return basis;
}

static void add_function(const struct nest *nest, const struct access *access, json_t *report)
{
    json_t *matrix = json_array();
    json_t *offsets = json_array();
    FOR_EACH_SHOWN(dimension, &access->lvalue)
    {
        json_t *row = json_array();
        for (unsigned loop = 0; loop < nest->loop_count; loop++)
            json_array_append_new(row, json_integer(dimension_coefficient(dimension, loop)));
        json_array_append_new(matrix, row);
        const struct polynomial offset = polynomial_offset(&dimension->index);
        json_array_append_new(offsets, polynomial_is_constant(&offset)
                                           ? json_integer(polynomial_coefficient(&offset, 0))
                                           : aicpu_json_text(nest_spell(nest, &offset)));
    }
    json_object_update_new(report, json_pack("{so so}", "matrix", matrix, "offset", offsets));
}

/* In bytes, for one step of the loop; NaN where only the running program knows. */
static double stride_of(const struct nest *nest, const struct access *access, unsigned loop)
{
    double stride = 0;
    FOR_EACH_SHOWN(dimension, &access->lvalue)
    if (dimension_coefficient(dimension, loop))
        stride += (double)dimension_coefficient(dimension, loop) *
                  (dimension->stride ? (double)dimension->stride : NAN);
    return stride * (double)nest->loops[loop].step;
}

/* The loop's unit vector is in the truncated matrix's null space, and its stride is short. */
static bool stays_in_line(const struct analysis *analysis, const struct access *access,
                          unsigned loop)
{
    for (unsigned i = 0; i + 1 < access->lvalue.rank; i++)
        if (dimension_coefficient(&access->lvalue.dimensions[i], loop))
            return false;
    return fabs(stride_of(analysis->nest, access, loop)) < (double)analysis->model->line_size;
}

static json_t *describe_access(struct analysis *analysis, const struct access *access)
{
    const struct nest *nest = analysis->nest;
    json_t *report = json_pack("{so so si sb}", "text", aicpu_json_text(access->text), "array",
                               aicpu_json_text(access->lvalue.name), "line", access->line, "write",
                               access->is_write);
    add_function(nest, access, report);
    json_t *directions = null_space(nest, access, matrix_of(analysis, access, 0));
    json_auto_t *in_row = null_space(nest, access, matrix_of(analysis, access, 1));
    json_t *spatial = json_array();
    FOR_EACH_LOOP(loop, nest_around(nest, access))
        if (stays_in_line(analysis, access, loop))
            json_array_append_new(spatial, aicpu_json_text(nest->loops[loop].name));
    g_autoptr(isl_set) again =
        json_array_size(directions)
            ? sets_forward(sets_distances(&analysis->sets, access, access, 0), false)
            : NULL;
    const int depth = (int)nest->loops[access->loop].depth + 1;
    const int nullity = (int)json_array_size(directions);
    json_object_update_new(
        report, json_pack("{si si si so sb si sb so so}", "loop", access->loop, "rank",
                          depth - nullity, "self_temporal", nullity, "directions", directions,
                          "revisits", again && sets_exist(again), "truncated_rank",
                          depth - (int)json_array_size(in_row), "self_spatial",
                          stays_in_line(analysis, access, access->loop), "spatial_loops", spatial,
                          "stride", report_count(stride_of(nest, access, access->loop))));
    return report;
}

json_t *locality_of_accesses(struct analysis *analysis)
{
    json_t *reports = json_array();
    FOR_EACH_ACCESS(access, analysis->nest->accesses)
        if (access->number >= 0 && sets_within_budget(&analysis->sets))
            json_array_append_new(reports, describe_access(analysis, access));
    return reports;
}
