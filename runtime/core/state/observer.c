#include "core/state/observer.h"

const struct aicpu_observer *aicpu_observers;
_Atomic bool aicpu_checker_is_attached;

void aicpu_observer_attach(struct aicpu_observer *observer)
{
    observer->next = aicpu_observers;
    aicpu_observers = observer;
}
