"""Giving a build whole numbers of several words, so that a set can hold more than 62 cards.

mypyc is left to believe in `i64` until it is about to write C. Then that type becomes the
`dw_wide` of wide.h, so every argument, result, attribute and constant is wide, in the kit and the
game alike. Within a function, a value that is sure to fit stays one word. Each operation on a wide
value becomes a call, and a struct cannot be taken for a word, so the C compiler refuses any that
was missed.
"""

import re
from collections.abc import Callable, Iterable

from mypyc.ir.func_ir import FuncIR
from mypyc.ir.ops import (
    ERR_FALSE,
    ERR_NEVER,
    Assign,
    Box,
    Branch,
    Call,
    CallC,
    ComparisonOp,
    Extend,
    GetAttr,
    InitStatic,
    Integer,
    IntOp,
    LoadStatic,
    MethodCall,
    Op,
    Register,
    Return,
    SetAttr,
    SetMem,
    Truncate,
    TupleGet,
    TupleSet,
    Unborrow,
    Unbox,
    Value,
)
from mypyc.ir.rtypes import (
    RInstance,
    RType,
    bit_rprimitive,
    c_pyssize_t_rprimitive,
    int64_rprimitive,
    is_int64_rprimitive,
)

WIDE, WORD = int64_rprimitive, c_pyssize_t_rprimitive
OPERATIONS = {
    IntOp.ADD: "add",
    IntOp.SUB: "subtract",
    IntOp.MUL: "multiply",
    IntOp.DIV: "quotient",
    IntOp.MOD: "remainder",
    IntOp.AND: "and",
    IntOp.OR: "or",
    IntOp.XOR: "xor",
    IntOp.LEFT_SHIFT: "shift_left",
    IntOp.RIGHT_SHIFT: "shift_right",
}
# The lowest word of these depends on the lowest words of their operands alone.
WORD_BY_WORD = (IntOp.ADD, IntOp.SUB, IntOp.MUL, IntOp.AND, IntOp.OR, IntOp.XOR)
SHIFTS = (IntOp.LEFT_SHIFT, IntOp.RIGHT_SHIFT)
COMPARISONS = {
    ComparisonOp.EQ: "equal",
    ComparisonOp.NEQ: "unequal",
    ComparisonOp.SLT: "less",
    ComparisonOp.SGT: "greater",
    ComparisonOp.SLE: "at_most",
    ComparisonOp.SGE: "at_least",
    ComparisonOp.ULT: "below",
}
# C functions that have a twin in wide.h, with the arguments that the twin takes wide.
TWINS = {
    "CPyInt64_Divide": ("dw_wide_floor_quotient", (0, 1)),
    "CPyInt64_Remainder": ("dw_wide_floor_remainder", (0, 1)),
    "CPyTagged_FromInt64": ("dw_wide_to_tagged", (0,)),
    "CPyLong_AsInt64": ("dw_wide_unbox", ()),
    "dw_bit_count": ("dw_wide_bit_count", (0,)),
    "dw_lowest_index": ("dw_wide_lowest_index", (0,)),
    "dw_highest_index": ("dw_wide_highest_index", (0,)),
    "dw_nth_bit": ("dw_wide_nth_bit", (0,)),
    "dw_store_set": ("dw_store_set", (2,)),
    "dw_can_add": ("dw_wide_can_add", (0, 1)),
    "dw_can_subtract": ("dw_wide_can_subtract", (0, 1)),
    "dw_can_multiply": ("dw_wide_can_multiply", (0, 1)),
    "dw_can_shift_left": ("dw_wide_can_shift_left", (0,)),
    "dw_fits_a_word": ("dw_wide_fits_a_word", (0,)),
}
ALWAYS_WIDE = ("CPyLong_AsInt64", "dw_load_set")
WIDE_IF_GIVEN_WIDE = ("CPyInt64_Divide", "CPyInt64_Remainder", "dw_nth_bit")
# These check an operation whose result is wide, whatever its operands are.
ALWAYS_TWINNED = ("dw_store_set", "dw_can_multiply", "dw_can_shift_left")
UNDEFINED = "DW_UNDEFINED"


def replace_operations(function: FuncIR, write: Callable[[Op, list[Op]], Op]) -> None:
    """`write` adds to the list whatever takes an operation's place, and returns its new value."""
    replaced: dict[Value, Value] = {}
    for block in function.blocks:
        written: list[Op] = []
        for op in block.ops:
            if (new := write(op, written)) is not op:
                replaced[op] = new
        block.ops = written
    for op in (op for block in function.blocks for op in block.ops) if replaced else ():
        if any(source in replaced for source in op.sources()):
            op.set_sources([replaced.get(source, source) for source in op.sources()])


def check_what_is_stored(function: FuncIR) -> None:
    """A `vec[i64]` holds words in every build. Like Python's, it refuses a larger number."""
    for block in function.blocks:
        ops: list[Op] = []
        for op in block.ops:
            stored: list[Value] = []
            if isinstance(op, SetMem) and op.dest_type is WIDE:
                stored = [op.src]
            elif isinstance(op, CallC) and op.function_name == "VecI64Api.append":
                stored = [op.args[1]]
            line = max(op.line, function.line, 1)
            for value in stored:
                name = "dw_fits_a_word"
                ops.append(CallC(name, [value], bit_rprimitive, False, False, ERR_FALSE, line))
            ops.append(op)
        block.ops = ops


def widen(functions: Iterable[FuncIR]) -> None:
    """The last step before C. It changes `i64` for the rest of this process."""
    for function in functions:
        _Function(function).rewrite()
    WIDE._ctype, WIDE.c_undefined = "dw_wide", UNDEFINED


def mend_c(text: str) -> str:
    """mypyc writes a few things about `i64` that it does not look up in the type."""
    text = re.sub(rf" ([=!]=) {UNDEFINED}\b", r".low \1 DW_UNDEFINED_LOW", text)
    text = re.sub(r"int64_t (\w+;\s+\S+ = CPyLong_AsInt64\()", r"dw_wide \1", text)
    text = text.replace(" = CPyLong_AsInt64(", " = dw_wide_unbox(")
    return text.replace(" = PyLong_FromLongLong(", " = dw_wide_box(")


def _is_mask(value: Value) -> bool:
    return isinstance(value, Integer) and value.value >= 0


class _Function:
    def __init__(self, function: FuncIR) -> None:
        self._function = function
        self._ops = [op for block in function.blocks for op in block.ops]
        self._lowest_word_only = self._find_lowest_words()
        self._wide: set[Value] = {each for each in function.arg_regs if each.type is WIDE}
        self._written: list[Op] = []
        self._find_wide_values()

    def _find_lowest_words(self) -> set[Value]:
        """Sums and products that are only masked, as random numbers are, or make an address."""
        found: set[Value] = set()
        users: dict[Value, list[Op]] = {}
        for op in self._ops:
            for source in op.sources():
                users.setdefault(source, []).append(op)
        for op in reversed(self._ops):
            if isinstance(op, IntOp) and op.op in WORD_BY_WORD:
                is_masked = op.op == IntOp.AND and (_is_mask(op.lhs) or _is_mask(op.rhs))
                is_address = not is_int64_rprimitive(op.type)
                if is_masked or is_address or found.issuperset(users.get(op, ())):
                    found.add(op)
        return found

    def _find_wide_values(self) -> None:
        known = -1
        while known < len(self._wide):
            known = len(self._wide)
            for op in self._ops:
                if isinstance(op, Assign):
                    if op.src in self._wide and is_int64_rprimitive(op.dest.type):
                        self._wide.add(op.dest)
                elif is_int64_rprimitive(op.type) and self._is_wide(op):
                    self._wide.add(op)

    def _is_wide(self, op: Op) -> bool:
        is_given_wide = not self._wide.isdisjoint(op.sources())
        if isinstance(op, IntOp):
            if op in self._lowest_word_only:
                return False
            if op.op == IntOp.RIGHT_SHIFT:
                return op.lhs in self._wide
            return is_given_wide or op.op in (IntOp.MUL, IntOp.LEFT_SHIFT)
        if isinstance(op, CallC):
            name = op.function_name
            return name in ALWAYS_WIDE or (name in WIDE_IF_GIVEN_WIDE and is_given_wide)
        if isinstance(op, Unborrow):
            return is_given_wide
        comes_from_outside = Call | MethodCall | GetAttr | LoadStatic | TupleGet | Unbox
        return isinstance(op, comes_from_outside) and op.type is WIDE

    def rewrite(self) -> None:
        for op in self._ops:
            for value in (op, op.dest) if isinstance(op, Assign) else (op, *op.sources()):
                if isinstance(value, Op | Register) and is_int64_rprimitive(value.type):
                    value.type = WIDE if value in self._wide else WORD
        replace_operations(self._function, self._write)

    def _write(self, op: Op, written: list[Op]) -> Op:
        self._written = written
        written.append(self._rewritten(op))
        return written[-1]

    def _rewritten(self, op: Op) -> Op:
        is_given_wide = not self._wide.isdisjoint(op.sources())
        if isinstance(op, IntOp):
            return self._arithmetic(op)
        if isinstance(op, ComparisonOp) and is_given_wide:
            operands = [self._as_wide(op.lhs), self._as_wide(op.rhs)]
            return _call(f"dw_wide_{COMPARISONS[op.op]}", operands, op.type)
        if isinstance(op, CallC):
            self._call_c(op)
        elif isinstance(op, Assign):
            op.src = self._as(op.dest.type, op.src)
        elif isinstance(op, Return):
            op.value = self._as(self._function.ret_type, op.value)
        elif isinstance(op, Call | MethodCall):
            op.args = list(map(self._as, _parameters(op), op.args))
        elif isinstance(op, SetAttr):
            setter = op.propset
            kind = setter.sig.args[1].type if setter else op.class_type.attr_type(op.attr)
            op.src = self._as(kind, op.src)
        elif isinstance(op, TupleSet):
            op.items = list(map(self._as, op.tuple_type.types, op.items))
        elif isinstance(op, InitStatic) and is_int64_rprimitive(op.value.type):
            op.value = self._as_wide(op.value)
        elif isinstance(op, Box) and is_int64_rprimitive(op.src.type):
            op.src = self._as_wide(op.src)
        elif isinstance(op, SetMem) and op.dest_type is WIDE:
            op.dest_type, op.src = WORD, self._lowest_word(op.src)
        elif isinstance(op, Truncate | Extend):
            op.src = self._lowest_word(op.src)
        elif isinstance(op, Branch) and op.op == Branch.BOOL and is_given_wide:
            op.value = self._add("dw_wide_is_true", op.value, bit_rprimitive)
        return op

    def _arithmetic(self, op: IntOp) -> Op:
        if op in self._wide:
            second = self._nearest_word if op.op in SHIFTS else self._as_wide
            operands = [self._as_wide(op.lhs), second(op.rhs)]
            return _call(f"dw_wide_{OPERATIONS[op.op]}", operands, WIDE)
        op.lhs = self._lowest_word(op.lhs)
        op.rhs = self._nearest_word(op.rhs) if op.op in SHIFTS else self._lowest_word(op.rhs)
        return op

    def _call_c(self, op: CallC) -> None:
        twin, wide_places = TWINS.get(op.function_name, (op.function_name, ()))
        values = [op, *(op.args[place] for place in wide_places)]
        if op.function_name not in ALWAYS_TWINNED and self._wide.isdisjoint(values):
            twin, wide_places = op.function_name, ()
        op.function_name = twin
        op.args = [
            self._as_wide(value) if place in wide_places else self._nearest_word(value)
            for place, value in enumerate(op.args)
        ]

    def _as(self, kind: RType, value: Value) -> Value:
        return self._as_wide(value) if kind is WIDE else self._lowest_word(value)

    def _as_wide(self, value: Value) -> Value:
        return value if value in self._wide else self._add("dw_wide_from_word", value, WIDE)

    def _lowest_word(self, value: Value) -> Value:
        if isinstance(value, Integer) and value.type is WIDE:
            return Integer(value.value, WORD)
        return self._add("dw_wide_lowest_word", value, WORD) if value in self._wide else value

    def _nearest_word(self, value: Value) -> Value:
        """For an index or a count, where one that is far too large acts like any that is."""
        if value in self._wide:
            return self._add("dw_wide_nearest_word", value, WORD)
        return self._lowest_word(value)

    def _add(self, name: str, value: Value, kind: RType) -> Value:
        self._written.append(_call(name, [value], kind))
        return self._written[-1]


def _call(name: str, arguments: list[Value], kind: RType) -> Op:
    return CallC(name, arguments, kind, False, False, ERR_NEVER, -1)


def _parameters(op: Call | MethodCall) -> list[RType]:
    if isinstance(op, Call):
        return [each.type for each in op.fn.sig.args]
    assert isinstance(op.obj.type, RInstance)
    signature = op.obj.type.class_ir.method_decl(op.method).sig
    return [each.type for each in signature.args[len(signature.args) - len(op.args) :]]
