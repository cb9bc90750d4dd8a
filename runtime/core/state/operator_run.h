/* operator_run.h: what observers are told about operator classes and their parallel loops. */
#ifndef AICPU_CORE_STATE_OPERATOR_RUN_H
#define AICPU_CORE_STATE_OPERATOR_RUN_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define AICPU_UNKNOWN_SIZE SIZE_MAX

struct aicpu_tensor_run {
    char *data;  /* in a run on the host, an observer may move it until the run ends */
    size_t size; /* in bytes, or AICPU_UNKNOWN_SIZE */
    const char *name;
    uint32_t index;
    bool is_output;
};

/* One call of an operator's Compute. */
struct aicpu_operator_run {
    /* With neither of these, another kernel has called it. */
    bool is_launched; /* it is a task of a stream */
    bool is_on_host;  /* a host thread has called it; aicpu_site_of_call() says where */
    struct aicpu_tensor_run *tensors;
    size_t tensor_count;
    void *checker_data;
};

/* One call of ParallelFor. */
struct aicpu_loop_run {
    const void *frame; /* the ranges may share the caller's stack from here up */
    void *checker_data;
};

struct aicpu_range_run {
    uint32_t index;
    int64_t begin;
    int64_t end;
    const void *frame; /* the stack below it is the range's own */
};

#endif
