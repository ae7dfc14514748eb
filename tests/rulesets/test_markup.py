import pytest

from lawspeaker.rulesets.markup import as_markdown


@pytest.mark.parametrize(
    ("kept", "shown"),
    [
        ("A '''Frog''' is ''green''.", "A **Frog** is *green*."),
        ("See [[#Rule 101|Rule 101]] and [[Pond]].", "See Rule 101 and Pond."),
        ("[https://example.org the wiki]", "[the wiki](https://example.org)"),
        ("[[https://example.org|the wiki]]", "[the wiki](https://example.org)"),
        ("Steps:\n# Ask\n## Twice\n#* Loudly\n# Wait", "Steps:\n1. Ask\n   1. Twice\n   * Loudly\n1. Wait"),
        ("* One\n** Two", "* One\n  * Two"),
        ("=== Example ===", "#### Example"),
        ("#. Ask.\n#. Wait.", "1. Ask.\n1. Wait."),
        ("See :ref:`players`, `Votes`_ and `us <https://example.org>`_.", "See players, Votes and [us](https://example.org)."),
        ("Say::\n\n    vote yes", "Say:\n\n    vote yes"),
    ],
)  # fmt: skip
def test_a_wikis_markup_and_restructured_text_are_shown_as_markdown(kept, shown):
    assert as_markdown(kept) == shown


@pytest.mark.parametrize(
    "text",
    [
        "### Example\n\nAnn votes.",
        "**Bold** start.\n*Slanted* start.\n* An item",
        "Type `[[hats]]` or ``'''x'''``.",
        "```\n# one\n# two\n[[x]]\n```",
        "#general is the channel.\n\n#7 is the best rule.",
        "[A link](https://example.org) and the players' hats.",
    ],
)
def test_markdown_and_code_are_left_alone(text):
    assert as_markdown(text) == text
