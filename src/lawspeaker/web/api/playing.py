"""What a player can do: the actions, their options, and sending them."""

from typing import Annotated, Any

import msgspec
from django.http import HttpRequest, HttpResponse
from ninja import Field, Header, Router

from lawspeaker import scripting
from lawspeaker.client import shapes
from lawspeaker.engine import Action, Admin, Malformed, View, commands, core, forms, syntax
from lawspeaker.service import submissions
from lawspeaker.web.api.calls import Body, Role, admit, answered, gives, look
from lawspeaker.web.visits import hall

router = Router(tags=["Playing"])


class Given(Body):
    action: str = Field(description="Its id, from the list of actions.")
    fields: dict[str, Any] = Field({}, description="As its schema has them.")


class Submission(Body):
    """Either `command` or `actions`."""

    command: str | None = Field(None, description="A command or a sheet, as typed.", examples=["vote yes 1"])
    actions: list[Given] | None = Field(None, min_length=1, max_length=commands.MOST_COMMANDS)
    script: str | None = Field(None, description="A rule's script, for the command that takes one.")
    key: str | None = Field(None, pattern=submissions.KEY_PATTERN, description="The same as Idempotency-Key.")


class Sheet(Body):
    command: str


class Script(Body):
    script: str


@router.get("/games/{name}/actions", response=gives(list[shapes.Action]), summary="Every command that the rules have")
def actions(request: HttpRequest, name: str, role: Role = None) -> HttpResponse:
    admitted = admit(request, name, role)
    actor = admitted.actor
    return look(admitted, lambda _, view: [_action(view, actor, kind) for kind in commands.known_actions(view, Action)])


@router.post("/games/{name}/options", response=gives(shapes.Options), summary="What an action's next field may be")
def options(request: HttpRequest, name: str, given: Given, role: Role = None) -> HttpResponse:
    """Give the fields that you have chosen so far, from the first on. Nothing is changed."""
    admitted = admit(request, name, role)
    actor = admitted.actor

    def read(admin: Admin, view: View) -> shapes.Options:
        kind = forms.named(view, given.action)
        if kind.stands_alone and (refusal := view.bar(kind, actor)):
            raise refusal
        fields = syntax.typed_fields(kind)
        done, rest = fields[: len(given.fields)], fields[len(given.fields) :]
        if {field.name for field in done} != set(given.fields):
            raise Malformed(f"Choose the fields in their order: {', '.join(f.name for f in fields) or 'it has none'}.")
        chosen: list[Any] = []
        for field in done:
            value = syntax.read_field(view, field, forms.words_for(view, field, given.fields[field.name]))
            # A rule that offers a later field may count on the earlier ones being of its own offering.
            if (allowed := forms.options(view, kind, chosen)) is not None and value not in allowed:
                raise Malformed(f'That is not among the options for "{field.name}".')
            chosen.append(value)
        if not rest:
            return shapes.Options(field=None, required=False, options=[])
        notation, values = rest[0].notation, forms.options(view, kind, chosen)
        offered = values and [
            shapes.Option(value=value, words=notation.write(view, value), label=notation.label(view, value))
            for value in values
        ]
        return shapes.Options(field=rest[0].name, required=rest[0].required, options=offered)

    return look(admitted, read)


@router.post("/games/{name}/commands", response=gives(shapes.Answer), summary="Send a command, or a sheet of orders")
def send(
    request: HttpRequest,
    name: str,
    submission: Submission,
    role: Role = None,
    key: Annotated[
        str | None,
        Header(
            alias="Idempotency-Key",
            pattern=submissions.KEY_PATTERN,
            description="Sent again with the same key, a command is applied once and gets the same answer.",
        ),
    ] = None,
) -> HttpResponse:
    """It is answered once it is stored."""
    admitted = admit(request, name, role)
    if key and submission.key not in (None, key):
        raise Malformed("The header and the body give different keys.")
    sent = msgspec.convert(submission.dict() | {"key": key or submission.key}, submissions.Submission)
    return answered(submissions.send(hall, admitted, sent))


@router.post("/games/{name}/check-orders", response=gives(list[str]), summary="Check a sheet without sending it")
def check_orders(request: HttpRequest, name: str, sheet: Sheet, role: Role = None) -> HttpResponse:
    """Gives each order as it was understood, or the refusal that the sheet would get."""
    admitted = admit(request, name, role)
    actor = admitted.actor
    return look(admitted, lambda admin, view: [syntax.write(view, o) for o in admin.rehearse(actor, sheet.command)])


@router.post("/games/{name}/check-script", response=gives(list[shapes.Problem]), summary="Check a rule's script")
def check_script(request: HttpRequest, name: str, given: Script, role: Role = None) -> HttpResponse:
    """Gives what is wrong with it, by line."""
    admitted = admit(request, name, role)
    actor = admitted.actor
    return look(admitted, lambda admin, _: [p._asdict() for p in scripting.check(admin.view(actor), given.script)])


def _action(view: View, actor: str, kind: type[Action]) -> shapes.Action:
    refusal = view.bar(kind, actor) if kind.stands_alone else None
    return shapes.Action(
        id=kind.declared.id,
        usage=syntax.usage(kind),
        help=kind.declared.help,
        part=not kind.stands_alone,
        barred="The game is over." if view[core.OUTCOME] else refusal.reason if refusal else None,
        fields=[field.name for field in syntax.typed_fields(kind)],
        schema=forms.schema(kind),
    )
