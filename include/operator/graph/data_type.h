/* data_type.h: the graph engine's element types, which the host's tiling functions take too. */
#ifndef AICPU_GRAPH_DATA_TYPE_H
#define AICPU_GRAPH_DATA_TYPE_H
#pragma GCC system_header

#include "../aicpu_operator_types.h"

namespace ge
{

/* A kernel may have these names as macros, from aicpu_dtype_numbers.h. */
enum DataType : int {
#ifndef DT_FLOAT
    AICPU_DATA_TYPES(AICPU_DATA_TYPE_ENUMERATOR) DT_BF16 = DT_BFLOAT16
#endif
};

} // namespace ge

#endif
