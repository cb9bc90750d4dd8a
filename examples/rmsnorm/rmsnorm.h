// Divides each row by its root mean square, and multiplies it by the weights. The rows have
// different lengths, and lie one after the other with no padding.
#pragma once

#include "kernel_operator.h"
#include "plan.h"

constexpr float epsilon = 1e-6f;

class RmsNorm
{
    using Position = AscendC::TPosition;

    AscendC::TPipe pipe;
    AscendC::TQue<Position::VECIN, 1> in;
    AscendC::TQue<Position::VECOUT, 1> out;
    AscendC::TBuf<> wide_buffer, square_buffer, weight_buffer, work_buffer, sum_buffer;

    __aicore__ AscendC::LocalTensor<half> load(__gm__ half *from, uint32_t length)
    {
        AscendC::GlobalTensor<half> global;
        global.SetGlobalBuffer(from, length);
        auto local = in.AllocTensor<half>();
        AscendC::DataCopyPad(local, global, bytes(length), {});
        in.EnQue(local);
        return in.DeQue<half>();
    }

    __aicore__ void load_as_float(const AscendC::LocalTensor<float> &to, __gm__ half *from,
                                  uint32_t length)
    {
        auto narrow = load(from, length);
        AscendC::Cast(to, narrow, AscendC::RoundMode::CAST_NONE, length);
        in.FreeTensor(narrow);
    }

    __aicore__ void store_as_half(__gm__ half *to, const AscendC::LocalTensor<float> &from,
                                  uint32_t length)
    {
        auto narrow = out.AllocTensor<half>();
        AscendC::Cast(narrow, from, AscendC::RoundMode::CAST_RINT, length);
        out.EnQue(narrow);

        AscendC::GlobalTensor<half> global;
        global.SetGlobalBuffer(to, length);
        narrow = out.DeQue<half>();
        AscendC::DataCopyPad(global, narrow, bytes(length));
        out.FreeTensor(narrow);
    }

    __aicore__ static AscendC::DataCopyExtParams bytes(uint32_t length)
    {
        return { 1, uint32_t(length * sizeof(half)), 0, 0, 0 };
    }

public:
    __aicore__ explicit RmsNorm(__gm__ half *weights)
    {
        pipe.InitBuffer(in, 2, longest_row * sizeof(half));
        pipe.InitBuffer(out, 2, longest_row * sizeof(half));
        pipe.InitBuffer(wide_buffer, longest_row * sizeof(float));
        pipe.InitBuffer(square_buffer, longest_row * sizeof(float));
        pipe.InitBuffer(weight_buffer, longest_row * sizeof(float));
        pipe.InitBuffer(work_buffer, longest_row * sizeof(float));
        pipe.InitBuffer(sum_buffer, 32);
        load_as_float(weight_buffer.Get<float>(), weights, longest_row);
    }

    __aicore__ void normalize(__gm__ half *to, __gm__ half *from, uint32_t length)
    {
        const auto row = wide_buffer.Get<float>(), squares = square_buffer.Get<float>();
        const auto sum = sum_buffer.Get<float>();
        load_as_float(row, from, length);
        AscendC::Mul(squares, row, row, length);
        AscendC::ReduceSum(sum, squares, work_buffer.Get<float>(), length);
        const float mean = sum.GetValue(0) / float(int32_t(length));
        AscendC::Muls(row, row, 1 / sqrt(mean + epsilon), length);
        AscendC::Mul(row, row, weight_buffer.Get<float>(), length);
        store_as_half(to, row, length);
    }
};

__global__ __vector__ void rms_norm(__gm__ half *to, __gm__ half *from, __gm__ half *weights,
                                    __gm__ uint32_t *offsets, __gm__ uint32_t *first_rows)
{
    RmsNorm norm(weights);
    const int64_t core = AscendC::GetBlockIdx();
    for (uint32_t row = first_rows[core]; row < first_rows[core + 1]; row++)
        if (const uint32_t length = offsets[row + 1] - offsets[row])
            norm.normalize(to + offsets[row], from + offsets[row], length);
}
