import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("storage", "0009_game_size"),
    ]

    operations = [
        migrations.CreateModel(
            name="StoredSample",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("line", models.PositiveBigIntegerField()),
                ("body", models.TextField()),
                (
                    "game",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="samples",
                        to="storage.storedgame",
                    ),
                ),
            ],
            options={
                "constraints": [models.UniqueConstraint(fields=("game", "line"), name="one_sample_to_a_line")],
            },
        ),
    ]
