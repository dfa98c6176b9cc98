"""Words as sets, inside kernels."""

from numpy import int64, uint64

from riddlewalk.chance.compiling import inlined


@inlined
def ones(word: uint64) -> int64:
    """The count of set bits, in the form that LLVM turns into one instruction."""
    word -= (word >> uint64(1)) & uint64(0x5555555555555555)
    word = (word & uint64(0x3333333333333333)) + ((word >> uint64(2)) & uint64(0x3333333333333333))
    word = (word + (word >> uint64(4))) & uint64(0x0F0F0F0F0F0F0F0F)
    return int64((word * uint64(0x0101010101010101)) >> uint64(56))
