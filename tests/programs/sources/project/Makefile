# The same sources, as a hand-written build for the vendor's toolchain has them.
CANN = $(ASCEND_HOME_PATH)
ARCH = $(shell uname -m)

by_hand: main.c launch.o libkernels.a
	g++ -x c main.c -x none launch.o libkernels.a -L$(CANN)/$(ARCH)-linux/lib64 -lascendcl -lacl_rt \
	    -lascendc_runtime -lruntime -lprofapi -lascendalog -lunified_dlog -lc_sec -lmmpa \
	    -lerror_manager -lascend_dump -ltiling_api -lregister -lplatform -lgraph_base -o $@

launch.o: launch.cpp
	bisheng -c -xasc $< -I$(CANN)/include --npu-arch=dav-2201 -Wall -Werror -o $@

libkernels.a: kernels/answer.cpp
	$(CANN)/compiler/ccec_compiler/bin/bisheng -lib -x aicpu $< -Iinclude '-DGREETING="two words"' \
	    -I$(CANN)/asc/include/aicpu_api -I$(CANN)/include/ascendc/aicpu_api -Wall -Werror \
	    -isystem $(CANN)/toolkit/toolchain/hcc/aarch64-target-linux-gnu/include -o $@
