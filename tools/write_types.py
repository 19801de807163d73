"""Write the browser client's types for the view, from the presenter's."""

import json
from pathlib import Path
from types import NoneType, UnionType
from typing import Any, Literal, Union, get_args, get_origin, get_type_hints, is_typeddict

from deckwright.engine.present import shapes

TARGET = Path(__file__).parents[1] / "src/deckwright/table/static/js/view.d.ts"
PLAIN = {
    str: "string",
    int: "number",
    float: "number",
    bool: "boolean",
    NoneType: "null",
    Any: "any",
}


def name_of(shape: Any) -> str:
    return str(shape.__name__.removesuffix("View") or shape.__name__)


def typescript(hint: Any) -> str:
    origin, parts = get_origin(hint), get_args(hint)
    if origin is Literal:
        return " | ".join(map(json.dumps, parts))
    if origin in (Union, UnionType):
        return " | ".join(map(typescript, parts))
    if origin is list:
        inner = typescript(parts[0])
        return f"({inner})[]" if "|" in inner else f"{inner}[]"
    if origin is dict:
        return f"Record<string, {typescript(parts[1])}>"
    return name_of(hint) if is_typeddict(hint) else PLAIN[hint]


def declarations() -> str:
    blocks = [
        "// Written by tools/write_types.py from engine/present/shapes.py, which explains them."
    ]
    for shape in filter(is_typeddict, vars(shapes).values()):
        fields = [
            f"  {name}{'?' if name in shape.__optional_keys__ else ''}: {typescript(hint)};\n"
            for name, hint in get_type_hints(shape).items()
        ]
        blocks.append(f"interface {name_of(shape)} {{\n{''.join(fields)}}}")
    return "\n\n".join(blocks) + "\n"


if __name__ == "__main__":
    TARGET.write_text(declarations(), encoding="utf-8")
