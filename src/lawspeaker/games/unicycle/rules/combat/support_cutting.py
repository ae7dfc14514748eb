"""An attack on a territory cancels every Support that it gives. Any attack does so, however small, whatever
becomes of it, and even if it comes from the Support's own target. The territory's own attacks go ahead."""

from lawspeaker.engine import Rule, View, listed
from lawspeaker.games.unicycle.rules.combat import attacks, support
from lawspeaker.games.unicycle.rules.land.board import NAMES, Territory

rule = Rule("unicycle/support-cutting", "Cutting Support", needs=[support.rule])


@rule.adjust(support.hindrance)
def any_attack_cuts(game: View, hindrance: str | None, origin: Territory) -> str | None:
    cutters = sorted({NAMES[assault.origin] for assault in attacks.setting_out(game) if assault.target == origin})
    return f"is cut by an attack from {listed(cutters)}" if cutters else hindrance
