"""Who is told what, and when."""

import re
import time

from django.db.models import F
from django.test import Client

from lawspeaker.engine import report
from lawspeaker.mail import mailboxes, notices
from lawspeaker.service.hall import Hall
from lawspeaker.storage.mail import Letter, Subscription
from lawspeaker.web.visits import hall
from tests.mail.post import Club, words


def settled(club):
    notices.write_due(hall)
    Letter.objects.all().delete()
    return club


def a_day_passes():
    Subscription.objects.update(not_before=F("not_before") - notices.DAY)


def test_the_first_letter_says_where_things_stand(club):
    [letter] = club.notices("bob")
    assert "Waiting on you: Vote on proposal 1 Deadlines: Voting closes on proposal 1" in words(letter)
    assert letter["Reply-To"] == club.secret("bob")
    assert club.notices("bob") == []


def test_a_vote_opens_and_closes(club):
    settled(club).do("bob", "propose Capes: text Capes too.")
    assert [club.subjects("ann"), club.subjects("bob")] == [['Proposal 2 "Capes" is open for voting'], []]
    club.do("cy", "vote no 2")
    assert club.subjects("ann") == []
    club.do("ann", "vote no 2")
    [letter] = club.notices("ann")
    assert letter["Subject"].endswith('Proposal 2 "Capes" is rejected')
    assert re.findall(r"\w+ (?:votes no|makes)", words(letter)) == ["cy votes no", "ann votes no"]


def test_a_vote_that_is_owed_again(club):
    club.do("host", "decree Days: enact days-to-vote")
    club.do("ann", "propose Capes: days 3; text Capes too.")
    club.do("bob", "vote no 2")
    settled(club).do("ann", "revise 2: days 4")
    assert club.subjects("bob") == ["Vote on proposal 2"]


def test_a_deadline_is_near_once_and_only_for_those_who_owe(club):
    settled(club).wait(71)
    assert club.subjects("bob") == []
    club.wait(2)
    assert club.subjects("bob") == ['A deadline is near: Voting closes on proposal 1 "Hats"']
    club.wait(2)
    assert club.subjects("bob") == club.subjects("ann") == []


def test_on_the_real_clock_the_warning_needs_no_move():
    club = Club("nomic", manual_clock=False)
    club.do("ann", "propose Hats: text Hats.")
    subscription = mailboxes.subscription_of(settled(club).accounts["bob"], club.game)
    assert abs(subscription.look_at - time.time() - 72 * 3600) < 100


def test_a_turn_its_results_and_a_pause(castle):
    settled(castle).do("ann", "buy knight named Lancelot")
    assert castle.subjects("ann") == castle.subjects("bob") == []
    castle.do("host", "pause Lunch.")
    [for_ann], [for_bob], [for_host] = (castle.notices(who) for who in ("ann", "bob", "host"))
    assert for_bob["Subject"].endswith("Paused")
    assert ["Lancelot" in words(letter) for letter in (for_ann, for_bob, for_host)] == [True, False, False]
    castle.do("host", "resume")
    assert castle.subjects("bob") == ["Send your orders for turn 1"]
    castle.do("bob", "hold")
    assert "The results of turn 1" in words(castle.notices("bob")[0])


def test_two_games_that_differ_in_a_secret_give_another_player_the_same_mail():
    def mail_for_bob(*sheets):
        club = Club("castle", players=("ann", "bob"))
        club.do("ann", "castle 4,2")
        club.do("bob", "castle 8,8")
        for sheet in sheets:
            club.do("ann", sheet)
            notices.write_due(hall)
        club.wait(90)
        club.reply("bob", "move 1 to 1,1")
        texts = [letter["Subject"] + words(letter).partition("-- ")[0] for letter in club.notices("bob")]
        return [re.sub(rf"{club.game.name}|\w+ \d+ \w+, \d\d:\d\d", "", text) for text in texts]

    first = mail_for_bob("hold")
    assert len(first) == 3
    assert first == mail_for_bob("buy knight", "hold", "buy knight")


def test_a_digest_comes_at_most_daily_and_only_with_news(club):
    settled(club).browser("bob").post("/mail", {"frequency": "daily"})
    club.do("cy", "vote no 1")
    assert club.subjects("bob") == ["Daily digest"]
    club.do("cy", "propose A: text First.")
    club.do("cy", "propose B: text Second.")
    assert club.subjects("bob") == []
    a_day_passes()
    assert re.findall(r"votes no|First|Second", words(club.notices("bob")[0])) == ["First", "Second"]
    a_day_passes()
    assert club.subjects("bob") == []


def test_a_fast_game_is_gathered_and_nothing_is_lost(club, monkeypatch):
    for number in range(14):
        club.do("cy", f"propose P{number}: text Text.")
        notices.write_due(hall)
    assert len(club.letters("bob")) == 12
    monkeypatch.setattr(notices, "NOTICES", notices.Rate("notices an hour later", 12, 60))
    a_day_passes()
    assert re.findall(r'makes proposal \d+ "(\w+)', words(club.notices("bob")[0])) == ["P12", "P13"]


def test_one_click_unsubscribes(club):
    [letter] = club.notices("bob")
    assert letter["List-Unsubscribe-Post"] == "List-Unsubscribe=One-Click"
    link = re.search(r"\r\nList-Unsubscribe: <(http[^>\s]+)>\r\n", letter.as_bytes().decode())[1]
    service = Client(enforce_csrf_checks=True)
    service.get(link)
    club.do("cy", "propose A: text A.")
    notices.write_due(hall)
    assert Letter.objects.filter(account=club.accounts["bob"]).exists()
    assert service.post(link, {"List-Unsubscribe": "One-Click"}).status_code == 200
    club.do("cy", "propose B: text B.")
    assert club.notices("bob") == []
    assert club.reply("bob", "vote yes 1") == "Carried out."
    assert len(club.letters("bob")) == 1


def test_of_two_servers_one_writes(club):
    settled(club).do("cy", "propose A: text A.")
    rows = Subscription.objects.filter(mailbox__account=club.accounts["bob"])
    for subscription in (rows.get(), rows.get()):
        notices.look(Hall(), subscription)
    assert len(club.letters("bob")) == 1


def test_whoever_loses_a_seat_hears_no_more(club):
    settled(club).do("host", "reopen bob")
    club.do("cy", "propose A: text A.")
    assert club.notices("bob") == []


def test_a_title_stays_in_its_header(club):
    settled(club).do("cy", 'propose "=?utf-8?q?a=0D=0ABcc:_x@evil.example?= é": text A.')
    head = club.notices("bob")[0].as_bytes().partition(b"\r\n\r\n")[0]
    assert head.isascii()
    assert b"\nBcc" not in head


def test_in_a_game_of_turns_a_player_hears_of_their_turn_and_not_of_their_own_moves():
    club = settled(Club("risk", players=("ann", "bob")))
    with hall.reading(club.game) as admin:
        first, second = sorted(("ann", "bob"), key=lambda who: not report.owed(admin.view(who)))
    assert club.reply(first, "end turn") == "Carried out."
    assert club.subjects(second) == ["Give your orders, then end your turn"]
    club.do(second, "propose Hats: text Hats.")
    assert club.subjects(second) == []
