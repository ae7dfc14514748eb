"""News, talk, typing and hosting, as people meet them."""

from datetime import datetime
from pathlib import Path
from zoneinfo import ZoneInfo

from playwright.sync_api import expect

from lawspeaker.service import founding, seating
from lawspeaker.web.visits import hall
from tests.web.clicking import follow, press, tab
from tests.web.tables import Table, name

SCRIPTS = Path(__file__).parents[2] / "examples" / "scripts"


def test_votes_and_messages_arrive_around_a_half_written_comment_and_after_an_outage(open_browser, site):
    table = Table("nomic", ("ann", "bob", "cid"))
    table.do("ann", 'propose "Hats": text Hats.')
    ann = table.visit(open_browser, site, "ann", "proposals/1", viewport={"width": 375, "height": 400})
    ann.locator("#more summary").click()
    comment = ann.get_by_label("Your message")
    comment.fill("I think tht")
    comment.press("ArrowLeft")
    table.do("bob", "vote no 1")
    table.post("bob", "talk/proposal-1", text="*Never*")
    table.post("cid", "talk/with-ann", text="Psst")
    expect(ann.locator(".ballot")).to_contain_text("bob: no")
    expect(ann.locator(".remark em")).to_have_text("Never")
    expect(ann.locator("#unread")).to_have_text("1")
    expect(ann.locator("#more")).to_have_attribute("open", "")
    assert ann.evaluate("scrollY") > 0
    ann.keyboard.type("a")
    expect(comment).to_have_value("I think that")

    ann.context.set_offline(True)
    expect(ann.locator("#offline")).to_contain_text("The connection is lost")
    table.do("cid", "vote yes 1")
    ann.context.set_offline(False)
    expect(ann.locator(".proposal .tag")).to_have_text("accepted")
    expect(ann.locator("#offline")).to_be_empty()
    ann.keyboard.press("Control+Enter")
    expect(ann.locator(".remark.own")).to_contain_text("I think that")
    expect(comment).to_have_value("")

    tab(ann, "Talk")
    ann.get_by_role("link", name="cid").click()
    expect(ann.locator(".remark.new")).to_contain_text("Psst")
    expect(ann.locator("#unread")).to_have_count(0)


def test_a_players_rule_is_played_by_its_form_and_by_the_command_box(open_browser, site):
    table = Table("nomic")
    for script in ("lottery", "safe"):
        hall.submit(table.game, "ann", f'propose "{script}"', (SCRIPTS / f"{script}.py").read_text())
    table.do("bob", "vote yes 1; vote yes 2")
    ann = table.visit(open_browser, site, "ann")
    ann.locator(".action summary", has_text="Guess").click()
    guess = ann.locator("details[open]").get_by_label("Number")
    guess.select_option("7")

    ann.get_by_role("heading", level=1).click()
    ann.keyboard.press("/")
    ann.keyboard.type("buy ticket\n")
    expect(ann.locator("#answer")).to_contain_text("costs 2 points")
    expect(ann.locator("#answer a")).to_have_attribute("href", f"{table.url}rules/house/lottery")
    table.do("host", "decree gift: edit points of ann to 5")
    for key in ("Backspace", "Backspace", "Tab"):
        ann.keyboard.press(key)
    expect(ann.get_by_role("combobox", name="Command")).to_have_value("buy ticket ")
    ann.keyboard.press("Enter")
    expect(ann.locator("#standings")).to_contain_text("ticket 1")
    ann.keyboard.press("Escape")

    expect(guess).to_have_value("7")
    press(ann, "Guess")
    expect(ann.locator("#page > .message")).to_contain_text("7")


def test_the_host_edits_undoes_and_pauses_from_plain_controls(open_browser, site):
    table = Table()
    host = table.visit(open_browser, site, "host", "host")
    host.get_by_label("What").select_option(label="Player: gold")
    expect(host.locator(".htmx-request")).to_have_count(0)
    host.get_by_label("Which player").select_option("bob")
    host.get_by_label("New value").fill("99")
    expect(host.locator(".htmx-request")).to_have_count(0)
    table.post("ann", "talk", text="News, meanwhile")
    expect(host.locator("#unread")).to_have_text("1")
    host.get_by_label("Reason for the edit").fill("A miscount")
    press(host, "Edit")
    expect(host.locator(".message")).to_contain_text("The gold of bob is now 99.")

    tab(host, "History")
    host.get_by_text("The host decrees (A miscount)").click()
    follow(host, "Undo from here")
    host.get_by_label("Reason for undoing").fill("It was right")
    press(host, "Undo")
    press(host, "Pause")
    expect(host.locator("#headline")).to_have_text("Paused")
    press(host, "Resume")
    host.get_by_label("A newcomer's name").fill("cid")
    press(host, "Add a seat")
    expect(host.locator(".message")).to_contain_text("The host admits cid.")
    tab(host, "Play")
    expect(host.locator("#standings tr", has_text="bob").locator("td").first).to_have_text("2")


def test_the_front_page_says_what_is_owed_by_the_readers_own_clock(open_browser, site):
    table = Table("nomic")
    game = founding.found(hall, name(), "nomic", ["ann", "bob"])
    seating.claim(hall, game.seats.get(name="ann"), table.game.seats.get(name="ann").account)
    hall.submit(game, "bob", 'propose "Hats": text Hats.')
    ann = table.visit(open_browser, site, "ann", timezone_id="Asia/Kathmandu", locale="en-GB")
    ann.goto(site)
    card = ann.locator(".glances article").first
    expect(card.locator(".tag.owed")).to_contain_text("Vote")
    due = datetime.fromisoformat(card.locator("time").last.get_attribute("datetime"))
    expect(card.locator("time").first).to_have_text("in 4 days")
    expect(card.locator("time").last).to_contain_text(f"{due.astimezone(ZoneInfo('Asia/Kathmandu')):%H:%M}")
    card.get_by_role("link", name="new lines").click()
    expect(ann.locator(".lines .missed", has_text="Hats").first).to_be_visible()


def test_a_newcomer_reads_how_to_play_and_sites_a_castle_without_a_mouse(open_browser, site):
    table = Table()
    table.do("bob", "castle 8,8")
    ann = table.visit(open_browser, site, "ann")
    ann.locator("#primer summary").press("Enter")
    expect(ann.locator("#primer")).to_contain_text("The last castle standing wins.")
    ann.locator("#at-1-1").focus()
    for key in ("ArrowRight", "ArrowUp", "Enter"):
        ann.keyboard.press(key)
    ann.get_by_role("button", name="Castle at (2,2)").press("Enter")
    expect(ann.locator("#headline")).to_have_text("Turn 1")
    shapes = [ann.locator(f".unit.{seat} .counter").get_attribute("d") for seat in ("green", "red")]
    assert shapes[0] != shapes[1]


def test_a_refresh_that_is_answered_in_the_middle_of_a_click_leaves_the_page_whole(open_browser, site):
    table, held = Table(), []
    table.do("ann", "castle 2,2")
    table.do("bob", "castle 8,8")
    ann = table.visit(open_browser, site, "ann")

    def next_request(count):
        while len(held) < count:
            ann.wait_for_timeout(20)
        return held[count - 1]

    ann.route(f"**{table.url}{{,orders}}", lambda route: held.append(route))
    table.do("bob", "roll d6")
    refresh = next_request(1)
    press(ann, "Send no orders")
    click = next_request(2)
    sent = click.fetch()
    refresh.fulfill(response=refresh.fetch())
    expect(ann.locator("#poll.htmx-request")).to_have_count(0)
    with ann.expect_request_finished():
        click.fulfill(response=sent)
    expect(ann.locator("#sheet")).to_contain_text("sent, and sealed")
    expect(ann.locator(".masthead")).to_have_count(1)
