"""Driving mypyc from Python to C, one stage at a time, to mend and inspect what it makes."""

import sys
from importlib.machinery import SourceFileLoader
from pathlib import Path
from types import ModuleType
from typing import Any

from mypy.errors import CompileError
from mypy.fscache import FileSystemCache
from mypy.nodes import ClassDef, MypyFile, NameExpr, TypeInfo
from mypyc.analysis.attrdefined import detect_undefined_bitmap
from mypyc.build import construct_groups, get_mypy_config, mypycify
from mypyc.codegen import emitmodule
from mypyc.errors import Errors
from mypyc.ir.class_ir import ClassIR
from mypyc.ir.func_ir import FuncIR
from mypyc.ir.module_ir import ModuleIRs
from mypyc.irbuild.main import build_ir
from mypyc.irbuild.mapper import Mapper
from mypyc.options import CompilerOptions

from .arithmetic import check_for_overflow, leave_sums_of_floats_to_python
from .array_access import index_arrays_in_c, measure_arrays_in_c
from .mistyped_reads import mistyped_reads
from .widening import check_what_is_stored, mend_c, widen


def translate(groups: dict[str, list[str]], separate: bool, is_wide: bool) -> list[Any]:
    """Write each group of files as C, and return the extensions for setuptools to build.

    A `separate` group that was translated before, in this folder, is read from mypy's cache.
    """
    files = [file for group in groups.values() for file in group]
    is_game_alone = len(groups) > 1
    # Separate groups link a runtime that is compiled once.
    settings = CompilerOptions(separate=separate, include_runtime_files=not separate)
    # Every class is known to have no other subclasses, but for those that `layout` leaves open.
    settings.global_opts = True
    named: list[tuple[list[str], str | None]] = [(group, name) for name, group in groups.items()]
    cache = FileSystemCache()
    compiled, sources, options = get_mypy_config(files, None, settings, cache)
    grouped = construct_groups(compiled, named, True, None)
    try:
        checked = emitmodule.parse_and_typecheck(sources, options, settings, grouped, cache)
    except CompileError as error:
        sys.exit("\n".join(error.messages))
    homes = {source.module: name for group, name in grouped for source in group}
    mapper, errors = Mapper(homes), Errors(options)
    checked.manager.errors.set_file("<mypyc>", module=None, scope=None, options=options)
    if is_game_alone:
        _restore_generic_bases([checked.files[module] for module in homes])
        _refuse_closed_bases([checked.files[module] for module in homes])
    modules = _with_checks(is_wide).compile_modules_to_ir(checked, mapper, settings, errors)
    if errors.num_errors:
        sys.exit("\n".join(errors.new_messages()))
    for name, module in modules.items():
        for line, what in mistyped_reads(module) if _is_game(name) else ():
            sys.exit(f"{checked.graph[name].xpath}:{line}: unlike Python: {what}")
    # The cache leaves out where an object notes which of its numbers have been set.
    seen: set[ClassIR] = set()
    for class_ir in mapper.type_to_ir.values():
        detect_undefined_bitmap(class_ir, seen)
    if is_wide:
        widen(_functions(modules))
    texts = emitmodule.compile_ir_to_c(grouped, modules, checked, mapper, settings)
    if is_wide:
        texts = {name: [(path, mend_c(c)) for path, c in files] for name, files in texts.items()}
    if separate and not is_game_alone:
        emitmodule.write_cache(modules, checked, homes, texts)
    checked.manager.metastore.close()
    needs = emitmodule.collect_source_dependencies(modules)
    written = (
        [texts[name] for _, name in grouped],
        sorted((each.path, each.include_dirs, each.internal) for each in needs),
    )
    return mypycify(
        files, separate=named, skip_cgen_input=written, include_runtime_files=not separate
    )


def _with_checks(is_wide: bool) -> Any:
    """mypyc's `emitmodule`, run from its source, since the compiled one cannot be given a stage."""

    def build_checked_ir(*arguments: Any) -> ModuleIRs:
        modules = build_ir(*arguments)
        # The kit's own arithmetic wraps on purpose, in its random numbers and digests.
        for name in filter(_is_game, modules):
            for function in modules[name].functions:
                check_for_overflow(function)
        for function in _functions(modules) if is_wide else ():
            check_what_is_stored(function)
            index_arrays_in_c(function)
        return modules

    leave_sums_of_floats_to_python()
    if is_wide:
        measure_arrays_in_c()
    module = ModuleType(emitmodule.__name__)
    path = Path(emitmodule.__file__).with_name("emitmodule.py")
    SourceFileLoader(module.__name__, str(path)).exec_module(module)
    vars(module)["build_ir"] = build_checked_ir
    return module


def _functions(modules: ModuleIRs) -> list[FuncIR]:
    return [function for module in modules.values() for function in module.functions]


def _restore_generic_bases(files: list[MypyFile]) -> None:
    """The cache forgets that a class extends `Generic`, which makes its objects larger."""
    for file in files:
        for symbol in file.names.values() if file.is_cache_skeleton else ():
            if isinstance(info := symbol.node, TypeInfo) and info.module_name == file.fullname:
                info.defn.removed_base_type_exprs = [NameExpr("Generic")] if info.type_vars else []


def _refuse_closed_bases(files: list[MypyFile]) -> None:
    """The kit calls the methods of its other classes directly, and would miss a game's own."""
    kit = {file.fullname for file in files if not _is_game(file.fullname)}
    for file in files:
        for node in file.defs if _is_game(file.fullname) else ():
            for base in node.info.mro if isinstance(node, ClassDef) else ():
                if base.module_name in kit and base.name not in ("Game", "Strategy"):
                    sys.exit(
                        f"{file.path}:{node.line}: unlike Python: extends the kit's {base.name}"
                    )


def _is_game(module: str) -> bool:
    return module.split(".")[1] == "game"
