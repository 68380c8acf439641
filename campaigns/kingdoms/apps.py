from django.apps import AppConfig


class KingdomsConfig(AppConfig):
    name = "campaigns.kingdoms"

    def ready(self) -> None:
        # These need the models to be loaded.
        from campaigns.kinds import register
        from campaigns.kingdoms._kind import Kingdoms

        register(Kingdoms())
