"""Finding reads that would fail when compiled, because mypy took a variable for what it is not."""

from collections.abc import Iterator

from mypyc.ir.module_ir import ModuleIR
from mypyc.ir.ops import Box, GetAttr, Op, Unbox
from mypyc.ir.rtypes import is_fixed_width_rtype, is_float_rprimitive, is_none_rprimitive, is_tagged


def mistyped_reads(module: ModuleIR) -> Iterator[tuple[int, str]]:
    """Each with its line."""
    for function in module.functions:
        for op in (op for block in function.blocks for op in block.ops):
            if _reads_float_as_integer(op):
                yield op.line, "reads a float that was given a whole number; give it float(...)"
            if (
                isinstance(op, Unbox)
                and isinstance(op.src, GetAttr)
                and is_none_rprimitive(op.type)
            ):
                advice = "make any call that changes it in a statement of its own"
                yield op.line, f"reads {op.src.attr}, which mypy takes to be None there; {advice}"


def _reads_float_as_integer(op: Op) -> bool:
    if not isinstance(op, Unbox) or not isinstance(op.src, Box):
        return False
    is_integer = is_fixed_width_rtype(op.type) or is_tagged(op.type)
    return is_integer and is_float_rprimitive(op.src.src.type)
