// This header relies on its includer for kernel_operator.h.
#pragma once

__aicore__ inline void stage(const AscendC::LocalTensor<float> &tensor)
{
    AscendC::Sigmoid(tensor, tensor, 8);
}
