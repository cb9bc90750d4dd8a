// A gtest suite in the style of operator projects. The variable MISTAKE chooses what Wrong.Runs
// does.
#include <gtest/gtest.h>
#include <numeric>

#define private public
#define protected public
#include "bcast.h"
#include "cpu_kernel_utils.h"
#include "node_def_builder.h"
#undef private
#undef protected

using namespace aicpu;
using Dims = std::vector<int64_t>;

#define RUN_KERNEL(node, device, expected)                                                         \
    std::string bytes;                                                                             \
    node->SerializeToString(bytes);                                                                \
    CpuKernelContext ctx(device);                                                                  \
    EXPECT_EQ(ctx.Init(node.get()), KERNEL_STATUS_OK);                                             \
    EXPECT_EQ(CpuKernelRegister::Instance().RunCpuKernel(ctx), expected)

static std::shared_ptr<NodeDef> add_node(Dims x_dims, const void *x, Dims y_dims, const void *y,
                                         Dims dims, void *sum, DataType type = DT_INT32)
{
    auto node = CpuKernelUtils::CpuKernelUtils::CreateNodeDef();
    NodeDefBuilder(node.get(), "Add", "Add")
        .Input({ "x1", type, x_dims, const_cast<void *>(x), FORMAT_ND })
        .Input({ "x2", type, y_dims, const_cast<void *>(y), FORMAT_ND })
        .Output({ "y", type, dims, sum, FORMAT_ND });
    return node;
}

TEST(Right, AddBroadcastsReadOnlyInputs)
{
    static const int32_t x[2] = { 10, 20 };
    const int32_t y[3] = { 1, 2, 3 };
    std::vector<int32_t> sum(6);
    const auto node = add_node({ 2, 1 }, x, { 3 }, y, { 2, 3 }, sum.data());
    RUN_KERNEL(node, HOST, KERNEL_STATUS_OK);
    EXPECT_EQ(sum, (std::vector<int32_t>{ 11, 12, 13, 21, 22, 23 }));
    EXPECT_EQ(ctx.Output(0)->GetData(), sum.data());
}

TEST(Right, AddWorksInPlaceOnALargeBuffer)
{
    std::vector<int32_t> values(100000, 3);
    const auto node =
        add_node({ 100000 }, values.data(), { 100000 }, values.data(), { 100000 }, values.data());
    RUN_KERNEL(node, HOST, KERNEL_STATUS_OK);
    EXPECT_EQ(values, std::vector<int32_t>(100000, 6));
}

TEST(Right, AddRefusesShapesThatAreLargerThanTheirBuffers)
{
    int32_t x = 0, y = 0, sum = 0;
    const auto node = add_node({ 2, 8 }, &x, { 3, 1 << 28 }, &y, { 1LL << 50 }, &sum);
    RUN_KERNEL(node, HOST, KERNEL_STATUS_PARAM_INVALID);
}

TEST(Right, AddRefusesAnotherType)
{
    float x = 0;
    const auto node = add_node({}, &x, {}, &x, {}, &x, DT_FLOAT);
    RUN_KERNEL(node, HOST, KERNEL_STATUS_PARAM_INVALID);
}

TEST(Right, SumsAgree)
{
    int32_t x[200];
    std::iota(x, x + 200, 1);
    for (int round = 0; round < 3; round++) {
        std::vector<int64_t> sums(6);
        const auto node = NodeDefBuilder::CreateNodeDef();
        NodeDefBuilder(node.get(), "Sum", "Sum")
            .Input({ "x", DT_INT32, { 200 }, x, FORMAT_ND })
            .Output({ "sums", DT_INT64, { 6 }, sums.data(), FORMAT_ND });
        RUN_KERNEL(node, HOST, KERNEL_STATUS_OK);
        EXPECT_EQ(sums, std::vector<int64_t>(6, 20100));
    }
}

TEST(Right, AKernelCanBeCalledWithoutTheRegistry)
{
    const int32_t x[8] = { 1, 2, 3, 4, 5, 6, 7, 8 };
    int32_t sum[8];
    CpuKernelContext ctx(DEVICE);
    ctx.Init(add_node({ 8 }, x, {}, x, { 8 }, sum).get());
    EXPECT_EQ(CpuKernelRegister::Instance().GetCpuKernel("Add")->Compute(ctx), KERNEL_STATUS_OK);
    EXPECT_EQ(sum[7], 9);
    const auto types = CpuKernelRegister::Instance().GetAllRegisteredOpTypes();
    EXPECT_EQ(std::count(types.begin(), types.end(), "Sum"), 1);
}

TEST(Right, AKernelResizesItsOutput)
{
    int32_t x[4] = { 5, -1, 0, 7 };
    int32_t y[4] = {};
    const auto node = CpuKernelUtils::CreateNodeDef();
    NodeDefBuilder(node.get(), "Positives", "Positives")
        .Input({ "x", DT_INT32, { 4 }, x, FORMAT_ND })
        .Output({ "y", DT_INT32, { -1 }, y, FORMAT_ND });
    RUN_KERNEL(node, HOST, KERNEL_STATUS_OK);
    EXPECT_EQ(node->MutableOutputs(0)->GetTensorShape()->GetDimSizes(), Dims{ 2 });
    EXPECT_EQ(y[1], 7);
}

TEST(Right, AttributesArrive)
{
    char text[64];
    const auto node = CpuKernelUtils::CreateNodeDef();
    NodeDefBuilder(node.get(), "Describe", "Describe")
        .Output({ "text", DT_UINT8, { 64 }, text, FORMAT_ND })
        .Attr("int", -3)
        .Attr("float", 0.5)
        .Attr("bool", true)
        .Attr("string", std::string("mean"))
        .Attr("type", DT_BOOL)
        .Attr("ints", Dims{ 4, 5 });
    RUN_KERNEL(node, HOST, KERNEL_STATUS_OK);
    EXPECT_STREQ(text, "-3 0.5 1 mean DT_BOOL 4, 5 0");
}

TEST(Right, AttributesHoldListsTensorsAndShapes)
{
    const auto tensor = CpuKernelUtils::CreateTensor();
    tensor->GetTensorShape()->SetDimSizes({ 2, 3 });
    const auto node = CpuKernelUtils::CreateNodeDef();
    NodeDefBuilder(node.get(), "", "")
        .Attr("rows", std::vector<Dims>{ { 1, 2 }, {} })
        .Attr("bools", std::vector<bool>{ false, true })
        .Attr("words", std::vector<std::string>{ "", "two" })
        .Attr("tensors", std::vector<Tensor *>{ tensor.get() })
        .Attr("shape", Dims{ 9 }, "shape");
    auto attrs = node->Attrs();
    EXPECT_EQ(attrs["rows"]->GetListListInt(), (std::vector<Dims>{ { 1, 2 }, {} }));
    EXPECT_EQ(attrs["bools"]->GetListBool(), (std::vector<bool>{ false, true }));
    EXPECT_EQ(attrs["words"]->GetListString().at(1), "two");
    EXPECT_EQ(attrs["words"]->GetInt(), 0);
    EXPECT_EQ(attrs["tensors"]->GetListTensor().at(0).NumElements(), 6);
    EXPECT_TRUE(attrs["shape"]->SetTensorShape(attrs["shape"]->GetTensorShape().get()));
    EXPECT_EQ(attrs["shape"]->GetTensorShape()->GetDimSize(0), 9);
    EXPECT_EQ(attrs["shape"]->GetTensorShape()->GetDimSize(1), 0);
}

TEST(Right, TwoScalarsBroadcastInTwoWays)
{
    Dims none;
    EXPECT_EQ(Bcast(none, none).ResultShape(), Dims{ 1 });
    const auto x = CpuKernelUtils::CreateTensor();
    const auto y = CpuKernelUtils::CreateTensor();
    BCalcInfo info;
    info.input_0 = x.get();
    info.input_1 = y.get();
    Bcast bcast;
    EXPECT_EQ(bcast.GenerateBcastInfo(info), KERNEL_STATUS_OK);
    EXPECT_EQ(bcast.ResultShape(), none);

    x->GetTensorShape()->SetDimSizes({ 2, 1 });
    y->GetTensorShape()->SetDimSizes({ 2 });
    EXPECT_EQ(bcast.GenerateBcastInfo(info), KERNEL_STATUS_OK);
    bcast.GetBcastVec(info);
    bcast.BCastIndexes(info.x_indexes, info.y_indexes);
    EXPECT_EQ((std::vector<Dims>{ info.reshape_1, info.bcast_0, info.bcast_1, info.x_indexes,
                                  info.y_indexes }),
              (std::vector<Dims>{ { 1, 2 }, { 1, 2 }, { 2, 1 }, { 0, 0, 1, 1 }, { 0, 1, 0, 1 } }));
}

TEST(WithEigen, MapsAMatrix)
{
    alignas(16) uint16_t halves[4] = { 0, 0, 0x4000, 0 };
    alignas(16) float corner = 0;
    const auto node = CpuKernelUtils::CreateNodeDef();
    NodeDefBuilder(node.get(), "Corner", "Corner")
        .Input({ "x", DT_FLOAT16, { 2, 2 }, halves, FORMAT_ND })
        .Output({ "y", DT_FLOAT, {}, &corner, FORMAT_ND });
    RUN_KERNEL(node, HOST, KERNEL_STATUS_OK);
    EXPECT_EQ(corner, 2.0F);
}

TEST(Wrong, Runs)
{
    // The two tensors are neighbours, so an overrun of one lands in the other or in the margins.
    int32_t buffer[1 + 8 + 8 + 1] = { 0, 1, 2, 3, 4, 5, 6, 7, 8 };
    const std::string mistake = getenv("MISTAKE");
    const auto node = CpuKernelUtils::CreateNodeDef();
    NodeDefBuilder(node.get(), "Wrong", "Wrong")
        .Input({ "x", DT_INT32, { 8 }, buffer + 1, FORMAT_ND })
        .Output({ "y", DT_INT32, { 8 }, buffer + 9, FORMAT_ND })
        .Attr("mistake", mistake);
    const bool fails = mistake == "fault" || mistake == "throw";
    RUN_KERNEL(node, HOST, fails ? KERNEL_STATUS_INNER_ERROR : KERNEL_STATUS_OK); // runs Wrong
    EXPECT_EQ(ctx.Input(0)->GetData(), buffer + 1);
}
