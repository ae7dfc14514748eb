"""A scroll or a book is an item inscribed with one spell, and is destroyed if that spell ceases to exist. A scroll
casts it once for no ME. A book casts it for {book_percent}% of the ME, and is kept. Either way X is 0, and the caster's
realm and the upkeep are as usual. For each ME of the spell's listed cost, a scroll's price is {scroll_price} and a
book's is {book_price}. Those of one name are carried together.

A Magic Shop costs {magic_shop_cost} and {magic_shop_logs} Logs to build, and {magic_shop_demolition} to demolish. Its
owner selects up to {magic_shop_spells} spell, and for each it stocks {scrolls_a_spell} scrolls and {books_a_spell}
book. It starts full, and its empty places are filled every {restock_hours}. The selection may be changed at any time,
which alters only new stock. Nothing can be taken from a shop, but anyone on its square may buy, and the owner gets
{magic_shop_commission}% of the price.

A Deluxe Magic Shop is the same, but costs {deluxe_magic_shop_cost} and {deluxe_magic_shop_logs} Logs to build, and
{deluxe_magic_shop_demolition} to demolish. It stocks up to {deluxe_magic_shop_spells} spells, and its owner gets
{deluxe_magic_shop_commission}%. Only one may exist at a time."""

from lawspeaker.engine import Rule
from lawspeaker.games.nomopoly.rules.magic.scrolls_and_books import shops

rule = Rule("nomopoly/scrolls-and-books", "Scrolls and spell books", includes=[shops.rule])
