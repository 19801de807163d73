"""Making the `CardArray` of a wide build as quick to index and measure as a `vec`."""

from mypy.nodes import CallExpr, RefExpr
from mypyc.ir.func_ir import FuncIR
from mypyc.ir.ops import ERR_FALSE, ERR_NEVER, CallC, GetAttr, KeepAlive, MethodCall, Op, Value
from mypyc.ir.rtypes import RInstance, RType, bit_rprimitive, int64_rprimitive
from mypyc.irbuild.builder import IRBuilder
from mypyc.irbuild.specialize import specializers

from .widening import replace_operations

# The macros of wide.h that do the work of these methods.
MACROS = {"__getitem__": "dw_load_set", "__setitem__": "dw_store_set"}


def measure_arrays_in_c() -> None:
    def length(builder: IRBuilder, call: CallExpr, called: RefExpr) -> Value | None:
        if len(call.args) != 1 or not _is_array(builder.node_type(call.args[0])):
            return None
        array = builder.accept(call.args[0], can_borrow=True)
        words = builder.add(GetAttr(array, "words", call.line, borrow=True))
        sets = CallC("dw_sets_in", [words], int64_rprimitive, False, False, ERR_NEVER, call.line)
        builder.add(sets)
        builder.add(KeepAlive([array]))
        return sets

    specializers["builtins.len", None].insert(0, length)


def index_arrays_in_c(function: FuncIR) -> None:
    def written_out(op: Op, written: list[Op]) -> Op:
        if not (isinstance(op, MethodCall) and op.method in MACROS and _is_array(op.obj.type)):
            written.append(op)
            return op
        words = GetAttr(op.obj, "words", op.line, borrow=True)
        place = [words, op.args[0]]
        check = CallC("dw_has_place", place, bit_rprimitive, False, False, ERR_FALSE, op.line)
        access = CallC(
            MACROS[op.method], [words, *op.args], op.type, False, False, ERR_NEVER, op.line
        )
        written += [words, check, access, KeepAlive([op.obj])]
        return access

    replace_operations(function, written_out)


def _is_array(kind: RType) -> bool:
    return isinstance(kind, RInstance) and kind.name.endswith(".kit.card_array.CardArray")
