"""The changes that exist whatever rules are in force: enacting and repealing."""

from collections.abc import Sequence
from typing import ClassVar

from lawspeaker.engine import core
from lawspeaker.engine.attributes import Player
from lawspeaker.engine.events import Action, Sender
from lawspeaker.engine.references import RuleId, known_rules, rule_named
from lawspeaker.engine.rule import Rule
from lawspeaker.engine.view import View


class Change(Action):
    """One part of a proposal. Any rule may declare more kinds."""

    stands_alone: ClassVar[bool] = False

    def pinned(self, game: View) -> "Change":
        """The change with its names made exact, so that it cannot come to mean something else."""
        return self

    def amends(self) -> Sequence[str]:
        """The ids of the rules that it would change or repeal."""
        return ()


class ChangeOfRules(Change):
    rules: tuple[RuleId, ...]


@core.rule.action("enact {rules}", sender=Sender.EITHER)
class Enact(ChangeOfRules):
    """Bring rules of the catalogue into force."""

    caveat: ClassVar[str] = "If that belongs to a rule that is being enacted, it must wait until the rule is in force."


@core.rule.action("repeal {rules}", sender=Sender.EITHER)
class Repeal(ChangeOfRules):
    """Take rules out of force, with all that they keep."""

    def amends(self) -> Sequence[str]:
        return self.rules


@core.rule.options(Enact, "rules")
def rules_not_in_force(game: View, actor: Player) -> list[tuple[str]]:
    in_force = {standing.rule.id for standing in game.rules}
    return [(rule_id,) for rule_id in known_rules(game) if rule_id not in in_force]


@core.rule.options(Repeal, "rules")
def rules_in_force(game: View, actor: Player) -> list[tuple[str]]:
    return [(standing.rule.id,) for standing in game.rules]


@core.rule.refuse(Enact)
def only_the_catalogue_is_enacted(game: View, enact: Enact) -> str | None:
    ours = all(rule_id in game.catalogue.by_id for rule_id in enact.rules)
    return None if ours else "A rule that the players wrote is in force already."


def named(game: View, changes: Sequence[Change], kind: type[ChangeOfRules]) -> list[Rule]:
    ids = dict.fromkeys(rule_id for change in changes if isinstance(change, kind) for rule_id in change.rules)
    return [rule_named(game, rule_id) for rule_id in ids]
