"""The unit that Ports build was misnamed. It is now called the {name}."""

from lawspeaker.engine import Rule
from lawspeaker.games.risk.rules.buildings import coral_stripper

rule = Rule("risk/coral-rename", "The Coral Stripper's name", needs=[coral_stripper.rule])
rule.sets(coral_stripper.NAME, "Coral Stripper")
