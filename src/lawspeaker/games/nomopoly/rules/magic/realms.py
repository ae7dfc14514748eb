"""Each player studies one realm: Destruction, Creation, Travel, Omniscience or, until they choose, Barbarism. The first
choice may be made at any time, and after that one in {study_hours}. Taking up Omniscience needs {omniscience_mana} ME
in hand. The first three cast their own spells and general ones, and Omniscience casts all. Barbarians cast none, but
roll one more die in duels."""

from typing import Literal

from lawspeaker.engine import EVERYONE, Action, Game, Player, Rule, View
from lawspeaker.games.nomopoly.rules import calendar
from lawspeaker.games.nomopoly.rules.fighting import ax_duels
from lawspeaker.games.nomopoly.rules.magic import mana

rule = Rule("nomopoly/realms", "Realms", needs=[mana.rule])
STUDY_HOURS = rule.hours("study_hours", 720)
OMNISCIENCE_MANA = rule.parameter("omniscience_mana", 2000)

Realm = Literal["Destruction", "Creation", "Travel", "Omniscience", "Barbarism"]
GENERAL = "general"  # the realm of a spell that belongs to none
REALM = rule.attribute("realm", of=Player, holds=Realm, default="Barbarism", seen_by=EVERYONE)


@rule.action("study {realm}", text="{actor} takes up {realm}.", seen_by=EVERYONE)
class Study(Action):
    """Choose your realm of magic."""

    realm: Realm


@rule.event(seen_by=EVERYONE, awaited="{player} may change realm")
class MayChange(calendar.Expiry):
    player: Player


@rule.query
def may_cast(game: View, player: Player, realm: str) -> bool:
    """Whether a player may cast the spells of a realm."""
    studied = game[REALM, player]
    return studied != "Barbarism" and (studied == "Omniscience" or realm in (GENERAL, studied))


@rule.bar(Study)
def not_too_often(game: View, player: Player) -> str | None:
    return "You have changed realm too recently." if game.is_scheduled(MayChange(player)) else None


@rule.refuse(Study)
def a_new_realm_and_the_mana_for_it(game: View, study: Study) -> str | None:
    if study.realm == game[REALM, study.actor]:
        return "That is your realm already."
    if study.realm == "Omniscience" and mana.mana(game, study.actor) < game[OMNISCIENCE_MANA]:
        return f"Omniscience needs {game[OMNISCIENCE_MANA]} ME in hand."
    return None


@rule.carry_out(Study)
def it_is_theirs(game: Game, study: Study) -> None:
    game[REALM, study.actor] = study.realm
    game.schedule(MayChange(study.actor), hours=game[STUDY_HOURS])


@rule.adjust(ax_duels.duel_dice)
def barbarians_hit_harder(game: View, dice: int, fighter: ax_duels.Fighter) -> int:
    return dice + (isinstance(fighter, str) and game[REALM, fighter] == "Barbarism")
