"""An example's record says at which moment to open it, and what to look at there."""

from ..present.events import Json

WATCH = "watch"
LONGEST_CAPTION = 2_000


def captioned(record: Json, caption: str, step: int = 0) -> Json:
    """`step` is how many of its moves come before the moment."""
    if len(caption) > LONGEST_CAPTION:
        caption = f"{caption[: LONGEST_CAPTION - 1]}…"
    return record | {WATCH: {"step": step, "caption": caption}}


def watch_of(record: Json) -> Json | None:
    """Its `step` and `caption`, if it is an example."""
    if not (watch := record.get(WATCH)):
        return None
    step = min(max(watch["step"], 0), len(record["moves"]))
    return {"step": step, "caption": watch["caption"][:LONGEST_CAPTION]}
