"""Games of random legal orders by rich players, in which amendments come and go."""

from contextlib import suppress
from random import Random

from lawspeaker.engine import Admin, Illegal, amending, commands, core, forms, syntax
from lawspeaker.games.risk import CATALOGUE
from lawspeaker.games.risk.catalogue import AMENDMENTS
from lawspeaker.games.risk.rules.armies import units
from lawspeaker.games.risk.rules.government import turns
from lawspeaker.procedure import bots
from lawspeaker.procedure.money import MONEY

END_OF_TURN = 0.12  # the chance, at each order


def random_play(seed, orders, upheaval):
    """Yields the game after each order. An order that a form offered and the rules then refuse is raised."""
    chance = Random(seed)
    admin = Admin.found(CATALOGUE, ["Ann", "Bob", "Cy"], seed=seed, clock_rate=0)
    rejected = [rule for rule in AMENDMENTS if rule.id not in admin.game.law.rules]
    admin.intervene(lambda game: amending.amend(game, enact=chance.sample(rejected, len(rejected) // 2)))
    for _ in range(orders):
        player = admin.game[turns.ON_TURN]
        if player is None or admin.view(player).bar(turns.EndTurn, player):
            return
        order = None if chance.random() < END_OF_TURN else _any_order(admin.view(player), chance)
        if order:
            typed = syntax.write(admin.view(player), order)
            assert commands.read(admin.view(player), typed)[0].action == order, typed
        else:
            admin.intervene(lambda game, player=player: _enrich(game, player))
        admin.act(order or turns.EndTurn(player))
        if chance.random() < upheaval and not admin.game[core.OUTCOME]:
            with suppress(Illegal):
                admin.intervene(lambda game: _amend(game, chance))
        yield admin


def _any_order(view, chance):
    kinds = [kind for kind in forms.available(view) if kind.declared.rule.startswith("risk/")]
    kinds = [kind for kind in kinds if kind is not turns.EndTurn]
    chance.shuffle(kinds)
    return next((order for kind in kinds if (order := bots.improvise(view, kind, chance))), None)


def _enrich(game, player):
    if MONEY.id in game.law.stored:
        game[MONEY, player] += 15_000_000
    units.receive(game, player, 2, "the test")


def _amend(game, chance):
    in_force = [rule for rule in AMENDMENTS if rule.id in game.law.rules]
    if chance.random() < 0.75:
        possible = [rule for rule in AMENDMENTS if not amending.obstacle(game, [rule])]
        amending.amend(game, enact=chance.sample(possible, min(len(possible), 2)))
    elif in_force:
        going = [chance.choice(in_force)]
        while reason := amending.obstacle(game, repealing=going):
            going += [rule for rule in in_force if reason.startswith(f'"{rule.short_id}" needs')]
        amending.amend(game, repeal=going)
