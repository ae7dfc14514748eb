import pytest
from django.test import Client
from websockets.exceptions import InvalidStatus

from lawspeaker.service import sign_in, tokens
from lawspeaker.web import live
from tests.stored_games import Party, ask, closing_code, hear, texts

pytestmark = pytest.mark.slow

GIFT = 'decree "A gift": add 1 to points of ann'


def cookie(account):
    client = Client()
    client.force_login(account)
    return {"Cookie": f"lawspeaker={client.cookies['lawspeaker'].value}"}


def test_a_command_is_answered_once_stored_and_others_see_its_changes(site):
    party = Party()
    with party.socket(site, "host") as host, party.socket(site, "bob") as bob:
        assert hear(bob)["viewer"] == "bob"
        answer = ask(host, key="a", command=GIFT)
        assert (answer["key"], answer["refusal"]) == ("a", None)
        assert party.history()[-len(answer["lines"]) :] == texts(answer)
        news = hear(bob)
        assert texts(news) == texts(answer)
        assert ["procedure/points.points", "ann", 1] in news["changes"]


def test_a_command_that_is_sent_again_gets_the_same_answer_and_is_not_applied(site):
    party = Party()
    with party.socket(site, "host") as first, party.socket(site, "host") as second:
        answers = [ask(socket, key="a", command=GIFT) for socket in (first, second, first)]
        assert answers[0] == answers[1] == answers[2]
        assert "another command" in ask(first, key="a", command="pause")["refusal"]["reason"]
    assert party.history().count(answers[0]["lines"][0]["text"]) == 1


def test_a_viewer_hears_nothing_of_a_secret_order_and_sees_no_gap(site):
    heard = []
    for orders in ([], ["castle 1,1", "castle 2,2", "castle 3,3"]):
        party = Party("castle")
        party.do("ann", "castle 4,4")
        with party.socket(site, "ann") as ann, party.socket(site, "bob") as bob:
            first = hear(bob)
            for order in orders:
                assert ask(ann, command=order)["refusal"] is None
            party.do("host", "pause")
            news = hear(bob)
            heard.append((first["cursor"], news["cursor"], texts(news), [cell[:2] for cell in news["changes"]]))
    assert heard[0] == heard[1]


def test_a_dropped_connection_catches_up_from_its_cursor_however_far_behind(site):
    party = Party()
    with party.socket(site, "ann") as ann:
        cursor, known = hear(ann)["cursor"], len(party.history("ann"))
    party.do("ann", 'seal "Plan": Swordfish')
    party.do("bob", 'seal "Plan": Halibut')
    party.do("ann", "\n".join(["roll 1d6"] * (live.LINES_A_MESSAGE + 10)))
    with party.socket(site, "ann", f"after={cursor}") as ann:
        pages = [hear(ann), hear(ann)]
    assert texts(pages[0]) + texts(pages[1]) == party.history("ann")[known:]
    assert "state" in pages[1]


def test_a_socket_ends_with_its_token_its_session_or_its_seat(site):
    party = Party(people=("ann", "bob", "cat"))
    session = {"additional_headers": cookie(party.accounts["bob"]), "origin": site}
    with (
        party.socket(site, "ann") as ann,
        party.socket(site, **session) as bob,
        party.socket(site, "cat") as cat,
        party.socket(site, "host") as host,
    ):
        assert [hear(socket)["viewer"] for socket in (ann, bob, cat)] == ["ann", "bob", "cat"]
        assert ask(host, command="reopen cat")["refusal"] is None
        tokens.revoke(party.accounts["ann"], party.accounts["ann"].tokens.get().pk)
        sign_in.sign_out_everywhere(party.accounts["bob"])
        assert [closing_code(socket) for socket in (ann, bob, cat)] == [4403] * 3
        assert ask(host, command=GIFT)["refusal"] is None


def test_only_the_right_people_get_in(site):
    private, public = Party(), Party(is_public=True)
    session = cookie(private.accounts["ann"])
    with pytest.raises(InvalidStatus, match="403"):
        private.socket(site, additional_headers=session, origin="http://127.0.0.1:1")
    stranger = {"Authorization": f"Bearer {public.tokens['ann']}"}
    for code, arguments in [
        (4404, {}),
        (4404, {"additional_headers": session}),  # a cookie with no origin
        (4404, {"additional_headers": stranger}),
        (4401, {"additional_headers": {"Authorization": "Bearer guess"}}),
        (4403, {"who": "ann", "query": "as=host"}),
        (4400, {"who": "ann", "query": "after=yesterday"}),
    ]:
        with private.socket(site, **arguments) as socket:
            assert closing_code(socket) == code
    with public.socket(site) as watcher:
        assert hear(watcher)["viewer"] is None
        assert "watching" in ask(watcher, command="roll 1d6")["refusal"]["reason"]


def test_nonsense_is_refused_and_a_message_past_the_limit_ends_the_socket(site):
    with Party().socket(site, "ann") as ann:
        hear(ann)
        for nonsense in ("vote yes", b"\xff", "[" * 100_000, '{"key": ""}', '{"comand": "pass"}', "{}"):
            ann.send(nonsense)
            assert hear(ann)["answer"]["refusal"]["kind"] == "malformed"
        ann.send("x" * (live.LARGEST_MESSAGE + 1))
        assert closing_code(ann) in (1009, None)


def test_a_deadline_falls_with_no_visitor_and_is_pushed(site):
    party = Party(manual_clock=False, figures=["voting.vote_hours 1s"])
    with party.socket(site, "ann", "state=no") as ann:
        ask(ann, command='propose "Hats": text Wear hats.')
        assert "accept proposal 1" in str(texts(hear(ann)))
