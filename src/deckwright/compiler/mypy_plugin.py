"""Lets `i64` stand wherever `int` does, so that a rewritten file still type-checks."""

from collections.abc import Callable

from mypy.plugin import ClassDefContext, Plugin


def _behave_like_int(context: ClassDefContext) -> None:
    whole = context.api.named_type_or_none("builtins.int")
    fraction = context.api.named_type_or_none("builtins.float")
    if whole is None or fraction is None:
        return
    machine_integer = context.cls.info
    machine_integer._promote.append(fraction)
    declared = {getattr(statement, "name", None) for statement in context.cls.defs.body}
    for name, member in whole.type.names.items():
        if name not in declared and name != "__new__":
            machine_integer.names[name] = member


class MachineIntegers(Plugin):
    def get_customize_class_mro_hook(
        self, fullname: str
    ) -> Callable[[ClassDefContext], None] | None:
        return _behave_like_int if fullname == "mypy_extensions.i64" else None


def plugin(version: str) -> type[Plugin]:
    return MachineIntegers
