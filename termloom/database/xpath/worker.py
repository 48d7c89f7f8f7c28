"""The process in which Saxon runs. `saxon.Worker` starts this file by its path, and kills it at will.

It imports nothing of ours, so that it starts quickly wherever the package lies. A request is a pickled
(seconds, method of `Engine`, arguments), and a reply is (error message or None, result).
"""

import faulthandler
import os
import pickle
import sys
from typing import Any

SEPARATOR = "\uffff"  # no XML string can hold it
_FEATURE = "http://saxon.sf.net/feature/"
_PARSER_LIMITS = (
    "maxElementDepth elementAttributeLimit maxGeneralEntitySizeLimit totalEntitySizeLimit maxXMLNameLimit"
)


class Engine:
    def __init__(self) -> None:
        from saxonche import PySaxonProcessor

        self.saxon = PySaxonProcessor(license=False)
        # A second guard, behind the list of allowed functions.
        self.saxon.set_configuration_property(_FEATURE + "allowedProtocols", "")
        # Java's parser would refuse documents that are within our own limits. They have no DTD to fear.
        for limit in _PARSER_LIMITS.split():
            self.saxon.set_configuration_property(f"{_FEATURE}parserProperty?uri=jdk.xml.{limit}", "0")
        self.namespaces: dict[str, str] = {}
        self.trees: dict[Any, Any] = {}
        self.variables: dict[str, list[Any]] = {}

    def greet(self, namespaces: dict[str, str]) -> int:
        self.namespaces = namespaces
        return os.getpid()

    def load(self, key: Any, xml: bytes) -> None:
        self.trees[key] = self.saxon.parse_xml(xml_text=xml.decode(), encoding="UTF-8")

    def forget(self, keys: list[Any]) -> None:
        for key in keys:
            del self.trees[key]

    def unbind(self) -> None:
        self.variables.clear()

    def _evaluate(self, xpath: str, keys: list[Any], **given: Any) -> Any:
        from saxonche import PyXdmValue

        processor = self.saxon.new_xpath_processor()
        for prefix, uri in self.namespaces.items():
            processor.declare_namespace(prefix, uri)
        values = {f"termloom.{name}": [value] for name, value in given.items()}
        values["termloom.documents"] = [self.trees[key] for key in keys]
        values |= {name: parts for name, parts in self.variables.items() if f"${name}" in xpath}
        for name, parts in values.items():
            sequence = PyXdmValue(self.saxon)
            for part in parts:
                sequence.add_xdm_item(part)
            processor.declare_variable(name)
            processor.set_parameter(name, sequence)
        return processor.evaluate_single(xpath, encoding="UTF-8")

    def _string(self, text: str) -> Any:
        return self.saxon.make_string_value(text, encoding="UTF-8")

    def _with_input(self, xpath: str, keys: list[Any], strings: list[str]) -> Any:
        """Evaluate with the strings in $termloom.input. One long string crosses into Saxon fastest."""
        return self._evaluate(
            f"let $termloom.input := tail(tokenize($termloom.text, $termloom.mark, 'q')) return {xpath}",
            keys,
            text=self._string(SEPARATOR.join(["", *strings])),
            mark=self._string(SEPARATOR),
        )

    def strings(self, xpath: str, keys: list[Any], strings: list[str]) -> list[str]:
        joined = self._with_input(f"string-join(('', {xpath}), $termloom.mark)", keys, strings)
        return joined.get_string_value(encoding="UTF-8").split(SEPARATOR)[1:]

    def bind(self, name: str, xpath: str, keys: list[Any], strings: list[str]) -> None:
        """Add one array, which holds the values, to a variable."""
        self.variables.setdefault(name, []).append(self._with_input(f"[{xpath}]", keys, strings))


def main() -> None:
    from saxonche import PySaxonApiError

    # Saxon prints warnings, which must not get among the replies.
    replies = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)
    engine = Engine()
    while True:
        try:
            seconds, method, arguments = pickle.load(sys.stdin.buffer)
        except EOFError:
            return
        # If the parent dies, this timer ends a runaway query: it needs neither signals nor Python's lock.
        faulthandler.dump_traceback_later(seconds, exit=True)
        reply: tuple[str | None, Any]
        try:
            reply = (None, getattr(engine, method)(*arguments))
        except PySaxonApiError as error:
            reply = (str(error), None)
        faulthandler.cancel_dump_traceback_later()
        pickle.dump(reply, replies)
        replies.flush()


if __name__ == "__main__":
    main()
