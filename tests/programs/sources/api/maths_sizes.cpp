/* The host's functions for the scratch of the maths calls, in a file that plain C++ builds. */
#include <lib/math/axpy_tiling.h>
#include <tiling/tiling_api.h>

using namespace AscendC;

static uint32_t most, least;

/* A size goes on to InitBuffer, and programs divide by a factor. */
#define RANGE(...) (most = least = 0, __VA_ARGS__, least >= 32 && most >= least)
#define FACTOR(...) (most = 0, least = 1, __VA_ARGS__, most > 0 && least % 32 == 0)

int main()
{
    const TensorShape shape({ 4, 1024 });
    const auto &platform = *platform_ascendc::PlatformAscendCManager::GetInstance();
    const bool checks[] = {
        RANGE(GetTanhMaxMinTmpSize(shape, 2, false, most, least)),
        RANGE(GetSigmoidMaxMinTmpSize(ge::Shape({ 8 }), 4, false, most, least)),
        RANGE(GetClampMaxMinTmpSize(shape, 2, false, most, least)),
        RANGE(GetCosMaxMinTmpSize(defaultCosConfig, shape, 2, false, most, least)),
        RANGE(GetSinMaxMinTmpSize(defaultSinConfig, shape, 2, false, most, least)),
        RANGE(GetCumSumMaxMinTmpSize(shape, 2, true, false, most, least)),
        RANGE(GetGeluMaxMinTmpSize(shape, 2, most, least)),
        RANGE((most = GetGeluMaxTmpSize(shape, 2), least = GetGeluMinTmpSize(shape, 2))),
        RANGE(GetPowerMaxMinTmpSize(shape, shape, false, 2, false, most, least)),
        RANGE(GetRoundMaxMinTmpSize(platform, shape, 2, false, most, least)),
        RANGE(GetSiluTmpSize(shape, 2, false, most, least)),
        RANGE(GetSwishTmpSize(shape, 2, false, most, least)),
        RANGE(GetSwiGLUMaxMinTmpSize(shape, 2, most, least, false)),
        RANGE(GetExpMaxMinTmpSize(shape, 2, false, most, least)),
        GetExpMaxMinTmpSize(shape, 4, false, most, least),
        !GetExpMaxMinTmpSize(shape, 1, false, most, least),
        FACTOR(GetTanhTmpBufferFactorSize(2, most, least)),
        FACTOR(GetExpTmpBufferFactorSize(2, most, least)),
        FACTOR(GetSwiGLUTmpBufferFactorSize(2, most, least)),
        FACTOR(GetCosTmpBufferFactorSize(defaultCosConfig, 2, most, least)),
        FACTOR(GetSinTmpBufferFactorSize(defaultSinConfig, 2, most, least)),
        FACTOR(GetPowerTmpBufferFactorSize(true, false, false, 2, most, least)),
        FACTOR(GetRoundTmpBufferFactorSize(platform, 2, most, least)),
    };
    for (const bool &holds : checks)
        if (!holds)
            return printf("check %td is false\n", &holds - checks), 1;
}
