/* template_argument.h: the lists of a template kernel's arguments.
 *
 * From these lists, the vendor's framework learns which instances of the kernel to compile. A
 * direct launch names its instance itself, so here they have no effect.
 */
#ifndef AICPU_TILING_TEMPLATE_ARGUMENT_H
#define AICPU_TILING_TEMPLATE_ARGUMENT_H

#define ASCENDC_TPL_ARGS_DECL(...) static_assert(true, "")
#define ASCENDC_TPL_SEL(...) static_assert(true, "")

#endif
