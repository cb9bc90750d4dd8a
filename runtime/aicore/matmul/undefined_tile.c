#include "aicore/matmul/undefined_tile.h"

#include "aicore/undefined/operand.h"

/* The causes of the rows come first, and then those of the columns. */
static aicpu_cause *causes_of(struct tile_sums sums)
{
    return (aicpu_cause *)(sums.sums + sums.tile->rows * sums_pitch(sums.tile));
}

void undefined_tile_clear(struct tile_sums sums)
{
    fill_causes(causes_of(sums), sums.tile->rows + sums.tile->columns, 0);
}

static bool is_defined(struct aicore *core, const struct layout *layout, struct area area)
{
    struct footprint pieces[MAX_PIECES];
    for (size_t i = layout_pieces(layout, area, ACCESS_READ, pieces); i--;)
        if (!operand_is_defined(core, &pieces[i]))
            return false;
    return true;
}

static size_t row_pieces(const struct layout *layout, struct area area, size_t row,
                         enum access access, struct footprint pieces[MAX_PIECES])
{
    return layout_pieces(layout, (struct area){ area.row + row, area.column, 1, area.columns },
                         access, pieces);
}

/* Kernels pad k with zeros in only one of the two factors, which cancels the other's padding. */
static bool is_cancelled(const struct aicore_matmul_tile *tile, const struct tile_source *source,
                         size_t k)
{
    const struct aicore_float_matrix *other = source->other;
    if (!other)
        return false;
    const bool has_k_down = other->is_transposed != source->is_left;
    const size_t pitch = (size_t)other->pitch;
    for (size_t i = 0; i < (source->is_left ? tile->columns : tile->rows); i++)
        if (other->data[has_k_down ? k * pitch + i : i * pitch + k] != 0)
            return false;
    return true;
}

static void add_row(struct aicore *core, struct tile_sums sums, const struct tile_source *source,
                    size_t row)
{
    aicpu_cause *lines = causes_of(sums) + (source->is_left ? 0 : sums.tile->rows);
    struct footprint pieces[MAX_PIECES];
    const size_t count = row_pieces(source->layout, source->area, row, ACCESS_READ, pieces);
    for (size_t i = 0, column = 0; i < count; i++) {
        const struct causes causes = operand_load(core, &pieces[i], SCRATCH_CAUSES);
        const size_t size = entries_per_element(&pieces[i]);
        for (size_t at = 0; at < causes.count; at += size, column++) {
            const aicpu_cause cause = common_cause(causes.entries + at, size);
            aicpu_cause *line = &lines[source->has_k_down ? column : row];
            if (cause && !*line &&
                !is_cancelled(sums.tile, source, source->has_k_down ? row : column))
                *line = cause;
        }
    }
}

void undefined_tile_add(struct aicore *core, struct tile_sums sums,
                        const struct tile_source *source)
{
    if (is_defined(core, source->layout, source->area))
        return;
    for (size_t row = 0; row < source->area.rows; row++)
        add_row(core, sums, source, row);
}

/* An atomic store keeps the cause that its target has. */
static void store_row(struct aicore *core, const struct footprint *pieces, size_t count,
                      aicpu_cause of_row, const aicpu_cause *of_columns)
{
    for (const struct footprint *piece = pieces; piece < pieces + count; piece++) {
        const struct causes causes = piece->access == ACCESS_UPDATE
                                         ? operand_load(core, piece, SCRATCH_CAUSES)
                                         : operand_blank(core, piece, SCRATCH_CAUSES);
        const size_t size = entries_per_element(piece);
        for (size_t at = 0; at < causes.count; at += size, of_columns++)
            if (!causes.entries[at] && (of_row || *of_columns))
                fill_causes(causes.entries + at, size, of_row ? of_row : *of_columns);
        operand_store(core, piece, causes.entries, NULL);
    }
}

void undefined_tile_store(struct aicore *core, struct tile_sums sums, const struct layout *c,
                          struct area area, enum access access)
{
    const aicpu_cause *lines = causes_of(sums);
    if (!any_cause(lines, area.rows + area.columns) &&
        (access != ACCESS_UPDATE || is_defined(core, c, area)))
        return;
    for (size_t row = 0; row < area.rows; row++) {
        struct footprint pieces[MAX_PIECES];
        const size_t count = row_pieces(c, area, row, access, pieces);
        store_row(core, pieces, count, lines[row], lines + area.rows);
    }
}
