/* cpu_debug_launch.h: with the vendor's compiler, this header makes <<<>>> run a kernel on the CPU.
 * Every launch does that here, so it has nothing to add. */
