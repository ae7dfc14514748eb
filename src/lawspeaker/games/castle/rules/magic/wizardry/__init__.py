"""Mana is a resource, and a player starts with {starting_mana}. A Wizard's Guild costs {wizards_guild_cost_gold} gold
and {wizards_guild_cost_food} food. It yields {guild_mana} mana a turn, makes Mages and researches spells. A
Thaumaturgic Generator costs {thaumaturgic_generator_cost_gold} gold and {thaumaturgic_generator_cost_mana} mana, and
yields {generator_mana} mana a turn. A Mage has Movement {mage_movement} and Combat {mage_combat}, and costs
{mage_cost_gold} gold, {mage_cost_food} food and {mage_cost_mana} mana.

Research needs a working Guild. It serves all of a player's Mages from the next turn on, and is never lost. Each Mage
may cast one spell a turn, before the moves, oldest Mage first. A target is a friendly unit in the Mage's square, as
they stand before any Teleport lands. Effects add up, and end with the turn.

- Might, known to all, {might_cost_mana} mana to cast: the target has +{might_adds_combat} Combat, in sieges too.
- Haste, {haste_research_gold} gold and {haste_research_mana} mana to research, {haste_cost_mana} mana to cast: the
  target has +{haste_adds_movement} Movement. A path may count on Haste that is ordered on the same sheet, and is cut
  short if the spell fails.
- Summon Elemental, {summon_elemental_research_gold} gold and {summon_elemental_research_mana} mana to research,
  {summon_elemental_cost_mana} mana to cast: a fighter with Movement {elemental_movement} and Combat {elemental_combat}
  appears by the Mage, follows the path given with the spell, and vanishes as the turn ends.
- Teleport, {teleport_research_gold} gold and {teleport_research_mana} mana to research, {teleport_cost_mana} mana to
  cast: instead of moving, the caster enters any square.
- Earthquake, {earthquake_research_gold} gold and {earthquake_research_mana} mana to research, {earthquake_cost_mana}
  mana to cast: a Mage, the caster or another, has +{earthquake_adds_siege} on siege rolls.
- Alchemist's Transmutation, {transmutation_research_gold} gold and {transmutation_research_mana} mana to research,
  {transmutation_cost_mana} mana to cast: the caster's owner gets {transmutation_adds_gold} gold."""

from lawspeaker.engine import Rule
from lawspeaker.games.castle.rules.armies import combat
from lawspeaker.games.castle.rules.economy import buildings
from lawspeaker.games.castle.rules.magic.wizardry import casting, mana, research, spells

rule = Rule(
    "castle/wizardry",
    "Wizardry",
    needs=[buildings.rule, combat.rule],
    includes=[mana.rule, research.rule, casting.rule, spells.rule],
)
