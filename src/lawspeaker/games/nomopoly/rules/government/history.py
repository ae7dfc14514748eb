"""The Admin keeps a history of all that happens, with the time of each event. Any player may post a message to it."""

from lawspeaker.engine import EVERYONE, Action, Prose, Rule
from lawspeaker.procedure.posting import Posting
from lawspeaker.procedure.standstill import Business

rule = Rule("nomopoly/history", "The history and the message board")


@rule.action("post {message}", text="{actor} posts: {message}", seen_by=EVERYONE)
class Post(Action, Business, Posting):
    """Write on the message board."""

    message: Prose
