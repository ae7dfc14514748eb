"""Everything that a game gives out to one viewer."""

import re
from random import Random
from xml.etree.ElementTree import tostring

from lawspeaker.engine import Admin, Refusal, commands, core, forms, report, syntax
from lawspeaker.engine.sight import Sight

WALKS = 2  # through the fields of each form
FREE_WORDS = ("1", "2", "-1", "999", "anything")


def outputs(admin, viewer, trials):
    view, catalogue = admin.view(viewer), admin.game.catalogue
    return {
        "report": report.whole(view),
        "socket": [cell for cell in Sight().changes(view) if cell[0] != core.CLOCK.id],  # a twin starts its own clock
        "history": admin.history(viewer),
        "forms": {kind.declared.id: _offers(view, kind) for kind in forms.available(view)},
        "replies": replies(admin, viewer, trials),
        "board": catalogue.board and (picture := catalogue.board(view)) and _drawn(picture),
        "bot": catalogue.bot(view, Random(0)) if viewer in view.players else None,
    }


def _drawn(picture):
    svg = tostring(picture.svg, encoding="unicode")
    return {"svg": svg, "places": picture.places, "hint": picture.hint, "home": picture.home, "legend": picture.legend}


def _offers(view, kind):
    """The options of every field, after a few choices for the fields before it."""
    chance, offers = Random(0), {}
    for _ in range(WALKS):
        chosen = ()
        for field in syntax.typed_fields(kind):
            if chosen not in offers:
                offers[chosen] = forms.options(view, kind, chosen)
            if offers[chosen]:
                chosen += (chance.choice(offers[chosen]),)
            elif offers[chosen] is None and (stand_in := _stand_in(view, field)):
                chosen += stand_in
            else:
                break
    return offers


def _stand_in(view, field):
    """A value for a field that is typed freely, so that the fields after it are reached."""
    try:
        return (syntax.read_field(view, field, "1"),)
    except Refusal:
        return () if field.required else (field.default,)


def replies(admin, viewer, trials):
    """What an accepted command then shows is left out, since play may rightly uncover a secret."""
    snapshot, copy, answers = admin.snapshot(), None, {}
    for text in trials:
        copy = copy or Admin(admin.game.catalogue, snapshot)
        try:
            copy.submit(viewer, text)
        except Refusal as refusal:
            answers[text] = f"{type(refusal).__name__}: {refusal}"
        else:
            answers[text], copy = "accepted", None
    return answers


def trials(view, hidden_values, chance):
    """A command of every kind with any values, and a legal one of some. Guesses favour the real secrets."""
    if view.viewer is None:
        return []
    texts = [_typed(view, kind, hidden_values, chance) for kind in commands.known_actions(view)]
    for kind in forms.available(view):
        texts.append(_typed(view, kind, hidden_values, chance))
    if view.viewer in view.players:
        texts.append("\n".join(syntax.write(view, part) for part in _parts(view.catalogue.bot(view, chance))))
    return list(dict.fromkeys(filter(None, texts)))


def _parts(actions):
    for action in actions:
        yield from (action.declared.gathers and getattr(action, action.__struct_fields__[-1])) or [action]


def _typed(view, kind, hidden_values, chance):
    template = re.sub(r"\[([^\]]*)\]", lambda group: chance.choice(["", group[1]]), kind.declared.syntax[0])
    notations = {field.name: field.notation for field in syntax.typed_fields(kind)}
    return re.sub(r"{(\w+)}", lambda name: _words(view, notations[name[1]], hidden_values, chance), template)


def _words(view, notation, hidden_values, chance):
    if isinstance(notation, commands.Parts):
        family = commands.known_actions(view, notation.family)
        return _typed(view, chance.choice(family), hidden_values, chance)
    notation = getattr(notation, "item", notation)
    if offered := notation.options(view):
        guesses = [value for value in hidden_values if value in offered]
        return notation.write(view, chance.choice(guesses if guesses and chance.random() < 0.75 else offered))
    return chance.choice([*FREE_WORDS, *(str(value) for value in hidden_values if type(value) is int)])
