// Host code for plain g++. It includes no standard header, and prints what it learns of the chip.
#include "acl/acl.h"
#include "lib/matmul/bmm_tiling.h"
#include "lib/matmul/matmul_tiling.h"
#include "lib/matrix/matmul/tiling.h"
#include "platform/platform_ascendc.h"
#include "runtime/rt_ffts.h"
#include "tiling.h"

#define REQUIRE(...) ((__VA_ARGS__) ? void() : (std::cerr << #__VA_ARGS__ "\n", std::exit(1)))

using namespace platform_ascendc;

static void check_definitions(PlatformAscendC &platform)
{
    optiling::Whole tiling = make_tiling();
    matmul_tiling::MatmulApiTiling planner(platform);
    const auto gm = matmul_tiling::TPosition::GM;
    const auto nd = matmul_tiling::CubeFormat::ND;
    planner.SetAType(gm, nd, matmul_tiling::DataType::DT_FLOAT16);
    planner.SetBType(gm, nd, matmul_tiling::DataType::DT_FLOAT16);
    planner.SetCType(gm, nd, matmul_tiling::DataType::DT_FLOAT);
    planner.SetOrgShape(48, 64, 80);
    planner.SetShape(48, 64, 80);
    AscendC::tiling::TCubeTiling cube;
    REQUIRE(planner.GetTiling(tiling.cube) == 0 && planner.GetTiling(cube) == 0);

    Plain expected, saved;
    std::memset(&expected, 0, sizeof expected);
    expected.part = { 3, { 4, 5, 6 } };
    expected.length = INT64_C(1) << 40;
    expected.cube = cube;
    expected.scale = 0.5F;
    REQUIRE(tiling.GetDataSize() == sizeof saved);
    tiling.SaveToBuffer(&saved, sizeof saved);
    REQUIRE(std::memcmp(&saved, &expected, sizeof saved) == 0);
    REQUIRE(tiling.cube.get_N() == 64 && tiling.part.get_sizes()[2] == 6);

    optiling::SoftMaxTiling softmax;
    softmax.set_tailReduceSize(9);
    uint32_t words[16];
    softmax.SaveToBuffer(words, sizeof words);
    REQUIRE(words[15] == 9);
    words[1] = 7;
    softmax.SaveToBuffer(words, 4);
    REQUIRE(words[1] == 7);
}

static void check_shapes()
{
    AscendC::TensorShape shape(std::vector<int64_t>{ 2, 3 });
    REQUIRE(shape.GetDimNum() == 2 && shape.GetShapeSize() == 6 && shape.GetDim(2) == 0);
    REQUIRE(shape.SetDim(1, -1) == 0 && shape.GetShapeSize() == -1 && shape.SetDim(2, 1) != 0);
    REQUIRE(ge::Shape({ 128 }).GetDims() == std::vector<int64_t>(1, 128));
    REQUIRE(ge::Shape({ INT64_MAX, 2 }).GetShapeSize() == -1);
}

static void check_limits(PlatformAscendC &platform)
{
    aclrtStream stream;
    REQUIRE(!aclrtSetDevice(0) && !aclrtCreateStream(&stream));
    REQUIRE(!aclrtSetDeviceResLimit(0, ACL_RT_DEV_RES_CUBE_CORE, 5));
    REQUIRE(!aclrtSetStreamResLimit(stream, ACL_RT_DEV_RES_VECTOR_CORE, 8));
    REQUIRE(platform.GetCoreNumAic() == 5 && platform.GetCoreNumAiv() > 8);
    REQUIRE(!aclrtUseStreamResInCurrentThread(stream));
    REQUIRE(platform.GetCoreNumAic() == 5 && platform.GetCoreNum() == 8);
    REQUIRE(!aclrtDestroyStream(stream) && !aclrtResetDevice(0));
}

int main()
{
    PlatformAscendC &platform = *PlatformAscendCManager::GetInstance();
    uint64_t ub, l0c, less;
    platform.GetCoreMemSize(CoreMemType::UB, ub);
    platform.GetCoreMemSize(CoreMemType::L0_C, l0c);
    std::cout << aclrtGetSocName() << ' ' << int(platform.GetCurNpuArch()) << ' '
              << platform.GetCoreNumAic() << ' ' << platform.GetCoreNumAiv() << ' ' << ub / 1024
              << ' ' << l0c / 1024 << ' ' << platform.GetVecRegLen() << ' '
              << (platform.GetSocVersion() == SocVersion::ASCEND910B) << '\n';

    platform.ReserveLocalMemory(ReservedSize::RESERVED_SIZE_8K);
    platform.ReserveLocalMemory(ReservedSize::RESERVED_SIZE_32K);
    platform.GetCoreMemSize(CoreMemType::UB, less);
    REQUIRE(ub - less == 32768);
    REQUIRE(platform.CalcTschNumBlocks(39, 20, 40) == 20 &&
            platform.CalcTschNumBlocks(39, 0, 40) == 39);

    uint64_t address = 0;
    uint32_t size;
    if (platform.GetCurNpuArch() == NpuArch::DAV_2201)
        REQUIRE(rtGetC2cCtrlAddr(&address, &size) == RT_ERROR_NONE && address);

    check_definitions(platform);
    check_shapes();
    check_limits(platform);
}
