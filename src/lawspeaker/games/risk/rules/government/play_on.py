"""After a win by paradox the others play on, until only one of them is left. A winner receives and places no units,
builds nothing and proposes nothing, but may do all else, and is out only with no units at all. The final order is: the
winners as they won, the survivor, then the rest, the last to fall first.

The Admin cures the paradox, and publishes the cure as an accepted proposal. It switches off the setting behind it or,
failing that, repeals the newest rule involved that can go."""

from lawspeaker.engine import CANCEL, EVERYONE, HOST, Cancel, Event, Game, Player, Rule, View, amending
from lawspeaker.games.risk.rules.armies import units
from lawspeaker.games.risk.rules.buildings import buildings
from lawspeaker.games.risk.rules.government import conquest, elimination, paradox, players, turns, victory
from lawspeaker.procedure import changes, proposals

rule = Rule("risk/play-on", "Playing on", needs=[conquest.rule, proposals.rule])
WINNERS = rule.variable("winners_so_far", holds=tuple[Player, ...], default=(), seen_by=EVERYONE)
FINAL_ORDER = rule.variable("final_order", holds=tuple[str, ...], default=(), seen_by=EVERYONE)


@rule.event("{player} wins by paradox, in place {place}.", seen_by=EVERYONE)
class Placed(Event):
    player: Player
    place: int


@rule.event("The final order is {order}.", seen_by=EVERYONE)
class Ranked(Event):
    order: tuple[Player, ...]


@rule.adjust(conquest.contenders)
def a_winner_contends_no_more(game: View, contenders: tuple[Player, ...]) -> tuple[Player, ...]:
    return tuple(player for player in contenders if player not in game[WINNERS])


@rule.replace(victory.Decided)
def a_paradox_takes_a_place_and_the_end_ranks_all(game: Game, decided: victory.Decided) -> Event | Cancel | None:
    if decided.outcome == "paradox":
        for player in decided.winners:
            if player not in game[WINNERS]:
                game[WINNERS] += (player,)
                game[units.RESERVE, player] = 0
                game.happen(Placed(player, len(game[WINNERS])))
        if len(conquest.contenders(game)) > 1:
            return CANCEL
    fallen = [player for together in reversed(game[elimination.FALLEN]) for player in together]
    everyone = [*game[WINNERS], *decided.winners, *players.remaining(game), *fallen, *game[players.SEATS]]
    game[FINAL_ORDER] = tuple(dict.fromkeys(everyone))
    game.happen(Ranked(game[FINAL_ORDER]))
    return victory.Decided("paradox", game[WINNERS][:1]) if game[WINNERS] else None


@rule.after(turns.Impasse, after=[paradox.its_player_wins])
def the_admin_cures_the_paradox(game: Game, impasse: turns.Impasse) -> None:
    involved = [s.rule for s in game.rules if s.rule.id in impasse.rules and not amending.obstacle(game, (), [s.rule])]
    if impasse.setting:
        cure: changes.Change = changes.SetParameter(HOST, impasse.setting, "no")
    elif involved:
        cure = changes.Repeal(HOST, (involved[-1].id,))
    else:
        return
    proposal = proposals.put_forward(game, HOST, "A cure for the paradox", [cure], urgent=True)
    proposals.decide(game, proposal, True, "as the Admin's cure")


@rule.bar(units.Place)
@rule.bar(buildings.Construction)
@rule.bar(proposals.Propose)
def a_winner_adds_nothing(game: View, player: Player) -> str | None:
    return "A winner may not place units, build or propose." if player in game[WINNERS] else None


@rule.replace(units.Received)
def a_winners_reserve_is_discarded(game: Game, received: units.Received) -> Cancel | None:
    return CANCEL if received.player in game[WINNERS] else None


@rule.adjust(elimination.keeps_them_in)
def any_unit_keeps_a_winner_in(game: View, keeps: bool, unit: units.Unit) -> bool:
    return keeps or game[units.OWNER, unit] in game[WINNERS]
