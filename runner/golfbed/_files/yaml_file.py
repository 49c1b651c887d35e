"""A YAML file whose data comes from the cache while its text stays the same. PyYAML is slow to import."""

from typing import Any

from golfbed._files import cache
from golfbed._files.document import DataFile
from golfbed._files.validation import Place


class YamlFile(DataFile):
    def _read(self) -> DataFile:
        from golfbed._files.yaml_reader import Document

        return Document(self.path, self.text)

    def _parse(self) -> Any:
        return cache.derived("parsed", self.path.absolute(), self.text, lambda: self._read().data)

    def _line_of(self, place: Place) -> int:
        return self._read()._line_of(place)
