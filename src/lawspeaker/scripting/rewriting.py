"""A script's source, vetted and rewritten for the sandbox.

The interpreter cannot call the host from `__getitem__`, and has no `__getattr__`, so each subscript
and attribute becomes a call to the prelude. That is a convenience and no defence.
"""

import ast
import builtins
from collections.abc import Iterable, Mapping
from copy import copy
from dataclasses import dataclass
from functools import cache, lru_cache
from importlib.resources import files
from typing import Any, NoReturn, TypeGuard

from lawspeaker.engine.commands import UNPRINTABLE
from lawspeaker.scripting import limits
from lawspeaker.scripting.limits import Breach

PREFIX = "_ls_"
LIBRARIES = ("bisect", "collections", "dataclasses", "functools", "itertools", "json", "math", "re", "statistics")
TYPING = {
    "typing": ("Annotated", "Any", "ClassVar", "Final", "Literal", "NamedTuple", "Optional", "TypeAlias"),
    "collections.abc": ("Callable", "Collection", "Iterable", "Iterator", "Mapping", "Sequence"),
}
_IMPORTABLE = f"It may use `from lawspeaker... import ...` and these libraries: {', '.join(LIBRARIES)}"
_REPLACED = {
    "sorted": "keyed_sort",
    "min": "keyed_min",
    "max": "keyed_max",
    "map": "eager_map",
    "filter": "eager_filter",
    "next": "advance",
}
_BANNED = {"open", "eval", "exec", "compile", "input", "globals", "locals", "vars", "setattr", "__import__"}
_UNSUPPORTED: dict[type[ast.AST], str] = {
    ast.Global: "A script keeps nothing between calls, so it cannot use `global`. Declare a `rule.variable`",
    ast.Delete: "A script cannot use `del`",
    ast.Yield: "A script cannot use `yield`. Return a list",
    ast.YieldFrom: "A script cannot use `yield`. Return a list",
    ast.AsyncFunctionDef: "A script cannot use `async`",
    ast.Await: "A script cannot use `await`",
}


@dataclass(frozen=True)
class Program:
    code: str
    doc: str
    lines: dict[int, int]  # the source's line for each line of the code


@lru_cache(maxsize=64)
def program(source: str) -> Program:
    if len(source) > limits.SOURCE_CHARACTERS:
        raise Breach(f"A script may have at most {limits.SOURCE_CHARACTERS:,} characters")
    # Voters must see what will run.
    if hidden := UNPRINTABLE.search(source.replace("\t", " ")):
        line = source.count("\n", 0, hidden.start()) + 1
        raise Breach(f"A script may not hold the invisible character U+{ord(hidden[0]):04X}", line=line)
    try:
        tree = ast.parse(source)
        doc = UNPRINTABLE.sub("", ast.get_docstring(tree) or "")
        _vet(tree)
        rewritten = ast.fix_missing_locations(_Rewriter(tree).visit(tree))
        code = ast.unparse(rewritten)
        pairs = zip(_statements(ast.parse(code)), _statements(rewritten), strict=True)
        return Program(code, doc, {made.lineno: original.lineno for made, original in pairs})
    except SyntaxError as error:
        raise Breach(f"This is not Python: {error.msg}", line=error.lineno) from None
    except ValueError:
        raise Breach("It holds a number or a text that cannot be written out") from None
    except (RecursionError, MemoryError):
        raise Breach("Its expressions are nested too deeply") from None


@cache
def prelude() -> str:
    """The prelude with its names, and the built-in ones that it uses, out of a script's way."""
    tree = ast.parse((files(__package__) / "prelude.py").read_text(encoding="utf-8"))
    used = sorted({node.id for node in ast.walk(tree) if isinstance(node, ast.Name)} & set(dir(builtins)) | {"iter"})
    own = {*_bound_in(tree), *used, "known", "host"}
    for node in ast.walk(tree):
        if isinstance(node, ast.alias):
            node.asname = PREFIX + node.name
        for field in ("id", "arg") if isinstance(node, ast.Name | ast.arg) else ():
            if getattr(node, field, None) in own:
                setattr(node, field, PREFIX + getattr(node, field))
    for node in tree.body:
        if isinstance(node, ast.FunctionDef | ast.ClassDef):
            node.name = PREFIX + node.name
    before = [f"{PREFIX}{name} = {name}" for name in used]
    after = [f"{name} = {PREFIX}{ours}" for name, ours in _REPLACED.items()]
    return "\n".join([*before, ast.unparse(tree), *after])


def _statements(tree: ast.AST) -> list[Any]:
    """Whatever begins a line of its own when code is written out."""
    found = [node for node in ast.walk(tree) if isinstance(node, ast.stmt)]
    return [*found, *(decorator for node in found for decorator in getattr(node, "decorator_list", ()))]


def _bound_in(tree: ast.Module | ast.FunctionDef, *, imports: bool = True) -> list[str]:
    names: list[str] = []
    for statement in tree.body:
        if isinstance(statement, ast.FunctionDef | ast.ClassDef):
            names.append(statement.name)
        elif isinstance(statement, ast.ImportFrom):
            names += [alias.name for alias in statement.names if imports]
        else:
            names += [n.id for n in ast.walk(statement) if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)]
    return list(dict.fromkeys(names))


def _refuse(node: Any, reason: str) -> NoReturn:
    raise Breach(reason, line=node.lineno)


def _vet(tree: ast.Module) -> None:
    for node in ast.walk(tree):
        if type(node) in _UNSUPPORTED:
            _refuse(node, _UNSUPPORTED[type(node)])
        if isinstance(node, ast.Name) and node.id in _BANNED:
            _refuse(node, f"A script cannot use `{node.id}`. It reaches nothing but its own game")
        if isinstance(node, ast.Import | ast.ImportFrom) and node not in tree.body:
            _refuse(node, "A script's imports belong at its top level")
        if isinstance(node, ast.Attribute) and node.attr.startswith("__") and node.attr != "__name__":
            _refuse(node, f"A script cannot use `{node.attr}`")
        for _, value in () if isinstance(node, ast.Constant) else ast.iter_fields(node):
            names = value if type(value) is list else [value]
            if any(isinstance(name, str) and name.startswith(PREFIX) for name in names):
                _refuse(node, f"Names that begin with {PREFIX} are the sandbox's own")


def _call(helper: str, *arguments: Any) -> ast.Call:
    return ast.Call(_name(helper), [a if isinstance(a, ast.expr) else _literal(a) for a in arguments], [])


def _name(name: str) -> ast.Name:
    return ast.Name(PREFIX + name, ast.Load())


def _literal(value: Any) -> ast.expr:
    return ast.parse(repr(value), mode="eval").body


def _later(value: ast.expr) -> ast.Lambda:
    return ast.Lambda(ast.arguments([], [], None, [], [], None, []), value)


def _mapping(values: Mapping[str, ast.expr]) -> ast.Dict:
    return ast.Dict([ast.Constant(name) for name in values], list(values.values()))


def _readers(names: Iterable[str]) -> ast.Dict:
    """For the prelude to read these variables later, when some may still be unset."""
    return _mapping({name: _later(ast.Name(name, ast.Load())) for name in names})


def _is_plain_subscript(node: ast.AST) -> TypeGuard[ast.Subscript]:
    if not isinstance(node, ast.Subscript):
        return False
    parts = node.slice.elts if isinstance(node.slice, ast.Tuple) else [node.slice]
    return not any(isinstance(part, ast.Slice) for part in parts)


class _Rewriter(ast.NodeTransformer):
    def __init__(self, tree: ast.Module) -> None:
        self._temporaries = 0
        self._in_class = False
        self._scopes: list[ast.Name] = []  # one for each function that is being visited, outermost first
        self._mentioned: dict[str, set[str]] = {}
        for node in ast.walk(tree):
            if isinstance(node, ast.Attribute) and isinstance(node.value, ast.Name):
                self._mentioned.setdefault(node.value.id, set()).add(node.attr)

    def visit(self, node: ast.AST) -> Any:
        made = super().visit(node)
        for part in made if isinstance(made, list) else [made]:
            if hasattr(node, "lineno"):
                ast.copy_location(part, node)
        return made

    def visit_Module(self, node: ast.Module) -> ast.Module:
        names = _readers(_bound_in(node, imports=False))
        self.generic_visit(node)
        node.body.append(ast.Expr(_call("finish", names)))
        return node

    # Imports

    def visit_Import(self, node: ast.Import) -> Any:
        for alias in node.names:
            if alias.name not in LIBRARIES:
                _refuse(node, f"A script cannot `import {alias.name}`. {_IMPORTABLE}")
        return node

    def visit_ImportFrom(self, node: ast.ImportFrom) -> Any:
        module = "." * node.level + (node.module or "")
        if module == "__future__":
            return ast.Pass()
        if any(alias.name == "*" for alias in node.names):
            _refuse(node, "A script names each thing that it imports")
        if module in LIBRARIES:
            return node
        return [
            ast.Assign([ast.Name(alias.asname or alias.name, ast.Store())], self._imported(node, module, alias))
            for alias in node.names
        ]

    def _imported(self, node: ast.ImportFrom, module: str, alias: ast.alias) -> ast.expr:
        if module not in TYPING:
            return _call("load", module, alias.name, tuple(sorted(self._mentioned.get(alias.asname or alias.name, ()))))
        if not any(alias.name in names for names in TYPING.values()):
            _refuse(node, f"From {module} a script may import {', '.join(TYPING[module])}")
        return _name("NamedTuple") if alias.name == "NamedTuple" else _call("Form", alias.name)

    # Definitions

    def visit_FunctionDef(self, node: ast.FunctionDef) -> ast.FunctionDef:
        hints: dict[str, ast.expr] = {}
        is_query = any(isinstance(d, ast.Attribute) and d.attr == "query" for d in node.decorator_list)
        for argument in ast.walk(node.args):
            if isinstance(argument, ast.arg):
                if is_query:
                    hints[argument.arg] = self.visit(argument.annotation or _call("Form", "Any"))
                argument.annotation = None
        if is_query:
            hints["return"] = self.visit(node.returns or _call("Form", "Any"))
        node.returns = None
        is_method, self._in_class = self._in_class, False
        doc = ast.get_docstring(node)
        decorators, node.decorator_list = node.decorator_list, []
        self._visit_body(node)
        node.decorator_list = [self._callee(decorator) for decorator in decorators]
        self._in_class = is_method
        if not is_method:
            node.decorator_list.append(_call("function", node.name, node.lineno, doc, _mapping(hints)))
        return node

    def _visit_body(self, node: ast.FunctionDef) -> None:
        names = [*(argument.arg for argument in ast.walk(node.args) if isinstance(argument, ast.arg)), *_bound_in(node)]
        self._scopes.append(self._temporary())
        self.generic_visit(node)
        scope = self._scopes.pop()
        if any(isinstance(inner, ast.FunctionDef) and inner is not node for inner in ast.walk(node)):
            node.body.insert(0, ast.copy_location(ast.Assign([scope], _call("scope", _readers(names))), node))

    def visit_arguments(self, node: ast.arguments) -> ast.arguments:
        self.generic_visit(node)
        node.defaults = [_call("lasting", default) for default in node.defaults]
        node.kw_defaults = [default and _call("lasting", default) for default in node.kw_defaults]
        return node

    def visit_Nonlocal(self, node: ast.Nonlocal) -> list[ast.stmt]:
        return [node, *(ast.Expr(_call("writable", scope)) for scope in self._scopes[-2:-1])]

    def visit_ClassDef(self, node: ast.ClassDef) -> ast.ClassDef:
        doc, outer, self._in_class = ast.get_docstring(node), self._in_class, True
        self.generic_visit(node)
        self._in_class = outer
        for statement in node.body:
            if isinstance(statement, ast.Assign | ast.AnnAssign) and statement.value:
                statement.value = _call("lasting", statement.value)
        if node.bases:
            declared = [s for s in node.body if isinstance(s, ast.AnnAssign) and isinstance(s.target, ast.Name)]
            fields = {ast.unparse(field.target): field.annotation for field in declared}
            defaults = [ast.unparse(field.target) for field in declared if field.value]
            by_name_only = next((word.value for word in node.keywords if word.arg == "kw_only"), False)
            node.keywords = []
            node.decorator_list.append(_call("record", _later(_mapping(fields)), defaults, by_name_only, doc))
        return node

    # Reading

    def visit_Attribute(self, node: ast.Attribute) -> ast.expr:
        owner = self.visit(node.value)
        reading = isinstance(node.ctx, ast.Load)
        return ast.Attribute(_call("attribute", owner, node.attr) if reading else _call("writable", owner), node.attr)

    def visit_Call(self, node: ast.Call) -> ast.expr:
        arguments, named = [self.visit(value) for value in node.args], [self.visit(word) for word in node.keywords]
        if getattr(node.func, "attr", getattr(node.func, "id", "")).startswith("insort"):
            arguments[:1] = [_call("in_place", values) for values in arguments[:1]]
        return ast.Call(self._callee(node.func), arguments, named)

    def _callee(self, node: ast.expr) -> Any:
        if not isinstance(node, ast.Attribute):
            return self.visit(node)
        return ast.copy_location(ast.Attribute(_call("method", self.visit(node.value), node.attr), node.attr), node)

    def visit_Subscript(self, node: ast.Subscript) -> ast.expr:
        self.generic_visit(node)
        if not isinstance(node.ctx, ast.Load):
            node.value = _call("writable", node.value)
        elif _is_plain_subscript(node):
            return _call("item", node.value, node.slice)
        return node

    def visit_GeneratorExp(self, node: ast.GeneratorExp) -> ast.expr:
        self.generic_visit(node)
        return _call("iter", ast.ListComp(node.elt, node.generators))

    def visit_JoinedStr(self, node: ast.JoinedStr) -> ast.expr:
        # The calls made above hold quotes, for which an f-string may have no room.
        parts = ast.List([self.visit(part) for part in node.values])
        return ast.Call(ast.Attribute(ast.Constant(""), "join"), [parts], [])

    def visit_FormattedValue(self, node: ast.FormattedValue) -> ast.expr:
        layout = self.visit(node.format_spec) if node.format_spec else ""
        return _call("formatted", self.visit(node.value), node.conversion, layout)

    def visit_While(self, node: ast.While) -> ast.While:
        self.generic_visit(node)
        node.body.insert(0, ast.copy_location(ast.Expr(_call("another_round", limits.LOOP_ROUNDS)), node))
        return node

    # Writing

    def visit_Assign(self, node: ast.Assign) -> Any:
        if not any(_is_plain_subscript(part) for place in node.targets for part in ast.walk(place)):
            return self.generic_visit(node)
        writes: list[ast.stmt] = []  # from left to right, since one target may be the key of another

        def target(place: ast.expr) -> ast.expr:
            if isinstance(place, ast.Tuple | ast.List):
                return ast.Tuple([target(part) for part in place.elts])
            if isinstance(place, ast.Starred):
                return ast.Starred(target(place.value))
            value = self._temporary()
            writes.append(self._write(place, value))
            return value

        return [ast.Assign([target(place) for place in node.targets], self.visit(node.value)), *writes]

    def visit_AnnAssign(self, node: ast.AnnAssign) -> Any:
        if self._in_class:
            return self.generic_visit(node)
        return self.visit_Assign(ast.Assign([node.target], node.value)) if node.value else ast.Pass()

    def visit_AugAssign(self, node: ast.AugAssign) -> Any:
        place, value, steps = node.target, self._temporary(), []
        if isinstance(place, ast.Subscript) and not _is_plain_subscript(place):
            return self.generic_visit(node)
        for part in (field for field in ("value", "slice") if field in place._fields):  # each is worked out once
            steps.append(ast.Assign([held := self._temporary()], self.visit(getattr(place, part))))
            setattr(place, part, held)
        reading = copy(place)
        reading.ctx = ast.Load()
        return [
            *steps,
            ast.Assign([value], _call("in_place", self.visit(reading))),
            ast.AugAssign(value, node.op, self.visit(node.value)),
            self._write(place, value),
        ]

    def _write(self, place: ast.expr, value: ast.Name) -> ast.stmt:
        if _is_plain_subscript(place):
            return ast.Expr(_call("set_item", self.visit(place.value), self.visit(place.slice), value))
        return ast.Assign([self.visit(place)], value)

    def _temporary(self) -> ast.Name:
        self._temporaries += 1
        return _name(str(self._temporaries))
