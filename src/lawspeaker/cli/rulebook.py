"""The commands that print a ruleset: one on disk, or a stored game's."""

from __future__ import annotations

import sys
from enum import Enum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from lawspeaker.cli.moving_in import read_ruleset, report_on
from lawspeaker.cli.opening import Name, Viewer, open_game
from lawspeaker.cli.output import AsJson, differences, print_json, sentences, wrapped

if TYPE_CHECKING:
    from lawspeaker.rulesets import Written
    from lawspeaker.service.rulebook import Version


class Form(Enum):
    md = "md"
    txt = "txt"
    json = "json"


FormOption = Annotated[Form, typer.Option("--format", case_sensitive=False, help="Markdown, plain text or JSON.")]


def read_rules(
    path: Annotated[Path, typer.Argument(help="A ruleset: one file, or a folder with a file for each rule.")],
    form: FormOption = Form.txt,
    as_json: AsJson = False,
) -> None:
    """Print how a ruleset is understood, in a form to correct and give to `new --ruleset`."""
    from lawspeaker.rulesets import exports, records

    reading = read_ruleset(path)
    if as_json or form is Form.json:
        print_json({"rules": list(map(records.record, reading.rules)), **report_on(reading)})
        return
    sys.stdout.write(exports.write(form.value, f"The rules in {path.name}", reading.rules, (), reading.leftovers))
    for remark in reading.remarks:
        print(remark, file=sys.stderr)


def rulebook(
    name: Name,
    viewer: Viewer = None,
    search: Annotated[str | None, typer.Option(help="Only the rules with these words, or this number.")] = None,
    date: Annotated[str | None, typer.Option("--as-of", help="Such as 2027-03-31 or '2027-03-31 18:00'.")] = None,
    history: Annotated[str | None, typer.Option(metavar="RULE", help="Print one rule's changes instead.")] = None,
    form: FormOption = Form.txt,
    as_json: AsJson = False,
) -> None:
    """Print a game's rules in a form that `new --ruleset` reads back."""
    hall, game, seat = open_game(name, viewer)
    from lawspeaker.rulesets.citing import Index
    from lawspeaker.service import rulebook

    form = Form.json if as_json else form
    with hall.reading(game) as admin:
        catalogue = admin.game.catalogue
        view = rulebook.as_of(game, catalogue, seat, rulebook.moment_in(date)) if date else admin.view(seat)
        rules = rulebook.in_force(view)
        if history:
            rule_id = rulebook.rule_named(game, view, history)
            _print_history([*rulebook.history(game, catalogue, seat, rule_id)][::-1], form is Form.json)
            return
    if search is not None:
        rules = {id: rules[id] for id in Index(rules).search(search)}
    sys.stdout.write(rulebook.exported(game.name, rules, form.value))


def _print_history(versions: list[Version], as_json: bool) -> None:
    from lawspeaker.service.reports import moment

    if as_json:
        print_json([version.plain() for version in versions])
        return
    for version in versions:
        behind = "".join(f", by proposal {number}" for number in version.proposals)
        print(f"{moment(version.time)}  {version.kind.capitalize()}{behind}. {version.told}")
        for line in differences(_sentences(version.before), _sentences(version.after)):
            print(wrapped(line, "  ", "  "))


def _sentences(rule: Written | None) -> list[str]:
    from lawspeaker.rulesets.exports import heading_of

    return [*heading_of(rule).split("\n"), *sentences(" ".join(rule.text.split()))] if rule else []
