"""Turning a user's seed into the kit's. Hashing happens here, outside compiled code."""

import hashlib
import operator
import secrets

from ...kit.errors import SetupError, quoted
from ...kit.rng import MASK

LARGEST_SEED = 2**128


def checked_seed(seed: int | None) -> int:
    """The seed given, or a fresh one from the operating system."""
    if seed is None:
        # Any JSON reader holds 53 bits exactly.
        return secrets.randbits(53)
    try:
        whole = operator.index(seed)
    except TypeError:
        raise SetupError(f"a seed is a whole number, not {quoted(seed)}") from None
    if abs(whole) > LARGEST_SEED:
        raise SetupError("a seed is a whole number of at most 128 bits")
    return whole


def stream(seed: int, purpose: str) -> int:
    """A kit seed. Streams for different purposes are unrelated."""
    digest = hashlib.blake2b(f"{purpose}:{seed}".encode(), digest_size=8).digest()
    return int.from_bytes(digest, "big") & MASK
