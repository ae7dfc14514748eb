"""An office has one holder at most, and a player may hold several. The holder serves until they step down, leave the
game or are replaced. A proposal may create an office, and may appoint a player to one."""

from typing import Annotated

from lawspeaker.engine import EVERYONE, PLAYERS, Action, Event, Game, Kind, Player, Rule, Sender, View, amending
from lawspeaker.procedure import words
from lawspeaker.procedure.changes import Change
from lawspeaker.procedure.rule_forms import kinds
from lawspeaker.procedure.standstill import Business

rule = Rule("procedure/officers", "Officers")


class Office(Kind):
    duties: str = ""


OFFICES = rule.kinds("office", Office)
OfficeId = Annotated[str, OFFICES]
HOLDER = rule.attribute("office_holder", of=OfficeId, holds=Player | None, seen_by=EVERYONE)


@rule.action("step down as {office}", seen_by=EVERYONE)
class StepDown(Action, Business):
    """Give up an office."""

    office: OfficeId


@rule.action("appoint {player} as {office}", sender=Sender.EITHER)
class Appoint(Change):
    """Put a player in an office."""

    player: Player
    office: OfficeId


@rule.event("{player} takes office as {office}.", seen_by=EVERYONE)
class Installed(Event):
    player: Player
    office: OfficeId


@rule.event("{player} no longer holds office as {office}.", seen_by=EVERYONE)
class Vacated(Event):
    player: Player
    office: OfficeId


def held_by(game: View, player: Player) -> list[OfficeId]:
    return game.where(HOLDER, player)


def unless_holder(game: View, player: Player, office: OfficeId) -> str | None:
    return None if game[HOLDER, office] == player else f"You do not hold office as {OFFICES.label(game, office)}."


def as_author(game: View, office: OfficeId) -> Player:
    """What `proposals.put_forward` takes for a proposal that the office makes, and that is no player's."""
    return f"the office of {OFFICES.label(game, office)}"


def establish(game: Game, name: str, holder: Player | None = None) -> None:
    """Create an office, by a rule of its own, just as a proposal would."""
    amending.add_script(game, kinds.new(game, OFFICES.id, name, None, ""))
    if holder:
        game.happen(Installed(holder, OFFICES.read(game, name)))


@rule.adjust(words.officers)
def things_may_be_entrusted_to_an_office(
    game: View, others: tuple[tuple[str, Player | None], ...]
) -> tuple[tuple[str, Player | None], ...]:
    return (*others, *((office.replace("-", "_"), game[HOLDER, office]) for office in game[OFFICES]))


@rule.bar(StepDown)
def only_an_officer_steps_down(game: View, player: Player) -> str | None:
    return None if held_by(game, player) else "You hold no office."


@rule.refuse(StepDown)
def and_only_from_their_own_office(game: View, step_down: StepDown) -> str | None:
    return unless_holder(game, step_down.actor, step_down.office)


@rule.carry_out(StepDown)
def let_them_go(game: Game, step_down: StepDown) -> None:
    game.happen(Vacated(step_down.actor, step_down.office))


@rule.refuse(Appoint)
def both_must_be_there(game: View, appoint: Appoint) -> str | None:
    if appoint.office not in game[OFFICES]:
        return "There is no such office any more."
    return None if appoint.player in game.players else f"{appoint.player} is no longer a player."


@rule.carry_out(Appoint)
def install_them(game: Game, appoint: Appoint) -> None:
    game.happen(Installed(appoint.player, appoint.office))


@rule.carry_out(Installed)
def the_office_changes_hands(game: Game, installed: Installed) -> None:
    game[HOLDER, installed.office] = installed.player


@rule.carry_out(Vacated)
def the_office_stands_empty(game: Game, vacated: Vacated) -> None:
    game[HOLDER, vacated.office] = None


@rule.whenever(PLAYERS)
def an_office_needs_its_rule_and_its_holder(game: Game) -> None:
    for office, holder in game.items(HOLDER):
        if office not in game[OFFICES]:
            game[HOLDER, office] = None
        elif holder and not game.exists(PLAYERS, holder):
            game.happen(Vacated(holder, office))
