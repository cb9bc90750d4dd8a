/* cube_registers.h: the state that the cube unit's calls keep from one call to the next. */
#ifndef AICPU_AICORE_STATE_CUBE_REGISTERS_H
#define AICPU_AICORE_STATE_CUBE_REGISTERS_H

#include <aicpu/aicore/image_abi.h>

/* The fractals in the largest L0C of any product. */
#define MAX_L0C_FRACTALS 256

/* The shape of a feature map. */
struct map_register {
    bool is_set;
    uint16_t height, width;
    uint8_t pads[4]; /* left, right, top and bottom */
};

/* The registers that the 3D form of LoadData reads. */
struct load3d_registers {
    struct map_register maps[2]; /* FMATRIX_LEFT and FMATRIX_RIGHT */
    uint32_t pad_bits;           /* the value of a padding element */
    uint32_t boundary;           /* addresses in L1 wrap around here, unless it is 0 */
    uint16_t repeat_stride;
    uint8_t repeat_time, repeat_mode;
    uint16_t to_stride; /* dav-3510's dstStride, in fractals; 0 if it has not been set */
};

/* The arguments of SetFixpipeNz2ndFlag. */
struct batch_register {
    uint32_t matrices, from_stride, to_stride;
};

/* The registers that a DataCopy out of L0C reads. */
struct fixpipe_registers {
    bool has_word, has_table, has_batch; /* whether a call has set each of the three below */
    uint64_t word;                       /* for scalar quantisation */
    struct aicore_tensor_view table;     /* a word for each column, for vector quantisation */
    struct batch_register batch;
};

struct mmad_registers {
    bool is_hf32;
    bool hf32_ties_go_to_zero;            /* and otherwise to the even value */
    uint8_t unit_flags[MAX_L0C_FRACTALS]; /* see cube/unit_flag.h */
};

#endif
