// all.h: everything that libtorch_npu.so offers to extensions.
#pragma once

#include <ATen/ATen.h>

#include "formats.h"
#include "op_command.h"
#include "streams.h"
