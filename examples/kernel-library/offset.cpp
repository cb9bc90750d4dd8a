// Each block adds a number to its own BLOCK_LENGTH values.
#include "kernel_operator.h"

extern "C" __global__ __aicore__ void offset(GM_ADDR values, float amount)
{
    using namespace AscendC;
    GlobalTensor<float> part;
    part.SetGlobalBuffer((__gm__ float *)values + GetBlockIdx() * BLOCK_LENGTH, BLOCK_LENGTH);

    TPipe pipe;
    TQue<TPosition::VECIN, 1> inputs;
    TQue<TPosition::VECOUT, 1> outputs;
    pipe.InitBuffer(inputs, 1, BLOCK_LENGTH * sizeof(float));
    pipe.InitBuffer(outputs, 1, BLOCK_LENGTH * sizeof(float));

    LocalTensor<float> input = inputs.AllocTensor<float>();
    DataCopy(input, part, BLOCK_LENGTH);
    inputs.EnQue(input);

    input = inputs.DeQue<float>();
    LocalTensor<float> output = outputs.AllocTensor<float>();
    Adds(output, input, amount, BLOCK_LENGTH);
    outputs.EnQue(output);
    inputs.FreeTensor(input);

    output = outputs.DeQue<float>();
    DataCopy(part, output, BLOCK_LENGTH);
    outputs.FreeTensor(output);
}
