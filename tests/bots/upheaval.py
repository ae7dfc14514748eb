"""Bot games in which rules are enacted, repealed and given new figures at random, in mid-turn too."""

from contextlib import suppress
from random import Random

from lawspeaker.engine import HOST, Illegal, core
from lawspeaker.procedure import changes
from lawspeaker.simulation.playing import seat_bots

FIGURES = ("0", "1", "2", "3", "5", "12", "30", "1000", "1000000000")


def play_through_upheaval(catalogue, preset, seed, moves):
    """Returns the game and the changes that took effect. A bot's error or refused command is raised."""
    chance = Random(seed)
    admin = seat_bots(catalogue, preset, chance.choice([n for n in catalogue.players if n <= 5]), seed)
    admin.bot = None
    made = []
    for _ in range(moves):
        if admin.game[core.OUTCOME]:
            break
        plans = (catalogue.bot(admin.view(player), chance) for player in admin.game.players)
        actions = next(filter(None, plans), None)
        if actions:
            admin.act(*actions)
        elif (due := admin.next_due()) is not None:
            admin.set_clock(step=due - admin.now())
        if (not actions or chance.random() < 0.1) and not admin.game[core.OUTCOME]:
            change = random_change(admin.game, chance)
            with suppress(Illegal):
                admin.intervene(lambda game, change=change: changes.apply(game, [change], "Upheaval"))
                made.append(change)
    return admin, made


def random_change(game, chance):
    in_force = [standing.rule for standing in game.rules]
    absent = [rule for rule in game.catalogue.rules if rule not in in_force]
    figures = [f"{rule.id}.{name}" for rule in in_force for name in rule.all_parameters]
    draw = chance.random()
    if figures and draw < 0.5:
        return changes.SetParameter(HOST, chance.choice(figures), chance.choice(FIGURES))
    if absent and (draw < 0.8 or not in_force):
        return changes.Enact(HOST, _ids(_with_needs(chance.choice(absent), absent)))
    return changes.Repeal(HOST, _ids(_with_dependants(chance.choice(in_force), in_force)))


def _with_needs(rule, absent):
    group = [rule]
    for member in group:
        group += [need for need in member.needs if need in absent and need not in group]
    return group


def _with_dependants(rule, in_force):
    group = [rule]
    for member in group:
        group += [
            r for r in in_force if r not in group and any(n in member.parts or n == member.fills for n in r.needs)
        ]
    return group


def _ids(rules):
    return tuple(rule.id for rule in rules)
