#pragma once
__global__ __aicpu__ int in_header(void *); // expect: missing-extern
