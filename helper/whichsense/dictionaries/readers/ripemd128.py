"""The RIPEMD-128 hash, which MDict scrambles its index with. Neither hashlib nor its peers offer it."""

import struct

_MASK = 0xFFFFFFFF
_PERMUTATION = (7, 4, 13, 1, 10, 6, 15, 3, 12, 0, 9, 5, 2, 14, 11, 8)
# By round, then by the message word in use.
_SHIFTS = (
    (11, 14, 15, 12, 5, 8, 7, 9, 11, 13, 14, 15, 6, 7, 9, 8),
    (12, 13, 11, 15, 6, 9, 9, 7, 12, 15, 11, 13, 7, 8, 7, 7),
    (13, 15, 14, 11, 7, 7, 6, 8, 13, 14, 13, 12, 5, 5, 6, 9),
    (14, 11, 12, 14, 8, 6, 5, 5, 15, 12, 15, 14, 9, 9, 8, 6),
)
# For each round: which of the four mixing functions, and the constant added.
_LEFT = ((0, 0), (1, 0x5A827999), (2, 0x6ED9EBA1), (3, 0x8F1BBCDC))
_RIGHT = ((3, 0x50A28BE6), (2, 0x5C4DD124), (1, 0x6D703EF3), (0, 0))


def ripemd128(message: bytes) -> bytes:
    padded = message + b"\x80" + bytes((55 - len(message)) % 64) + struct.pack("<Q", 8 * len(message))
    state = [0x67452301, 0xEFCDAB89, 0x98BADCFE, 0x10325476]
    for words in struct.iter_unpack("<16I", padded):
        left = _line(state, words, list(range(16)), _LEFT)
        right = _line(state, words, [(9 * step + 5) % 16 for step in range(16)], _RIGHT)
        state = [(state[(at + 1) % 4] + left[(at + 2) % 4] + right[(at + 3) % 4]) & _MASK for at in range(4)]
    return struct.pack("<4I", *state)


def _line(
    state: list[int], words: tuple[int, ...], order: list[int], rounds: tuple[tuple[int, int], ...]
) -> list[int]:
    a, b, c, d = state
    for (function, constant), shifts in zip(rounds, _SHIFTS, strict=True):
        for index in order:
            mixed = (b ^ c ^ d, (b & c) | (~b & d), (b | ~c) ^ d, (b & d) | (c & ~d))[function]
            total = (a + mixed + words[index] + constant) & _MASK
            a, b, c, d = d, (total << shifts[index] | total >> 32 - shifts[index]) & _MASK, b, c
        order = [_PERMUTATION[index] for index in order]
    return [a, b, c, d]
