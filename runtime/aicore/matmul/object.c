/* object.c: the calls that give a Matmul object its tiling, its shapes and its operands. */
#include "aicore/matmul/object.h"

#include "aicore/cube/epilogue.h"
#include "aicore/matmul/usage.h"
#include "aicore/memory/buffers.h"
#include "aicore/numeric/dtype.h"
#include "aicore/state/warning.h"

/* Whether this core does the object's work: the cube core with ASCENDC_CUBE_ONLY, and otherwise
 * each vector core. */
static bool takes_part(struct aicore *core, bool is_cube_only)
{
    core->launch->has_used_matmul = true;
    if (is_cube_only)
        return core->has_matmul = aicore_has_unit(core, UNIT_CUBE);
    AICORE_REQUIRE(
        core->launch->cubes && core->launch->vectors,
        "Matmul needs a __mix__ kernel, unless ASCENDC_CUBE_ONLY is defined before its header");
    return core->has_matmul = core->unit == UNIT_VECTOR;
}

bool aicpu_abi_core_matmul_register(bool is_cube_only)
{
    return !takes_part(AICORE_ENTER("REGIST_MATMUL_OBJ"), is_cube_only) && !is_cube_only;
}

enum aicore_unit matmul_shared_by(const struct aicore *core, const struct aicore_matmul *matmul)
{
    const struct aicore_launch *launch = core->launch;
    /* Cores can wait for each other only if all blocks run at once. */
    if (matmul->is_cube_only || launch->groups > launch_resident_groups(launch))
        return 0;
    const bool shares_both =
        matmul->types[AICORE_MATRIX_A].is_shared && matmul->types[AICORE_MATRIX_B].is_shared;
    if (matmul->is_dual_master && (shares_both || launch->vectors == 1))
        return UNIT_CUBE | UNIT_VECTOR;
    return shares_both && launch->vectors > 1 ? UNIT_VECTOR : 0;
}

static bool serves(struct aicore *core, const struct aicore_matmul *matmul)
{
    return takes_part(core, matmul->is_cube_only) ||
           (core->has_matmul = matmul_shared_by(core, matmul) & UNIT_CUBE);
}

void matmul_restart(struct aicore_matmul *matmul)
{
    matmul->next_tile = 0;
    matmul->is_asynchronous = false;
}

/* Where no tiling gives the shape of the whole, the core's part is the whole. */
static void apply_constants(struct TCubeTiling *tiling, const struct TCubeTiling *constants)
{
#define APPLY(name) tiling->name = constants->name == -1 ? tiling->name : constants->name;
    AICORE_TILING_FIELDS(APPLY)
    tiling->M = tiling->M ? tiling->M : tiling->singleCoreM;
    tiling->N = tiling->N ? tiling->N : tiling->singleCoreN;
    tiling->Ka = tiling->Ka ? tiling->Ka : tiling->singleCoreK;
    tiling->Kb = tiling->Kb ? tiling->Kb : tiling->singleCoreK;
}

void aicpu_abi_core_matmul_init(struct aicore_matmul *matmul, const struct TCubeTiling *tiling,
                                const struct TCubeTiling *constants)
{
    struct aicore *core = AICORE_ENTER("Init");
    if (!serves(core, matmul))
        return;
    AICORE_REQUIRE(tiling || (constants && constants->singleCoreM != -1),
                   "the tiling is a null pointer, which needs GetMatmulApiTiling with constants "
                   "for singleCoreM, singleCoreN and singleCoreK");
    if (matmul->is_dual_master && !matmul->is_cube_only && !matmul_shared_by(core, matmul))
        aicore_warn(RISK_WRONG_RESULT, "the cores of a block cannot share this product; for "
                                       "enableMixDualMaster use __mix__(1, 1), or give both A and "
                                       "B IBSHARE");
    if (matmul->is_sparse && !matmul->is_cube_only)
        aicore_warn(RISK_WRONG_RESULT, "the device takes a sparse B only on a cube core; define "
                                       "ASCENDC_CUBE_ONLY before the header");
    if (!matmul->has_tiling)
        matmul->slot = SCRATCH_TILES + core->matmuls++ % MAX_MATMUL_OBJECTS;
    matmul->tiling = tiling ? *tiling : (struct TCubeTiling){ 0 };
    if (constants)
        apply_constants(&matmul->tiling, constants);
    matmul->has_tiling = true;
    matmul_restart(matmul);
}

struct aicore *matmul_enter(struct aicore *core, const struct aicore_matmul *matmul)
{
    if (!serves(core, matmul))
        return NULL;
    AICORE_REQUIRE(matmul->has_tiling,
                   "the object has no tiling; give it to REGIST_MATMUL_OBJ, or to Init");
    return core;
}

/* The switches remove the code with which the cube core serves the vector cores. */
void aicpu_abi_core_matmul_warn_of_switch(const struct aicore_matmul *matmul, const char *call,
                                          const char *field)
{
    AICORE_ENTER(call);
    aicore_warn(matmul->is_cube_only ? RISK_NONE : RISK_WRONG_RESULT,
                "the MatmulConfig rules this call out; change its %s", field);
}

/* The settings that our planner has put in the tiling, or -1 if the tiling came from elsewhere. */
static int32_t planned_settings(const struct aicore_matmul *matmul)
{
    const int32_t mark = matmul->tiling.mxTypePara;
    return (mark & ~0xFF) == AICORE_TILING_MARK ? mark & 0xFF : -1;
}

void aicpu_abi_core_matmul_set_quant(struct aicore_matmul *matmul, uint64_t word,
                                     const struct aicore_tensor_view *table)
{
    if (!matmul_enter(AICORE_ENTER(table ? "SetQuantVector" : "SetQuantScalar"), matmul))
        return;
    matmul->scales = table ? AICORE_SCALES_VECTOR : AICORE_SCALES_SCALAR;
    matmul->quant_word = word;
    if (table)
        matmul->quant_table = *table;
    else
        epilogue_check_word(word);
    const int32_t planned = planned_settings(matmul) >> 2;
    if (planned > 0 && planned != (int32_t)matmul->scales)
        aicore_warn(RISK_NONE,
                    "the tiling was made for the other kind of scales; give "
                    "SetDequantType the value DequantType::%s",
                    table ? "TENSOR" : "SCALAR");
}

/* The device gives wrong results, without any error, if these flags disagree. */
static void validate_transpose(const struct aicore_matmul *matmul, int which, bool is_transposed)
{
    const struct aicore_matrix_type *type = &matmul->types[which];
    AICORE_REQUIRE(
        !is_transposed || type->is_transposed,
        "a transpose needs ISTRANS in the MatmulType; without it the device's results are wrong");
    if (dtype_bits(type->dtype) == 16)
        return;
    const int32_t planned = planned_settings(matmul);
    const bool in_tiling = planned >= 0 ? planned >> which & 1 : is_transposed;
    AICORE_REQUIRE(
        is_transposed == type->is_transposed && is_transposed == in_tiling,
        "for %s the three transpose flags must agree, but this call's is %d, ISTRANS is %d, and "
        "the tiling's isTrans is %d",
        dtype_name(type->dtype), is_transposed, type->is_transposed, in_tiling);
}

void aicpu_abi_core_matmul_set(struct aicore_matmul *matmul, int which,
                               const struct aicore_matmul_operand *operand)
{
    static const char *const calls[] = { "SetTensorA", "SetTensorB", NULL, "SetBias" };
    if (!matmul_enter(AICORE_ENTER(calls[which]), matmul))
        return;
    if (operand->is_set && !operand->is_scalar) {
        const enum aicore_buffer buffer = buffer_of(operand->view.position);
        const enum aicore_buffer declared = buffer_of(matmul->types[which].position);
        AICORE_REQUIRE(view_has_memory(&operand->view),
                       "the tensor has no memory; set or allocate it first");
        AICORE_REQUIRE(buffer == declared || (which == AICORE_MATRIX_BIAS && buffer <= BUFFER_L1),
                       "the tensor is in %s, and its MatmulType says %s", buffer_name(buffer),
                       buffer_name(declared));
        if (which == AICORE_MATRIX_BIAS)
            AICORE_REQUIRE(matmul->tiling.isBias,
                           "the tiling has no bias; call EnableBias(true) for it");
        else if (which != AICORE_MATRIX_B || !matmul->is_sparse)
            validate_transpose(matmul, which, operand->is_transposed);
    }
    matmul->operands[which] = *operand;
    /* A sparse B is always stored with K along its rows. */
    matmul->operands[which].is_transposed |= which == AICORE_MATRIX_B && matmul->is_sparse;
    if (which != AICORE_MATRIX_BIAS)
        matmul_restart(matmul);
}

static void set_sizes(int32_t *const *fields, const int32_t *sizes, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (sizes[i] != -1)
            *fields[i] = sizes[i];
}

void aicpu_abi_core_matmul_set_part(struct aicore_matmul *matmul, const int32_t shape[3])
{
    struct TCubeTiling *tiling = &matmul->tiling;
    if (matmul_enter(AICORE_ENTER("SetTail"), matmul))
        set_sizes((int32_t *[]){ &tiling->singleCoreM, &tiling->singleCoreN, &tiling->singleCoreK },
                  shape, 3);
    matmul_restart(matmul);
}

void aicpu_abi_core_matmul_set_whole(struct aicore_matmul *matmul, const int32_t shape[5])
{
    struct TCubeTiling *tiling = &matmul->tiling;
    if (matmul_enter(AICORE_ENTER("SetOrgShape"), matmul))
        set_sizes(
            (int32_t *[]){ &tiling->M, &tiling->N, &tiling->Ka, &tiling->Kb, &matmul->c_pitch },
            shape, 5);
}

/* Only the checker has any use for this, since even IterateAll<false> ends before it returns. */
void aicpu_abi_core_matmul_wait(struct aicore_matmul *matmul)
{
    matmul_note(AICORE_ENTER("WaitIterateAll"), matmul, MATMUL_WAITS);
}

void aicpu_abi_core_matmul_end(struct aicore_matmul *matmul)
{
    matmul_note(AICORE_ENTER("End"), matmul, MATMUL_ENDS);
    matmul_restart(matmul);
    matmul->has_tile = false;
}
