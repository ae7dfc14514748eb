# mypy: ignore-errors
# ruff: noqa: F821
"""Runs inside the sandbox, before each script, and is never imported.

The script holds only references to the engine's objects, and `rewriting` turns each use of one into
a request to the host. Nothing here is trusted: the host checks every request. `wire` has the format.
Every name below gets the prefix `_ls_`, which a script may not use. The host gives `known` and `host`.
"""

from collections import deque, namedtuple
from json import dumps, loads
from time import process_time

MUTABLE = (list, dict, set, deque)
MUTATORS = {
    "append", "extend", "insert", "remove", "pop", "popitem", "clear", "sort", "reverse", "update", "setdefault",
    "add", "discard", "subtract", "appendleft", "popleft", "difference_update", "intersection_update",
    "symmetric_difference_update", "extendleft", "rotate", "move_to_end",
}  # fmt: skip
BASIC = {int: "int", float: "float", str: "str", bool: "bool", type(None): "None"}
GENERIC = {tuple: "tuple", list: "list", dict: "dict", set: "set", frozenset: "frozenset", type: "type"}
FUNCTION = type(lambda: None)
UNION = type(int | None)

by_handle = {}
class_handles = {}
shapes = {}  # a record's class: its fields, their defaults, and how many may be given by position
functions = []
function_facts = {}
kept = {}  # what must not change, by id, since the change would be gone at the next call
nameless = []  # the defaults of arguments and the attributes of classes
scopes = []  # of functions whose inner functions may outlive them
progress = {"known": known, "answered": 0, "rounds": 0}


class Holder:
    pass


class Typed:
    def __or__(self, other):
        return Form("union", (self, other))

    def __ror__(self, other):
        return Form("union", (other, self))


class Form(Typed):
    """A type such as `tuple[int, ...]`, which only the host needs to understand."""

    def __init__(self, name, arguments=None):
        self.name = name
        self.arguments = arguments


class Reference(Typed):
    def __init__(self, handle):
        self._ls_handle = handle
        self._ls_members = {}

    def __call__(self, *arguments, **named):
        return ask("call", self, None, arguments, named)

    def __repr__(self):
        return "<part of the game>"


class NamedTuple:
    pass


class Record:
    def __init__(self, *arguments, **named):
        fields, defaults, positional = shapes[type(self)]
        given = dict(zip(fields, arguments))  # noqa: B905
        if len(arguments) > positional or [name for name in named if name in given or name not in fields]:
            raise TypeError(f"{type(self).__name__} takes these fields: {', '.join(fields)}")
        given = {**defaults, **given, **named}
        for name in fields:
            if name not in given:
                raise TypeError(f"{type(self).__name__} needs its {name}")
            setattr(self, name, given[name])

    def but(self, **changes):
        return type(self)(**{**dict(zip(shapes[type(self)][0], values_of(self))), **changes})  # noqa: B905

    def __eq__(self, other):
        return type(self) is type(other) and values_of(self) == values_of(other)

    def __hash__(self):
        return hash(values_of(self))

    def __repr__(self):
        fields = [f"{name}={getattr(self, name)!r}" for name in shapes[type(self)][0]]
        return f"{type(self).__name__}({', '.join(fields)})"


def values_of(record):
    return tuple([getattr(record, name) for name in shapes[type(record)][0]])


# Talking to the host


def ask(*request):
    message = dumps(encode(request))
    at = progress["answered"]
    if at == len(progress["known"]):
        return decode(loads(host(message)))
    progress["answered"] = at + 1
    asked, answer = progress["known"][at]
    return decode(loads(answer if asked == message else host('["strayed"]')))


def encode(value):
    kind = type(value)
    if kind in BASIC:
        return value
    if isinstance(value, tuple):
        return [encode(part) for part in value]
    if kind is Reference:
        return {"ref": value._ls_handle}
    if isinstance(value, Record):
        return {"record": encode(kind), "values": encode(values_of(value))}
    if isinstance(value, dict):
        return {"dict": [[encode(key), encode(part)] for key, part in value.items()]}
    if kind is set or kind is frozenset:
        return {"set": [encode(part) for part in value]}
    if kind is Form:
        return {"type": value.name, "of": encode(value.arguments)}
    if kind is UNION:
        return {"type": "union", "of": encode(value.__args__)}
    if value is Ellipsis:
        return {"type": "...", "of": None}
    if isinstance(value, type):
        if value in class_handles:
            return {"ref": class_handles[value]}
        return {"type": BASIC.get(value) or GENERIC.get(value) or value.__name__, "of": None}
    if kind is FUNCTION:
        if value not in functions:
            functions.append(value)
        return {"function": functions.index(value), "facts": encode(function_facts.get(value))}
    return {"list": [encode(part) for part in value]}


def decode(data):
    kind = type(data)
    if kind is list:
        return tuple([part if type(part) in BASIC else decode(part) for part in data])
    if kind is not dict:
        return data
    if "ref" in data:
        if data["ref"] not in by_handle:
            by_handle[data["ref"]] = Reference(data["ref"])
        return by_handle[data["ref"]]
    if "record" in data:
        kind = decode(data["record"])
        return kind(**dict(zip(shapes[kind][0], decode(data["values"]))))  # noqa: B905
    if "function" in data:
        return functions[data["function"]]
    if "list" in data:
        return [decode(part) for part in data["list"]]
    if "set" in data:
        return set(decode(data["set"]))
    if "dict" in data:
        mapping = dict(decode(data["dict"]))
        kept[id(mapping)] = mapping
        return mapping
    bases = decode(data["bases"])
    shape = decode(data["shape"])
    if data["is_tuple"]:
        return adopt(namedtuple(data["name"], shape[0], defaults=list(shape[1].values())), data["class"], shape)
    return adopt(type(data["name"], bases or (Record,), {}), data["class"], shape)


def adopt(kind, handle, shape):
    by_handle[handle] = kind
    class_handles[kind] = handle
    shapes[kind] = shape
    return kind


def run(number, arguments, answers):
    progress.update({"known": answers, "answered": 0, "rounds": 0})
    started = process_time()
    result = dumps(["return", encode(functions[number](*decode(loads(arguments))))])
    return result, process_time() - started


# What the rewritten script calls


def load(module, name, mentioned):
    found, members = ask("import", module, name, mentioned)
    if members:
        found._ls_members.update(members)
    return found


def attribute(owner, name):
    if type(owner) is not Reference:
        if id(owner) in kept:
            kept_part(getattr(owner, name, None))
        return owner
    holder = Holder()
    members = owner._ls_members
    setattr(holder, name, members[name] if name in members else ask("get", owner, name))
    return holder


def method(owner, name):
    holder = Holder()
    if type(owner) is Reference:
        if name in owner._ls_members:
            return attribute(owner, name)
        setattr(holder, name, lambda *arguments, **named: ask("call", owner, name, arguments, named))
        return holder
    if name in MUTATORS:
        in_place(owner)
    if name != "sort" or type(owner) is not list:
        return owner

    def sort_in_place(**how):
        ordered = keyed_sort(owner, **how)
        owner.clear()
        owner.extend(ordered)

    holder.sort = sort_in_place
    return holder


def item(owner, key):
    kind = type(owner)
    if kind is Reference:
        return ask("item", owner, key)
    if kind is Form or (kind is type and owner in GENERIC):
        return Form(owner.name if kind is Form else GENERIC[owner], key if type(key) is tuple else (key,))
    return kept_part(owner[key]) if id(owner) in kept else owner[key]


def kept_part(value):
    """For what `finish` could not reach: an object's field, or a value that a defaultdict has just made."""
    if type(value) not in BASIC and not isinstance(value, tuple):
        keep(value)
    return value


def set_item(owner, key, value):
    if type(owner) is Reference:
        ask("set", owner, key, value)
    else:
        writable(owner)[key] = value


def writable(owner):
    if id(owner) in kept or isinstance(owner, (Reference, Record, type)):
        ask("lost")
    return owner


def in_place(value):
    return writable(value) if isinstance(value, MUTABLE) else value


def advance(iterator, *default):
    return next(writable(iterator), *default)


def lasting(value):
    nameless.append(value)
    return value


def scope(names):
    scopes.append(names)
    return names


def another_round(most):
    progress["rounds"] += 1
    if progress["rounds"] > most:
        ask("endless")


def formatted(value, conversion, layout):
    if conversion != -1:
        value = str(value) if conversion == ord("s") else repr(value) if conversion == ord("r") else f"{value!a}"
    return format(value, layout)


def function(*facts):
    def note(defined):
        function_facts[defined] = facts
        return defined

    return note


def record(fields, defaults, by_name_only, doc):
    def declare(kind):
        is_tuple = issubclass(kind, NamedTuple)
        if not is_tuple and not issubclass(kind, Record):
            return kind
        bases = tuple([base for base in kind.__bases__ if base in class_handles])
        given = {name: getattr(kind, name) for name in defaults}
        handle, shape = ask("class", kind.__name__, bases, fields(), given, by_name_only, doc)
        return adopt(
            namedtuple(kind.__name__, shape[0], defaults=list(given.values())) if is_tuple else kind, handle, shape
        )

    return declare


def finish(names):
    """Offer the top level's names to later scripts, and keep its values from changing."""
    exports = {name: value for name, value in bound(names) if keep(value) and name[0] != "_"}
    keep([nameless, scopes, [bound(local) for local in scopes]])
    ask("export", exports)


def bound(names):
    found = []
    for name, read in names.items():
        try:  # noqa: SIM105
            found.append((name, read()))
        except NameError:
            pass
    return found


def keep(value):
    """Bar changes to a value and its parts, and say whether it is worth exporting."""
    if isinstance(value, Record):
        kept[id(value)] = value
        return True
    if type(value) in BASIC or type(value) is FUNCTION or type(value) is UNION or isinstance(value, Typed):
        return True
    if isinstance(value, type):
        return value in class_handles
    if id(value) in kept:
        return False
    if not isinstance(value, tuple):
        kept[id(value)] = value
    if not isinstance(value, (tuple, list, set, frozenset, dict)):
        return False
    parts = [*value.keys(), *value.values()] if isinstance(value, dict) else value
    return all([keep(part) for part in parts]) and len(parts) <= 200  # noqa: C419


# The interpreter's own versions of these cannot call the host from the function that they are given.


def keyed_sort(values, key=None, reverse=False):
    if key is None:
        return sorted(values, reverse=reverse)
    values = list(values)
    keys = [key(value) for value in values]
    return [values[at] for at in sorted(range(len(values)), key=lambda at: keys[at], reverse=reverse)]


def keyed(choose):
    def extreme(*values, key=None, **default):
        values = list(values[0] if len(values) == 1 else values)
        if key is None or not values:
            return choose(values, **default)
        keys = [key(value) for value in values]
        return values[keys.index(choose(keys))]

    return extreme


keyed_min = keyed(min)
keyed_max = keyed(max)


def eager_map(change, *columns):
    return iter([change(*row) for row in zip(*columns)])  # noqa: B905


def eager_filter(wanted, values):
    return iter([value for value in values if (wanted(value) if wanted else value)])
