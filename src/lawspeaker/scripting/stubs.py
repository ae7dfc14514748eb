"""What the type checker is told about each module that a script imports, made from that module's source."""

import ast
from collections.abc import Iterator
from functools import lru_cache
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from lawspeaker.engine import Attribute, Rule, View, house
from lawspeaker.engine.attributes import Cell
from lawspeaker.engine.standing import HOUSE
from lawspeaker.scripting.conforming import may_be_none
from lawspeaker.scripting.declaring import DECLARING
from lawspeaker.scripting.surface import ENGINE, HOUSE_PACKAGE, READING, WRITING, packages_of

# The interpreter has these, and its type checker does not know it.
BUILTINS = """
from collections.abc import Callable as _Callable, Iterable as _Iterable, Iterator as _Iterator
from typing import Any as _Any
def map[T](function: _Callable[..., T], *columns: _Iterable[_Any]) -> _Iterator[T]: ...
def filter[T](function: _Callable[[T], object] | None, values: _Iterable[T]) -> _Iterator[T]: ...
def format(value: object, layout: str = "") -> str: ...
def getattr(owner: object, name: str, default: _Any = ...) -> _Any: ...
def hasattr(owner: object, name: str) -> bool: ...
"""
_MSGSPEC = """
from typing import dataclass_transform
@dataclass_transform()
class Struct:
    def __init_subclass__(cls, kw_only: bool = False, frozen: bool = False, gc: bool = True) -> None: ...
class Meta:
    def __init__(self, *, ge: float = ..., le: float = ..., min_length: int = ..., max_length: int = ...) -> None: ...
"""
# Classes of which a script sees only a part, with the attributes that their `__init__` would give.
_TRIMMED = {
    ("lawspeaker.engine.view", "View"): ({*READING, "__getitem__"}, "viewer: str | None\nreadonly: View"),
    ("lawspeaker.engine.game", "Game"): ({*WRITING, "__setitem__"}, "pass"),
    ("lawspeaker.engine.rule", "Rule"): ({*DECLARING, "__init__"}, "id: str\nshort_id: str\ntitle: str"),
}


def for_script(view: View, source: str, rule_id: str | None) -> dict[str, str]:
    rules = {s.rule.id: s.rule for s in view.rules if s.rule.id.startswith(HOUSE)}
    if rule_id:
        rules[rule_id] = house.words_of_rule(view, rule_id)
    written = {rule.module or "": rule for rule in rules.values()}
    known = (*ENGINE, *packages_of(view.catalogue))
    stubs = {"msgspec": _MSGSPEC}
    waiting = list(_imports(ast.parse(source)))
    while waiting:
        name = waiting.pop()
        if name in stubs:
            continue
        if name in written:
            stubs[name], imports = _house_stub(written[name])
        elif name.startswith(known) and (found := _stub(name)):
            stubs[name], imports = found
        else:
            continue
        waiting += imports
    for name in list(stubs):
        while name := name.rpartition(".")[0]:
            found = _stub(name) if name.startswith(known) else None
            stubs.setdefault(name, found[0] if found else "")
    return stubs


def _imports(tree: ast.AST) -> Iterator[str]:
    for node in ast.walk(tree):
        if isinstance(node, ast.ImportFrom) and node.module:
            yield node.module
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


@lru_cache(maxsize=2048)
def _stub(module: str) -> tuple[str, tuple[str, ...]] | None:
    try:
        spec = find_spec(module)
    except ImportError:
        return None
    if spec is None or spec.origin is None:
        return None
    return _outline(module, Path(spec.origin).read_text(encoding="utf-8"))


def _outline(module: str, source: str) -> tuple[str, tuple[str, ...]]:
    tree = ast.parse(source)
    for node in ast.walk(tree):
        if isinstance(node, ast.ClassDef) and (module, node.name) in _TRIMMED:
            kept, attributes = _TRIMMED[module, node.name]
            node.body = [*ast.parse(attributes).body, *(s for s in node.body if getattr(s, "name", None) in kept)]
        elif isinstance(node, ast.ClassDef) and any(ast.unparse(base).endswith("Enum") for base in node.bases):
            # The checker has no `enum`.
            members = [f"{ast.unparse(s.targets[0])}: {node.name}" for s in node.body if isinstance(s, ast.Assign)]
            node.bases, node.body = [], ast.parse("\n".join([*members, "name: str", "value: object"])).body
        elif isinstance(node, ast.FunctionDef):
            # `__init__` declares attributes, so its assignments stay.
            assignments = [
                s for s in node.body if node.name == "__init__" and isinstance(s, ast.Assign | ast.AnnAssign)
            ]
            is_trimmed = any(trimmed == module for trimmed, _ in _TRIMMED)
            node.body = [*([] if is_trimmed else assignments), ast.Expr(ast.Constant(...))]
            # A clause's decorator would hide the function's own signature.
            node.decorator_list = [d for d in node.decorator_list if not isinstance(d, ast.Call)]
        elif isinstance(node, ast.alias):
            node.asname = node.asname or (None if "." in node.name else node.name)  # so that a stub exports it
    return ast.unparse(tree), tuple(_imports(tree))


def _house_stub(rule: Rule) -> tuple[str, tuple[str, ...]]:
    stub, imports = _outline("", rule.source) if rule.source and not rule.broken else ("", ())
    lines = ["from lawspeaker.engine import Attribute, Rule, Variable", stub, "rule: Rule" * (not stub)]
    for name, cell in rule.exports.items():
        if isinstance(cell, Cell) and name == cell.name.upper() and f"\n{name} = " not in f"\n{stub}":
            holds = _in_words(cell.holds)
            lines.append(
                f"{name}: Attribute[str, {holds}]" if isinstance(cell, Attribute) else f"{name}: Variable[{holds}]"
            )
    return "\n".join(lines), (*imports, "lawspeaker.engine", HOUSE_PACKAGE)


def _in_words(holds: Any) -> str:
    """The type of something that was declared in words."""
    if may_be_none(holds):
        return "str | None"
    base = getattr(holds, "__origin__", holds)
    return base.__name__ if base in (int, bool) else "str"
