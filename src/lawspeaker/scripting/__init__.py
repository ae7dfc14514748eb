"""Rules that players write in Python, run in a sandbox. The rest of the package loads when first needed."""

import inspect
import sys
from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from typing import NamedTuple

from lawspeaker import games
from lawspeaker.engine import Catalogue, Rule, View
from lawspeaker.engine.house import Compiled, Draft, Problem, normalised
from lawspeaker.engine.standing import HOUSE

__all__ = ["Description", "Problem", "check", "describe", "load_game", "source_of", "with_scripts"]


class Description(NamedTuple):
    title: str
    text: str
    secrets: tuple[str, ...]  # those of other rules that it reads, such as "dragon.lair"


class _Compiler:
    def draft(self, view: View, source: str, rule_id: str | None) -> Draft:
        from lawspeaker.scripting import compiler

        return compiler.draft(view, source, rule_id)

    def problems(self, view: View, source: str, rule_id: str | None) -> Sequence[Problem]:
        from lawspeaker.scripting import compiler

        return compiler.problems(view, source, rule_id)

    def build(self, catalogue: Catalogue, words: Rule, compiled: Compiled, imported: tuple[Rule, ...]) -> Rule:
        from lawspeaker.scripting import compiler

        return compiler.build(catalogue, words, compiled, imported)


_COMPILER = _Compiler()


@cache
def with_scripts(catalogue: Catalogue) -> Catalogue:
    return replace(catalogue, compiler=_COMPILER)


def load_game(name: str) -> Catalogue:
    """An installed game, in which players may write scripts."""
    return with_scripts(games.load(name))


def check(view: View, source: str, rule_id: str | None = None) -> list[Problem]:
    """What is wrong with a script, as a new rule or as the script of a rule that the players wrote."""
    return list(_COMPILER.problems(view, normalised(source), rule_id))


def describe(view: View, source: str, rule_id: str | None = None) -> Description:
    """What a script declares. One that cannot be run raises a `Refusal`."""
    draft = _COMPILER.draft(view, normalised(source), rule_id)
    return Description(draft.rule.title, draft.text, draft.secrets)


def source_of(view: View, rule: Rule) -> str | None:
    """A rule's code: its script, or its file followed by those of the parts that it includes."""
    standing = view.law.rules.get(rule.id)
    if rule.id.startswith(HOUSE):
        return standing.rule.source if standing and standing.shows_to(view.viewer) else None
    modules = [part.module for part in reversed(rule.parts) if part.module in sys.modules]
    sources = [inspect.getsource(sys.modules[module]) for module in modules]
    headed = [f"# Included: {module}\n\n{source}" for module, source in zip(modules, sources, strict=True)]
    return "\n\n".join([*sources[:1], *headed[1:]]) or None
