"""The Spell of Mastery is general and continuous. It costs {mastery_cost} + X ME, with an upkeep of {mastery_upkeep},
and only one player may have it at work. The caster's Pooled Energy starts at X. Each hour, after upkeep, all the ME
that they have goes into the pool, and then they win if it holds {winning_pool}. Dispel must match the X that it was
cast with. The spell also ends if the caster is sent to the Null Space. When it ends, the pool is lost."""

from lawspeaker.engine import EVERYONE, Game, Player, Rule, View
from lawspeaker.games.nomopoly.rules.board import null_space
from lawspeaker.games.nomopoly.rules.government import game_end
from lawspeaker.games.nomopoly.rules.magic import mana, spells
from lawspeaker.games.nomopoly.rules.magic.mana import Energy
from lawspeaker.games.nomopoly.rules.magic.spells import casting

rule = Rule(
    "nomopoly/spell-of-mastery", "The Spell of Mastery", needs=[spells.rule, mana.rule, null_space.rule, game_end.rule]
)
WINNING_POOL = rule.parameter("winning_pool", 5000, least=1, most=1_000_000)
MASTERY = rule.add(casting.SPELLS, casting.Spell("mastery", "Spell of Mastery", 0, variable=True, upkeep=0))
# As of the caster's last hour that was not quiet. The query adds those since.
POOLED = rule.attribute("pooled_energy", of=Player, holds=Energy | None, seen_by=EVERYONE)


@rule.query
def pooled_energy(game: View, player: Player) -> Energy | None:
    pooled = game[POOLED, player]
    return None if pooled is None else round(pooled + mana.yet_to_be_diverted(game, player), mana.PLACES)


POOLED.brought_up_to_date = pooled_energy


@rule.adjust(casting.hindrance)
def one_caster_at_a_time(game: View, reason: str | None, player: Player, spell: str) -> str | None:
    if reason or spell != MASTERY:
        return reason
    casters = [other for other in game.players if casting.is_sustained(game, other, MASTERY)]
    return f"{casters[0]} has the Spell of Mastery at work." if casters else None


@rule.carry_out(casting.Worked)
def the_pool_starts_at_x(game: Game, worked: casting.Worked) -> None:
    if worked.spell == MASTERY:
        game[POOLED, worked.player] = worked.x


@rule.adjust(mana.diversion)
def every_hour_feeds_it(game: View, room: float | None, player: Player) -> float | None:
    pooled = game[POOLED, player]
    return room if pooled is None else game[WINNING_POOL] - pooled


@rule.after(mana.Diverted)
def the_pool_grows(game: Game, diverted: mana.Diverted) -> None:
    if (pooled := game[POOLED, diverted.player]) is not None:
        game[POOLED, diverted.player] = round(pooled + diverted.amount, mana.PLACES)


@rule.after(mana.Hour)
def a_full_pool_wins(game: Game, hour: mana.Hour) -> None:
    if (game[POOLED, hour.player] or 0) >= game[WINNING_POOL]:
        game_end.win(game, [hour.player], "the Spell of Mastery")


@rule.after(null_space.Banished)
def the_null_space_ends_it(game: Game, banished: null_space.Banished) -> None:
    casting.end(game, banished.player, MASTERY)


@rule.after(casting.Ended)
def the_pool_is_lost(game: Game, ended: casting.Ended) -> None:
    if ended.spell == MASTERY:
        game[POOLED, ended.player] = None
