"""The processor instructions that the kernels need and numba gives no public name."""

from collections.abc import Callable
from typing import Any

from numba.cpython.unsafe.numbers import trailing_zeros
from numba.extending import intrinsic

lowest_bit: Callable[[int], int] = trailing_zeros
"""The place of a number's lowest set bit. Only a kernel can call it."""


def _count_bits(_: object, number: Any) -> tuple[Any, Any]:
    return number(number), lambda _context, builder, _signature, given: builder.ctpop(given[0])


bit_count: Callable[[int], int] = intrinsic(_count_bits)
"""How many of a number's bits are set. Only a kernel can call it."""
