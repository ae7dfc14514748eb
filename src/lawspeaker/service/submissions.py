"""Commands that programs send, as text or as data, and their answers. One with a key is carried out at most once."""

import re
from collections.abc import Callable
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct

from lawspeaker.engine import Action, Admin, Malformed, Refusal, View, codec, commands, forms
from lawspeaker.engine.errors import short_id
from lawspeaker.service import reports
from lawspeaker.service.admission import Admission
from lawspeaker.service.hall import Hall, Pending
from lawspeaker.storage import journal
from lawspeaker.storage.models import StoredGame

KEY_PATTERN = r"^[!-~]{1,100}$"

Answer = dict[str, Any]  # the `lines` that were added to the sender's history, and the `refusal` or None


class Given(Struct, forbid_unknown_fields=True):
    action: str
    fields: dict[str, Any] = {}


class Submission(Struct, forbid_unknown_fields=True, omit_defaults=True):
    key: Annotated[str, Meta(pattern=KEY_PATTERN)] | None = None
    command: str | None = None
    actions: Annotated[list[Given], Meta(min_length=1, max_length=commands.MOST_COMMANDS)] | None = None
    script: str | None = None


def send(hall: Hall, admitted: Admission, submission: Submission) -> Answer:
    game, actor = admitted.game, admitted.actor
    return hall.carry_out(game, lambda: prepare(hall, game, actor, submission, lambda _: admitted.confirm_seat()))


def prepare(
    hall: Hall,
    game: StoredGame,
    actor: str,
    submission: Submission,
    check: Callable[[int], None],
    *,
    is_fresh: bool = False,
) -> Pending[Answer]:
    """`check` may refuse the sender, given the number of the latest entry."""
    key, receipts = submission.key, []

    def work(admin: Admin) -> Answer:
        check(game.head)
        request = codec.digest(msgspec.json.encode(submission, order="sorted").decode()) if key else ""
        if key and not is_fresh and (kept := journal.receipt(game.pk, actor, key)):
            if kept[0] != request:
                raise Malformed(f'The key "{key}" was used for another command. Give each command its own.')
            return msgspec.json.decode(kept[1], type=Answer)
        before, refusal = len(admin.entries), None
        try:
            _give(admin, actor, submission)
        except Refusal as refused:
            refusal = described(refused)
        entries = admin.entries[before:]
        told = (each.line(entry.wall_time, actor) for entry in entries for each in entry.happenings)
        answer = {"lines": [reports.line(line) for line in told if line], "refusal": refusal}
        # The first commands of several may stand though a later one is refused.
        if key and any(entry.cause == "command" for entry in entries):
            receipts.append((game.pk, actor, key, request, msgspec.json.encode(answer).decode()))
        return answer

    pending = hall.prepare(game, work, is_fresh=is_fresh)
    pending.append.receipts = list(receipts)
    return pending


def described(refusal: Refusal) -> dict[str, Any]:
    return {
        "kind": re.sub(r"\B(?=[A-Z])", "_", type(refusal).__name__).lower(),
        "reason": refusal.reason,
        "rule": refusal.rule and short_id(refusal.rule),
        "line": refusal.line,
        "command": refusal.command,
    }


def _give(admin: Admin, actor: str, submission: Submission) -> None:
    if submission.command is not None and submission.actions is None:
        admin.submit(actor, submission.command, submission.script)
    elif submission.actions is not None and submission.command is None:
        admin.act(*_actions(admin.view(actor), submission.actions, submission.script))
    else:
        raise Malformed('Send either "command", as it would be typed, or "actions", as data.')


def _actions(view: View, given: list[Given], script: str | None) -> list[Action]:
    actions = [forms.from_data(view, forms.named(view, each.action), each.fields) for each in given]
    return actions if script is None else commands.with_script(actions, script)
