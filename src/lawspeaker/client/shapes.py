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


class Whole(Status):
    name: str
    game: str
    preset: str
    viewer: str | None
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


class View(Whole):
    """All that one viewer can see, as of `cursor`. `state` is `values` in words, as a `summary` is `attributes`."""

    cursor: str


class Position(Whole):
    """All that one viewer could see at an earlier `time`."""

    time: str


class Wording(TypedDict):
    """A rule as its rulebook has it. A fact that nobody has stated is null."""

    number: str
    title: str
    text: str
    section: str
    mutable: bool | None
    power: str | None
    revision: int | None
    formerly: list[str]


class Written(Wording):
    """A `working` rule is one of the Admin's, in a game that brought rules of its own."""

    id: str
    working: bool


class Export(TypedDict):
    text: str


class Version(TypedDict):
    """One change to a rule, with the proposals behind it and what the history says of it."""

    time: str
    change: Literal["enacted", "amended", "repealed"]
    proposals: list[int]
    told: str
    before: Wording | None
    after: Wording | None


class Citation(TypedDict):
    id: str
    number: str
    title: str
    proposals: list[int]


class Reason(TypedDict):
    """An event, with the rule and clause behind it, its dice, and the rules that adjusted its figures."""

    text: str | None
    rule: Citation | None
    clause: str | None
    dice: list[dict[str, Any]]
    modifiers: list[dict[str, Any]]


class Standings(TypedDict):
    """Each public number just after a line: by its name, and then by whose it is, or "" for the game's."""

    line: int
    time: str
    numbers: dict[str, dict[str, float]]


class Case(TypedDict):
    """A call for judgement. `proposal` is the vote on it or on its appeal, and `cites` holds ids of rules."""

    number: int
    caller: str | None
    statement: str
    stage: str
    judge: str | None
    verdict: str | None
    reasons: str | None
    proposal: int | None
    cites: list[str]


class Office(TypedDict):
    """`votes` holds those that you may see, by voter."""

    id: str
    name: str
    duties: str
    holder: str | None
    election: str | None
    nominees: list[str]
    candidates: list[str]
    votes: dict[str, str]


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
    talk: str


class Thread(TypedDict):
    """It is `board`, a proposal's as in `proposal-3`, or a private one as in `with-Ann`."""

    thread: str
    messages: int
    unread: int


class Remark(TypedDict):
    """A message, in Markdown."""

    author: str
    time: str
    text: str
