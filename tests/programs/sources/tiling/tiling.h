/* A tiling as the host defines it, and the plain struct as which a kernel reads it. */
#include "register/tilingdata_base.h"

namespace optiling
{
BEGIN_TILING_DATA_DEF(Part)
TILING_DATA_FIELD_DEF(uint16_t, rows);
TILING_DATA_FIELD_DEF_ARR(uint16_t, 3, sizes)
END_TILING_DATA_DEF;
REGISTER_TILING_DATA_CLASS(PartOp, Part)

BEGIN_TILING_DATA_DEF(Whole)
TILING_DATA_FIELD_DEF_STRUCT(Part, part);
TILING_DATA_FIELD_DEF(uint8_t, mode);
TILING_DATA_FIELD_DEF(int64_t, length);
TILING_DATA_FIELD_DEF_STRUCT(TCubeTiling, cube);
TILING_DATA_FIELD_DEF(float, scale);
END_TILING_DATA_DEF;
REGISTER_TILING_DATA_CLASS(Scale2, Whole)
REGISTER_TILING_DATA_CLASS(Scale2_10, Part);
} // namespace optiling

struct PlainPart {
    uint16_t rows, sizes[3];
};

struct Plain {
    PlainPart part;
    uint8_t mode;
    int64_t length;
    TCubeTiling cube;
    float scale;
};

inline optiling::Whole make_tiling()
{
    const uint16_t sizes[] = { 4, 5, 6, 7 };
    optiling::Whole tiling;
    tiling.part.set_rows(3);
    tiling.part.set_sizes(sizes);
    tiling.set_length(INT64_C(1) << 40);
    tiling.cube.set_M(32);
    tiling.set_scale(0.5F);
    return tiling;
}
