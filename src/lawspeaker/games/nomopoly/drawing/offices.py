"""What Nomopoly adds to the offices' page: citizenship, taxes and treasuries."""

from lawspeaker.boards import ways
from lawspeaker.boards.panel import Panel, Row
from lawspeaker.engine import Player, View, forms
from lawspeaker.games.nomopoly.drawing.offers import Offers
from lawspeaker.games.nomopoly.rules.government.offices import citizenship, presidents, taxes, universal_repair
from lawspeaker.procedure import judiciary
from lawspeaker.procedure.money import dollars
from lawspeaker.procedure.offices import OFFICES

MOST_DISPUTES = 12


def page(view: View, offers: Offers) -> list[Panel]:
    if citizenship.rule.id not in view.law.holders:
        return []
    standing = [Row(player, _standing(view, player), player=player) for player in view.players]
    standing += offers.rows(lambda kind: kind.declared.rule == citizenship.rule.id)
    name = taxes.MAY_BE_TAXED.keys.label
    levied = [
        Row(name(view, command), f"{dollars(tax)} for citizens of {board}")
        for (board, command), tax in view.items(taxes.TAX)
    ]
    allowed = ", ".join(name(view, command) for command, _ in view.items(taxes.MAY_BE_TAXED))
    levying = offers.rows(lambda kind: kind.declared.rule == taxes.rule.id)
    funded = (*presidents.PRESIDENT.values(), universal_repair.REPAIR)
    treasuries = [(OFFICES.label(view, office), dollars(view[presidents.OFFICE_MONEY, office])) for office in funded]
    return [
        Panel(
            "citizenship", "Citizenship", standing, note="Each Saturday, whoever has none is sent to the Null Space."
        ),
        Panel(
            "taxes",
            "Taxes",
            [*(levied or [Row(note="Nothing is taxed.")]), *levying],
            note=allowed and f"The secret list of what may be taxed: {allowed}.",
        ),
        Panel("treasuries", "Treasuries", offers.of_rules("offices"), treasuries),
        Panel("judiciary", "Before the Judiciary", _judicial(view, offers), rule=judiciary.rule.id),
    ]


def _judicial(view: View, offers: Offers) -> list[Row]:
    kinds = (kind for kind in forms.available(view) if kind.declared.rule == judiciary.rule.id)
    disputes = [
        Row(f"{n}. {view[judiciary.PLAINTIFF, n]}: {view[judiciary.COMPLAINT, n]}", view[judiciary.RULING, n])
        for n in view.all(judiciary.DISPUTES)[-MOST_DISPUTES:]
    ]
    return [*disputes, *(row for kind in kinds if (row := ways.row(view, kind, offers.price)))]


def _standing(view: View, player: Player) -> str:
    board, request = view[citizenship.CITIZENSHIP, player], citizenship.request_of(view, player)
    words = f"citizen of {board}" if board else "no citizenship"
    if board and not citizenship.is_secure(view, player):
        words += ", under notice"
    if not board and view.is_scheduled(citizenship.Settled(player)):
        words += ", and spared for now"
    return f"{words}; has asked {request.board}" if request else words


def warning(view: View, me: Player, offers: Offers) -> Panel:
    """Exile is easy to miss, so the way to avoid it is offered beside the board."""
    is_at_risk = citizenship.rule.id in view.law.holders and not citizenship.is_secure(view, me)
    rows = offers.of_kinds(citizenship.Request) if is_at_risk else []
    note = "Without one, you will soon be sent to the Null Space every Saturday."
    return Panel("stateless", "You need a citizenship", rows, note=note) if rows else Panel("stateless", "")
