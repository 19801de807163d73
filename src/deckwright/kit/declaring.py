"""`@move`: a method of a game's class, declared as a move with its stage and its words."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from .errors import RulesError
from .moves import NO_LIMIT, NOTHING, NUMBER, check_limit

MethodT = TypeVar("MethodT", bound=Callable[..., None])

# The class attribute that holds a game's `Declarations`.
DECLARED = "DECLARED_MOVES"


@dataclass(eq=False)
class Declaration:
    """`effect`, `chooser` and `afterwards` name methods. No `stages` means all of them."""

    name: str
    takes: int
    help: str
    stages: tuple[object, ...]
    label: str
    not_now: str | Callable[[Any], str]
    up_to: int = NO_LIMIT
    together: bool = False
    any_order: bool = False
    effect: str = ""
    chooser: str = ""
    afterwards: str = ""
    line: int = 0
    # Its verb's place among the game's verbs.
    index: int = -1

    def __call__(self, effect: MethodT) -> "DeclaredMove[MethodT]":
        if isinstance(effect, DeclaredMove):
            raise RulesError("a method is one move; for several stages, give stage= a tuple")
        self.line = effect.__code__.co_firstlineno if hasattr(effect, "__code__") else 0
        return DeclaredMove(self, effect)

    def made_by(self, effect: str, chooser: str, afterwards: str) -> "Declaration":
        self.effect, self.chooser, self.afterwards = effect, chooser, afterwards
        return self

    def overlaps(self, other: "Declaration") -> bool:
        shared = any(stage in other.stages for stage in self.stages)
        return shared or not self.stages or not other.stages


@dataclass(eq=False)
class Declarations:
    """A class's moves. `verbs` are made from them once, on first use."""

    moves: list[Declaration]
    verbs: list[Any] = field(default_factory=list)


class DeclaredMove(Generic[MethodT]):
    """Stands in for the method while its class is being written, and then gives way to it."""

    def __init__(self, declaration: Declaration, effect: MethodT) -> None:
        self._declaration = declaration
        self._effect = effect
        self._chooser: Callable[..., None] | None = None
        self._afterwards = ""

    def choices(self, chooser: Callable[..., None]) -> Callable[..., None]:
        """Declare the method that says, with a `Choices`, what this move may name."""
        if self._chooser is not None:
            raise RulesError(f"the move {self._declaration.name} has two choices methods")
        if chooser.__name__ == self._effect.__name__:
            raise RulesError(f"the choices of {chooser.__name__} need a method name of their own")
        self._chooser = chooser
        return chooser

    def afterwards(self, method: Callable[..., None]) -> Callable[..., None]:
        """Declare the method that runs once, after the effects of all the seats' choices."""
        name = self._declaration.name
        if not self._declaration.together:
            raise RulesError(f"afterwards is for a move with together=True, which {name} lacks")
        if self._afterwards:
            raise RulesError(f"the move {name} has two afterwards methods")
        if method.__name__ == self._effect.__name__:
            raise RulesError(f"what follows {method.__name__} needs a method name of its own")
        if method.__code__.co_argcount - len(method.__defaults__ or ()) != 1:
            raise RulesError(f"{method.__name__} runs once for all seats, so it takes only self")
        self._afterwards = method.__name__
        return method

    def __set_name__(self, owner: type, name: str) -> None:
        if DECLARED not in vars(owner):
            setattr(owner, DECLARED, Declarations([]))
        chooser = self._chooser.__name__ if self._chooser else ""
        vars(owner)[DECLARED].moves.append(
            self._declaration.made_by(name, chooser, self._afterwards)
        )
        setattr(owner, name, self._effect)

    if TYPE_CHECKING:

        def __get__(self, game: object, owner: type) -> Callable[..., None]: ...


def move(
    name: str,
    takes: int = NOTHING,
    help: str = "",
    *,
    stage: object = None,
    label: str = "",
    not_now: str | Callable[[Any], str] = "",
    up_to: int = NO_LIMIT,
    together: bool = False,
    any_order: bool = False,
) -> Declaration:
    """Declare a method as the move `name`, which `takes` a CARD, RANK, SUIT, SEAT or NUMBER.

    It is offered while the game's variable `stage` is this `stage`, or one of a tuple of them.
    `label` goes on its button, and `not_now` is the reason against it in any other stage.
    `up_to` is the largest number that it ever takes.

    All seats choose a `together` move in secret, and its effects wait until they have. `any_order`
    says that each seat makes one play, which works the same whoever begins and tells the others
    nothing, so that people need not wait for each other.
    """
    if not isinstance(name, str) or len(name.split()) != 1:
        raise RulesError('a move starts with its name, in one word: @move("draw", help="Draw")')
    if takes not in range(NOTHING, NUMBER + 1):
        raise RulesError(
            f"the move {name} takes {takes!r}, which is not CARD, RANK, SUIT, SEAT or NUMBER; "
            "if it takes nothing, give its description as help="
        )
    check_limit(name, takes, up_to)
    if together and any_order:
        raise RulesError(f"the move {name} is made together, and so needs no any_order")
    stages = () if stage is None else tuple(stage) if isinstance(stage, tuple | list) else (stage,)
    return Declaration(
        name, takes, help, stages, label, not_now, up_to, bool(together), bool(any_order)
    )


def declarations_of(game_class: type) -> list[Declaration]:
    """In the order written, a base class's first. A method that is declared again is replaced."""
    found: dict[str, Declaration] = {}
    for owner in reversed(game_class.__mro__):
        if DECLARED in vars(owner):
            found |= {each.effect: each for each in vars(owner)[DECLARED].moves}
    return list(found.values())


def by_verb(declarations: Sequence[Declaration]) -> list[list[Declaration]]:
    """Those of one name make one verb, which comes where the last of them was written."""
    verbs: dict[str, list[Declaration]] = {}
    for declaration in declarations:
        _refuse_mixed_stage(declaration, declarations)
        name, earlier = declaration.name, verbs.pop(declaration.name, [])
        if any(other.takes != declaration.takes for other in earlier):
            raise RulesError(f"the moves called {name} must all take the same kind of choice")
        if any(other.overlaps(declaration) for other in earlier):
            raise RulesError(f"two moves are both called {name} in the same stage")
        verbs[name] = [*earlier, declaration]
    return list(verbs.values())


def _refuse_mixed_stage(move: Declaration, declarations: Sequence[Declaration]) -> None:
    for other in declarations:
        if move.any_order and other.name == move.name and not other.any_order:
            raise RulesError(
                f"the move {move.name} has any_order=True on line {move.line} and not on line "
                f"{other.line}; give the two different names"
            )
        for way in ("together", "any_order"):
            if getattr(move, way) and not getattr(other, way) and move.overlaps(other):
                raise RulesError(
                    f"the move {move.name} on line {move.line} has {way}=True, and {other.name} "
                    f"on line {other.line} is offered in the same stage without it; give both "
                    f"{way}=True, or give each a stage= of its own"
                )
