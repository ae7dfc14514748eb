"""The JSON that a server sends. These types also give the API its spec."""

from typing import Any, Literal, NotRequired

from typing_extensions import TypedDict  # Pydantic cannot read the standard one before Python 3.12


class Line(TypedDict):
    """A line of history. One that not everyone may read has no number."""

    number: int | None
    time: str
    text: str
    rule: str | None
    clause: str | None


class History(TypedDict):
    """Give `cursor` as `after` to read on."""

    lines: list[Line]
    cursor: str
    more: bool


class Refusal(TypedDict):
    """Why something was turned down: with the rule, and the line and command of a sheet, where there are such."""

    kind: str
    reason: str
    rule: str | None
    line: int | None
    command: str | None


class Answer(TypedDict):
    """The lines that a command added to its sender's history, and the refusal if there was one."""

    lines: list[Line]
    refusal: Refusal | None
    key: NotRequired[str | None]


class Deadline(TypedDict):
    """`due` is null while it is on hold."""

    text: str
    due: str | None


class Status(TypedDict):
    headline: str
    owed: list[str]
    deadlines: list[Deadline]


class Seated(TypedDict):
    """One of your games."""

    name: str
    game: str
    preset: str
    seats: list[str]
    awaits_players: bool


class Me(TypedDict):
    """`only_game` is the one game that the token is good for, if it is so limited."""

    account: str
    only_game: str | None


class Catalogue(TypedDict):
    """A game that can be started, with a summary of each preset."""

    id: str
    title: str
    presets: dict[str, str]
    fewest_players: int
    most_players: int


class Invitation(TypedDict):
    game: str
    seat: str
    code: str
    link: str


class Rule(TypedDict):
    id: str
    qualified_id: str
    number: int | str | None
    title: str
    text: str
    in_force: bool
    parameters: dict[str, Any]
    needs: list[str]
    proposals: list[int]
    script: NotRequired[str | None]


class Proposal(TypedDict):
    number: int
    title: str
    text: str
    status: str
    author: str | None
    votes: dict[str, str]
    scripts: list[str]


class Player(TypedDict):
    name: str
    bot: bool
    attributes: dict[str, Any]
    summary: str


class Piece(TypedDict):
    id: Any
    name: str
    attributes: dict[str, Any]
    summary: str


class View(Status):
    """All that one viewer can see, as of `cursor`. `state` is `values` in words, as a `summary` is `attributes`."""

    name: str
    game: str
    preset: str
    viewer: str | None
    cursor: str
    outcome: Literal["won", "drawn", "lost", "paradox"] | None
    winners: list[str]
    seed_hash: str
    seed: str | None
    commands: list[str]
    rules: list[Rule]
    proposals: list[Proposal]
    players: list[Player]
    places: dict[str, str]
    pieces: dict[str, list[Piece]]
    values: dict[str, Any]
    state: list[str]


class Action(TypedDict):
    """`barred` says why you may not take it now. A `part` goes inside another command, such as a proposal."""

    id: str
    usage: str
    help: str
    part: bool
    barred: str | None
    fields: list[str]
    schema: dict[str, Any]


class Option(TypedDict):
    """A value as data, as it is typed, and as people say it."""

    value: Any
    words: str
    label: str


class Options(TypedDict):
    """`field` is null once all are chosen, and `options` is null for a field that is written freely."""

    field: str | None
    required: bool
    options: list[Option] | None


class Problem(TypedDict):
    line: int
    message: str


class Message(TypedDict, total=False):
    """From the live socket. Each has only the parts in which there is news."""

    viewer: str | None
    state: list[list[Any]]
    changes: list[list[Any]]
    lines: list[Line]
    cursor: str
    status: Status
    answer: Answer
