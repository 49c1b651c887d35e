"""Linux system calls that the standard library lacks."""

from __future__ import annotations

import ctypes
import struct

_PR_SET_PDEATHSIG = 1
_PR_SET_CHILD_SUBREAPER = 36
_PR_SET_NO_NEW_PRIVS = 38
_SET_MODE_FILTER, _NEW_LISTENER = 1, 8
_CAPABILITY_VERSION = 0x20080522
_CAP_DAC_READ_SEARCH = 1 << 2

_libc = ctypes.CDLL(None)
_syscall, _prctl = _libc.syscall, _libc.prctl


def _words(*arguments: int | bytes | None) -> list[object]:
    return [ctypes.c_long(argument) if isinstance(argument, int) else argument for argument in arguments]


def syscall(*arguments: int | bytes | None) -> int:
    return int(_syscall(*_words(*arguments)))


def _set(option: int, value: int) -> bool:
    return bool(_prctl(*_words(option, value, 0, 0, 0)) == 0)


def adopt_orphans() -> bool:
    return _set(_PR_SET_CHILD_SUBREAPER, 1)


def die_with_parent() -> None:
    _set(_PR_SET_PDEATHSIG, 9)


def drop_privileges() -> None:
    """Root keeps only the right to read, as its interpreter may be installed in a user's home."""
    _set(_PR_SET_NO_NEW_PRIVS, 1)
    for kept in (_CAP_DAC_READ_SEARCH, 0):
        header = ctypes.create_string_buffer(struct.pack("Ii", _CAPABILITY_VERSION, 0))
        if _libc.capset(header, struct.pack("6I", kept, kept, 0, 0, 0, 0)) == 0:
            return


def install_filter(call: int, instructions: list[tuple[int, int, int, int]], *, listen: bool) -> int:
    code = ctypes.create_string_buffer(b"".join(struct.pack("HBBI", *each) for each in instructions))
    program = struct.pack("HP", len(instructions), ctypes.addressof(code))
    return syscall(call, _SET_MODE_FILTER, _NEW_LISTENER if listen else 0, program)
