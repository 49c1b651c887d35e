"""Which interface a source gets."""

from golfbed._interfaces.function import Function
from golfbed._interfaces.interface import Interface
from golfbed._interfaces.stdio import Stdio
from golfbed._model.exercise import Exercise
from golfbed._model.solution import Language
from golfbed._runtimes.runner import Traits


def interface_for(exercise: Exercise, language: Language, traits: Traits) -> Interface:
    if traits.form == "function":
        return Function(exercise, traits.functions, traits.classes)
    return Stdio(exercise, prints_json=language.output == "json")
