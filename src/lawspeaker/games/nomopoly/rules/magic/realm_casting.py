"""Every player may cast general spells. A Barbarian casts no others, and pays {barbarian_multiplier} times the cost, X
included, but the usual upkeep. A student of Omniscience casts any spell. One who dies loses {death_loss} ME, keeps at
most {most_kept}, and becomes a Barbarian. Mana Energy that falls below nothing goes back to nothing, once whatever that
sets off has happened."""

from lawspeaker.engine import EVERYONE, Event, Game, Player, Rule, Stage, View
from lawspeaker.games.nomopoly.rules.fighting import wounds
from lawspeaker.games.nomopoly.rules.magic import mana, realms, spells
from lawspeaker.games.nomopoly.rules.magic.realms import REALM
from lawspeaker.games.nomopoly.rules.magic.spells.casting import Casting, mana_cost

rule = Rule("nomopoly/realm-casting", "Casting by realm", needs=[realms.rule, spells.rule, mana.rule, wounds.rule])
BARBARIAN_MULTIPLIER = rule.parameter("barbarian_multiplier", 4, least=1, most=1000)
DEATH_LOSS = rule.parameter("death_loss", 500)
MOST_KEPT = rule.parameter("most_kept", 1500)


@rule.event("{player} forgets Omniscience, and is a Barbarian with {kept} ME.", seen_by=EVERYONE)
class Forgot(Event):
    player: Player
    kept: mana.Energy


@rule.adjust(realms.may_cast)
def general_spells_are_for_all(game: View, may: bool, player: Player, realm: str) -> bool:
    return may or realm == realms.GENERAL


@rule.adjust(mana_cost, stage=Stage.SCALE)
def barbarians_pay_more(game: View, cost: float, casting: Casting) -> float:
    return cost * game[BARBARIAN_MULTIPLIER] if game[REALM, casting.actor] == "Barbarism" else cost


@rule.after(wounds.Died)
def omniscience_does_not_survive_death(game: Game, died: wounds.Died) -> None:
    if game[REALM, died.player] == "Omniscience":
        kept = min(round(mana.mana(game, died.player) - game[DEATH_LOSS], mana.PLACES), game[MOST_KEPT])
        game.happen(Forgot(died.player, max(kept, 0)))


@rule.carry_out(Forgot)
def back_to_barbarism(game: Game, forgot: Forgot) -> None:
    mana.gain(game, forgot.player, forgot.kept - mana.mana(game, forgot.player))
    game[REALM, forgot.player] = "Barbarism"


@rule.whenever(mana.MANA)
def mana_is_never_negative(game: Game) -> None:
    for player in game.players:
        if (balance := mana.mana(game, player)) < 0:
            mana.gain(game, player, -balance)
