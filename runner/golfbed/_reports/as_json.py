"""The one object that `--json` prints."""

import json
import math
from typing import Any

import msgspec

from golfbed._model.scorecard import Standing

VERSION = 1


def to_json(**fields: Any) -> str:
    return json.dumps(_finite(msgspec.to_builtins({"version": VERSION, **fields})), indent=2) + "\n"


def _finite(value: Any) -> Any:
    """JSON has no infinity."""
    if isinstance(value, dict):
        return {key: _finite(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_finite(item) for item in value]
    return None if isinstance(value, float) and not math.isfinite(value) else value


def standing_fields(row: Standing) -> dict[str, Any]:
    extra = {
        "rank": row.rank,
        "language_rank": row.language_rank,
        "author": row.author,
        "history": row.history,
    }
    return msgspec.structs.asdict(row.card) | extra
