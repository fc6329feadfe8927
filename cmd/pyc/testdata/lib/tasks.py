"""The futures and tasks of _asyncio, under Lib's event loop."""
import asyncio
import contextvars
import gc
import threading
import traceback
import weakref

flavour = contextvars.ContextVar("flavour", default="plain")


def show(label, action):
    try:
        print(label, action())
    except BaseException as error:
        print(label, repr(error))


async def futures():
    loop = asyncio.get_running_loop()
    future, seen = loop.create_future(), []
    print(type(future), future, asyncio.isfuture(future))
    show("pending", future.result)
    for callback in seen.append, print, seen.append, print:
        future.add_done_callback(callback)
    print("removed", future.remove_done_callback(print))
    loop.call_soon(future.set_result, (1, 2))
    print(await future, len(seen), future.cancel())
    show("again", lambda: future.set_result(3))

    future = loop.create_future()
    future.set_exception(KeyError)
    for _ in range(2):
        try:
            await future
        except KeyError as error:
            print("frames", len(traceback.extract_tb(error.__traceback__)))
    future = loop.create_future()
    future.set_exception(StopIteration(1))
    print(repr(future.exception()), repr(future.exception().__cause__))
    future = loop.create_future()
    future.cancel("why")
    show("cancelled", future.result)
    show("bare", asyncio.Future.__new__(asyncio.Future).get_loop)


async def cancelling():
    async def stubborn():
        try:
            await asyncio.sleep(60)
        except asyncio.CancelledError as error:
            return error.args, asyncio.current_task().cancelling(), asyncio.current_task().uncancel()

    task = asyncio.create_task(stubborn(), name=7)
    await asyncio.sleep(0)
    task.cancel("stop")
    print(task.get_name(), await task)
    unstarted = asyncio.create_task(stubborn())
    unstarted.cancel("early")
    print(await asyncio.gather(unstarted, return_exceptions=True), unstarted.cancelled())
    try:
        await asyncio.wait_for(asyncio.sleep(60), 0.001)
    except TimeoutError as error:
        print(repr(error), repr(error.__cause__))


async def misuse():
    class Odd:
        def __await__(self):
            yield 5

    async def itself():
        await asyncio.current_task()

    for awaitable in Odd(), itself():
        try:
            await awaitable
        except RuntimeError as error:
            print(str(error).partition("<")[0])
    show("no coroutine", lambda: asyncio.Task(3))
    show("set", lambda: asyncio.current_task().set_result(1))


async def eagerness():
    async def child(waits):
        flavour.set("changed")
        print("child", asyncio.current_task().get_name(), len(asyncio.all_tasks()))
        if waits:
            await asyncio.sleep(0)
        return flavour.get()

    for waits in False, True:
        task = asyncio.Task(child(waits), loop=asyncio.get_running_loop(), name="eager", eager_start=True)
        print(task.done(), asyncio.current_task().get_name(), await task, flavour.get())


async def lifetimes():
    async def fail():
        raise ValueError

    async def wait():
        await loop.create_future()

    class Subclass(asyncio.Future):
        def __del__(self):
            messages.append("own __del__")

    loop, messages = asyncio.get_running_loop(), []
    loop.set_exception_handler(lambda _, context: messages.append(context["message"]))
    tasks = [weakref.ref(asyncio.create_task(job())) for job in (fail, wait)]
    Subclass().set_result(1)
    await asyncio.gather(*[asyncio.sleep(0) for _ in range(2000)])
    gc.collect()
    print(sorted(messages), [task() for task in tasks], len(asyncio.all_tasks()))


async def threads():
    thread = threading.Thread(target=show, args=("other thread", asyncio.get_running_loop))
    thread.start()
    thread.join()
    print(await asyncio.to_thread(asyncio.run, asyncio.sleep(0, "nested")))


async def leave():
    raise SystemExit(3)


for part in futures, cancelling, misuse, eagerness, lifetimes, threads, leave:
    show(part.__name__, lambda: asyncio.run(part()))
