"""A player who lands on a trapdoor jumps to its sibling, and takes a wound on arriving there."""

from lawspeaker.engine import Event, Game, Rule
from lawspeaker.games.nomopoly.rules.board import features, siblings
from lawspeaker.games.nomopoly.rules.fighting import wounds
from lawspeaker.games.nomopoly.rules.travel import landing, movement

rule = Rule("nomopoly/trapdoors", "Trapdoors", needs=[features.rule, siblings.rule, landing.rule, wounds.rule])

BY_A_TRAPDOOR = "a trapdoor"  # the cause of the jump and of the wound


@rule.replace(landing.Stays)
def the_player_falls(game: Game, stays: landing.Stays) -> Event | None:
    if game[features.FEATURE, stays.square] == features.TRAPDOOR and (chain := landing.once(stays, "trapdoor")):
        return movement.Jump(stays.player, siblings.sibling(game, stays.square), BY_A_TRAPDOOR, chain)
    return None


@rule.carry_out(landing.Arrives)
def the_fall_wounds(game: Game, arrives: landing.Arrives) -> None:
    if arrives.cause == BY_A_TRAPDOOR:
        wounds.inflict(game, arrives.player, 1, BY_A_TRAPDOOR)
