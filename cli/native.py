"""Libraries in C that give up by calling `exit(1)`, as OpenBLAS does when memory is short."""

import ctypes
import os
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def native_exit_becomes(status: int) -> Iterator[None]:
    """Python sees no such exit, but the C library runs a hook. Only glibc can take one back."""
    if "CS_GNU_LIBC_VERSION" not in getattr(os, "confstr_names", ()):
        yield
        return
    libc, armed = ctypes.CDLL(None), True
    hook = ctypes.CFUNCTYPE(None, ctypes.c_void_p)(lambda _: os._exit(status) if armed else None)
    owner = ctypes.c_void_p(id(hook))
    libc["__cxa_atexit"](hook, None, owner)
    try:
        yield
    finally:
        armed = False
        libc["__cxa_finalize"](owner)  # runs the hook, and forgets it
