"""From a message's bytes to its actions."""

from base64 import b64encode
from pathlib import Path

import pytest

from lawspeaker import scripting
from lawspeaker.engine import Admin, Refusal, syntax
from lawspeaker.mail import acting, reading
from lawspeaker.mail.message import LARGEST, Mail
from lawspeaker.procedure import pledges, proposals
from tests.manual import block

SAMPLE = Path(__file__).with_name("proposal.txt")
VOTE, HAT = "vote yes on 1", 'propose "Café": text Wear a hat.'
LONG = "Every player who has been to the market on a Friday, and bought a hat,"


def found(game, players=("ann", "bob")):
    return Admin.found(scripting.load_game(game), players, seed=1, clock_rate=0)


@pytest.fixture(scope="module")
def view():
    admin = found("nomic")
    admin.submit("ann", "propose One: text One.\npropose Two: text Two.")
    return admin.view("bob")


def actions(view, text):
    return [syntax.write(view, typed.action).removesuffix(" revision 1") for typed in reading.read(view, text).typed]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Hi all,\nvote yes 1\n\nThanks,\nBob", [VOTE]),
        ("Hello\nVote YES on 1.\nSent from my iPhone", [VOTE]),
        ("My votes:\n- vote yes 1\n- vote no 2", [VOTE, "vote no on 2"]),
        ("I like it. I vote YES on proposal 1. I also vote no on\nproposal 2.", [VOTE, "vote no on 2"]),
        ("i vote yes on 1\nI vote NO on proposal #2", [VOTE, "vote no on 2"]),
        ("> vote no 2\nvote yes 1\n> resign", [VOTE]),
        ("vote yes 1\n-- \nresign", [VOTE]),
        ("vote yes 1\n--\nresign", [VOTE]),
        ("vote yes 1\n______\nresign", [VOTE]),
        ("vote yes 1\n\n---------- Forwarded message ---------\nresign", [VOTE]),
        ("A draft:\n{\nresign\nI vote NO on proposal 2.\n}\nvote yes 1", [VOTE]),
        ("I vote that we go to the pub.\nLook at the time!", []),
        ("propose \u201cCafé\u201d:\ntext Wear a hat.\nvote yes 1", [HAT, VOTE]),
        (f"propose A: text {LONG[:56]}\nwins.", [f'propose "A": text {LONG[:56]} wins.']),
        ("propose A:\nrepeal points\nrepeal winning", ['propose "A": repeal points; repeal winning']),
        ("propose A: text One.\n\n  Two.\n\nBye.", ['propose "A": text One.\n\nTwo.']),
        ("I SUBMIT THE FOLLOWING PROPOSAL TITLED \u201cCafé\u201d: {Wear a hat.} I vote yes on 1.", [HAT, VOTE]),
    ],
)
def test_actions_are_found_among_prose(view, text, expected):
    assert actions(view, text) == expected


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("I do not think that I will\nresign.", "part of the sentence above"),
        (f"propose A: text {LONG[:56]}\nresign.", "part of the sentence above"),
        (f"> {LONG}\nresign", "part of the sentence above"),
        ("If Ann agrees, I vote YES on proposal 1.", "part of a longer sentence"),
        ("I doubt that\nI vote YES on proposal 1.", "part of a longer sentence"),
        ("I vote YES on proposal 1 if Ann does.", "not quite right"),
        ("I vote YES on proposal 1\nif Ann does.", "not quite right"),
        ("vote no 2\n\nvtoe yes 1", "Line 3 .*Did you mean: vote yes 1"),
        ("vote no 2\nv y 1", "Line 2"),
        ('I submit the following proposal entitled " ": {x}', "title cannot be empty"),
        ('I submit the following proposal entitled "A": { }', "text cannot be empty"),
        ('I submit the following proposal entitled "A": { {x}', "no } to match"),
        ('I submit the following proposal entitled "A": { :} x }', "no { to match"),
        ('I submit the following proposal entitled "A": x', "not quite right"),
        ("propose A: text Caf\ufffd", "character set"),
        ("vote yes 1\n" * 1001, "at most 1,000 actions"),
        ("Words.\n" * 3001, "at most 3,000 lines"),
    ],
    ids=lambda value: value[:30],
)
def test_what_is_doubtful_is_refused(view, text, reason):
    with pytest.raises(Refusal, match=reason):
        reading.read(view, text)


def raw(content_type, body, encoding="8bit"):
    head = f"From: bob@players.example\r\nContent-Type: {content_type}\r\nContent-Transfer-Encoding: {encoding}\r\n\r\n"
    return head.encode() + (body if isinstance(body, bytes) else body.encode())


def parts(kind, *inner):
    boundary = kind.encode()
    body = b"".join(b"--%s\r\n%s\r\n" % (boundary, part) for part in inner) + b"--%s--\r\n" % boundary
    return raw(f"multipart/{kind}; boundary={kind}", body)


CURLY = "propose \u201cCafé\u201d: text Wear a hat."
HTML = (
    "<html><head><style>p {x:y}</style></head><body><p>propose &ldquo;Caf&eacute;&rdquo;:&nbsp;text <b>Wear</b>\na hat."
)
SHAPES = {
    "no charset": raw("text/plain", CURLY),
    "curly quotes called Latin-1": raw("text/plain; charset=iso-8859-1", CURLY.encode("cp1252")),
    "Mac": raw("text/plain; charset=macintosh", CURLY.encode("mac-roman")),
    "Chinese": raw("text/plain; charset=gb2312", CURLY.encode("gbk")),
    "UTF-16": raw("text/plain; charset=utf-16", b64encode(CURLY.encode("utf-16")), "base64"),
    "quoted-printable": raw(
        "text/plain; charset=utf-8", 'propose "Caf=C3=A9": te=\r\nxt Wear a hat.', "quoted-printable"
    ),
    "flowed": raw("text/plain; format=flowed", 'propose "Café": text \r\nWear a hat.\r\n\r\n> I \r\n> resign'),
    "flowed in mid-word": raw("text/plain; format=Flowed; delsp=yes", 'propose "Café": text We \r\nar a hat.'),
    "HTML alone": raw("text/html", HTML + '</p><div style="display: none">resign</div>'),
    "HTML in a table": raw("text/html", f"<table><tr><td>Hello.</td><td>{CURLY}</td></tr></table>"),
    "alternatives": parts("alternative", raw("text/plain", CURLY), raw("text/html", HTML)),
    "an empty plain part": parts("alternative", raw("text/plain", " "), raw("text/html", HTML)),
    "text after a picture": parts("mixed", raw("text/plain", "Hi."), raw("image/png", "x"), raw("text/plain", CURLY)),
    "attachments": parts(
        "mixed",
        raw("text/plain", CURLY),
        raw("text/plain; name=notes.txt", "resign"),
        raw("message/rfc822", raw("text/plain", "resign")),
    ),
    "from a mailbox file": b"From bob@players.example Mon Jan  4 09:00:00 2027\n" + raw("text/plain", CURLY),
    "saved by Notepad": f"Orders:\r\n{CURLY}\r\n".encode("utf-16"),
}


@pytest.mark.parametrize("shape", SHAPES)
def test_what_real_clients_send(view, shape):
    assert actions(view, Mail(SHAPES[shape]).text) == [HAT]


@pytest.mark.parametrize(
    ("message", "reason"),
    [
        (raw("text/plain; charset=klingon", "x"), '"klingon" is not known'),
        (raw("text/plain", "x" * LARGEST), "at most 2 MB"),
        (raw("message/rfc822", "") * 2000, "more than 50 nested parts"),
        (raw('text/plain; a="' + ";" * 50_000, "x"), "Content header"),
        (raw("text/plain", "> x\n" * 50_001), "50,000 lines"),
        (raw("text/html", "vote yes 1" + "<div>" * 3000 + "vote no 2"), "too deeply nested"),
    ],
    ids=["charset", "size", "nesting", "header", "lines", "depth"],
)
def test_what_cannot_be_read(message, reason):
    with pytest.raises(Refusal, match=reason):
        assert Mail(message).text


def test_a_list_message_makes_one_proposal_and_one_pledge():
    admin = found("unicycle")
    assert acting.carry_out(admin, "ann", Mail(SAMPLE.read_bytes()).text, is_public=True).refusal is None
    game = admin.view(None)
    assert (game.all(proposals.PROPOSALS), game.all(pledges.PLEDGES)) == ([1], [1])
    assert game[proposals.TITLE, 1] == "We Need Hats^WWheels"
    assert game[proposals.TEXT, 1] == "\n".join(SAMPLE.read_text().split("\n")[7:14])
    assert (game[pledges.PROPOSAL, 1], game[pledges.STATUS, 1]) == (1, "pending")
    assert "self-nominate for election to the Unicyclist" in game[pledges.PROMISE, 1]


def test_a_nomination_and_the_rule_that_lets_mail_act():
    admin = found("unicycle")
    outcome = acting.carry_out(admin, "ann", "I self-nominate for the Unicyclist.", is_public=True)
    assert "ann stands for election as" in outcome.lines[0].text
    admin.submit("host", "decree Quiet: repeal email-actions")
    outcome = acting.carry_out(admin, "bob", "I self-nominate for Unicyclist.", is_public=True)
    assert "No rule in force lets players act by e-mail" in str(outcome.refusal)


def test_the_manuals_example(view):
    example = block("docs/mail.md", "text")
    assert [action.split()[0] for action in actions(view, example)] == ["propose", "vote", "roll"]
