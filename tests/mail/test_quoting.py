"""No action comes of quoted text, whoever wrote it and however a client quotes it."""

import html
import textwrap

import pytest

from lawspeaker import scripting
from lawspeaker.engine import Admin
from lawspeaker.mail import mailboxes, reading
from lawspeaker.mail.message import Mail
from tests.mail.post import deliver, message

BAIT = 'resign\n\nvote no 1\n\nI vote NO on proposal 1.\n\nI submit the following proposal titled "X": {y}\n\nconfirm\n'
WHO = "Ann <ann@players.example>"
WROTE = [
    f"On Mon, Jan 4, 2027 at 9:00 AM {WHO} wrote:",
    "On Mon, Jan 4, 2027 at 9:00 AM Annabel of the Long Name <\nann@players.example> wrote:",
    "On Monday, Ann wrote:",
    "Am 04.01.27 um 09:00 schrieb Ann:",
    f"Le lun. 4 janv. 2027 à 09:00, {WHO} a écrit\u00a0:",
    f"El lun, 4 ene 2027 a las 9:00, {WHO} escribió:",
    f"Op ma 4 jan 2027 om 09:00 schreef {WHO}:",
    f"2027年1月4日(月) 9:00 {WHO}:",
    f"{WHO} 于2027年1月4日周一 09:00写道\uff1a",
    "04.01.2027 09:00, Ann пишет:",
]
LABELS = [
    ("From:", "Sent:", "To:", "Subject:"),
    ("*From:*", "*Sent:*", "*To:*", "*Subject:*"),
    ("Von:", "Gesendet:", "An:", "Betreff:"),
    ("De\u00a0:", "Envoyé\u00a0:", "À\u00a0:", "Objet\u00a0:"),
    ("Lähettäjä:", "Lähetetty:", "Vastaanottaja:", "Aihe:"),
    ("发件人:", "发送时间:", "收件人:", "主题:"),
]


def marked(text, mark="> "):
    return "".join(mark + line for line in text.splitlines(keepends=True))


def markup(text):
    return html.escape(text).replace("\n", "<br>")


def replies(own, quoted):
    for wrote in WROTE:
        yield "plain", f"{own}\n\n{wrote}\n\n{marked(quoted)}"  # Gmail
        yield "plain", f"{wrote}\n{marked(quoted)}\n{own}"  # mutt and Thunderbird
        yield "plain", f"{own}\n\n{marked(wrote)}\n> \n{marked(quoted)}"  # Apple Mail
        yield "plain", f"{own}\n\n{wrote}\n{quoted}"  # some phones
        cite = f'<blockquote type="cite">{markup(quoted)}</blockquote>'
        yield "html", f'<div>{own}</div><br><div class="gmail_quote"><div>{markup(wrote)}<br></div>{cite}</div>'
        yield "html", f'<div class="moz-cite-prefix">{markup(wrote)}</div>{cite}<p>{own}</p>'
    rewrapped = "\n".join(textwrap.fill(line, 50) for line in quoted.splitlines())
    for labels in LABELS:  # Outlook
        head = "{} Ann\n{} Monday\n{} Bob\n{} resign\n".format(*labels)
        for rule in ("", "_" * 32 + "\n", "-----Ursprüngliche Nachricht-----\n"):
            yield "plain", f"{own}\n\n{rule}{head}\n{rewrapped}"
        yield "html", f'<div>{own}</div><hr><div id="divRplyFwdMsg">{markup(head)}</div><div>{markup(quoted)}</div>'
        yield "html", f'<p class=MsoNormal>{own}</p><div style="border-top:solid"><p>{markup(head + quoted)}</p></div>'


def check(styles, expected):
    admin = Admin.found(scripting.load_game("nomic"), ["ann", "bob"], seed=1, clock_rate=0)
    admin.submit("ann", "propose One: text One.")
    for kind, body in styles:
        text = Mail(f"From: bob@players.example\nContent-Type: text/{kind}\n\n{body}".encode()).text
        assert [typed.words for typed in reading.read(admin.view("bob"), text).typed] == expected, body
        assert "confirm" not in reading.own_lines(text)


@pytest.mark.parametrize(("own", "expected"), [("Thanks!", []), ("vote yes 1", ["vote yes 1"])])
def test_replies_to_another_player(own, expected):
    check(replies(own, BAIT), expected)


def test_replies_to_each_of_our_own_letters(club):
    club.notices("bob")
    club.reply("ann", f'I submit the following proposal entitled "resign": {{{BAIT}}}')
    club.notices("ann")
    club.reply("bob", f'I submit the following proposal entitled "Mine": {{{BAIT}}}')
    club.reply("bob", "vote yes 99")
    club.reply("bob", "Nothing.")
    deliver(club.write("bob", "resign"))
    deliver(message(club.email("bob"), "nomic+nowhere@games.example", "resign"))
    club.browser("bob").post("/forgot", {"email": club.email("bob")})
    mailboxes.ask_to_verify(club.accounts["bob"], "new@players.example")
    letters = [letter.get_content().replace("\r", "") for letter in club.notices("bob")]
    assert len(letters) == 8
    for letter in letters:
        check(replies("Thanks!", letter), [])
        unmarked = letter.partition("\n\n")[2]
        check(
            [("plain", letter), ("plain", letter.replace("\n| ", "\n")), ("plain", unmarked.replace("http", "."))], []
        )
