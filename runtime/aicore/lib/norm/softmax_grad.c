/* softmax_grad.c: SoftmaxGrad and SoftmaxGradFront, which stops at each row's sum of products. */
#include "aicore/lib/norm/softmax_shape.h"

void aicpu_abi_core_softmax_grad(const struct aicore_softmax_grad_call *call)
{
    struct rows rows;
    struct aicore *core = AICORE_ENTER(call->name);
    rows_begin(&rows, core, softmax_shape(&call->layout, call->from.dtype));
    const struct operand *to =
        call->is_front
            ? rows_add_statistic(&rows, "the destination", &call->to, ACCESS_WRITE, false)
            : rows_add_matrix(&rows, "the destination", &call->to, ACCESS_WRITE);
    const struct operand *grad = rows_add_matrix(&rows, "the gradient", &call->grad, ACCESS_READ);
    const struct operand *from = rows_add_matrix(&rows, "the source", &call->from, ACCESS_READ);
    if (!rows_issue(&rows, &call->scratch))
        return;
    if (!call->is_front)
        rows_issue_padding(&rows, to, grad, from);
    operand_check_apart(to, grad, true);
    operand_check_apart(to, from, true);

    const size_t count = call->is_front ? rows.shape.used : rows.shape.columns;
    for (size_t row = 0; row < rows.shape.rows; row++) {
        const float *dy = rows_load(&rows, grad, row, count, rows_buffer(&rows, 0));
        const float *y = rows_load(&rows, from, row, count, rows_buffer(&rows, 1));
        const double sum = rows.loops->dot(dy, y, rows.shape.used);
        if (call->is_front) {
            statistic_set(to, row, sum);
            continue;
        }
        float *dx = rows_buffer(&rows, 2);
        rows.loops->affine(dx, dy, count, (float)sum, 1, 0);
        rows.loops->multiply(dx, dx, y, count);
        rows_store(&rows, to, row, count, dx);
    }
    rows_end(&rows);
}
