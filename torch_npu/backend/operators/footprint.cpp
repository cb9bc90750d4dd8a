#include "operators/footprint.h"

#include <aicpu/native.h>
#include <c10/util/FunctionRef.h>

#include <algorithm>

namespace stand_in
{
namespace
{

// The strides are in bytes.
struct Dimension {
    int64_t size;
    int64_t to_stride;
    int64_t from_stride;
};

using RunVisitor = c10::function_ref<void(char *to, char *from, size_t size)>;

char *start_of(const at::Tensor &view)
{
    return static_cast<char *>(view.data_ptr());
}

void visit_runs(c10::ArrayRef<Dimension> outer, char *to, char *from, size_t size, RunVisitor visit)
{
    if (outer.empty())
        return visit(to, from, size);
    const Dimension &last = outer.back();
    for (int64_t i = 0; i < last.size; i++)
        visit_runs(outer.slice(0, outer.size() - 1), to + i * last.to_stride,
                   from + i * last.from_stride, size, visit);
}

// Visits the runs of bytes that are contiguous in both views, which have the same sizes and type.
void for_each_run(const at::Tensor &to, const at::Tensor &from, RunVisitor visit)
{
    if (to.numel() == 0 || !aicpu_is_checking())
        return;
    const int64_t element = to.element_size();
    std::vector<Dimension> dimensions;
    for (int64_t i = 0; i < to.dim(); i++)
        if (to.size(i) > 1 && (to.stride(i) || from.stride(i)))
            dimensions.push_back({ to.size(i), to.stride(i) * element, from.stride(i) * element });
    std::sort(dimensions.begin(), dimensions.end(),
              [](const Dimension &a, const Dimension &b) { return a.to_stride < b.to_stride; });

    int64_t size = element;
    c10::ArrayRef<Dimension> outer = dimensions;
    for (; !outer.empty() && outer[0].to_stride == size && outer[0].from_stride == size;
         outer = outer.slice(1))
        size *= outer[0].size;
    visit_runs(outer, start_of(to), start_of(from), static_cast<size_t>(size), visit);
}

// Room for a cause for each byte, laid out as the view is. The last dimension is an element's
// bytes.
at::Tensor byte_causes_for(const at::Tensor &view)
{
    std::vector<int64_t> sizes = view.sizes().vec();
    std::vector<int64_t> strides = view.strides().vec();
    for (int64_t &stride : strides)
        stride *= view.element_size();
    sizes.push_back(view.element_size());
    strides.push_back(1);
    return view.new_empty_strided(sizes, strides, at::kUInt16);
}

} // namespace

bool declare_read(const at::Tensor &view)
{
    bool may_be_undefined = false;
    for_each_run(view, view, [&](const char *start, const char * /*same*/, size_t size) {
        may_be_undefined |= aicpu_native_reads(start, size);
    });
    return may_be_undefined;
}

void declare_write(const at::Tensor &view)
{
    for_each_run(view, view, [](char *start, const char * /*same*/, size_t size) {
        aicpu_native_writes(start, size);
    });
}

void declare_copy(const at::Tensor &to, const at::Tensor &from)
{
    for_each_run(to, from, aicpu_native_copies);
}

at::Tensor get_causes(const at::Tensor &view)
{
    const at::Tensor bytes = byte_causes_for(view);
    for_each_run(view, view, [&](const char *start, const char * /*same*/, size_t size) {
        aicpu_native_get_causes(bytes.data_ptr<uint16_t>() + (start - start_of(view)), start, size);
    });
    return bytes.to(at::kInt).amax(-1);
}

void set_causes(const at::Tensor &view, const at::Tensor &causes)
{
    const at::Tensor bytes = byte_causes_for(view).copy_(causes.unsqueeze(-1));
    for_each_run(view, view, [&](char *start, const char * /*same*/, size_t size) {
        aicpu_native_set_causes(start, bytes.data_ptr<uint16_t>() + (start - start_of(view)), size);
    });
}

} // namespace stand_in
