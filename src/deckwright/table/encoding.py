"""JSON for clients, quickly."""

import msgspec
from pydantic_core import to_json

# msgspec is the faster, but leaves a designer's own kind of number or text to its hook.
encode = msgspec.json.Encoder(enc_hook=lambda value: msgspec.Raw(to_json(value))).encode
