// job.h: the part of a call that a worker does later: the CPU's kernel, on host views.
#pragma once

#include "operators/rehearsal.h"

namespace stand_in
{

class Job
{
public:
    // Takes the operands as they are now, and for a random operator draws its seed.
    explicit Job(const Call &call);

    // For a call whose shapes are known. `results` are host views of the tensors that it returns,
    // apart from those that are operands.
    void run_into(at::TensorList results) const;

    // For any other call. An operand that the kernel has moved or reshaped comes back as a copy,
    // and any other as an undefined tensor.
    Outcome run() const;

private:
    Outcome call_kernel() const;
    void store_outcome(const Outcome &outcome, at::TensorList results) const;
    at::Tensor take_if_moved(size_t operand) const;

    c10::OperatorHandle op;
    Values arguments;
    std::vector<Operand> operands;  // the host views in `arguments`
    std::vector<at::Tensor> places; // a second view of each written operand, which no kernel sees
    std::optional<size_t> generator_argument;
    uint64_t seed = 0;
    const uint64_t *salt = nullptr; // in a graph
};

} // namespace stand_in
