"""The one processor instruction that the kernels need and numba gives no public name."""

from collections.abc import Callable

from numba.cpython.unsafe.numbers import trailing_zeros

lowest_bit: Callable[[int], int] = trailing_zeros
"""The place of a number's lowest set bit. Only a kernel can call it."""
