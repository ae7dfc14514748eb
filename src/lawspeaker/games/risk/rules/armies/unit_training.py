"""On their turn, a player may pay to train ready units into other types. A trainee is busy, keeps its old type until it
is done, and earns no refund if it dies. A Soldier can become:

- a Scout, for {scout_cost} in {scout_turns}: Attack {scout_attack}, Defence {scout_defence}, Harvest {scout_harvest}.
It has {scout_steps} steps a turn, and surveys each. It may cross others' land, and only its owner sees its route.
- Artillery, for {artillery_cost} in {artillery_turns}: Attack {artillery_attack}, Defence {artillery_defence}, Harvest
{artillery_harvest}. It does not survey. It is slow: it stays where it is, busy, until its owner's next turn, and turns
back if another player takes its destination first.
- a Harvester Peon, for {harvester_peon_cost} in {harvester_peon_turns}: Attack {harvester_peon_attack}, Defence
{harvester_peon_defence}, Harvest {harvester_peon_harvest}.

When the defender loses a pair of dice, the cheapest unit of the attacked group is lost, whichever one rolled."""

from lawspeaker.engine import EVERYONE, OWNER, Event, Game, Player, Rule, View, counted
from lawspeaker.games.risk.rules.armies import paces, units
from lawspeaker.games.risk.rules.armies.units import KINDS, SOLDIER, KindOfUnit, Squad, Unit, UnitKind
from lawspeaker.games.risk.rules.buildings import buildings
from lawspeaker.games.risk.rules.combat import attack
from lawspeaker.games.risk.rules.economy import harvesting
from lawspeaker.games.risk.rules.figures import Turns
from lawspeaker.games.risk.rules.government import turns
from lawspeaker.games.risk.rules.land import hex_map
from lawspeaker.games.risk.rules.land.hex_map import Territory
from lawspeaker.procedure.money import MILLION, pay, unless_affordable

rule = Rule("risk/unit-training", "Training", needs=[attack.rule, harvesting.rule], includes=[paces.rule])

SCOUT = rule.add(
    KINDS, UnitKind("scout", "Scout", "Sc", 3, 3, MILLION, cost=2 * MILLION, turns=1, upgrades_from=SOLDIER, steps=4)
)
ARTILLERY = rule.add(
    KINDS,
    UnitKind(
        "artillery", "Artillery", "A", attack=10, defence=10, harvest=0,
        cost=4 * MILLION, turns=2, upgrades_from=SOLDIER, pace="slow", surveys=False,
    ),
)  # fmt: skip
PEON = rule.add(
    KINDS,
    UnitKind("harvester-peon", "Harvester Peon", "H", 1, 1, 2 * MILLION, cost=MILLION, turns=0, upgrades_from=SOLDIER),
)

TRAINING_AS = rule.attribute("training_as", of=Unit, holds=KindOfUnit | None, seen_by=EVERYONE)
TURNS_LEFT = rule.attribute("training_left", of=Unit, holds=Turns, default=0, seen_by=EVERYONE)


@rule.action("train [{units}] as {kind} [at {territory}]", "train {kind} at {territory}", seen_by=OWNER)
class Train(turns.BoardOrder):
    """Upgrade units. Unless you name them, the oldest one that can be is trained."""

    kind: KindOfUnit
    territory: Territory | None = None
    units: Squad = ()


@rule.event("{player} starts to train {units} as {kind}.", seen_by=EVERYONE)
class Enrolled(Event):
    player: Player
    units: Squad
    kind: KindOfUnit


@rule.event("{unit} is now {kind}.", seen_by=EVERYONE)
class Trained(Event):
    unit: Unit
    kind: KindOfUnit


@rule.query
def leads_to(game: View, old: KindOfUnit, new: KindOfUnit) -> bool:
    return game[KINDS][new].upgrades_from == old


def worth(game: View, unit: Unit) -> int:
    """The cost of all the steps that lead to its type."""
    return sum(kind.cost or 0 for kind in units.lineage(game, game[units.KIND, unit]))


def eligible(game: View, player: Player, kind: str, territory: Territory | None = None) -> list[Unit]:
    pool = units.at(game, territory) if territory else units.owned_by(game, player)
    pool = [unit for unit in pool if game[units.OWNER, unit] == player and leads_to(game, game[units.KIND, unit], kind)]
    return [unit for unit in pool if not units.busy(game, unit) and not _unless_housed(game, unit, kind)]


def trainees(game: View, order: Train) -> Squad:
    return order.units or tuple(eligible(game, order.actor, order.kind, order.territory)[:1])


def _unless_housed(game: View, unit: Unit, kind: str) -> str | None:
    purpose = game[KINDS][kind].made_at
    if purpose is None or buildings.working(game, game[units.OWNER, unit], game[units.LOCATION, unit], purpose):
        return None
    return f"That training needs a finished {purpose} of yours in the unit's territory."


@rule.options(Train, "kind")
def upgrades(game: View, player: Player) -> list[KindOfUnit]:
    return [kind.id for kind in game[KINDS].values() if kind.upgrades_from]


@rule.options(Train, "territory")
def wherever_a_unit_is_eligible(game: View, player: Player, kind: KindOfUnit) -> list[Territory]:
    return sorted({game[units.LOCATION, unit] for unit in eligible(game, player, kind)})


@rule.options(Train, "units")
def eligible_units(game: View, player: Player, kind: KindOfUnit, territory: Territory | None) -> list[Squad]:
    return units.selections(eligible(game, player, kind, territory))


@rule.refuse(Train)
def ready_units_of_the_right_type_are_paid_for(game: View, order: Train) -> str | None:
    kind = game[KINDS][order.kind]
    if kind.upgrades_from is None:
        return f"No unit can be trained as {kind.name}."
    squad, source = trainees(game, order), KINDS.label(game, kind.upgrades_from)
    if not squad:
        place = f" in {hex_map.called(game, order.territory)}" if order.territory else ""
        return f"You have no ready {source}{place}{f' at a {kind.made_at}' if kind.made_at else ''}."
    if reason := units.unless_ready(game, order.actor, squad, order.territory):
        return reason
    for unit in squad:
        if not leads_to(game, game[units.KIND, unit], kind.id):
            return f"{kind.name} is trained from {source}, and {units.UNITS.label(game, unit)} is not that."
        if reason := _unless_housed(game, unit, kind.id):
            return reason
    return unless_affordable(game, order.actor, (kind.cost or 0) * len(squad))


@rule.carry_out(Train)
def training_begins(game: Game, order: Train) -> None:
    kind, squad = game[KINDS][order.kind], trainees(game, order)
    pay(game, order.actor, (kind.cost or 0) * len(squad))
    if kind.turns:
        game.happen(Enrolled(order.actor, squad, kind.id))
    for unit in () if kind.turns else squad:
        game.happen(Trained(unit, kind.id))


@rule.carry_out(Enrolled)
def it_takes_some_turns(game: Game, enrolled: Enrolled) -> None:
    for unit in enrolled.units:
        game[TRAINING_AS, unit], game[TURNS_LEFT, unit] = enrolled.kind, game[KINDS][enrolled.kind].turns or 0


@rule.adjust(units.busy)
def a_trainee_is_busy(game: View, task: str | None, unit: Unit) -> str | None:
    kind = game[TRAINING_AS, unit]
    return f"training as {KINDS.label(game, kind)} for {counted(game[TURNS_LEFT, unit], 'turn')}" if kind else task


@rule.during(turns.COMPLETIONS, before=[paces.slow_units_arrive])
def training_goes_on(game: Game) -> None:
    for unit, kind in game.items(TRAINING_AS):
        if kind and game[units.OWNER, unit] == turns.player(game):
            game[TURNS_LEFT, unit] = max(game[TURNS_LEFT, unit] - 1, 0)
            if not game[TURNS_LEFT, unit]:
                game[TRAINING_AS, unit] = None
                if kind in game[KINDS]:
                    game.happen(Trained(unit, kind))


@rule.carry_out(Trained)
def the_unit_changes_its_type(game: Game, trained: Trained) -> None:
    game[units.KIND, trained.unit] = trained.kind


@rule.after(units.Relieved)
def a_relieved_unit_stops_training(game: Game, relieved: units.Relieved) -> None:
    game[TRAINING_AS, relieved.unit], game[TURNS_LEFT, relieved.unit] = None, 0


@rule.whenever(TRAINING_AS)
def so_does_one_whose_goal_is_repealed(game: Game) -> None:
    for unit, kind in game.items(TRAINING_AS):
        if kind not in game[KINDS]:
            game.happen(units.Relieved(unit))


@rule.adjust(attack.casualty)
def the_cheapest_defender_is_lost(
    game: View, casualty: Unit | None, roller: Unit, battle: attack.Battle
) -> Unit | None:
    lends_support = game.exists(units.UNITS, roller) and roller not in attack.attacked(game, battle)
    return casualty if lends_support else min(attack.attacked(game, battle), key=lambda u: worth(game, u), default=None)
