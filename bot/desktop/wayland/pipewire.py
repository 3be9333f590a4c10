"""The part of libpipewire's C interface that a stream of frames needs.

It is bound by hand because the capture libraries do not report the pointer, and a moved mouse must stop the bot.
"""

import ctypes
from ctypes import CFUNCTYPE, POINTER, Structure, c_char_p, c_int, c_int32, c_int64, c_size_t, c_uint32, c_void_p
from functools import cache

from bot.errors import WordbotError

INPUT, AUTOCONNECT, MAP_BUFFERS = 0, 1, 4
CORRUPTED = 1  # a chunk's flag


class Chunk(Structure):
    _fields_ = (("offset", c_uint32), ("size", c_uint32), ("stride", c_int32), ("flags", c_int32))


class Data(Structure):
    _fields_ = (
        *(("type", c_uint32), ("flags", c_uint32), ("fd", c_int64), ("mapoffset", c_uint32), ("maxsize", c_uint32)),
        *(("data", c_void_p), ("chunk", POINTER(Chunk))),
    )


class Meta(Structure):
    _fields_ = (("type", c_uint32), ("size", c_uint32), ("data", c_void_p))


class Cursor(Structure):
    _fields_ = (("id", c_uint32), ("flags", c_uint32), ("x", c_int32), ("y", c_int32))


class Buffer(Structure):
    """An spa_buffer. The pw_buffer that a stream hands out starts with a pointer to it."""

    _fields_ = (("n_metas", c_uint32), ("n_datas", c_uint32), ("metas", POINTER(Meta)), ("datas", POINTER(Data)))


OnState = CFUNCTYPE(None, c_void_p, c_int, c_int, c_char_p)
OnParameter = CFUNCTYPE(None, c_void_p, c_uint32, c_void_p)
OnBuffer = CFUNCTYPE(None, c_void_p, c_void_p)
OnProcess = CFUNCTYPE(None, c_void_p)


class StreamEvents(Structure):
    """Version 0, which every later library accepts."""

    _fields_ = (
        *(("version", c_uint32), ("destroy", c_void_p), ("state_changed", OnState), ("control_info", c_void_p)),
        *(("io_changed", c_void_p), ("param_changed", OnParameter), ("add_buffer", c_void_p)),
        *(("remove_buffer", OnBuffer), ("process", OnProcess), ("drained", c_void_p)),
    )


Hook = c_void_p * 16  # room for an spa_hook, which has six

_FUNCTIONS: dict[str, tuple[type | None, list[type]]] = {
    "pw_init": (None, [c_void_p, c_void_p]),
    "pw_thread_loop_new": (c_void_p, [c_char_p, c_void_p]),
    "pw_thread_loop_get_loop": (c_void_p, [c_void_p]),
    "pw_thread_loop_start": (c_int, [c_void_p]),
    "pw_thread_loop_stop": (None, [c_void_p]),
    "pw_thread_loop_destroy": (None, [c_void_p]),
    "pw_context_new": (c_void_p, [c_void_p, c_void_p, c_size_t]),
    "pw_context_connect_fd": (c_void_p, [c_void_p, c_int, c_void_p, c_size_t]),
    "pw_context_destroy": (None, [c_void_p]),
    "pw_properties_new_string": (c_void_p, [c_char_p]),
    "pw_stream_new": (c_void_p, [c_void_p, c_char_p, c_void_p]),
    "pw_stream_add_listener": (None, [c_void_p, c_void_p, c_void_p, c_void_p]),
    "pw_stream_connect": (c_int, [c_void_p, c_int, c_uint32, c_int, POINTER(c_char_p), c_uint32]),
    "pw_stream_update_params": (c_int, [c_void_p, POINTER(c_char_p), c_uint32]),
    "pw_stream_dequeue_buffer": (c_void_p, [c_void_p]),
    "pw_stream_queue_buffer": (c_int, [c_void_p, c_void_p]),
    "pw_stream_destroy": (None, [c_void_p]),
}


@cache
def library() -> ctypes.CDLL:
    try:
        loaded = ctypes.CDLL("libpipewire-0.3.so.0")
    except OSError as error:
        raise WordbotError(f"Cannot load PipeWire ({error}). On Debian: sudo apt-get install pipewire") from error
    for name, (result, arguments) in _FUNCTIONS.items():
        function = getattr(loaded, name)
        function.restype, function.argtypes = result, arguments
    loaded.pw_init(None, None)
    return loaded
