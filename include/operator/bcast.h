/* bcast.h: broadcasts the shapes of two inputs, as NumPy does. The shorter shape gets leading 1s,
 * and two dimensions agree if they are equal or one of them is 1. */
#ifndef AICPU_OPERATOR_BCAST_H
#define AICPU_OPERATOR_BCAST_H
#pragma GCC system_header

#include "aicpu_operator_log.h"
#include "cpu_context.h"

namespace aicpu
{

enum class BcastShapeType {
    SAME_SHAPE = 0,
    X_ONE_ELEMENT = 1,
    Y_ONE_ELEMENT = 2,
    DIFF_SHAPE = 3
};

struct BCalcInfo {
    Tensor *input_0 = nullptr;
    Tensor *input_1 = nullptr;
    Tensor *output = nullptr;
    std::vector<int64_t> reshape_0, reshape_1, shape_out, bcast_0, bcast_1, x_indexes, y_indexes;
};

class Bcast
{
    using Dims = std::vector<int64_t>;

public:
    Bcast() = default;

    /* Here two scalars give the shape {1}. */
    Bcast(const Dims &x, const Dims &y) { Init(x, y, 1); }

    /* Here they stay scalars. Returns a KERNEL_STATUS value. */
    uint32_t GenerateBcastInfo(const BCalcInfo &info)
    {
        is_valid_ = info.input_0 && info.input_1;
        if (is_valid_)
            Init(info.input_0->GetTensorShape()->GetDimSizes(),
                 info.input_1->GetTensorShape()->GetDimSizes(), 0);
        return is_valid_ ? 0 : 1;
    }

    bool IsValid() const { return is_valid_; }

    /* All five have one length: the padded shapes, how often each repeats, and the result. */
    const Dims &XReshape() const { return x_.shape; }
    const Dims &YReshape() const { return y_.shape; }
    const Dims &XBcast() const { return x_.repeats; }
    const Dims &YBcast() const { return y_.repeats; }
    const Dims &ResultShape() const { return result_; }

    void GetBcastVec(BCalcInfo &info) const
    {
        info.reshape_0 = x_.shape;
        info.reshape_1 = y_.shape;
        info.bcast_0 = x_.repeats;
        info.bcast_1 = y_.repeats;
        info.shape_out = result_;
    }

    /* From a row-major index of the result to that of an input. */
    int64_t GetBroadcastXIndex(int64_t index) const { return IndexIn(x_, index); }
    int64_t GetBroadcastYIndex(int64_t index) const { return IndexIn(y_, index); }

    /* The same for every index of the result. */
    void BCastIndexes(Dims &x_indexes, Dims &y_indexes) const
    {
        int64_t count = is_valid_;
        for (const int64_t dim : result_)
            count *= std::max<int64_t>(dim, 0);
        x_indexes.resize(static_cast<size_t>(count));
        y_indexes.resize(static_cast<size_t>(count));
        for (size_t i = 0; i < x_indexes.size(); i++) {
            x_indexes[i] = IndexIn(x_, static_cast<int64_t>(i));
            y_indexes[i] = IndexIn(y_, static_cast<int64_t>(i));
        }
    }

private:
    struct Operand {
        Dims shape;
        Dims repeats;
        bool is_repeated = false;
    };

    void Init(const Dims &x, const Dims &y, size_t least_rank)
    {
        const size_t rank = std::max({ x.size(), y.size(), least_rank });
        Pad(x_, x, rank);
        Pad(y_, y, rank);
        result_ = x_.shape;
        is_valid_ = true;
        for (size_t i = 0; i < rank && is_valid_; i++) {
            if (x_.shape[i] == y_.shape[i])
                continue;
            Operand &repeated = x_.shape[i] == 1 ? x_ : y_;
            is_valid_ = repeated.shape[i] == 1;
            repeated.repeats[i] = result_[i] = x_.shape[i] == 1 ? y_.shape[i] : x_.shape[i];
            repeated.is_repeated = true;
            if (!is_valid_)
                AICPU_OP_LOG(
                    AICPU_OP_ERROR,
                    "the shapes do not broadcast: dimension %zu is %ld in one and %ld in the other",
                    i, x_.shape[i], y_.shape[i]);
        }
    }

    static void Pad(Operand &operand, const Dims &dims, size_t rank)
    {
        operand.shape.assign(rank - dims.size(), 1);
        operand.shape.insert(operand.shape.end(), dims.begin(), dims.end());
        operand.repeats.assign(rank, 1);
        operand.is_repeated = false;
    }

    int64_t IndexIn(const Operand &operand, int64_t index) const
    {
        if (!operand.is_repeated)
            return index;
        int64_t found = 0;
        int64_t stride = 1;
        for (size_t i = result_.size(); i-- && result_[i] > 0; index /= result_[i]) {
            if (operand.shape[i] != 1)
                found += index % result_[i] * stride;
            stride *= operand.shape[i];
        }
        return found;
    }

    Operand x_;
    Operand y_;
    Dims result_;
    bool is_valid_ = true;
};

} // namespace aicpu

#endif
