/* gc.h: a mark-and-sweep garbage collector for histories and epochs. */
#ifndef AICPU_CHECK_DETECT_GC_H
#define AICPU_CHECK_DETECT_GC_H

/* Collects, if enough garbage may have piled up since the last time. Needs the lock. */
void check_collect_garbage(void);

#endif
