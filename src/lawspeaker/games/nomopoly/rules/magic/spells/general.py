"""Return and Dispel."""

from lawspeaker.engine import Game, Malformed, Player, Rule, View
from lawspeaker.games.nomopoly.rules.board import null_space
from lawspeaker.games.nomopoly.rules.magic.spells import casting
from lawspeaker.games.nomopoly.rules.magic.spells.casting import SPELLS, SUSTAINED, Casting, Spell, Worked

rule = Rule("nomopoly/general-spells", "General spells", includes=[casting.rule])
RETURN = rule.add(SPELLS, Spell("return", "Return", 50, cast_from="the Null Space"))
DISPEL = rule.add(SPELLS, Spell("dispel", "Dispel", 50, aimed=True, variable=True))


def _at_work(game: View) -> dict[str, tuple[Player, str]]:
    return {f"{player}'s {SPELLS.label(game, spell)}": (player, spell) for (player, spell), _ in game.items(SUSTAINED)}


def x_needed(game: View, cast: Casting) -> int:
    at_work, target = _at_work(game), casting.target_of(game, cast) if cast.spell == DISPEL else None
    return game[SUSTAINED, at_work[target]] or 0 if target in at_work else 0


@rule.adjust(casting.targets)
def any_continuous_spell(game: View, targets: tuple[str, ...], player: Player, spell: str) -> tuple[str, ...]:
    return tuple(_at_work(game)) if spell == DISPEL else targets


@rule.refuse(Casting)
def x_must_match_its_cost(game: View, cast: Casting) -> str | None:
    needed = x_needed(game, cast)
    if needed and not cast.x:
        raise Malformed(f'Dispel needs an X to match that spell. Add "with {needed}".')
    return f"To dispel that, X must be at least {needed}." if cast.x < needed else None


@rule.carry_out(Worked)
def they_take_effect(game: Game, worked: Worked) -> None:
    if worked.spell == RETURN:
        null_space.bring_back(game, worked.player)
    elif worked.spell == DISPEL:
        casting.end(game, *_at_work(game)[worked.target])
