// all.h: everything that libtorch_npu.so offers to extensions.
#pragma once

#include "formats.h"
#include "op_command.h"
#include "streams.h"
