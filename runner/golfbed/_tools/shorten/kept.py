"""The names by which the judge, or an exercise's own tests, look for something in a source."""

import re

from golfbed._model.exercise import Exercise
from golfbed._store.source import source_text


def kept_names(exercise: Exercise) -> set[str]:
    if exercise.tests:
        return {
            word for code in exercise.tests.files.values() for word in re.findall(r"\w+", source_text(code))
        }
    return {name for each in exercise.properties for name in exercise.function_names(each)}
