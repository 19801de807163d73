"""Making compiled arithmetic give Python's result, or else an error that names the line."""

from mypy.nodes import CallExpr, RefExpr
from mypyc.ir.func_ir import FuncIR
from mypyc.ir.ops import ERR_FALSE, CallC, Integer, IntOp, Op, PrimitiveOp, Value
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
from mypyc.primitives.int_ops import int_abs_op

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
            if op.line >= 0 and is_int64_rprimitive(op.type):
                ops += _checks_of(op)
            ops.append(op)
        block.ops = ops


def _checks_of(op: Op) -> list[Op]:
    def check(operation: int, left: Value, right: Value) -> Op:
        name = CHECKS[operation]
        return CallC(name, [left, right], bit_rprimitive, False, False, ERR_FALSE, op.line)

    if isinstance(op, PrimitiveOp) and op.desc is int_abs_op:
        return [check(IntOp.SUB, Integer(0, int64_rprimitive), op.args[0])]
    if not isinstance(op, IntOp) or op.op not in CHECKS:
        return []
    return [check(op.op, op.lhs, op.rhs)]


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
