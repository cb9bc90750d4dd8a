from collections.abc import Callable
from typing import Generic, ParamSpec

from . import ContinueEvent, NewObjFileEvent, StopEvent

_P = ParamSpec("_P")

class EventRegistry(Generic[_P]):
    def connect(self, handler: Callable[_P, None]) -> None: ...

before_prompt: EventRegistry[[]]
cont: EventRegistry[[ContinueEvent]]
new_objfile: EventRegistry[[NewObjFileEvent]]
stop: EventRegistry[[StopEvent]]
