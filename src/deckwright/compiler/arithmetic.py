"""Making compiled arithmetic give Python's result, or else an error that names the line."""

from mypy.nodes import CallExpr, RefExpr
from mypyc.ir.func_ir import FuncIR
from mypyc.ir.ops import ERR_FALSE, ERR_NEVER, CallC, IntOp, Op, Value
from mypyc.ir.rtypes import (
    RUnion,
    bit_rprimitive,
    int64_rprimitive,
    is_fixed_width_rtype,
    is_int64_rprimitive,
    is_tagged,
)
from mypyc.irbuild.builder import IRBuilder
from mypyc.irbuild.specialize import specializers, translate_sum_call

# The functions of arithmetic.h that say whether an operation is safe.
CHECKS = {
    IntOp.ADD: "dw_can_add",
    IntOp.SUB: "dw_can_subtract",
    IntOp.MUL: "dw_can_multiply",
    IntOp.LEFT_SHIFT: "dw_can_shift_left",
    IntOp.RIGHT_SHIFT: "dw_can_shift_right",
}


def check_for_overflow(function: FuncIR) -> None:
    """Put a check before each operation on 64-bit integers that C would let wrap round."""
    for block in function.blocks:
        ops: list[Op] = []
        for op in block.ops:
            # An operation with no line is one of mypyc's own.
            if isinstance(op, IntOp) and is_int64_rprimitive(op.type) and op.line >= 0:
                ops += _checks_of(op)
            ops.append(op)
        block.ops = ops


def _checks_of(op: IntOp) -> list[Op]:
    if op.op not in CHECKS:
        return []
    check = CallC(CHECKS[op.op], [op.lhs, op.rhs], bit_rprimitive, False, False, ERR_FALSE, op.line)
    if op.op not in (IntOp.LEFT_SHIFT, IntOp.RIGHT_SHIFT):
        return [check]
    places = CallC("dw_places", [op.rhs], int64_rprimitive, False, False, ERR_NEVER, op.line)
    op.rhs = places
    return [check, places]


def leave_sums_of_floats_to_python() -> None:
    """From Python 3.12, `sum` makes up for rounding errors, and mypyc's own loop does not."""

    def sum_of_integers(builder: IRBuilder, call: CallExpr, called: RefExpr) -> Value | None:
        total = builder.node_type(call)
        kinds = total.items if isinstance(total, RUnion) else [total]
        if all(is_tagged(kind) or is_fixed_width_rtype(kind) for kind in kinds):
            return translate_sum_call(builder, call, called)
        return None

    ways = specializers["builtins.sum", None]
    ways[ways.index(translate_sum_call)] = sum_of_integers
