from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("storage", "0008_talk_and_visits"),
    ]

    operations = [
        migrations.AddField(
            model_name="storedgame",
            name="size",
            field=models.PositiveBigIntegerField(
                default=0, help_text="The characters of entries and snapshots counted."
            ),
        ),
    ]
