"""The chances of vowels and of other letters are swapped. They are now {vowel_percent}% for a vowel and
{consonant_percent}% for another letter."""

from lawspeaker.engine import Rule
from lawspeaker.games.risk.rules.letters import letters

rule = Rule("risk/letter-odds-swap", "More consonants", needs=[letters.rule])
rule.sets(letters.VOWEL_PERCENT, 30)
rule.sets(letters.CONSONANT_PERCENT, 60)
