// softmax(Q × Kᵀ / √depth) × V, one tile of keys at a time, so that the whole matrix of scores
// never exists. The cube cores make the two products, and the vector cores do the rest.
#pragma once

#include "kernel_operator.h"
#include "lib/matmul_intf.h"
#include "split.h"

using namespace AscendC;

// What one vector core and its cube core pass to each other, through global memory.
struct Exchange {
    float scores[tile * tile];
    half weights[tile * tile];
    float product[tile * depth];
};

struct Arguments {
    __gm__ half *queries, *keys, *values;
    __gm__ float *result;
    __gm__ Exchange *exchanges;
    __gm__ Job *jobs;
    __gm__ uint32_t *first_jobs;
    TCubeTiling scores_tiling, product_tiling;
};

template <typename T>
__aicore__ GlobalTensor<T> global(__gm__ T *data)
{
    GlobalTensor<T> tensor;
    tensor.SetGlobalBuffer(data);
    return tensor;
}

class Attention
{
    using Halves = MatmulType<TPosition::GM, CubeFormat::ND, half>;
    using Transposed = MatmulType<TPosition::GM, CubeFormat::ND, half, true>;
    using Floats = MatmulType<TPosition::GM, CubeFormat::ND, float>;

    // A row of the result is one repeat. A row's maximum, sum or factor fills one data block.
    static constexpr BinaryRepeatParams with_row_value = { 1, 1, 0, 8, 8, 1 };

    const Arguments &args;
    __gm__ Exchange *exchange;
    TQue<TPosition::VECIN, 1> in;
    TQue<TPosition::VECOUT, 1> out;
    LocalTensor<float> result, maxima, sums, factors;

    __aicore__ LocalTensor<float> load(__gm__ float *from, uint32_t count)
    {
        const auto local = in.AllocTensor<float>();
        DataCopy(local, global(from), count);
        in.EnQue(local);
        return in.DeQue<float>();
    }

    template <typename T>
    __aicore__ void store(__gm__ T *to, const LocalTensor<T> &from, uint32_t count)
    {
        out.EnQue(from);
        auto local = out.DeQue<T>();
        DataCopy(global(to), local, count);
        out.FreeTensor(local);
    }

    // Turns a tile of scores into weights. If it raises a row's maximum, `factors` says how much
    // smaller that makes the row's earlier weights.
    __aicore__ void weigh(uint32_t queries, uint32_t keys, bool is_first)
    {
        auto scores = load(exchange->scores, queries * tile);
        Muls(scores, scores, 1 / sqrt(float(depth)), queries * tile);
        const SoftMaxShapeInfo shape = { queries, tile, queries, keys };
        const SoftMaxTiling tiling =
            SoftMaxFlashV2TilingFunc(shape, sizeof(float), sizeof(float), 32 * 1024, !is_first);
        if (is_first)
            SoftmaxFlashV2<float, false>(scores, sums, maxima, scores, factors, sums, maxima,
                                         tiling, shape);
        else
            SoftmaxFlashV2<float, true>(scores, sums, maxima, scores, factors, sums, maxima, tiling,
                                        shape);

        const auto weights = out.AllocTensor<half>();
        Cast(weights, scores, RoundMode::CAST_RINT, queries * tile);
        in.FreeTensor(scores);
        store(exchange->weights, weights, queries * tile);

        // The cube core must not hear of the weights before they have arrived.
        const TEventID stored = GetTPipePtr()->FetchEventID(HardEvent::MTE3_S);
        SetFlag<HardEvent::MTE3_S>(stored);
        WaitFlag<HardEvent::MTE3_S>(stored);
    }

    __aicore__ void accumulate(uint32_t queries, bool is_first)
    {
        auto product = load(exchange->product, queries * depth);
        if (is_first)
            Duplicate(result, 0.0f, queries * depth);
        else
            Mul(result, result, factors, depth, queries, with_row_value);
        Add(result, result, product, queries * depth);
        in.FreeTensor(product);
    }

public:
    Matmul<Halves, Transposed, Floats> scorer;
    Matmul<Halves, Halves, Floats> mixer;

    __aicore__ explicit Attention(const Arguments &arguments) : args(arguments) {}

    __aicore__ void allocate(TPipe &pipe)
    {
        exchange = args.exchanges + GetBlockIdx();
        TBuf<> state;
        pipe.InitBuffer(in, 2, tile * tile * sizeof(float));
        pipe.InitBuffer(out, 2, tile * depth * sizeof(float));
        pipe.InitBuffer(state, tile * (depth + 3 * 8) * sizeof(float));
        result = state.Get<float>();
        maxima = result[tile * depth];
        sums = maxima[tile * 8];
        factors = sums[tile * 8];
    }

    __aicore__ void run(const Job job)
    {
        for (uint32_t done = 0; done < job.keys; done += tile) {
            const uint32_t keys = Std::min(tile, job.keys - done),
                           at = (job.first_key + done) * depth;
            scorer.SetTail(job.queries, keys, depth);
            scorer.SetTensorA(global(args.queries + job.first_query * depth));
            scorer.SetTensorB(global(args.keys + at), true);
            scorer.IterateAll(global(exchange->scores));
            scorer.End();
            weigh(job.queries, keys, done == 0);

            mixer.SetTail(job.queries, depth, keys);
            mixer.SetTensorA(global(exchange->weights));
            mixer.SetTensorB(global(args.values + at));
            mixer.IterateAll(global(exchange->product));
            mixer.End();
            accumulate(job.queries, done == 0);
        }
        const auto normalized = out.AllocTensor<float>();
        Div(normalized, result, sums, depth, job.queries, with_row_value);
        store(args.result + job.first_query * depth, normalized, job.queries * depth);
    }
};

__global__ __mix__(1, 2) void flash_attention(__kfc_workspace__ GM_ADDR workspace, Arguments args)
{
    TPipe pipe;
    Attention attention(args);
    REGIST_MATMUL_OBJ(&pipe, GetSysWorkSpacePtr(), attention.scorer, &args.scores_tiling,
                      attention.mixer, &args.product_tiling);
    attention.allocate(pipe);
    const int64_t core = GetBlockIdx();
    for (uint32_t i = args.first_jobs[core]; i < args.first_jobs[core + 1]; i++) {
        const __gm__ Job &job = args.jobs[i];
        attention.run({ job.first_query, job.queries, job.first_key, job.keys });
    }
}
