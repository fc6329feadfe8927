"""Tools for the with statement."""

from _collections_abc import GenericAlias, _check_methods
from abc import ABC, abstractmethod
from collections import deque
from functools import update_wrapper, wraps

__all__ = """asynccontextmanager contextmanager closing nullcontext AbstractContextManager AbstractAsyncContextManager
    AsyncExitStack ContextDecorator ExitStack redirect_stdout redirect_stderr suppress aclosing chdir""".split()

class AbstractContextManager(ABC):
    """An object for a with statement."""
    __slots__ = ()
    __class_getitem__ = classmethod(GenericAlias)
    def __enter__(self): return self
    @abstractmethod
    def __exit__(self, exc_type, exc_value, traceback): pass
    @classmethod
    def __subclasshook__(cls, C): ...

class AbstractAsyncContextManager(ABC):
    """An object for an async with statement."""
    __slots__ = ()
    __class_getitem__ = classmethod(GenericAlias)
    async def __aenter__(self): return self
    @abstractmethod
    async def __aexit__(self, exc_type, exc_value, traceback): pass
    @classmethod
    def __subclasshook__(cls, C): ...

class ContextDecorator:
    """A base that lets a context manager decorate a function too."""
    def _recreate_cm(self): return self
    def __call__(self, func):
        def managed(*args, **kwds):
            with self._recreate_cm(): return func(*args, **kwds)
        return update_wrapper(managed, func)

class AsyncContextDecorator:
    """A base that lets an asynchronous context manager decorate a coroutine function too."""
    def _recreate_cm(self): return self
    def __call__(self, func):
        async def managed(*args, **kwds):
            async with self._recreate_cm(): return await func(*args, **kwds)
        return update_wrapper(managed, func)

class _GeneratorContextManagerBase:
    def __init__(self, func, args, kwds): ...
    def _recreate_cm(self): ...

class _GeneratorContextManager(_GeneratorContextManagerBase, AbstractContextManager, ContextDecorator):
    """A context manager that runs a generator."""
    def __enter__(self): ...
    def __exit__(self, typ, value, traceback): ...

class _AsyncGeneratorContextManager(_GeneratorContextManagerBase, AbstractAsyncContextManager, AsyncContextDecorator):
    """A context manager that runs an asynchronous generator."""
    async def __aenter__(self):
        del self.args, self.kwds, self.func
        if (entered := await anext(self.gen, self)) is self:
            raise RuntimeError("generator didn't yield") from None
        return entered
    async def __aexit__(self, typ, value, traceback):
        thrown = typ() if typ is not None and value is None else value
        try:
            await (anext(self.gen) if typ is None else self.gen.athrow(thrown))
        except BaseException as raised:
            if (suppressed := _async_verdict(raised, thrown, traceback)) is None:
                raise
            return suppressed
        await self.gen.aclose()
        raise RuntimeError("generator didn't stop" + ("" if typ is None else " after athrow()"))

def _async_verdict(raised, thrown, traceback): ...

def contextmanager(func):
    """Make a context manager of a generator function that yields once."""
    def manager(*args, **kwds): return _GeneratorContextManager(func, args, kwds)
    return update_wrapper(manager, func)

def asynccontextmanager(func):
    """Make a context manager of an asynchronous generator function that yields once."""
    def manager(*args, **kwds): return _AsyncGeneratorContextManager(func, args, kwds)
    return update_wrapper(manager, func)

class closing(AbstractContextManager):
    """Calls thing.close() at the end of the block."""
    def __init__(self, thing): self.thing = thing
    def __enter__(self): return self.thing
    def __exit__(self, *exc_info): self.thing.close()

class aclosing(AbstractAsyncContextManager):
    """Awaits thing.aclose() at the end of the block."""
    def __init__(self, thing): self.thing = thing
    async def __aenter__(self): return self.thing
    async def __aexit__(self, *exc_info): await self.thing.aclose()

class nullcontext(AbstractContextManager, AbstractAsyncContextManager):
    """Does nothing, in the place of a context manager that is optional."""
    def __init__(self, enter_result=None): self.enter_result = enter_result
    def __enter__(self): return self.enter_result
    def __exit__(self, *excinfo): pass
    async def __aenter__(self): return self.enter_result
    async def __aexit__(self, *excinfo): pass

class _RedirectStream(AbstractContextManager):
    _stream = None
    def __init__(self, new_target): self._new_target, self._old_targets = new_target, []
    def __enter__(self): ...
    def __exit__(self, exctype, excinst, exctb): ...

class redirect_stdout(_RedirectStream):
    """Makes another file sys.stdout for the block."""
    _stream = "stdout"

class redirect_stderr(_RedirectStream):
    """Makes another file sys.stderr for the block."""
    _stream = "stderr"

class chdir(AbstractContextManager):
    """Changes the working directory for the block."""
    def __init__(self, path): self.path, self._old_cwd = path, []
    def __enter__(self): ...
    def __exit__(self, *excinfo): ...

class suppress(AbstractContextManager):
    """Ends the block quietly if it raises one of the exceptions."""
    def __init__(self, *exceptions): self._exceptions = exceptions
    def __enter__(self): pass
    def __exit__(self, exctype, excinst, exctb): ...

def _on_exit(callback, args, kwds):
    def _exit_wrapper(exc_type, exc, tb): ...
    return _exit_wrapper

def _on_async_exit(callback, args, kwds):
    async def _exit_wrapper(exc_type, exc, tb): await callback(*args, **kwds)
    return _exit_wrapper

def _raise_keeping_context(exc, context):
    try:
        raise exc
    finally:
        exc.__context__ = context

def _unwinding(exc): ...
def _async_methods(cm): ...

class _BaseExitStack:
    def __init__(self): self._exit_callbacks = deque()
    def _push_exit_callback(self, callback, is_sync=True): ...
    def pop_all(self):
        """Move the callbacks to a new stack, and return that."""
        ...
    def push(self, exit):
        """Add the __exit__ of a context manager, or a function like one."""
        ...
    def enter_context(self, cm):
        """Enter a context manager, add its __exit__, and return what __enter__ gave."""
        ...
    def callback(self, callback, /, *args, **kwds):
        """Add a call, which cannot suppress an exception."""
        ...

class ExitStack(_BaseExitStack, AbstractContextManager):
    """Gathers context managers and callbacks, and exits them all, the last one first."""
    def __enter__(self): return self
    def __exit__(self, *exc_details): ...
    def close(self):
        """Exit now."""
        self.__exit__(None, None, None)

class AsyncExitStack(_BaseExitStack, AbstractAsyncContextManager):
    """An ExitStack that takes asynchronous context managers and callbacks too."""
    async def enter_async_context(self, cm):
        """Enter a context manager, add its __aexit__, and return what __aenter__ gave."""
        enter, leave = _async_methods(cm)
        entered = await enter()
        self._push_exit_callback(leave, False)
        return entered
    def push_async_exit(self, exit):
        """Add the __aexit__ of a context manager, or a coroutine function like one."""
        ...
    def push_async_callback(self, callback, /, *args, **kwds):
        """Add a call to await, which cannot suppress an exception."""
        ...
    async def aclose(self):
        """Exit now."""
        await self.__aexit__(None, None, None)
    async def __aenter__(self): return self
    async def __aexit__(self, *exc_details):
        state = _unwinding(exc_details[1])
        while self._exit_callbacks:
            is_sync, leave = self._exit_callbacks.pop()
            try:
                answer = leave(*state.details())
                state.returned(answer if is_sync else await answer)
            except BaseException as exc:
                state.raised(exc)
        return _finish(state)

def _finish(state): ...
