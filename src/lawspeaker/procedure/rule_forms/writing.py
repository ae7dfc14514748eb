"""Writing a rule file: the names by which it reaches the game's declarations, and its parts."""

import json
import textwrap
from dataclasses import dataclass, field
from keyword import iskeyword
from typing import Any

from lawspeaker.engine import Malformed, Rule, View, core
from lawspeaker.engine.notation import words_of

_LOCAL_NAMES = ("rule", "game", "event", "player", "who")


def exported_as(part: Rule, thing: object) -> str | None:
    """A query that is remembered is exported in its wrapper."""
    for name, value in part.exports.items():
        if name[0] != "_" and (value is thing or getattr(value, "__wrapped__", None) is thing):
            return name
    return None


def identifier(words: str, fallback: str) -> str:
    """Lower-case letters, digits and underscores, whatever alphabet the words are in."""
    name = "_".join(word for word in words_of(words) if word.isascii())[:30].strip("_")
    return name if name[:1].isalpha() else fallback


@dataclass
class Script:
    view: View
    engine_names: set[str] = field(default_factory=lambda: {"Rule"})
    modules: dict[str, str] = field(default_factory=dict)  # each with the name that it is imported as
    needs: list[str] = field(default_factory=list)
    declarations: list[str] = field(default_factory=list)
    clauses: list[str] = field(default_factory=list)
    _parameters: list[str] = field(default_factory=list)

    def name_of(self, thing: Any, declared_by: str) -> str:
        """The expression for something that a rule declares, importing and needing that rule."""
        part = self.view.law.parts[declared_by]
        name = exported_as(part, thing)
        if name is None or part.module is None:
            raise Malformed(f"A form cannot reach that part of {part.short_id}. Write a script instead.")
        if part.module not in self.modules:
            short = part.module.rpartition(".")[2]
            taken = short in (*self.modules.values(), *_LOCAL_NAMES) or iskeyword(short)
            self.modules[part.module] = f"{short}_{len(self.modules) + 1}" if taken else short
        module = self.modules[part.module]
        if part is not core.rule and f"{module}.rule" not in self.needs:
            self.needs.append(f"{module}.rule")
        return f"{module}.{name}"

    def parameter(self, name: str, value: int) -> tuple[str, str]:
        """Declare a figure, and return how the code and the text each refer to it."""
        self._parameters.append(name)
        name += f"_{count}" if (count := self._parameters.count(name)) > 1 else ""
        least = ", least=-1_000_000_000" if value < 0 else ""
        self.declarations.append(f'{name.upper()} = rule.parameter("{name}", {value}{least})')
        return f"game[{name.upper()}]", f"{{{name}}}"

    def source(self, title: str, text: str) -> str:
        docstring = textwrap.fill(
            text.replace("\\", "/").replace('"', "'"), 100, break_on_hyphens=False, break_long_words=False
        )
        imports = [f"from lawspeaker.engine import {', '.join(sorted(self.engine_names))}"]
        for module, name in sorted(self.modules.items()):
            package, _, short = module.rpartition(".")
            imports.append(f"from {package} import {short}{'' if name == short else f' as {name}'}")
        needs = f", needs=[{', '.join(self.needs)}]" if self.needs else ""
        rule = f"rule = Rule({literal(identifier(title, 'rule').replace('_', '-'))}, {literal(title)}{needs})"
        head = "\n\n".join([f'"""{docstring}"""', "\n".join(imports), "\n".join([rule, *self.declarations])])
        return "\n\n\n".join([head, *self.clauses]) + "\n"


def literal(value: Any) -> str:
    """Python for a plain value, in which a player's text stays text."""
    if isinstance(value, dict):
        return "{" + ", ".join(f"{literal(key)}: {literal(item)}" for key, item in value.items()) + "}"
    return json.dumps(value, ensure_ascii=False) if isinstance(value, str) else repr(value)
