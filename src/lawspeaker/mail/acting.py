"""Carrying out the actions in a message's text, all or none."""

from dataclasses import dataclass, field

from lawspeaker.engine import EVERYONE, Admin, Illegal, Malformed, Refusal, View, commands
from lawspeaker.engine.journal import Line
from lawspeaker.engine.needs import is_met
from lawspeaker.mail import reading

ROLE = "acting by e-mail"  # a game that has a rule for it takes mail only while that rule is in force


class NoAction(Malformed):
    def __init__(self) -> None:
        super().__init__("The message holds no action. Put each command on a line of its own, above anything quoted.")


@dataclass
class Outcome:
    lines: list[Line] = field(default_factory=list)  # what the sender's history gained
    passed_over: list[str] = field(default_factory=list)
    refusal: Refusal | None = None


def actions_in(view: View, text: str, *, is_public: bool) -> reading.Reading:
    found = reading.read(view, text)
    if not found.typed:
        raise NoAction
    if is_met(ROLE, view.catalogue.rules) and not is_met(ROLE, (standing.rule for standing in view.rules)):
        raise Illegal("No rule in force lets players act by e-mail.")
    for typed in found.typed if is_public else ():
        if typed.action.declared.seen_by is not EVERYONE or view.audience_of(typed.action) is not None:
            raise Illegal(
                f"Line {typed.line} is secret, and others were sent this message too. "
                "Send secret orders to the game alone, by replying to this."
            )
    return found


def carry_out(admin: Admin, actor: str, text: str, *, is_public: bool) -> Outcome:
    """A refusal is returned, so that the note of having dealt with the message is stored either way."""
    outcome, before = Outcome(), len(admin.history(actor))
    typed: list[commands.Typed] = []
    try:
        found = actions_in(admin.view(actor), text, is_public=is_public)
        typed, outcome.passed_over = found.typed, found.passed_over
        admin.act(*(each.action for each in typed))
    except Refusal as refusal:
        commands.locate(refusal, typed)
        outcome.refusal = refusal
    outcome.lines = admin.history(actor)[before:]
    return outcome
