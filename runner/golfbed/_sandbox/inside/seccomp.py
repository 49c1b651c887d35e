"""System calls that a solution may not make, for what Landlock does not cover."""

from __future__ import annotations

import os
import sys

from .kernel import install_filter

# Each call is given by its numbers on (x86-64, AArch64); None where it does not exist.
_ARCHITECTURES = {"x86_64": (0, 0xC000003E), "aarch64": (1, 0xC00000B7)}
_DENIED = {
    "socket": (41, 198),
    "connect": (42, 203),
    "bind": (49, 200),
    "io_uring_setup": (425, 425),
    "ptrace": (101, 117),
    "process_vm_writev": (311, 271),
    "open_by_handle_at": (304, 265),
    "unshare": (272, 97),
    "truncate": (76, 45),
    "fallocate": (285, 47),
    "setpriority": (141, 140),
    "shmget": (29, 194),
    "semget": (64, 190),
    "msgget": (68, 186),
    "mq_open": (240, 180),
    "add_key": (248, 217),
    "request_key": (249, 218),
    "keyctl": (250, 219),
    "chown": (92, None),
    "fchown": (93, 55),
    "lchown": (94, None),
    "fchownat": (260, 54),
    "utime": (132, None),
    "utimes": (235, None),
    "futimesat": (261, None),
    "utimensat": (280, 88),
    "setxattr": (188, 5),
    "lsetxattr": (189, 6),
    "fsetxattr": (190, 7),
    "removexattr": (197, 14),
    "lremovexattr": (198, 15),
    "fremovexattr": (199, 16),
    "setxattrat": (463, 463),
    "removexattrat": (466, 466),
    "file_setattr": (469, 469),
}
_CHMOD = {"chmod": (90, None), "fchmod": (91, 52), "fchmodat": (268, 53), "fchmodat2": (452, 452)}
_SIGNALLING = {
    "kill": (62, 129),
    "tkill": (200, 130),
    "tgkill": (234, 131),
    "rt_sigqueueinfo": (129, 138),
    "rt_tgsigqueueinfo": (297, 240),
}
_PIDFD_SEND_SIGNAL = (424, 424)
_SOCKETPAIR = (53, 199)
_PRLIMIT = (302, 261)
_CONNECTED_SOCKET_TYPES = (1, 5)  # A datagram pair could still send to a named socket.

_LOAD, _AND, _IF_EQUAL, _IF_AT_LEAST, _RETURN = 0x20, 0x54, 0x15, 0x35, 0x06
_ALLOW = (_RETURN, 0, 0, 0x7FFF0000)
_DENY = (_RETURN, 0, 0, 0x00050001)  # EPERM
_X32_CALLS = 0x40000000
_WORD = 0xFFFFFFFF

Call = tuple[int, int | None]
# A call that is allowed only when (argument & mask) is one of the values.
Condition = tuple[Call, int, int, tuple[int, ...]]


def restrict(*, allow_chmod: bool) -> bool:
    """Installed once in a warden, whose children inherit it at no cost."""
    denied = [*_DENIED.values(), *(() if allow_chmod else _CHMOD.values())]
    return _install(denied, [(_SOCKETPAIR, 1, 0xF, _CONNECTED_SOCKET_TYPES), (_PRLIMIT, 0, _WORD, (0,))])


def signal_only_self() -> bool:
    """For kernels whose Landlock cannot scope signals."""
    own = (0, os.getpid(), -os.getpid() & _WORD)
    return _install([_PIDFD_SEND_SIGNAL], [(call, 0, _WORD, own) for call in _SIGNALLING.values()])


def _install(denied: list[Call], conditions: list[Condition]) -> bool:
    if os.uname().machine not in _ARCHITECTURES or sys.maxsize < 2**32:
        return False
    column, architecture = _ARCHITECTURES[os.uname().machine]
    code = [(_LOAD, 0, 0, 4), (_IF_EQUAL, 1, 0, architecture), _DENY]
    code += [(_LOAD, 0, 0, 0), (_IF_AT_LEAST, 0, 1, _X32_CALLS), _DENY]
    for call in denied:
        if (number := call[column]) is not None:
            code += [(_IF_EQUAL, 0, 1, number), _DENY]
    for call, argument, mask, values in conditions:
        block = [(_LOAD, 0, 0, 16 + 8 * argument), (_AND, 0, 0, mask)]
        for value in values:
            block += [(_IF_EQUAL, 0, 1, value), _ALLOW]
        if (number := call[column]) is not None:
            code += [(_IF_EQUAL, 0, len(block) + 1, number), *block, _DENY]
    return install_filter([*code, _ALLOW])
