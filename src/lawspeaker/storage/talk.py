"""What people say to each other. It is no part of the journal, so no ending, replay or audit reveals it."""

from django.db import models

BOARD = "board"


class Remark(models.Model):
    """A row for each public message, and for each reader of any other."""

    game = models.ForeignKey("storage.StoredGame", models.CASCADE, related_name="remarks", db_index=False)
    reader = models.CharField(max_length=60, help_text="Empty for everyone.")
    thread = models.CharField(max_length=70, help_text='"board", "proposal-3" or "with-Ann", as its reader knows it.')
    author = models.CharField(max_length=60)
    time = models.FloatField(db_index=True)
    text = models.TextField()

    class Meta:
        indexes = (models.Index(fields=("game", "reader", "thread")),)

    def __str__(self) -> str:
        return f"A message from {self.author}"
