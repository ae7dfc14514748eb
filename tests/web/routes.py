"""Every route of the site and the API, read from the URL table, so that a test of them all misses no new one."""

import re
from itertools import product

from django.urls import URLResolver, get_resolver

IN_A_GAME = ("/g/<name>/", "/api/games/<name>")


def routes(patterns=None, prefix="/"):
    """Such as /g/<name>/proposals/<number>."""
    found = []
    for each in get_resolver().url_patterns if patterns is None else patterns:
        route = prefix + re.sub(r"<\w+:", "<", str(each.pattern))
        found += routes(each.url_patterns, route) if isinstance(each, URLResolver) else [route]
    return list(dict.fromkeys(found))


def addresses(route, samples):
    """The route with each blank filled in every way. A new kind of blank fails until it is given samples."""
    blanks = re.findall(r"<(\w+)>", route)
    template = re.sub(r"<\w+>", "{}", route)
    return [template.format(*values) for values in product(*(samples[blank] for blank in blanks))]
