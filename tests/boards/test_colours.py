from lawspeaker import games
from lawspeaker.boards.picture import COLOURS, colour
from lawspeaker.engine import Admin


def test_eight_seats_have_eight_colours_which_stay_when_someone_leaves():
    players = ["Ann", "Bob", "Cid", "Red", "Dee", "Eve", "Pink", "Fay"]
    admin = Admin.found(games.load("nomic"), players)
    before = {player: colour(admin.game, player) for player in players}
    assert sorted(before.values()) == sorted(COLOURS)
    assert (before["Red"], before["Pink"]) == ("red", "pink")
    admin.submit("Cid", "resign")
    assert all(colour(admin.game, player) == before[player] for player in admin.game.players)
