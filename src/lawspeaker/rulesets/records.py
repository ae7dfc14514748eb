"""A rule as named fields, which is how JSON and front matter hold one."""

import json
import re
from collections.abc import Mapping
from typing import Any

import msgspec

from lawspeaker.engine import Malformed
from lawspeaker.engine.facts import Facts
from lawspeaker.rulesets.labels import stated
from lawspeaker.rulesets.model import Leftover, Reading, Written

NUMBER = r"-?[^\W_][\w.-]{0,39}"
_NAMES = {
    "number": ("number", "rule", "rule_number", "id", "num"),
    "title": ("title", "name", "summary"),
    "text": ("text", "body", "content"),
    "section": ("section", "category"),
}
_YES_OR_NO = {"true": True, "yes": True, "false": False, "no": False}


def record(rule: Written) -> dict[str, Any]:
    facts = {name: fact for name, fact in rule.facts._asdict().items() if name != "imported"}
    return {"number": rule.facts.number, "title": rule.title, "text": rule.text} | facts


def understood(fields: Mapping[str, Any]) -> tuple[Written, set[str]]:
    """The rule, and the names of the fields that were no part of it."""
    values = {key: str(value) for key, value in fields.items() if isinstance(value, str | int | float)}
    unused = {key for key, value in fields.items() if value not in (None, "", [])}
    found = {}
    for part, names in _NAMES.items():
        fitting = (
            name for name in names if name in values and (part != "number" or re.fullmatch(NUMBER, values[name]))
        )
        name = next(fitting, "")
        found[part] = values.get(name, "").strip()
        unused.discard(name)
    facts = Facts(found["number"] or None, " ".join(found["section"].split()))
    for key, value in values.items():
        more = stated(f"{key} {value}") if key in ("type", "status", "mutability", "power", "revision", "rev") else {}
        if key in ("mutable", "immutable") and value.lower() in _YES_OR_NO:
            more = {"mutable": _YES_OR_NO[value.lower()] == (key == "mutable")}
        if more:
            facts = facts._replace(**more)
            unused.discard(key)
    formerly = fields.get("formerly")
    if isinstance(formerly, list) and all(re.fullmatch(NUMBER, str(number)) for number in formerly):
        facts = facts._replace(formerly=tuple(map(str, formerly)))
        unused.discard("formerly")
    return Written(" ".join(found["title"].split()), found["text"], facts), unused


def read_json(text: str) -> Reading:
    try:
        data = msgspec.json.decode(text)
    except (msgspec.DecodeError, RecursionError) as error:
        raise Malformed(f"The ruleset begins like JSON, but cannot be read as that: {error}.") from None
    whole = {key.lower(): value for key, value in data.items()} if isinstance(data, dict) else {"rules": data}
    items = whole.pop("rules", None)
    if not isinstance(items, list):
        raise Malformed('That JSON has no list of "rules".')
    reading = Reading()
    for place, item in enumerate(items, 1):
        fields = {key.lower(): value for key, value in item.items()} if isinstance(item, dict) else {"text": item}
        if not any(isinstance(fields.get(name), str) for name in _NAMES["text"]):
            raise Malformed(f'Rule {place} in that JSON has no "text".')
        rule, unused = understood(fields)
        reading.rules.append(rule)
        if unused:
            others = {key: value for key, value in fields.items() if key in unused}
            reading.leftovers.append(Leftover(f"item {place}", "other fields", json.dumps(others)))
    reading.leftovers += [Leftover(f'"{key}"', "other fields", json.dumps(value)) for key, value in whole.items()]
    return reading
