// Correct operators, in the styles that real ones use. The checker must report none of them.
#include <atomic>
#include <cerrno>
#include <mutex>
#include <numeric>
#include <set>
#include <thread>

#include "cpu_kernel.h"
#include "cpu_kernel_utils.h"
#include "cust_op/cust_cpu_utils.h"
#include "driver/ascend_hal.h"
#include "exe_graph/runtime/shape.h"
#include "securec.h"
#include "utils/bcast.h"
#include "utils/kernel_util.h"

namespace
{
const char *const kAdd = "Add";
const char *const kSum = "Sum";
const char *const kPositives = "Positives";
const char *const kDescribe = "Describe";

// Its nodes are allocated on the host's heap, before any kernel runs.
const std::map<std::string, int64_t> kScales = { { "once", 1 }, { "twice", 2 } };
} // namespace

namespace aicpu
{

// Some projects declare it again.
__attribute__((weak)) bool RegistCpuKernelV2(const std::string &, const KERNEL_CREATOR_FUN &);

class AddKernel : public CpuKernel
{
public:
    uint32_t Compute(CpuKernelContext &ctx) override
    {
        KERNEL_HANDLE_ERROR(NormalCheck(ctx, INPUT_NUM2, INPUT_NUM1), "[%s] check failed.", kAdd)
        KERNEL_HANDLE_ERROR(NormalMathCheck(ctx));
        const DataType type = ctx.Input(kFirstInputIndex)->GetDataType();
        KERNEL_CHECK_FALSE(type == DT_INT32, KERNEL_STATUS_PARAM_INVALID, "%s is not supported, %s",
                           DTypeStr(type), 7)
        auto x_shape = ctx.Input(0)->GetTensorShape()->GetDimSizes();
        auto y_shape = ctx.Input(1)->GetTensorShape()->GetDimSizes();
        Bcast bcast(x_shape, y_shape);
        if (!bcast.IsValid())
            return KERNEL_STATUS_PARAM_INVALID;
        CUST_KERNEL_LOG_INFO(ctx, "adding in the shape %s",
                             VectorToString(bcast.ResultShape()).c_str());

        x_ = PtrToPtr<void, int32_t>(ctx.Input(0)->GetData());
        const int64_t total = ctx.Output(0)->NumElements();
        const int64_t cores = std::max(1U, CpuKernelUtils::GetCPUNum(ctx) - kResvCpuNum);
        return CpuKernelUtils::ParallelFor(
            ctx, total, total / cores, [&](int64_t begin, int64_t end) {
                const auto *y = static_cast<int32_t *>(ctx.Input(1)->GetData());
                auto *sum = static_cast<int32_t *>(ctx.Output(0)->GetData());
                for (int64_t i = begin; i < end; i++)
                    sum[i] = x_[bcast.GetBroadcastXIndex(i)] + y[bcast.GetBroadcastYIndex(i)];
            });
    }

private:
    const int32_t *x_ = nullptr;
};

// Sums its input in each of several ways, one for each element of its output.
class SumKernel : public CpuKernel
{
public:
    uint32_t Compute(CpuKernelContext &ctx) override
    {
        ctx_ = &ctx;
        x_ = static_cast<int32_t *>(ctx.Input(0)->GetData());
        total_ = ctx.Input(0)->NumElements();
        const int64_t sums[] = { UnderAMutex(),    InAnAtomic(), InParts(),
                                 InThreadLocals(), Nested(),     OnAThread() };
        return memcpy_s(ctx.Output(0)->GetData(), ctx.Output(0)->GetDataSize(), sums,
                        sizeof sums) == EOK
                   ? KERNEL_STATUS_OK
                   : KERNEL_STATUS_INNER_ERROR;
    }

private:
    void Loop(int64_t total, const std::function<void(int64_t, int64_t)> &work) const
    {
        CpuKernelUtils::ParallelFor(*ctx_, total, 1, work);
    }

    int64_t UnderAMutex()
    {
        std::mutex mutex;
        Loop(total_, [&](int64_t begin, int64_t end) {
            const std::multiset<int32_t> own(x_ + begin, x_ + end);
            const std::lock_guard<std::mutex> lock(mutex);
            seen_.insert(seen_.end(), own.begin(), own.end());
        });
        return std::accumulate(seen_.begin(), seen_.end(), int64_t(0));
    }

    int64_t InAnAtomic() const
    {
        std::atomic<int64_t> sum(0);
        Loop(total_, [&](int64_t begin, int64_t end) {
            static const std::vector<int64_t> scale(1, kScales.at("once"));
            for (int64_t i = begin; i < end; i++)
                sum.fetch_add(x_[i] * scale[0], std::memory_order_relaxed);
        });
        return sum;
    }

    // Two loops, of which the second reads what other ranges of the first have written.
    int64_t InParts() const
    {
        std::vector<std::string> texts(total_);
        std::vector<int16_t> parts(total_);
        Loop(total_, [&](int64_t begin, int64_t end) {
            for (int64_t i = begin; i < end; i++)
                texts[i] = std::string(20, ' ') + FmtToStr(x_[i]);
        });
        Loop(total_, [&](int64_t begin, int64_t end) {
            for (int64_t i = begin; i < end; i++) {
                errno = 0;
                parts[i] = int16_t(strtol(texts[total_ - 1 - i].c_str(), nullptr, 10));
            }
        });
        return std::accumulate(parts.begin(), parts.end(), int64_t(0));
    }

    int64_t InThreadLocals() const
    {
        std::vector<int64_t> parts(total_);
        Loop(total_, [&](int64_t begin, int64_t end) {
            thread_local std::vector<int32_t> scratch;
            scratch.assign(x_ + begin, x_ + end);
            parts[begin] = std::accumulate(scratch.begin(), scratch.end(), int64_t(0));
        });
        return std::accumulate(parts.begin(), parts.end(), int64_t(0));
    }

    int64_t Nested() const
    {
        std::vector<int64_t> parts(total_);
        Loop(total_, [&](int64_t begin, int64_t end) {
            int64_t halves[2] = {};
            Loop(2, [&](int64_t half, int64_t) {
                for (int64_t i = begin + half; i < end; i += 2)
                    halves[half] += x_[i];
            });
            parts[begin] = halves[0] + halves[1];
        });
        return std::accumulate(parts.begin(), parts.end(), int64_t(0));
    }

    int64_t OnAThread() const
    {
        int64_t sum = 0;
        std::thread([&] {
            sum = std::accumulate(x_, x_ + ctx_->Input(0)->NumElements(), int64_t(0)) *
                  kScales.at("once");
        }).join();
        return sum;
    }

    CpuKernelContext *ctx_ = nullptr;
    const int32_t *x_ = nullptr;
    int64_t total_ = 0;
    std::vector<int32_t> seen_;
};

// Keeps the positive elements, and so decides its output's shape.
class PositivesKernel : public CpuKernel
{
    uint32_t Compute(CpuKernelContext &ctx) override
    {
        const auto *x = static_cast<int32_t *>(ctx.Input(0)->GetData());
        std::vector<int32_t> kept;
        std::copy_if(x, x + ctx.Input(0)->NumElements(), std::back_inserter(kept),
                     [](int32_t value) { return value > 0; });
        const gert::Shape shape = { int64_t(kept.size()) };
        const auto view = ctx.Output(0)->GetTensorShape();
        view->SetDimSizes({ shape.GetShapeSize() });
        ctx.Output(0)->SetTensorShape(view.get());
        const size_t size = kept.size() * sizeof(int32_t);
        return halSdmaCopy(DVdeviceptr(ctx.Output(0)->GetData()), size, DVdeviceptr(kept.data()),
                           size);
    }
};

// Writes its attributes as text.
class DescribeKernel : public CpuKernel
{
    uint32_t Compute(CpuKernelContext &ctx) override
    {
        KERNEL_HANDLE_ERROR(NormalCheck(ctx, kDynamicInput, 1,
                                        { "int", "float", "bool", "string", "type", "ints" }))
        std::ostringstream text;
        text << ctx.GetAttr("int")->GetInt() << ' ' << ctx.GetAttr("float")->GetFloat() << ' '
             << ctx.GetAttr("bool")->GetBool() << ' ' << ctx.GetAttr("string")->GetString() << ' '
             << DTypeStr(ctx.GetAttr("type")->GetDataType()) << ' '
             << VectorToString(ctx.GetAttr("ints")->GetListInt()) << ' '
             << (ctx.GetAttr("absent") != nullptr);
        return !BiggerMemCpy(ctx.Output(0)->GetData(), ctx.Output(0)->GetDataSize(),
                             text.str().c_str(), text.str().size() + 1);
    }
};

REGISTER_CPU_KERNEL(kAdd, AddKernel);
REGISTER_CPU_KERNELV2(kSum, SumKernel);
namespace
{
REGISTER_CPU_KERNEL(kPositives, PositivesKernel);
REGISTER_CPU_KERNEL(kDescribe, DescribeKernel);
} // namespace

} // namespace aicpu
