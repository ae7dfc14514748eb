"""What the followers of one game are told of the same change."""

from lawspeaker.service.admission import Caller, admit
from lawspeaker.storage import journal
from lawspeaker.storage.journal import Told
from tests.stored_games import Party, texts


class Listener:
    wants_state = has_left = False

    def __init__(self, party, name):
        self.admission, self.heard = admit(Caller(party.accounts[name]), party.game.name), []
        self.send = self.heard.append
        party.hall.table(party.game).feed.welcome(self, None)


def test_followers_share_only_the_lines_citations_and_cursors_that_are_the_same_for_them(monkeypatch):
    party = Party(people=("ann", "bob", "cat", "dan"))
    ann, bob, cat, dan = listeners = [Listener(party, name) for name in ("ann", "bob", "cat", "dan")]
    line = party.hall.history(party.game, None)[-1].number

    def tell(*told):
        monkeypatch.setattr(journal, "told_in", lambda stored: list(told))
        party.do("host", "roll d6")

    def whisper(reader):
        return Told(reader, line, 0.0, "Psst.", "game/whispers", "whisper", None)

    tell(whisper("cat"))
    tell(whisper("ann"), Told("", line + 1, 0.0, "Bang.", "game/secret", "fire", ["bob"]))
    assert [len(each.heard) for each in listeners] == [2, 2, 3, 2]
    assert (texts(cat.heard[1]), cat.heard[1]["cursor"]) == (["Psst."], f"{line}.2")
    assert [texts(each.heard[-1]) for each in listeners] == [["Psst.", "Bang."], ["Bang."], ["Bang."], ["Bang."]]
    assert [each.heard[-1]["lines"][-1]["rule"] for each in (ann, bob, cat, dan)] == [None, "secret", None, None]
